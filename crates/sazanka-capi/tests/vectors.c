// Every known answer on standard input, through each way that the C interface has of computing it.

#include "calls.h"

static void one_way(sazanka_key *key, const sazanka_params *params, int direction, bytes input,
                    bytes expected) {
  bytes output = {malloc(input.len + 64), input.len + 64};
  size_t len;
  OK((direction == SAZANKA_ENCRYPT ? sazanka_encrypt : sazanka_decrypt)(
      key, params, input.at, input.len, output.at, output.len, &len));
  CHECK(same(output.at, len, expected));

  sazanka_stream *stream;
  memset(output.at, 0, output.len);
  OK(sazanka_stream_new(key, direction, params, &stream));
  CHECK(same(output.at, pump(stream, input, 7, output), expected));
  sazanka_stream_free(stream);
  free(output.at);
}

static void detached(sazanka_key *key, sazanka_params params, const record *r) {
  size_t len = r->plaintext.len, tag_len = params.tag_len, written;
  int tag_first = is(r->mode, "siv");
  bytes tag = {r->ciphertext.at + (tag_first ? 0 : len), tag_len};
  bytes body = {r->ciphertext.at + (tag_first ? tag_len : 0), len};
  bytes output = {malloc(len + 1), len};
  uint8_t made[16];
  OK(sazanka_seal(key, &params, r->plaintext.at, len, output.at, made, tag_len));
  CHECK(same(output.at, len, body) && same(made, tag_len, tag));
  OK(sazanka_open(key, &params, output.at, len, output.at, tag.at, tag_len));
  CHECK(same(output.at, len, r->plaintext));

  params.flags = SAZANKA_DETACHED_TAG;
  params.aad = NULL, params.aad_len = 0;
  for (int direction = SAZANKA_ENCRYPT; direction <= SAZANKA_DECRYPT; direction++) {
    sazanka_stream *stream;
    OK(sazanka_stream_new(key, direction, &params, &stream));
    OK(sazanka_stream_set_message_len(stream, len));
    OK(sazanka_stream_aad(stream, r->aad.at, r->aad.len));
    if (direction == SAZANKA_ENCRYPT) {
      CHECK(same(output.at, pump(stream, r->plaintext, 21, output), body));
      memset(made, 0, sizeof made);
      OK(sazanka_stream_tag(stream, made, sizeof made, &written));
      CHECK(same(made, written, tag));
    } else {
      OK(sazanka_stream_set_tag(stream, tag.at, tag.len));
      CHECK(same(output.at, pump(stream, body, 21, output), r->plaintext));
    }
    sazanka_stream_free(stream);
  }
  free(output.at);
}

static size_t digest(const char *cipher, const char *mode, bytes first, bytes second, uint8_t *out) {
  sazanka_hash *hash;
  size_t len;
  OK(sazanka_hash_new(cipher, mode, mode ? SAZANKA_WITHOUT_PADDING : 0, &hash));
  OK(sazanka_hash_update(hash, first.at, first.len));
  OK(sazanka_hash_update(hash, second.at, second.len));
  OK(sazanka_hash_finish(hash, out, SAZANKA_MAX_DIGEST_LEN, &len));
  sazanka_hash_free(hash);
  return len;
}

// HMAC over Davies-Meyer, with a key of exactly one block.
static void hmac(const record *r, bytes message) {
  uint8_t masked[32], tag[SAZANKA_MAX_DIGEST_LEN];
  for (int outer = 0; outer < 2; outer++) {
    for (size_t i = 0; i < r->key.len; i++) masked[i] = r->key.at[i] ^ (outer ? 0x5c : 0x36);
    message = (bytes){tag, digest(r->cipher, "davies-meyer", (bytes){masked, r->key.len}, message, tag)};
  }
  CHECK(same(tag, message.len, r->ciphertext));
}

static void cmac(const record *r) {
  sazanka_mac *mac;
  uint8_t tag[SAZANKA_MAX_DIGEST_LEN];
  size_t len;
  sazanka_params params = {.tag_len = r->ciphertext.len};
  OK(sazanka_mac_new(r->cipher, "cmac", r->key.at, r->key.len, &params, &mac));
  OK(sazanka_mac_update(mac, r->plaintext.at, r->plaintext.len));
  OK(sazanka_mac_finish(mac, tag, sizeof tag, &len));
  CHECK(same(tag, len, r->ciphertext));
  OK(sazanka_mac_verify(mac, r->ciphertext.at, r->ciphertext.len));
  sazanka_mac_free(mac);
}

static void cipher(const record *r) {
  int iterated = is(r->mode, "ecb-iterated"), tagged_ctr = is(r->mode, "ctr-hmac-tag");
  const char *mode = iterated ? "ecb" : tagged_ctr ? "ctr" : r->mode;
  if (!strncmp(mode, "stream", 6)) mode = NULL;
  sazanka_key *key;
  sazanka_description description;
  OK(sazanka_key_new(r->cipher, mode, r->key.at, r->key.len, &key));
  OK(sazanka_describe(r->cipher, mode, &description));
  sazanka_params params = {.iv = r->iv.at, .iv_len = r->iv.len, .padding = "none"};
  if (is(r->mode, "stream-no-iv")) params.flags = SAZANKA_WITHOUT_IV;

  if (iterated || tagged_ctr) {
    size_t len = r->plaintext.len;
    uint8_t *joined = malloc(r->iv.len + len), *text = joined + r->iv.len;
    memcpy(joined, r->iv.at, r->iv.len);
    memcpy(text, r->plaintext.at, len);
    for (size_t i = 0; i < r->iterations; i++)
      OK(sazanka_encrypt(key, &params, text, len, text, len, &len));
    if (iterated) CHECK(same(text, len, r->ciphertext));
    else hmac(r, (bytes){joined, r->iv.len + len});
    free(joined);
  } else {
    if (description.tag_len) {
      params.aad = r->aad.at, params.aad_len = r->aad.len;
      params.tag_len = r->ciphertext.len - r->plaintext.len;
      detached(key, params, r);
    }
    one_way(key, &params, SAZANKA_ENCRYPT, r->plaintext, r->ciphertext);
    one_way(key, &params, SAZANKA_DECRYPT, r->ciphertext, r->plaintext);
  }
  sazanka_key_free(key);
}

static void check(const record *r) {
  uint8_t out[SAZANKA_MAX_DIGEST_LEN];
  if (is(r->mode, "hash") || is(r->mode, "davies-meyer")) {
    const char *mode = is(r->mode, "hash") ? NULL : r->mode;
    CHECK(same(out, digest(r->cipher, mode, r->plaintext, (bytes){0}, out), r->ciphertext));
  } else if (is(r->mode, "hmac-davies-meyer")) {
    hmac(r, r->plaintext);
  } else if (is(r->mode, "cmac")) {
    cmac(r);
  } else {
    cipher(r);
  }
}

int main(void) { printf("C: %zu known answers pass, and none is left out\n", each_record(check)); }
