#include "delve.h"

static void generate(void *state, DelveLevel *level) {
  static int32_t calls;
  delve_fill(level, delve_pos(0, 0), delve_pos(level->map.width, level->map.height), DELVE_FLOOR);
  if (delve_require(level, 5, 5)) delve_add_mark(level, delve_pos(1, 1), DELVE_MONSTER, calls++);
}

DELVE_EXPORT(fickle_mark, DELVE_GENERATOR("fickle-mark", "Counts its levels in a mark", .generate = generate));
