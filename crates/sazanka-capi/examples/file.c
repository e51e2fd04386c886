// Writes and reads the files of `sazanka encrypt`. This is both C and C++.
//   cc file.c $(pkg-config --cflags --libs sazanka)
//   ./a.out encrypt KEYFILE <plain >sealed

#include <sazanka.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
  int encrypting = argc == 3 && strcmp(argv[1], "encrypt") == 0;
  if (argc != 3 || (!encrypting && strcmp(argv[1], "decrypt") != 0)) {
    fprintf(stderr, "usage: %s encrypt|decrypt KEYFILE <IN >OUT\n", argv[0]);
    return 2;
  }
  FILE *file = fopen(argv[2], "rb");
  if (!file) {
    perror(argv[2]);
    return 1;
  }
  static uint8_t contents[65536];
  setvbuf(file, NULL, _IONBF, 0); // Or stdio would keep a copy of the key.
  size_t len = fread(contents, 1, sizeof contents, file);
  fclose(file);

  sazanka_secret *secret;
  sazanka_status status = sazanka_secret_from_key_file(contents, len, &secret);
  sazanka_wipe(contents, len);
  if (status == SAZANKA_OK) {
    const int input = 0, output = 1, threads = 2;
    status = encrypting ? sazanka_encrypt_fd(secret, NULL, input, output, threads)
                        : sazanka_decrypt_fd(secret, input, output, threads);
  }
  sazanka_secret_free(secret);
  if (status != SAZANKA_OK) {
    fprintf(stderr, "%s\n", sazanka_last_error());
    return 1;
  }
  return 0;
}
