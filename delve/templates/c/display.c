#include <poll.h>

#include "delve.h"

/* Prints each frame as text, and takes keys from stdin. Without a `screen_size` function, the screen is 80x24. */
typedef struct {
  char rows[24][80];
} Display;

/* What this returns is the `state` of the other functions. */
static void *create(const DelveSetup *setup) {
  Display *display = calloc(1, sizeof *display);
  if (!display) delve_fail(setup->host, "out of memory");
  return display;
}

/* A frame holds only the cells that changed. A cell also has colours. */
static void present(void *state, const DelveFrame *frame) {
  Display *display = state;
  for (const DelveCell *cell = frame->cells; cell < frame->cells + frame->cell_count; cell++)
    display->rows[cell->at.y][cell->at.x] = cell->symbol < 128 ? (char)cell->symbol : '*';
  for (int y = 0; y < 24; y++) printf("%.80s\n", display->rows[y]);
  if (fflush(stdout) != 0) frame->host->fail(frame->host, DELVE_FAILURE_CLOSED, NULL, "stdout has closed");
}

/* With a timeout, the game has more to do and only asks whether a key has come meanwhile. */
static DelveInput get_key(void *state, const DelveHost *host, int64_t timeout_ms) {
  if (timeout_ms >= 0) {
    poll(NULL, 0, (int)timeout_ms);
    return (DelveInput){.kind = DELVE_INPUT_TIMEOUT};
  }
  /* A terminal sends a line at a time, so a line's end is not a key. DELVE_INPUT_END suspends the run. */
  int key;
  do key = getchar();
  while (key == '\n' || key == '\r');
  if (key == EOF) return (DelveInput){.kind = DELVE_INPUT_END};
  return (DelveInput){.kind = key == 27 ? DELVE_INPUT_ESCAPE : DELVE_INPUT_CHAR, .value = key};
}

DELVE_EXPORT(@identifier@, DELVE_DISPLAY("@name@", "My own display", .create = create, .destroy = free,
                                         .present = present, .get_key = get_key));
