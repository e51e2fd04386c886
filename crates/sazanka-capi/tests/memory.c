// Every cipher, mode, MAC and hash at odd lengths and alignments. Each buffer is as short as it may
// be, and has a guard page after it or before it; or under Valgrind, forbidden bytes on both sides.

#include "calls.h"
#include <sys/mman.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

enum { MOST = 8300, SLOTS = 6, MARGIN = 64 };
static const size_t LENGTHS[] = {0,  1,  7,   15,  16,  17,  24,  31,  33,   47,   63,   65,
                                 97, 127, 129, 255, 257, 511, 513, 767, 1025, 2047, 4099, 8200};
static const size_t VALGRIND_LENGTHS[] = {0, 1, 24, 47, 529, 1063};

static uint8_t source[MOST], *slots[SLOTS];
static size_t slot_len, cases;
static enum { AT_END, AT_START, INSIDE } placement;

static void map_slots(void) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  slot_len = (MOST + 2 * MARGIN + page) / page * page;
  for (size_t i = 0; i < SLOTS; i++) {
    uint8_t *map = mmap(NULL, slot_len + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(map != MAP_FAILED && !mprotect(map + page, slot_len, PROT_READ | PROT_WRITE));
    slots[i] = map + page;
  }
}

// `len` bytes in a slot, the first `filled` of them from `data`.
static uint8_t *place(size_t slot, size_t len, const uint8_t *data, size_t filled) {
  size_t offset = placement == AT_END     ? slot_len - len
                  : placement == AT_START ? 0
                                          : MARGIN + (cases * 7 + slot * 11) % 64;
  VALGRIND_MAKE_MEM_NOACCESS(slots[slot], slot_len);
  VALGRIND_MAKE_MEM_UNDEFINED(slots[slot] + offset, len);
  return filled ? memcpy(slots[slot] + offset, data, filled) : slots[slot] + offset;
}

static uint8_t *copy(size_t slot, const uint8_t *data, size_t len) {
  return place(slot, len, data, len);
}

static void message(sazanka_key *key, const char *mode, sazanka_description about, size_t len) {
  static uint8_t expected_at[MOST], scratch[MOST];
  if (is(mode, "kw")) len = len / 8 * 8;
  bytes expected = {expected_at, 0}, text = {source, len};
  sazanka_params params = {.iv = source + 3, .iv_len = about.iv_len};
  if (about.tag_len) params.aad = source + 5, params.aad_len = len % 301;
  sazanka_status status = sazanka_encrypt(key, &params, source, len, expected.at, MOST, &expected.len);
  if (status == SAZANKA_ERROR_DATA_LENGTH && len < 32) return;
  OK(status);

  cases++;
  params.iv = copy(0, params.iv, params.iv_len);
  if (params.aad) params.aad = copy(1, params.aad, params.aad_len);
  size_t sealed_len = expected.len, written;
  uint8_t *input = copy(2, source, len), *output = place(3, sealed_len, NULL, 0);
  if (sealed_len) {
    GIVES(SAZANKA_ERROR_OUTPUT_LENGTH,
          sazanka_encrypt(key, &params, input, len, output, sealed_len - 1, &written));
    CHECK(written == sealed_len);
  }
  OK(sazanka_encrypt(key, &params, input, len, output, sealed_len, &written));
  CHECK(same(output, written, expected));

  size_t room = sealed_len - about.tag_len;
  input = place(2, room, NULL, 0);
  OK(sazanka_decrypt(key, &params, output, sealed_len, input, room, &written));
  CHECK(same(input, written, text));

  output = place(3, sealed_len, source, len);
  OK(sazanka_encrypt(key, &params, output, len, output, sealed_len, &written));
  CHECK(same(output, written, expected));
  OK(sazanka_decrypt(key, &params, output, sealed_len, output, sealed_len, &written));
  CHECK(same(output, written, text));

  // Overlapping, with the output ahead of the input and then behind it.
  output = place(3, sealed_len + 5, source, len);
  OK(sazanka_encrypt(key, &params, output, len, output + 5, sealed_len, &written));
  CHECK(same(output + 5, written, expected));
  OK(sazanka_decrypt(key, &params, output + 5, sealed_len, output, sealed_len, &written));
  CHECK(same(output, written, text));

  sazanka_stream *stream;
  OK(sazanka_stream_new(key, SAZANKA_ENCRYPT, &params, &stream));
  bytes pieces = {place(3, sealed_len, NULL, 0), sealed_len};
  written = pump(stream, (bytes){copy(2, source, len), len}, len / 3 + 1, pieces);
  CHECK(same(pieces.at, written, expected));
  sazanka_stream_free(stream);

  if (about.tag_len) {
    uint8_t *tag = place(4, about.tag_len, NULL, 0);
    output = place(3, len, NULL, 0);
    OK(sazanka_seal(key, &params, copy(2, source, len), len, output, tag, about.tag_len));
    OK(sazanka_open(key, &params, output, len, scratch, tag, about.tag_len));
    CHECK(same(scratch, len, text));
  }
}

static void digests(const char *cipher, size_t key_len, size_t len) {
  static const char *const MACS[] = {"cmac", "cbc-mac", "gmac"}, *const HASHES[] = {NULL, "mmo"};
  uint8_t expected_at[SAZANKA_MAX_DIGEST_LEN], *output;
  bytes expected = {expected_at, 0};
  size_t written;
  for (size_t i = 0; i < COUNT(MACS); i++, cases++) {
    sazanka_mac *mac, *twin;
    size_t iv_len = is(MACS[i], "gmac") ? 13 : 0;
    sazanka_params params = {.iv = copy(0, source, iv_len), .iv_len = iv_len};
    if (is(MACS[i], "cbc-mac")) params.padding = "iso7816";
    sazanka_status status =
        sazanka_mac_new(cipher, MACS[i], copy(5, source, key_len), key_len, &params, &mac);
    if (status == SAZANKA_ERROR_UNSUPPORTED) continue;
    OK(sazanka_mac_clone(mac, &twin));
    OK(sazanka_mac_update(twin, source, len));
    OK(sazanka_mac_finish(twin, expected.at, sizeof expected_at, &expected.len));
    OK(sazanka_mac_update(mac, copy(2, source, len), len));
    OK(sazanka_mac_finish(mac, output = place(3, expected.len, NULL, 0), expected.len, &written));
    CHECK(same(output, written, expected));
    OK(sazanka_mac_verify(mac, output, written));
    sazanka_mac_free(mac), sazanka_mac_free(twin);
  }
  for (size_t i = 0; i < COUNT(HASHES); i++, cases++) {
    sazanka_hash *hash, *twin;
    if (sazanka_hash_new(cipher, HASHES[i], 0, &hash) == SAZANKA_ERROR_UNSUPPORTED) continue;
    OK(sazanka_hash_clone(hash, &twin));
    OK(sazanka_hash_update(twin, source, len));
    OK(sazanka_hash_finish(twin, expected.at, sizeof expected_at, &expected.len));
    OK(sazanka_hash_update(hash, copy(2, source, len), len));
    OK(sazanka_hash_finish(hash, output = place(3, expected.len, NULL, 0), expected.len, &written));
    CHECK(same(output, written, expected));
    sazanka_hash_free(hash), sazanka_hash_free(twin);
  }
}

static void algorithm(const char *cipher, const char *mode) {
  sazanka_description about;
  sazanka_status status = sazanka_describe(cipher, mode, &about);
  if (status == SAZANKA_ERROR_UNSUPPORTED) return;
  OK(status);
  int slow = RUNNING_ON_VALGRIND;
  // These call the cipher for each bit or byte, so short messages already fill their batches.
  size_t longest = is(mode, "cfb1") ? 33 : is(mode, "cfb8") || is(mode, "ofb8") ? 129 : MOST;
  if (is(mode, "kw") || is(mode, "kwp")) longest = 257;
  if (is(about.backend, "portable") && longest > 257) longest = 257;
  for (size_t i = 0; i < (slow ? COUNT(VALGRIND_LENGTHS) : COUNT(LENGTHS)); i++) {
    size_t len = (slow ? VALGRIND_LENGTHS : LENGTHS)[i];
    size_t key_len = about.key_lens[i % about.key_len_count];
    for (placement = slow ? INSIDE : AT_END; placement <= (slow ? INSIDE : AT_START); placement++) {
      if (len > longest) return;
      SUBJECT("%s %s on %s, %zu bytes, placement %d", cipher, mode ? mode : "", about.backend, len,
              placement);
      sazanka_key *key;
      OK(sazanka_key_new(cipher, mode, copy(5, source, key_len), key_len, &key));
      message(key, mode, about, len);
      sazanka_key_free(key);
      if (!mode || is(mode, "ecb")) digests(cipher, key_len, len);
    }
  }
}

int main(int argc, char **argv) {
  sazanka_description camellia;
  if (sazanka_describe("camellia", "ecb", &camellia) == SAZANKA_ERROR_BACKEND) {
    printf("not run: %s\n", sazanka_last_error());
    return strstr(sazanka_last_error(), "lacks") ? 0 : 1;
  }
  map_slots();
  fill(source, MOST, 1);
  if (argc > 1 && is(argv[1], "overrun")) {
    // A planted fault: the library is told of one byte more than there is.
    sazanka_hash *hash;
    placement = RUNNING_ON_VALGRIND ? INSIDE : AT_END;
    OK(sazanka_hash_new("camellia", NULL, 0, &hash));
    OK(sazanka_hash_update(hash, copy(0, source, 20), 21));
    sazanka_hash_free(hash);
    return 0;
  }
  for (size_t c = 0; sazanka_cipher_name(c); c++) {
    algorithm(sazanka_cipher_name(c), NULL);
    for (size_t m = 0; sazanka_mode_name(m); m++)
      algorithm(sazanka_cipher_name(c), sazanka_mode_name(m));
  }
  CHECK(cases > 500);
  printf("C: %zu cases stay in bounds on %s, %s\n", cases, camellia.backend,
         RUNNING_ON_VALGRIND ? "under Valgrind" : "against guard pages");
}
