// The file format through callbacks and descriptors.

#include "calls.h"
#include <errno.h>
#include <unistd.h>

enum { SIZE = 40000 };
static uint8_t text[SIZE], out[SIZE];
static size_t len;
static sazanka_secret *secret;

typedef struct {
  uint8_t at[SIZE + 1000];
  size_t len, position, limit;
  sazanka_writer *writer;
} store;

static int put(void *context, const uint8_t *data, size_t size) {
  store *file = context;
  // While this call is under way, the handle refuses any other.
  if (file->writer) FAILS(BUSY, "another call", sazanka_writer_write(file->writer, text, 1));
  if (file->len + size > file->limit) return ENOSPC;
  memcpy(file->at + file->len, data, size);
  file->len += size;
  return 0;
}

static int get(void *context, uint8_t *buffer, size_t capacity, size_t *size) {
  store *file = context;
  size_t left = file->len - file->position, most = capacity < 999 ? capacity : 999;
  *size = left < most ? left : most;
  memcpy(buffer, file->at + file->position, *size);
  file->position += *size;
  return 0;
}

static int overstate(void *context, uint8_t *buffer, size_t capacity, size_t *size) {
  (void)context, (void)buffer;
  *size = capacity + 1;
  return 0;
}

static int move(void *context, int64_t offset, int whence, uint64_t *position) {
  store *file = context;
  size_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file->position : file->len;
  *position = file->position = base + (size_t)offset;
  return 0;
}

static store file;

static void begin(sazanka_secret *with, const sazanka_file_options *options, size_t limit) {
  sazanka_writer_free(file.writer);
  file = (store){.limit = limit};
  OK(sazanka_writer_new(with, options, put, &file, &file.writer));
}

static void write_whole(sazanka_secret *with, const sazanka_file_options *options) {
  begin(with, options, sizeof file.at);
  OK(sazanka_writer_write(file.writer, text, 7));
  OK(sazanka_writer_write(file.writer, text + 7, SIZE - 7));
  OK(sazanka_writer_finish(file.writer));
}

// Reads to the end or the first failure, and leaves in `len` how much was given.
static sazanka_status read_whole(sazanka_secret *with) {
  sazanka_reader *reader;
  uint8_t piece[5001];
  size_t size = 1;
  file.position = len = 0;
  sazanka_status status = sazanka_reader_new(with, get, NULL, &file, &reader);
  while (!status && size && !(status = sazanka_reader_read(reader, piece, sizeof piece, &size))) {
    CHECK(len + size <= SIZE && !memcmp(piece, text + len, size));
    len += size;
  }
  sazanka_reader_free(reader);
  return status;
}

static void files_open_and_seek(void) {
  write_whole(secret, &(sazanka_file_options){.cipher = "clefia"});
  FAILS(CALL_ORDER, "finished", sazanka_writer_write(file.writer, text, 1));
  FAILS(CALL_ORDER, "finished", sazanka_writer_finish(file.writer));
  OK(read_whole(secret));
  CHECK(len == SIZE);

  sazanka_reader *reader;
  uint64_t total;
  file.position = 0;
  OK(sazanka_reader_new(secret, get, move, &file, &reader));
  OK(sazanka_reader_len(reader, &total));
  OK(sazanka_reader_seek(reader, 33333));
  OK(sazanka_reader_read(reader, out, 100, &len));
  CHECK(total == SIZE && same(out, len, (bytes){text + 33333, 100}));
  FAILS(OUTPUT_LENGTH, "", sazanka_reader_read(reader, out, 0, &len));
  OK(sazanka_reader_seek(reader, UINT64_MAX));
  OK(sazanka_reader_read(reader, out, 100, &len));
  CHECK(len == 0);
  sazanka_reader_free(reader);

  file.position = 0;
  OK(sazanka_reader_new(secret, get, NULL, &file, &reader));
  FAILS(IO, "no seek", sazanka_reader_seek(reader, 1));
  sazanka_reader_free(reader);
  FAILS(IO, "more than", sazanka_reader_new(secret, overstate, NULL, NULL, &reader));
  FAILS(NULL, "read", sazanka_reader_new(secret, NULL, NULL, NULL, &reader));
}

static void damaged_and_unfinished_files_never_read_to_an_end(void) {
  write_whole(secret, NULL);
  file.at[20000] ^= 1;
  FAILS(AUTHENTICATION, "chunk 1", read_whole(secret));
  CHECK(len == 16384);
  file.at[0] ^= 1;
  FAILS(FORMAT, "not a Sazanka file", read_whole(secret));

  begin(secret, NULL, sizeof file.at);
  OK(sazanka_writer_write(file.writer, text, SIZE));
  sazanka_writer_free(file.writer), file.writer = NULL;
  FAILS(AUTHENTICATION, "truncated", read_whole(secret));

  begin(secret, NULL, 1000);
  FAILS(IO, "space", sazanka_writer_write(file.writer, text, SIZE));
  file.limit = sizeof file.at;
  FAILS(CALL_ORDER, "earlier write", sazanka_writer_finish(file.writer));
  FAILS(AUTHENTICATION, "truncated", read_whole(secret));
}

static void secrets_come_as_people_save_them(void) {
  sazanka_secret *typed, *saved;
  static const uint8_t SAVED[] = "\xef\xbb\xbfwinte\xcc\x81r\r\n";
  OK(sazanka_secret_from_passphrase("wint\xc3\xa9r", 7, &typed));
  OK(sazanka_secret_from_passphrase_file(SAVED, sizeof SAVED - 1, &saved));
  write_whole(typed, &(sazanka_file_options){.memory_kib = 8, .passes = 1, .lanes = 1});
  OK(read_whole(saved));
  FAILS(WRONG_SECRET, "passphrase", read_whole(secret));
  sazanka_secret_free(typed), sazanka_secret_free(saved);

  OK(sazanka_secret_from_key(text, 32, &saved));
  write_whole(secret, NULL);
  FAILS(WRONG_SECRET, "wrong key", read_whole(saved));
  sazanka_secret_free(saved);
  FAILS(KEY_LENGTH, "32", sazanka_secret_from_key(text, 31, &saved));
  FAILS(FORMAT, "not hex", sazanka_secret_from_key_file((const uint8_t *)"zz", 2, &saved));
  FAILS(FORMAT, "", sazanka_secret_from_passphrase(NULL, 0, &saved));
}

static void descriptors_are_checked(void) {
  FILE *files[] = {tmpfile(), tmpfile(), tmpfile()};
  int plain = fileno(files[0]), sealed = fileno(files[1]), opened = fileno(files[2]);
  CHECK(pwrite(plain, text, SIZE, 0) == SIZE);
  FAILS(PARAMETER, "same file", sazanka_encrypt_fd(secret, NULL, plain, plain, 1));
  FAILS(IO, "input", sazanka_encrypt_fd(secret, NULL, -1, sealed, 1));
  int closed = dup(plain);
  close(closed);
  FAILS(IO, "output", sazanka_encrypt_fd(secret, NULL, plain, closed, 1));
  FAILS(NULL, "secret", sazanka_encrypt_fd(NULL, NULL, plain, sealed, 1));
  sazanka_file_options square = {.cipher = "square"}, costly = {.passes = 1000};
  FAILS(NAME, "clefia", sazanka_encrypt_fd(secret, &square, plain, sealed, 1));
  FAILS(PARAMETER, "limits", sazanka_encrypt_fd(secret, &costly, plain, sealed, 1));

  OK(sazanka_encrypt_fd(secret, NULL, plain, sealed, 0));
  lseek(sealed, 0, SEEK_SET);
  OK(sazanka_decrypt_fd(secret, sealed, opened, 1));
  CHECK(pread(opened, out, SIZE, 0) == SIZE && !memcmp(out, text, SIZE));
  lseek(sealed, 0, SEEK_SET);
  OK(sazanka_verify_fd(secret, sealed, 1));
  CHECK(!ftruncate(sealed, SIZE) && !lseek(sealed, 0, SEEK_SET));
  FAILS(AUTHENTICATION, "truncated", sazanka_verify_fd(secret, sealed, 1));
  for (size_t i = 0; i < COUNT(files); i++) CHECK(!fclose(files[i]));
}

int main(void) {
  fill(text, SIZE, 3);
  OK(sazanka_generate_key_file(out, 256, &len));
  OK(sazanka_secret_from_key_file(out, len, &secret));
  files_open_and_seek();
  damaged_and_unfinished_files_never_read_to_an_end();
  secrets_come_as_people_save_them();
  descriptors_are_checked();
  sazanka_writer_free(file.writer), sazanka_secret_free(secret);
  puts("C: files open, seek, and refuse damage");
}
