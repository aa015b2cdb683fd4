/* An ordinary library, which needs_helper.c is linked against. */
int helper(void) { return 1; }
