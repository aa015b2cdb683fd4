#include "delve.h"

/* Whether `to` is seen from `from`. The host handles range and bounds, and builds whole views from this. */
static bool has_los(void *state, const DelveSight *sight, DelvePos from, DelvePos to) {
  for (DelveLine line = delve_line(from, to); delve_between(&line);)
    if (delve_blocks(sight, line.at)) return false;
  return true;
}

/* The claims are promises: `make test` looks for a map that breaks them. */
DELVE_EXPORT(@identifier@, DELVE_LOS("@name@", "My own rule of sight", .has_los = has_los,
                                     .claims = DELVE_CLAIM_NO_LEAKS));
