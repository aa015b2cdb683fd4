/* A plugin that is shipped with another library. */
#include "delve.h"

int helper(void);

static bool has_los(void *state, const DelveSight *sight, DelvePos from, DelvePos to) { return helper(); }

DELVE_EXPORT(helped, DELVE_LOS("helped", "Asks another library", .has_los = has_los));
