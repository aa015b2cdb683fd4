/* Generators that write and read marks, rooms and terrain. */
#include "delve.h"

static const DelveTerrain LAVA = {.name = "lava", .symbol = '=', .fallback = DELVE_WATER, .transparent = true};

static void locked_tomb(void *state, DelveLevel *level) {
  if (!delve_require(level, 12, 5)) return;
  delve_fill(level, delve_pos(1, 1), delve_pos(4, 3), DELVE_FLOOR);
  delve_fill(level, delve_pos(6, 1), delve_pos(9, 3), DELVE_FLOOR);
  size_t hall = delve_add_room(level, delve_pos(1, 1), delve_pos(4, 3));
  size_t tomb = delve_add_room(level, delve_pos(9, 3), delve_pos(6, 1));
  delve_tag_room(level, tomb, "tomb");
  delve_add_link(level, hall, tomb);
  delve_add_mark(level, delve_pos(5, 2), DELVE_LOCK, 1);
  delve_add_mark(level, delve_pos(1, 1), DELVE_KEY, 1);
  delve_step(level, "tomb\x1b[m");
  for (int x = 6; x <= 9; x++) delve_paint(level, delve_pos(x, 3), &LAVA);
  delve_step(level, "lava");
  delve_set(level, delve_pos(8, 3), DELVE_WALL);
  level->cells[3 * level->map.width + 9] = DELVE_GRASS;
  delve_set(level, delve_pos(0, 1), DELVE_FLOOR);
}

static void *wrap(const DelveSetup *setup) {
  DelveInstance *inner = malloc(sizeof *inner);
  *inner = delve_inner(setup, DELVE_KIND_GENERATOR, "inner");
  return inner;
}

/* Marks each room with its number of links and its tags, each mark with a copy, and each cell of terrain with its name. */
static void surveyor(void *state, DelveLevel *level) {
  DelveInstance *inner = state;
  inner->plugin->generate(inner->state, level);
  const DelveContents *contents = delve_contents(level);
  for (size_t i = 0; i < contents->room_count; i++) {
    const DelveRoom *room = &contents->rooms[i];
    delve_add_mark(level, room->boxes[0].min, "links", (int32_t)room->link_count);
    for (size_t tag = 0; tag < room->tag_count; tag++) delve_add_mark(level, room->bounds.min, room->tags[tag], 0);
  }
  for (size_t i = 0; i < contents->mark_count; i++)
    delve_add_mark(level, contents->marks[i].at, "copy", contents->marks[i].value);
  for (int32_t i = 0; contents->terrain_cells && i < level->map.width * level->map.height; i++) {
    DelvePos pos = delve_pos(i % level->map.width, i / level->map.width);
    if (contents->terrain_cells[i]) delve_add_mark(level, pos, contents->terrains[contents->terrain_cells[i] - 1].name, 0);
  }
}

/* Hides all that came after the first release from its inner generator, as a host of that time would. */
static void early(void *state, DelveLevel *level) {
  DelveInstance *inner = state;
  size_t size = level->size;
  level->size = offsetof(DelveLevel, borderless);
  inner->plugin->generate(inner->state, level);
  level->size = size;
}

static void *choose(const DelveSetup *setup) {
  int *mistake = malloc(sizeof *mistake);
  *mistake = delve_int(setup, "mistake");
  return mistake;
}

static void mistaken(void *state, DelveLevel *level) {
  DelvePos here = delve_pos(2, 2);
  DelveRect box = {here, here};
  DelveTerrain terrain = LAVA;
  locked_tomb(NULL, level);
  switch (*(int *)state) {
  case 0: delve_add_mark(level, delve_pos(INT32_MIN, 7), "altar", 0); break;
  case 1: delve_add_mark(level, here, "\xff\x1b[m", 0); break;
  case 2: delve_add_mark(level, here, NULL, 0); break;
  case 3: for (int i = 0; i < 2000000; i++) delve_add_mark(level, here, "altar", i); break;
  case 4: delve_add_link(level, 0, SIZE_MAX); break;
  case 5: delve_tag_room(level, 9, "tomb"); break;
  case 6: level->tools->add_room(level, &box, SIZE_MAX); break;
  case 7: delve_add_room(level, delve_pos(INT32_MAX, INT32_MAX), delve_pos(999, 999)); break;
  case 8: level->tools->paint(level, &here, SIZE_MAX, &LAVA); break;
  case 9: terrain.fallback = 77; delve_paint(level, here, &terrain); break;
  case 10: terrain.symbol = 0xd800; delve_paint(level, here, &terrain); break;
  case 11: for (int i = 0; i < 99; i++) delve_add_room(level, delve_pos(INT32_MIN, INT32_MIN), delve_pos(INT32_MAX, INT32_MAX)); break;
  }
}

#define WRAPS .create = wrap, .destroy = free, DELVE_PARAMS(DELVE_INNER_GENERATOR("inner", "What to wrap", "rooms"))

DELVE_EXPORT(crypt, DELVE_GENERATOR("crypt", "A locked tomb with lava", .generate = locked_tomb),
             DELVE_GENERATOR("surveyor", "Marks what it reads", .generate = surveyor, WRAPS),
             DELVE_GENERATOR("early", "Lends a level of the first release", .generate = early, WRAPS),
             DELVE_GENERATOR("mistaken", "Breaks a rule", .generate = mistaken, .create = choose, .destroy = free,
                             DELVE_PARAMS(DELVE_INT("mistake", "Which", 0, 0, 11))));
