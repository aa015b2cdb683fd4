/* Faults that a small map does not show, or that one call by itself does not. */
#include <sched.h>

#include "delve.h"

static int32_t distance(DelvePos a, DelvePos b) {
  int32_t dx = abs(a.x - b.x), dy = abs(a.y - b.y);
  return dx > dy ? dx : dy;
}

static bool both_ways(const DelveSight *sight, DelvePos a, DelvePos b) {
  for (int turn = 0; turn < 2; turn++) {
    bool clear = true;
    for (DelveLine line = turn ? delve_line(b, a) : delve_line(a, b); clear && delve_between(&line);)
      clear = !delve_blocks(sight, line.at);
    if (clear) return true;
  }
  return false;
}

static void *read_from(const DelveSetup *setup) {
  int32_t *from = malloc(sizeof *from);
  *from = delve_int(setup, "from");
  return from;
}

static bool leaks(void *state, const DelveSight *sight, DelvePos from, DelvePos to) {
  return distance(from, to) >= *(int32_t *)state || both_ways(sight, from, to);
}

static bool one_way(void *state, const DelveSight *sight, DelvePos from, DelvePos to) {
  bool is_long_diagonal = to.x - from.x == from.y - to.y && to.x - from.x >= *(int32_t *)state;
  return !is_long_diagonal && both_ways(sight, from, to);
}

static bool lopsided(void *state, const DelveSight *sight, DelvePos from, DelvePos to) {
  return to.y - from.y < *(int32_t *)state && both_ways(sight, from, to);
}

static bool fails(void *state, const DelveSight *sight, DelvePos from, DelvePos to) {
  if (distance(from, to) >= *(int32_t *)state) delve_fail(sight->host, "too far");
  return both_ways(sight, from, to);
}

static bool crashes(void *state, const DelveSight *sight, DelvePos from, DelvePos to) {
  if (distance(from, to) >= *(int32_t *)state) abort();
  return both_ways(sight, from, to);
}

/* Scratch space that is never cleared, and that every instance shares. */
static bool lit[64][64];

static void unwiped(void *state, const DelveSight *sight, DelvePos from, DelveView *view) {
  for (int32_t y = view->window.min.y; y <= view->window.max.y; y++)
    for (int32_t x = view->window.min.x; x <= view->window.max.x; x++) {
      lit[y % 64][x % 64] |= both_ways(sight, from, delve_pos(x, y));
      if (lit[y % 64][x % 64]) delve_mark(view, delve_pos(x, y));
    }
}

/* A cache whose key leaves out the map: 0 is unknown, 1 hidden and 2 seen. */
static char remembered[8][8][8][8];

static bool cached(void *state, const DelveSight *sight, DelvePos from, DelvePos to) {
  if ((from.x | from.y | to.x | to.y) >= 8) return both_ways(sight, from, to);
  char *answer = &remembered[from.x][from.y][to.x][to.y];
  if (!*answer) *answer = 1 + both_ways(sight, from, to);
  return *answer == 2;
}

/* Leaks from one place on a map of a width that no seeded map has with a wall there. */
static bool rare(void *state, const DelveSight *sight, DelvePos from, DelvePos to) {
  bool is_it = sight->map.width == 23 && from.x == 19 && from.y == 1 && to.x == 21;
  return is_it || both_ways(sight, from, to);
}

/* Right by itself, but another thread can change the viewer in mid-call. */
static volatile DelvePos viewer;

static void racing(void *state, const DelveSight *sight, DelvePos from, DelveView *view) {
  viewer = from;
  sched_yield();
  for (int32_t y = view->window.min.y; y <= view->window.max.y; y++)
    for (int32_t x = view->window.min.x; x <= view->window.max.x; x++)
      if (viewer.x == from.x && viewer.y == from.y) delve_mark(view, delve_pos(x, y));
}

static bool clear_or_solid(void *state, const DelveSight *sight, DelvePos from, DelvePos to) {
  if (delve_opacity(sight, to) % 255) delve_fail(sight->host, "what is this?");
  return both_ways(sight, from, to);
}

#define FROM(name, rule, start)                                                                     \
  DELVE_LOS(name, "Goes wrong from some distance", .create = read_from, .destroy = free,            \
            .has_los = rule, .claims = DELVE_CLAIM_SYMMETRIC | DELVE_CLAIM_NO_LEAKS | DELVE_CLAIM_ISOTROPIC, \
            DELVE_PARAMS(DELVE_INT("from", "That distance", start, 1, 4096)))

DELVE_EXPORT(faults, FROM("leaks", leaks, 19), FROM("one-way", one_way, 150), FROM("lopsided", lopsided, 40),
             FROM("fails", fails, 200), FROM("crashes", crashes, 200),
             DELVE_LOS("unwiped", "Never clears its scratch space", .compute_fov = unwiped),
             DELVE_LOS("cached", "Remembers answers from other maps", .has_los = cached),
             DELVE_LOS("racing", "Shares its scratch space", .compute_fov = racing),
             DELVE_LOS("no-haze", "Knows only two opacities", .has_los = clear_or_solid),
             DELVE_LOS("rare", "Leaks on one map", .has_los = rare));
