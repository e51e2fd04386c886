// Checks on what the C interface returns.

#include "support.h"
#include <sazanka.h>

#define GIVES(status, call)                                                                        \
  do {                                                                                             \
    sazanka_status given = (call);                                                                 \
    if (given != (status)) fprintf(stderr, "status %d: %s\n", given, sazanka_last_error());        \
    CHECK(given == (status));                                                                      \
  } while (0)

#define OK(call) GIVES(SAZANKA_OK, call)

// The call fails with SAZANKA_ERROR_`code`, and its message has these words.
#define FAILS(code, words, call)                                                                   \
  do {                                                                                             \
    GIVES(SAZANKA_ERROR_##code, call);                                                             \
    if (!strstr(sazanka_last_error(), words)) fprintf(stderr, "%s\n", sazanka_last_error());       \
    CHECK(strstr(sazanka_last_error(), words));                                                    \
  } while (0)

// Feeds `input` in pieces of `step` bytes, finishes, and returns the length of the output.
static inline size_t pump(sazanka_stream *stream, bytes input, size_t step, bytes output) {
  size_t total = 0, promised, written;
  for (size_t at = 0; at < input.len; at += step) {
    size_t len = input.len - at < step ? input.len - at : step;
    OK(sazanka_stream_update_len(stream, len, &promised));
    CHECK(total + promised <= output.len);
    OK(sazanka_stream_update(stream, input.at + at, len, output.at + total, promised, &written));
    CHECK(written == promised);
    total += written;
  }
  OK(sazanka_stream_finish_len(stream, &promised));
  CHECK(total + promised <= output.len);
  OK(sazanka_stream_finish(stream, output.at + total, promised, &written));
  return total + written;
}
