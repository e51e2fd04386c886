// Makes the same EVP calls on our ciphers and on OpenSSL's, and compares all that comes back. For
// the modes that OpenSSL's Camellia lacks, our Rijndael stands against its AES.

#include "evp.h"

enum { SIZE = 1200 };
static uint8_t key[64], iv[64], text[SIZE], out[SIZE + 64], sealed[SIZE + 64];
static int len;

// The first run writes the transcript, and the second must repeat it.
static uint8_t transcript[1 << 18];
static size_t cursor;
static int replaying;
static const char *name, *provider;

static void note(const void *at, size_t size, int line) {
  CHECK(cursor + size <= sizeof transcript);
  if (replaying && memcmp(transcript + cursor, at, size)) {
    fprintf(stderr, "%s:%d: %s differs from OpenSSL\n", __FILE__, line, name);
    ERR_print_errors_fp(stderr);
    exit(1);
  }
  memcpy(transcript + cursor, at, size);
  cursor += size;
}

#define NOTE(value) note(&(long){(long)(value)}, sizeof(long), __LINE__)
#define NOTE_BYTES(at, size) (NOTE(size), note(at, (size_t)(size), __LINE__))
#define UPDATE(ctx, to, from, size)                                                                \
  do {                                                                                             \
    CHECK(EVP_CipherUpdate(ctx, to, &len, from, size));                                            \
    NOTE_BYTES(to, len);                                                                           \
  } while (0)
#define FINAL(ctx, to)                                                                             \
  do {                                                                                             \
    int done = EVP_CipherFinal_ex(ctx, to, &len);                                                  \
    NOTE(done), NOTE_BYTES(to, len = done ? len : 0);                                              \
  } while (0)
#define CTRL(ctx, type, size, data) CHECK(EVP_CIPHER_CTX_ctrl(ctx, EVP_CTRL_##type, size, data) > 0)

static EVP_CIPHER_CTX *keyed(int encrypt) {
  EVP_CIPHER_CTX *ctx = context(name, provider, encrypt);
  CHECK(EVP_CipherInit_ex2(ctx, NULL, key, iv, -1, NULL));
  return ctx;
}

// Carries on in a copy.
static EVP_CIPHER_CTX *moved(EVP_CIPHER_CTX *ctx) {
  EVP_CIPHER_CTX *copy = EVP_CIPHER_CTX_new();
  CHECK(EVP_CIPHER_CTX_copy(copy, ctx));
  EVP_CIPHER_CTX_free(ctx);
  return copy;
}

static void note_ivs(EVP_CIPHER_CTX *ctx) {
  uint8_t now[16];
  int size = EVP_CIPHER_CTX_get_iv_length(ctx);
  if (!size) return;
  CHECK(EVP_CIPHER_CTX_get_original_iv(ctx, now, sizeof now));
  NOTE_BYTES(now, size);
  CHECK(EVP_CIPHER_CTX_get_updated_iv(ctx, now, sizeof now));
  NOTE_BYTES(now, size);
}

static void constants(void) {
  EVP_CIPHER_CTX *ctx = context(name, provider, 1);
  const EVP_CIPHER *cipher = EVP_CIPHER_CTX_get0_cipher(ctx);
  NOTE(EVP_CIPHER_get_mode(cipher));
  NOTE(EVP_CIPHER_get_block_size(cipher));
  NOTE(EVP_CIPHER_get_key_length(cipher));
  NOTE(EVP_CIPHER_get_iv_length(cipher));
  NOTE(EVP_CIPHER_get_flags(cipher) & (EVP_CIPH_FLAG_AEAD_CIPHER | EVP_CIPH_CUSTOM_IV | EVP_CIPH_FLAG_CTS));
  NOTE(EVP_CIPHER_CTX_get_key_length(ctx));
  NOTE(EVP_CIPHER_CTX_get_iv_length(ctx));
  NOTE(EVP_CIPHER_CTX_get_tag_length(ctx));
  if (!strncmp(name, "CAMELLIA", 8)) NOTE(EVP_CIPHER_get_nid(cipher));
  EVP_CIPHER_CTX_free(ctx);
}

static void plain(void) {
  static const int PIECES[] = {0, 1, 15, 16, 5, 33, 10, 529, 47, 3};
  for (int padded = 0; padded < 2; padded++) {
    int total = 0, taken = 0;
    EVP_CIPHER_CTX *ctx = context(name, provider, 1);
    CHECK(EVP_CipherInit_ex2(ctx, NULL, NULL, iv, -1, NULL) && EVP_CipherInit_ex2(ctx, NULL, key, NULL, -1, NULL));
    EVP_CIPHER_CTX_set_padding(ctx, padded);
    for (size_t i = 0; i < COUNT(PIECES); i++, total += len) {
      ctx = moved(ctx);
      UPDATE(ctx, sealed + total, text + taken, PIECES[i]);
      taken += PIECES[i];
      NOTE(EVP_CIPHER_CTX_get_num(ctx));
      if (taken % 16 == 0 || EVP_CIPHER_CTX_get_mode(ctx) != EVP_CIPH_CFB_MODE) note_ivs(ctx);
    }
    FINAL(ctx, sealed + total);
    total += len;

    // In place, and then with the output trailing the input by what is held back.
    CHECK(EVP_DecryptInit_ex2(ctx, NULL, key, iv, NULL));
    memcpy(out, sealed, (size_t)total);
    UPDATE(ctx, out, out, 32);
    uint8_t *next = out + len;
    UPDATE(ctx, next, out + 32, total - 32);
    FINAL(ctx, out);

    CHECK(EVP_DecryptInit_ex2(ctx, NULL, NULL, iv, NULL));
    UPDATE(ctx, out, text, 48);
    FINAL(ctx, out);

    // An init with no IV, and then EVP_Cipher.
    CHECK(EVP_EncryptInit_ex2(ctx, NULL, key, iv, NULL));
    UPDATE(ctx, out, text, 37);
    CHECK(EVP_EncryptInit_ex2(ctx, NULL, NULL, NULL, NULL));
    NOTE(EVP_Cipher(ctx, out, text, 64)), NOTE_BYTES(out, 64);
    note_ivs(ctx);
    EVP_CIPHER_CTX_free(ctx);
  }
}

static void bits(void) {
  for (int encrypt = 0; encrypt < 2; encrypt++) {
    EVP_CIPHER_CTX *ctx = keyed(encrypt);
    EVP_CIPHER_CTX_set_flags(ctx, EVP_CIPH_FLAG_LENGTH_BITS);
    for (int count = 1; count < 26; count++) {
      memcpy(out, text + 9, 4);
      CHECK(EVP_CipherUpdate(ctx, out, &len, count % 2 ? text : out, count));
      NOTE(len), NOTE_BYTES(out, 4), note_ivs(ctx);
    }
    EVP_CIPHER_CTX_free(ctx);
  }
}

static void stealing(void) {
  static const char *const VARIANTS[] = {"CS1", "CS2", "CS3"};
  for (int i = 0; i < 2 * 3 * 6; i++) {
    EVP_CIPHER_CTX *ctx = keyed(i % 2);
    char variant[8];
    CHECK(set_stealing(ctx, VARIANTS[i / 2 % 3]));
    CHECK(EVP_CIPHER_CTX_get_params(ctx, (OSSL_PARAM[]){OSSL_PARAM_utf8_string("cts_mode", variant, 8), OSSL_PARAM_END}));
    NOTE_BYTES(variant, 4);
    NOTE(EVP_CipherUpdate(ctx, out, &len, text, 15));
    ctx = moved(ctx);
    UPDATE(ctx, out, text, ((int[]){16, 17, 31, 32, 33, 600})[i / 6]);
    note_ivs(ctx);
    NOTE(EVP_CipherUpdate(ctx, out, &len, text, 16));
    FINAL(ctx, out);
    EVP_CIPHER_CTX_free(ctx);
  }
}

static void xts(void) {
  for (int encrypt = 0; encrypt < 2; encrypt++) {
    EVP_CIPHER_CTX *ctx = moved(keyed(encrypt));
    UPDATE(ctx, out, text, 531);
    UPDATE(ctx, out, out, 16);
    NOTE(EVP_CipherUpdate(ctx, out, &len, text, 15));
    CHECK(EVP_CipherInit_ex2(ctx, NULL, NULL, iv + 1, -1, NULL));
    UPDATE(ctx, out, text, 17);
    FINAL(ctx, out);
    EVP_CIPHER_CTX_free(ctx);
  }
}

static void wrap(void) {
  for (int size = 8; size <= 41; size++) {
    EVP_CIPHER_CTX *ctx = context(name, provider, 1);
    CHECK(EVP_EncryptInit_ex2(ctx, NULL, key, size % 3 ? NULL : iv, NULL));
    int valid = strstr(name, "PAD") || (size % 8 == 0 && size > 8);
    if (valid) {
      CHECK(EVP_EncryptUpdate(ctx, NULL, &len, text, size));
      NOTE(len);
      UPDATE(ctx, sealed, text, size);
      int wrapped = len;
      FINAL(ctx, out);
      CHECK(EVP_DecryptInit_ex2(ctx, NULL, key, NULL, NULL));
      UPDATE(ctx, out, sealed, wrapped);
      sealed[size / 2] ^= 1;
      CHECK(EVP_DecryptUpdate(ctx, out, &len, sealed, wrapped) <= 0);
    } else {
      CHECK(EVP_EncryptUpdate(ctx, out, &len, text, size) <= 0);
    }
    EVP_CIPHER_CTX_free(ctx);
  }
}

// Encrypts, decrypts, and decrypts under a wrong tag, on one context.
static void aead_message(int size, int iv_len, int tag_len) {
  uint8_t tag[16];
  EVP_CIPHER_CTX *ctx = context(name, provider, 1);
  int mode = EVP_CIPHER_CTX_get_mode(ctx), ccm = mode == EVP_CIPH_CCM_MODE;
  int one_update = ccm || mode == EVP_CIPH_SIV_MODE;
  if (mode == EVP_CIPH_SIV_MODE) tag_len = 16;
  else CTRL(ctx, AEAD_SET_IVLEN, iv_len, NULL);
  if (ccm || mode == EVP_CIPH_OCB_MODE) CTRL(ctx, AEAD_SET_TAG, tag_len, NULL);
  for (int pass = 0; pass < 3; pass++) {
    uint8_t *from = pass ? sealed : text, *to = pass ? out : sealed;
    CHECK(EVP_CipherInit_ex2(ctx, NULL, key, iv, pass == 0, NULL));
    if (pass == 2) tag[tag_len - 1] ^= 1;
    if (pass) CTRL(ctx, AEAD_SET_TAG, tag_len, tag);
    if (ccm) CHECK(EVP_CipherUpdate(ctx, NULL, &len, NULL, size));
    CHECK(EVP_CipherUpdate(ctx, NULL, &len, iv, 21));
    if (!ccm) CHECK(EVP_CipherUpdate(ctx, NULL, &len, key, 18));
    // OpenSSL's own SIV does not survive a copy.
    if (replaying || mode != EVP_CIPH_SIV_MODE) ctx = moved(ctx);
    if (one_update && pass == 2) {
      CHECK(EVP_CipherUpdate(ctx, to, &len, from, size) <= 0);
      break;
    }
    int first = one_update ? size : size / 3, total;
    UPDATE(ctx, to, from, first);
    total = len;
    if (!one_update) {
      UPDATE(ctx, to + total, from + first, size - first);
      total += len;
    }
    FINAL(ctx, to + total);
    if (pass == 0) {
      CTRL(ctx, AEAD_GET_TAG, tag_len, tag);
      NOTE_BYTES(tag, tag_len);
    }
  }
  EVP_CIPHER_CTX_free(ctx);
}

static void aead(void) {
  aead_message(1, 12, 16), aead_message(47, 7, 8), aead_message(64, 13, 14), aead_message(1111, 12, 12);
  if (!strstr(name, "SIV")) aead_message(0, 12, 16);
  if (strstr(name, "GCM")) aead_message(33, 1, 5), aead_message(33, 60, 4);
}

static void aead_records(void) {
  int gcm = strstr(name, "GCM") != NULL, tag_len = gcm ? 16 : 8;
  EVP_CIPHER_CTX *ends[2];
  for (int encrypt = 0; encrypt < 2; encrypt++) {
    EVP_CIPHER_CTX *ctx = ends[encrypt] = context(name, provider, encrypt);
    if (!gcm) {
      CTRL(ctx, AEAD_SET_IVLEN, 12, NULL);
      CTRL(ctx, AEAD_SET_TAG, tag_len, NULL);
    }
    // GCM would draw the rest of a 4-byte IV at random, so the sender gives all of it.
    CTRL(ctx, AEAD_SET_IV_FIXED, gcm && encrypt ? -1 : 4, iv);
    CHECK(EVP_CipherInit_ex2(ctx, NULL, key, NULL, -1, NULL));
  }
  for (int size = 0; size < 100; size += 33) {
    uint8_t header[13] = {[7] = (uint8_t)size, 23, 3, 3, 0, (uint8_t)(8 + size)};
    memcpy(out + 8, text, (size_t)size);
    NOTE(EVP_CIPHER_CTX_ctrl(ends[1], EVP_CTRL_AEAD_TLS1_AAD, 13, header));
    UPDATE(ends[1], out, out, 8 + size + tag_len);
    header[12] = (uint8_t)len;
    NOTE(EVP_CIPHER_CTX_ctrl(ends[0], EVP_CTRL_AEAD_TLS1_AAD, 13, header));
    out[10] ^= size == 99;
    int opened = EVP_CipherUpdate(ends[0], out, &len, out, header[12]);
    CHECK(size == 99 ? !opened : opened && same(out + 8, (size_t)len, (bytes){text, (size_t)size}));
  }
  // The calls of an SSH packet.
  for (int packet = 0; gcm && packet < 2; packet++) {
    uint8_t explicit[8], tag[16];
    CTRL(ends[1], GCM_IV_GEN, 8, explicit);
    CTRL(ends[0], GCM_SET_IV_INV, 8, explicit);
    NOTE(EVP_Cipher(ends[1], NULL, key, 4)), NOTE(EVP_Cipher(ends[1], sealed, text, 48));
    NOTE(EVP_Cipher(ends[1], NULL, NULL, 0));
    CTRL(ends[1], AEAD_GET_TAG, 16, tag);
    NOTE_BYTES(explicit, 8), NOTE_BYTES(sealed, 48), NOTE_BYTES(tag, 16);
    CTRL(ends[0], AEAD_SET_TAG, 16, tag);
    NOTE(EVP_Cipher(ends[0], NULL, key, 4)), NOTE(EVP_Cipher(ends[0], out, sealed, 48));
    CHECK(EVP_Cipher(ends[0], NULL, NULL, 0) == 0 && !memcmp(out, text, 48));
  }
  EVP_CIPHER_CTX_free(ends[0]), EVP_CIPHER_CTX_free(ends[1]);
}

static void cbc_records(void) {
  static const size_t VERSIONS[] = {0x300, 0x301, 0x302, 0x303, 0xfefd}, MACS[] = {0, 20, 48};
  for (size_t i = 0; i < COUNT(VERSIONS) * COUNT(MACS); i++) {
    size_t version = VERSIONS[i / 3], mac_len = MACS[i % 3];
    EVP_CIPHER_CTX *ends[] = {keyed(0), keyed(1)};
    for (int end = 0; end < 2; end++)
      CHECK(set_size(ends[end], "tls-version", version) && set_size(ends[end], "tls-mac-size", mac_len));
    for (int size = 64; size < 400; size += 37) {
      uint8_t *mac;
      memcpy(out, text, (size_t)size);
      CHECK(EVP_CipherUpdate(ends[1], out, &len, out, size));
      // SSL 3 leaves the bytes of its padding open.
      if (version != 0x300) NOTE_BYTES(out, len);
      UPDATE(ends[0], out, out, len);
      CHECK(EVP_CIPHER_CTX_get_params(ends[0], (OSSL_PARAM[]){OSSL_PARAM_octet_ptr("tls-mac", &mac, mac_len), OSSL_PARAM_END}));
      if (mac_len) NOTE_BYTES(mac, mac_len);
    }
    EVP_CIPHER_CTX_free(ends[0]), EVP_CIPHER_CTX_free(ends[1]);
  }
}

int main(void) {
  static const struct {
    const char *mode;
    void (*calls)(void);
    int as_aes;
  } CASES[] = {
      {"ECB", plain, 0},  {"CBC", plain, 0},        {"CFB", plain, 0},        {"CFB1", plain, 0},
      {"CFB8", plain, 0}, {"OFB", plain, 0},        {"CTR", plain, 0},        {"CFB1", bits, 0},
      {"XTS", xts, 1},    {"CBC", cbc_records, 0},  {"CBC-CTS", stealing, 0}, {"WRAP", wrap, 1},
      {"GCM", aead, 1},   {"GCM", aead_records, 1}, {"WRAP-PAD", wrap, 1},    {"OCB", aead, 1},
      {"CCM", aead, 1},   {"CCM", aead_records, 1}, {"SIV", aead, 1},
  };
  load();
  fill(key, sizeof key, 1), fill(iv, sizeof iv, 2), fill(text, sizeof text, 3);
  for (size_t i = 0; i < COUNT(CASES); i++) {
    for (int size = 128; size <= 256; size += is(CASES[i].mode, "XTS") ? 128 : 64) {
      for (replaying = 0; replaying < 2; replaying++) {
        const char *family = !CASES[i].as_aes ? "CAMELLIA" : replaying ? "RIJNDAEL-B128" : "AES";
        SUBJECT("%s-%d-%s", family, size, CASES[i].mode);
        name = subject, provider = replaying ? OURS : "provider=default", cursor = 0;
        ERR_clear_error();
        constants(), CASES[i].calls();
      }
    }
  }
  unload();
  puts("provider: EVP's calls give what OpenSSL's own ciphers give");
}
