/* A sight algorithm, and a compound that wraps any other. Build with
 *   cc -shared -fPIC -I framework/include examples/c/los.c -o liblos.so
 */
#include "delve.h"

static bool clear_line(void *state, const DelveSight *sight, DelvePos from, DelvePos to) {
  for (DelveLine line = delve_line(from, to); delve_between(&line);)
    if (delve_blocks(sight, line.at)) return false;
  return true;
}

typedef struct {
  DelveInstance inner;
  int32_t feel;
} Feeler;

static void *create(const DelveSetup *setup) {
  Feeler *feeler = malloc(sizeof *feeler);
  if (!feeler) {
    delve_fail(setup->host, "out of memory");
    return NULL;
  }
  *feeler = (Feeler){delve_inner(setup, DELVE_KIND_LOS, "inner"), delve_int(setup, "feel")};
  if (!feeler->inner.plugin) {
    free(feeler);
    return NULL;
  }
  delve_log(setup->host, "feeler: wrapping %s", delve_text(setup, "inner"));
  return feeler;
}

static void destroy(void *state) {
  Feeler *feeler = state;
  feeler->inner.plugin->destroy(feeler->inner.state);
  free(feeler);
}

static bool feel_or_see(void *state, const DelveSight *sight, DelvePos from, DelvePos to) {
  Feeler *feeler = state;
  if (abs(to.x - from.x) <= feeler->feel && abs(to.y - from.y) <= feeler->feel) return true;
  return feeler->inner.plugin->has_los(feeler->inner.state, sight, from, to);
}

/* Optional: the same rule for a whole view at once, which is faster. */
static void feel_and_see(void *state, const DelveSight *sight, DelvePos from, DelveView *view) {
  Feeler *feeler = state;
  feeler->inner.plugin->compute_fov(feeler->inner.state, sight, from, view);
  int32_t reach = feeler->feel < sight->max_distance ? feeler->feel : sight->max_distance;
  for (int32_t y = from.y - reach; y <= from.y + reach; y++)
    for (int32_t x = from.x - reach; x <= from.x + reach; x++)
      if (delve_on_map(sight->map, delve_pos(x, y))) delve_mark(view, delve_pos(x, y));
}

DELVE_EXPORT(los,
             DELVE_LOS("c-line", "One Bresenham line to each target", .has_los = clear_line,
                       .claims = DELVE_CLAIM_NO_LEAKS | DELVE_CLAIM_ISOTROPIC),
             DELVE_LOS("feeler", "Another algorithm's view, and the nearest cells through any wall",
                       .create = create, .destroy = destroy, .has_los = feel_or_see, .compute_fov = feel_and_see,
                       DELVE_PARAMS(DELVE_INNER_LOS("inner", "The algorithm to wrap", "c-line"),
                                    DELVE_INT("feel", "How far the viewer feels", 2, 0, 9))));
