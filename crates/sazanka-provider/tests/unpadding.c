// TLS's CBC records at every length of padding, good and bad. Under Valgrind the record is marked
// secret, so a branch or an address that depends on its plaintext is an error.
//
// It calls the provider directly, since EVP_DecryptUpdate branches on the length that comes back.

#include "evp.h"
#include <openssl/core_dispatch.h>
#include <valgrind/memcheck.h>

static uint8_t key[16], iv[16];
static const OSSL_DISPATCH *functions;
static int planted;

static const OSSL_DISPATCH *find(int number) {
  const OSSL_DISPATCH *entry = functions;
  while (entry->function_id && entry->function_id != number) entry++;
  return entry;
}

// A record of `content` bytes, a MAC and `padding` bytes, with the byte at `damage` from its end changed.
static void record_with(int version, size_t mac_len, size_t padding, size_t content, size_t damage) {
  uint8_t plain[1024], record[1024], *mac = NULL, seen[64];
  size_t start = version == 0x301 ? 0 : 16, size = start + content + mac_len + padding, got;
  SUBJECT("version %x, MAC %zu, padding %zu, content %zu, damage %zu", version, mac_len, padding, content, damage);
  fill(plain, size, (uint32_t)size);
  memset(plain + size - padding, (int)padding - 1, padding);
  if (damage) plain[size - damage] ^= 0x80;
  int len;
  EVP_CIPHER_CTX *sender = context("CAMELLIA-128-CBC", "provider=default", 1);
  CHECK(EVP_EncryptInit_ex2(sender, NULL, key, iv, NULL) && EVP_Cipher(sender, record, plain, (unsigned)size) > 0);
  EVP_CIPHER_CTX_free(sender);

  void *ctx = OSSL_FUNC_cipher_newctx(find(OSSL_FUNC_CIPHER_NEWCTX))(OSSL_PROVIDER_get0_provider_ctx(sazanka));
  OSSL_PARAM set[] = {OSSL_PARAM_int("tls-version", &version), OSSL_PARAM_size_t("tls-mac-size", &mac_len), OSSL_PARAM_END};
  OSSL_PARAM get[] = {OSSL_PARAM_octet_ptr("tls-mac", &mac, mac_len), OSSL_PARAM_END};
  CHECK(OSSL_FUNC_cipher_decrypt_init(find(OSSL_FUNC_CIPHER_DECRYPT_INIT))(ctx, key, 16, iv, 16, set));
  // With encrypt-then-MAC the record is authentic already, and the verdict is public.
  if (mac_len) VALGRIND_MAKE_MEM_UNDEFINED(record, size);
  len = OSSL_FUNC_cipher_update(find(OSSL_FUNC_CIPHER_UPDATE))(ctx, record, &got, size, record, size);
  CHECK(len == (mac_len || !damage));
  CHECK(OSSL_FUNC_cipher_get_ctx_params(find(OSSL_FUNC_CIPHER_GET_CTX_PARAMS))(ctx, get));
  memcpy(seen, mac, mac_len);
  if (!planted) VALGRIND_MAKE_MEM_DEFINED(&got, sizeof got);
  VALGRIND_MAKE_MEM_DEFINED(seen, mac_len);
  VALGRIND_MAKE_MEM_DEFINED(record, size);
  if (!damage) {
    CHECK(got == content && !memcmp(record, plain, size) && !memcmp(seen, plain + start + content, mac_len));
  } else if (mac_len) {
    CHECK(got == content + padding && !memmem(plain, size, seen, mac_len));
  }
  OSSL_FUNC_cipher_freectx(find(OSSL_FUNC_CIPHER_FREECTX))(ctx);
}

int main(int argc, char **argv) {
  static const size_t MACS[] = {0, 20, 32, 48, 64};
  // A planted leak: the test itself branches on the length that it is given.
  planted = argc > 1 && is(argv[1], "leak");
  load();
  fill(key, 16, 1), fill(iv, 16, 2);
  int no_cache;
  const OSSL_ALGORITHM *offer = OSSL_PROVIDER_query_operation(sazanka, OSSL_OP_CIPHER, &no_cache);
  while (strncmp(offer->algorithm_names, "CAMELLIA-128-CBC:", 17)) offer++;
  functions = offer->implementation;
  for (size_t padding = 1; padding <= (planted ? 1 : 256); padding++) {
    size_t mac_len = MACS[padding % 5], content = (16 - (mac_len + padding) % 16) % 16 + padding % 3 * 160;
    int version = padding % 2 ? 0x303 : 0x301;
    record_with(version, mac_len, padding, content, 0);
    record_with(version, mac_len, padding, content, padding);
    if (padding > 2) record_with(version, mac_len, padding, content, 2);
  }
  unload();
  printf("provider: TLS records lose their padding%s\n", RUNNING_ON_VALGRIND ? " in constant time" : "");
}
