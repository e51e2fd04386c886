// Every known answer on standard input whose algorithm the provider offers, through EVP.

#include "evp.h"

static size_t passed;

static void one_way(const record *r, const char *name, int encrypt) {
  int siv = is(r->mode, "siv"), ccm = is(r->mode, "ccm"), len, more;
  EVP_CIPHER_CTX *ctx = context(name, OURS, encrypt);
  int aead = (EVP_CIPHER_get_flags(EVP_CIPHER_CTX_get0_cipher(ctx)) & EVP_CIPH_FLAG_AEAD_CIPHER) != 0;
  size_t tag_len = aead ? r->ciphertext.len - r->plaintext.len : 0;
  bytes body = {r->ciphertext.at + (siv ? tag_len : 0), r->ciphertext.len - tag_len};
  bytes tag = {r->ciphertext.at + (siv ? 0 : body.len), tag_len};
  bytes input = encrypt ? r->plaintext : body;
  uint8_t *output = malloc(input.len + 64), made[16];

  int has_iv = r->iv.len && !siv;
  if (has_iv) CHECK(set_size(ctx, "ivlen", r->iv.len));
  if (aead) CHECK(EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_SET_TAG, (int)tag_len, encrypt ? NULL : tag.at) > 0);
  CHECK(EVP_CipherInit_ex2(ctx, NULL, r->key.at, has_iv ? r->iv.at : NULL, -1, NULL));
  CHECK(EVP_CIPHER_CTX_set_padding(ctx, 0));
  if (is(r->mode, "cbc-cs3")) CHECK(set_stealing(ctx, "CS3"));
  if (ccm) CHECK(EVP_CipherUpdate(ctx, NULL, &len, NULL, (int)input.len));
  if (aead) CHECK(EVP_CipherUpdate(ctx, NULL, &len, r->aad.at, (int)r->aad.len));
  if (siv && r->iv.len) CHECK(EVP_CipherUpdate(ctx, NULL, &len, r->iv.at, (int)r->iv.len));
  CHECK(EVP_CipherUpdate(ctx, output, &len, input.at, (int)input.len));
  CHECK(EVP_CipherFinal_ex(ctx, output + len, &more));
  CHECK(same(output, (size_t)(len + more), encrypt ? body : r->plaintext));
  if (aead && encrypt) {
    CHECK(EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_AEAD_GET_TAG, (int)tag_len, made) > 0);
    CHECK(same(made, tag_len, tag));
  }
  free(output);
  EVP_CIPHER_CTX_free(ctx);
}

// OpenSSL's CMAC, over our CBC.
static void cmac(const record *r, const char *name) {
  uint8_t tag[16];
  size_t len;
  OSSL_PARAM params[] = {OSSL_PARAM_utf8_string("cipher", (char *)name, strlen(name)),
                         OSSL_PARAM_utf8_string("properties", OURS, strlen(OURS)), OSSL_PARAM_END};
  CHECK(EVP_Q_mac(NULL, "CMAC", NULL, NULL, params, r->key.at, r->key.len, r->plaintext.at,
                  r->plaintext.len, tag, sizeof tag, &len));
  CHECK(same(tag, r->ciphertext.len, r->ciphertext));
}

static void check(const record *r) {
  static const char *const MODES[][2] = {
      {"ecb", "ECB"}, {"cbc", "CBC"}, {"cbc-cs3", "CBC-CTS"}, {"cfb", "CFB"}, {"cfb8", "CFB8"},
      {"ofb", "OFB"}, {"ctr", "CTR"}, {"xts", "XTS"},         {"gcm", "GCM"}, {"ccm", "CCM"},
      {"ocb", "OCB"}, {"siv", "SIV"}, {"kwp", "WRAP-PAD"},    {"kw", "WRAP"}, {"cmac", "CBC"}};
  size_t bits = r->key.len * (is(r->mode, "xts") || is(r->mode, "siv") ? 4 : 8);
  int wide = !strncmp(r->cipher, "rijndael-b", 10) && !is(r->cipher, "rijndael-b128");
  int narrow = is(r->cipher, "camellia") || is(r->cipher, "clefia") || is(r->cipher, "rijndael-b128");
  if (!wide && !(narrow && bits % 64 == 0)) return;
  for (size_t i = 0; i < COUNT(MODES); i++) {
    if (!is(r->mode, MODES[i][0])) continue;
    char name[64];
    snprintf(name, sizeof name, "%s-%zu-%s", r->cipher, bits, MODES[i][1]);
    if (is(r->mode, "cmac")) cmac(r, name);
    else one_way(r, name, 1), one_way(r, name, 0);
    passed++;
  }
}

int main(void) {
  load();
  size_t count = each_record(check);
  CHECK(passed > 0);
  printf("provider: %zu known answers pass; %zu are of algorithms that it lacks\n", passed, count - passed);
  unload();
}
