/* Calls each helper that reads one of the host's structs. Only a test's own host can use it. */
#include "delve.h"

static void *create(const DelveSetup *setup) {
  delve_text(setup, "name");
  return delve_inner(setup, DELVE_KIND_LOS, "name").state;
}

static bool has_los(void *state, const DelveSight *sight, DelvePos from, DelvePos to) {
  return !delve_blocks(sight, to);
}

static void compute_fov(void *state, const DelveSight *sight, DelvePos from, DelveView *view) {
  delve_mark(view, from);
}

static void generate(void *state, DelveLevel *level) {
  if (delve_require(level, 3, 3)) abort();
  DelvePos pos = delve_pos(delve_range(level, 1, 2), 1);
  delve_set(level, pos, delve_get(level, pos));
}

DELVE_EXPORT(helpers, DELVE_LOS("helpers", "Uses every helper", .create = create, .has_los = has_los,
                                .compute_fov = compute_fov, .generate = generate));
