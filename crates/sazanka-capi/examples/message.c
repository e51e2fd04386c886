// Seals and opens one message with Camellia-256-GCM. This is both C and C++.
//   cc message.c $(pkg-config --cflags --libs sazanka)

#include <sazanka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(sazanka_status status) {
  if (status != SAZANKA_OK) {
    fprintf(stderr, "%s\n", sazanka_last_error());
    exit(1);
  }
}

int main(void) {
  uint8_t secret[32], nonce[12];
  sazanka_key *key;
  check(sazanka_random(secret, sizeof secret));
  check(sazanka_key_new("camellia", "gcm", secret, sizeof secret, &key));
  sazanka_wipe(secret, sizeof secret);

  // A nonce must never be used twice under one key. Send it with the ciphertext.
  check(sazanka_random(nonce, sizeof nonce));
  sazanka_params params;
  memset(&params, 0, sizeof params);
  params.iv = nonce;
  params.iv_len = sizeof nonce;

  const uint8_t text[] = "camellia in winter";
  uint8_t sealed[sizeof text + 16], opened[sizeof text];
  size_t sealed_len, opened_len;
  check(sazanka_encrypt(key, &params, text, sizeof text, sealed, sizeof sealed, &sealed_len));
  check(sazanka_decrypt(key, &params, sealed, sealed_len, opened, sizeof opened, &opened_len));
  puts((const char *)opened);

  sealed[0] ^= 1;
  sazanka_status status =
      sazanka_decrypt(key, &params, sealed, sealed_len, opened, sizeof opened, &opened_len);
  sazanka_key_free(key);
  return status == SAZANKA_ERROR_AUTHENTICATION ? 0 : 1;
}
