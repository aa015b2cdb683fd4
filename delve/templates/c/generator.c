#include "delve.h"

typedef struct {
  int32_t rooms;
} Settings;

/* Reads the parameters. What this returns is the `state` of the other functions. */
static void *create(const DelveSetup *setup) {
  Settings *settings = malloc(sizeof *settings);
  if (settings) settings->rooms = delve_int(setup, "rooms");
  else delve_fail(setup->host, "out of memory");
  return settings;
}

/* The level starts as solid wall. The host keeps its border, places the stairs and refuses a disconnected level.
 * Take every random number from delve_range, so that a seed always gives the same level. */
static void generate(void *state, DelveLevel *level) {
  const Settings *settings = state;
  if (!delve_require(level, 20, 10)) return;
  DelvePos last = delve_pos(level->map.width / 2, level->map.height / 2);
  for (int32_t room = 0; room < settings->rooms; room++) {
    int32_t x = delve_range(level, 4, level->map.width - 5);
    int32_t y = delve_range(level, 2, level->map.height - 3);
    delve_fill(level, delve_pos(x - 3, y - 1), delve_pos(x + 3, y + 1), DELVE_FLOOR);
    delve_fill(level, last, delve_pos(x, last.y), DELVE_FLOOR);
    delve_fill(level, delve_pos(x, last.y), delve_pos(x, y), DELVE_FLOOR);
    last = delve_pos(x, y);
  }
}

DELVE_EXPORT(@identifier@,
             DELVE_GENERATOR("@name@", "My own levels", .create = create, .destroy = free, .generate = generate,
                             DELVE_PARAMS(DELVE_INT("rooms", "How many rooms to carve", 8, 1, 1000))));
