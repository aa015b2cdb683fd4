/* ---- Helpers. They are compiled into the plugin, and are no part of the ABI. ---- */

#if defined(_WIN32)
#define DELVE_VISIBLE __declspec(dllexport)
#define DELVE_PRINTF
#else
#define DELVE_VISIBLE __attribute__((visibility("default")))
#define DELVE_PRINTF __attribute__((format(printf, 2, 3)))
#endif

/* Whether a struct from the host is long enough, by its `size`, to have this field. */
#define DELVE_HAS(given, field) ((given)->size >= (size_t)((const char *)(&(given)->field + 1) - (const char *)(given)))

/* Adds a line to the debug log. */
DELVE_PRINTF static inline void delve_log(const DelveHost *host, const char *format, ...) {
  char text[1024];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  if (DELVE_HAS(host, log)) host->log(text);
}

/* Makes the call fail, with this reason, once it returns. */
static inline void delve_fail(const DelveHost *host, const char *reason) {
  if (DELVE_HAS(host, fail)) host->fail(host, DELVE_FAILURE_ERROR, NULL, reason);
}

/* DELVE_HAS for a setup, sight, level or frame, which also makes the call fail if the answer is no.
 * The helpers below ask this before they read, so they never go past the end of what the host gave. */
#define DELVE_NEEDS(given, field) \
  (DELVE_HAS(given, field) || delve_lacks(DELVE_HAS(given, host) ? (given)->host : NULL, "it was given no " #field))

static inline bool delve_lacks(const DelveHost *host, const char *reason) {
  if (host) delve_fail(host, reason);
  return false;
}

static inline DelvePos delve_pos(int32_t x, int32_t y) {
  DelvePos pos = {x, y};
  return pos;
}

static inline bool delve_same(DelvePos a, DelvePos b) { return a.x == b.x && a.y == b.y; }

static inline bool delve_on_map(DelveSize map, DelvePos pos) {
  return pos.x >= 0 && pos.y >= 0 && pos.x < map.width && pos.y < map.height;
}

/* Bresenham's line, as Rust's `line` draws it. `at` starts on the first cell. */
typedef struct DelveLine {
  DelvePos at, to, straight, diagonal;
  int32_t longer, shorter, error;
} DelveLine;

static inline DelveLine delve_line(DelvePos from, DelvePos to) {
  int32_t dx = abs(to.x - from.x), dy = abs(to.y - from.y);
  DelvePos diagonal = {(to.x > from.x) - (to.x < from.x), (to.y > from.y) - (to.y < from.y)};
  DelvePos straight = {dx >= dy ? diagonal.x : 0, dx >= dy ? 0 : diagonal.y};
  DelveLine line = {from, to, straight, diagonal, dx >= dy ? dx : dy, dx >= dy ? dy : dx, 0};
  return line;
}

/* Moves `at` one cell on, and says whether that lies between the ends. */
static inline bool delve_between(DelveLine *line) {
  if (delve_same(line->at, line->to)) return false;
  line->error += 2 * line->shorter;
  DelvePos step = line->error > line->longer ? line->diagonal : line->straight;
  if (line->error > line->longer) line->error -= 2 * line->longer;
  line->at = delve_pos(line->at.x + step.x, line->at.y + step.y);
  return !delve_same(line->at, line->to);
}

/* ---- Sight ---- */

/* From 0 (clear) to DELVE_OPAQUE, as everything outside the map is. */
static inline uint8_t delve_opacity(const DelveSight *sight, DelvePos pos) {
  if (!DELVE_NEEDS(sight, opacity) || !delve_on_map(sight->map, pos)) return DELVE_OPAQUE;
  return delve_same(pos, sight->viewer) ? 0 : sight->opacity[pos.y * sight->map.width + pos.x];
}

static inline bool delve_blocks(const DelveSight *sight, DelvePos pos) {
  return delve_opacity(sight, pos) == DELVE_OPAQUE;
}

/* Marks a cell of view->window as seen. */
static inline void delve_mark(DelveView *view, DelvePos pos) {
  const uint64_t one = 1;
  if (DELVE_HAS(view, mark)) view->mark(view, pos, &one, 1);
}

/* ---- Levels ---- */

/* Whether the level is at least this wide and high. If not, return: the host tells the user. */
static inline bool delve_require(DelveLevel *level, int32_t width, int32_t height) {
  if (!DELVE_NEEDS(level, least)) return false;
  if (level->map.width >= width && level->map.height >= height) return true;
  level->least.width = width;
  level->least.height = height;
  return false;
}

/* Everything outside the level reads as wall. */
static inline uint8_t delve_get(const DelveLevel *level, DelvePos pos) {
  if (!DELVE_NEEDS(level, cells)) return DELVE_WALL;
  return delve_on_map(level->map, pos) ? level->cells[pos.y * level->map.width + pos.x] : DELVE_WALL;
}

/* Whether the cell can be carved: it is on the level, and not on its border. */
static inline bool delve_inside(const DelveLevel *level, DelvePos pos) {
  if (!DELVE_NEEDS(level, cells)) return false;
  int32_t border = DELVE_HAS(level, borderless) && level->borderless ? 0 : 1;
  return pos.x >= border && pos.y >= border && pos.x < level->map.width - border && pos.y < level->map.height - border;
}

/* Makes one step of all that was carved since the last, for those who watch the level being made. */
static inline void delve_step(DelveLevel *level, const char *label) {
  if (DELVE_HAS(level, recorder) && level->recorder) level->recorder->step(level, label);
}

/* Gives a cell a role, in place of any terrain. It does nothing on the border or outside. */
static inline void delve_set(DelveLevel *level, DelvePos pos, uint8_t role) {
  if (!delve_inside(level, pos)) return;
  level->cells[pos.y * level->map.width + pos.x] = role;
  if (DELVE_HAS(level, tools) && level->has_terrain) level->tools->paint(level, &pos, 1, NULL);
  delve_step(level, NULL);
}

/* Gives a role to the box that has these two corners. */
static inline void delve_fill(DelveLevel *level, DelvePos a, DelvePos b, uint8_t role) {
  for (int32_t y = a.y < b.y ? a.y : b.y; y <= a.y || y <= b.y; y++)
    for (int32_t x = a.x < b.x ? a.x : b.x; x <= a.x || x <= b.x; x++) delve_set(level, delve_pos(x, y), role);
}

/* A number from `low` to `high`, as Rust's Rng::range draws it.
 * Draw once in a statement: C leaves the order of a call's arguments to the compiler. */
static inline int32_t delve_range(DelveLevel *level, int32_t low, int32_t high) {
  if (!DELVE_NEEDS(level, draw)) return low;
  uint64_t count = high < low ? 1 : (uint64_t)((int64_t)high - low + 1);
  return (int32_t)(low + (int64_t)(level->draw(&level->rng) * count >> 32));
}

/* ---- Marks, rooms and terrain ----
 *
 * A host of the first release knows none of these. There a lock is a door, terrain is its fallback if it can be walked
 * and otherwise wall, and the rest is dropped.
 */

#define DELVE_KEY "key"
#define DELVE_LOCK "lock"
#define DELVE_MONSTER "monster"
#define DELVE_TREASURE "treasure"
#define DELVE_TRAP "trap"

static inline bool delve_has_tools(const DelveLevel *level) { return DELVE_HAS(level, tools) && level->tools; }

/* Marks a cell. A lock also makes its cell a door. */
static inline void delve_add_mark(DelveLevel *level, DelvePos at, const char *kind, int32_t value) {
  if (delve_has_tools(level))
    level->tools->add_mark(level, at, kind, value);
  else if (kind && strcmp(kind, DELVE_LOCK) == 0)
    delve_set(level, at, DELVE_DOOR);
}

/* Tells of the room that has these two corners, and returns its index. For another shape, use level->tools. */
static inline size_t delve_add_room(DelveLevel *level, DelvePos a, DelvePos b) {
  DelveRect box = {{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y}, {a.x < b.x ? b.x : a.x, a.y < b.y ? b.y : a.y}};
  return delve_has_tools(level) ? level->tools->add_room(level, &box, 1) : 0;
}

static inline void delve_tag_room(DelveLevel *level, size_t room, const char *tag) {
  if (delve_has_tools(level)) level->tools->tag_room(level, room, tag);
}

/* Links two rooms that no passage joins. */
static inline void delve_add_link(DelveLevel *level, size_t a, size_t b) {
  DelveLink link = {a, b};
  if (delve_has_tools(level)) level->tools->add_link(level, link);
}

/* Lays terrain on a cell. It does nothing on the border or outside. */
static inline void delve_paint(DelveLevel *level, DelvePos pos, const DelveTerrain *terrain) {
  if (delve_has_tools(level))
    level->tools->paint(level, &pos, 1, terrain);
  else if (terrain)
    delve_set(level, pos, terrain->walkable ? terrain->fallback : DELVE_WALL);
}

/* What the level carries now, such as the rooms of an inner generator. It is never NULL. */
static inline const DelveContents *delve_contents(DelveLevel *level) {
  static const DelveContents none = {sizeof(DelveContents), NULL, 0, NULL, 0, NULL, 0, NULL, 0, NULL};
  return delve_has_tools(level) ? level->tools->contents(level) : &none;
}

/* ---- Parameters, in `create` ---- */

/* The value of a parameter. Asking for one that was not declared makes `create` fail. */
static inline const char *delve_text(const DelveSetup *setup, const char *name) {
  if (!DELVE_NEEDS(setup, value_count)) return "";
  for (size_t i = 0; i < setup->value_count; i++)
    if (strcmp(setup->values[i].name, name) == 0) return setup->values[i].value;
  delve_fail(setup->host, "it asked for a parameter that it did not declare");
  return "";
}

static inline int32_t delve_int(const DelveSetup *setup, const char *name) { return atoi(delve_text(setup, name)); }

static inline bool delve_flag(const DelveSetup *setup, const char *name) {
  return strcmp(delve_text(setup, name), "yes") == 0;
}

/* The algorithm of this DELVE_KIND_* that a parameter names. If its `plugin` is NULL, `create` has failed: return.
 * Call it as inner.plugin->has_los(inner.state, sight, from, to); a failure there reaches the host by itself. */
static inline DelveInstance delve_inner(const DelveSetup *setup, uint32_t kind, const char *name) {
  const DelveInstance none = {NULL, NULL};
  if (!DELVE_NEEDS(setup, make_inner)) return none;
  return setup->make_inner(setup, setup->host, kind, delve_text(setup, name));
}

/* ---- Describing a library ----
 *
 *   DELVE_EXPORT(mine, DELVE_LOS("mine", "What it does", .has_los = has_los, .create = create, .destroy = free,
 *                                DELVE_PARAMS(DELVE_INT("reach", "How far", 3, 1, 9))));
 */

#ifndef DELVE_PLUGIN_VERSION
#define DELVE_PLUGIN_VERSION "0.1.0"
#endif

#define DELVE_PLUGIN(kind_, name_, summary_, ...)                                                \
  {.size = sizeof(DelvePlugin), .kind = kind_, .name = name_, .version = DELVE_PLUGIN_VERSION, \
   .summary = summary_, __VA_ARGS__}
#define DELVE_LOS(name, summary, ...) DELVE_PLUGIN(DELVE_KIND_LOS, name, summary, __VA_ARGS__)
#define DELVE_GENERATOR(name, summary, ...) DELVE_PLUGIN(DELVE_KIND_GENERATOR, name, summary, __VA_ARGS__)
#define DELVE_DISPLAY(name, summary, ...) DELVE_PLUGIN(DELVE_KIND_DISPLAY, name, summary, __VA_ARGS__)

#define DELVE_PARAMS(...)                        \
  .params = (const DelveParam[]){__VA_ARGS__}, \
  .param_count = sizeof((const DelveParam[]){__VA_ARGS__}) / sizeof(DelveParam)
#define DELVE_PARAM(kind_, name_, summary_, ...) \
  {.size = sizeof(DelveParam), .kind = kind_, .name = name_, .summary = summary_, .default_value = __VA_ARGS__}
#define DELVE_QUOTE(number) #number
#define DELVE_INT(name, summary, value, low, high) \
  DELVE_PARAM(DELVE_PARAM_INT, name, summary, DELVE_QUOTE(value), .min = low, .max = high)
#define DELVE_FLAG(name, summary, value) DELVE_PARAM(DELVE_PARAM_FLAG, name, summary, (value) ? "yes" : "no")
#define DELVE_CHOICE(name, summary, value, ...) \
  DELVE_PARAM(DELVE_PARAM_CHOICE, name, summary, value, .choices = (const char *const[]){value, __VA_ARGS__, NULL})
#define DELVE_TEXT(name, summary, value) DELVE_PARAM(DELVE_PARAM_TEXT, name, summary, value)
#define DELVE_INNER_LOS(name, summary, spec) DELVE_PARAM(DELVE_PARAM_LOS, name, summary, spec)
#define DELVE_INNER_GENERATOR(name, summary, spec) DELVE_PARAM(DELVE_PARAM_GENERATOR, name, summary, spec)

/* Defines the entry of a library that holds these plugins. */
#define DELVE_EXPORT(name, ...)                                                                          \
  DELVE_VISIBLE const DelveLibrary *delve_plugin_##name(const DelveHost *host);                          \
  static const DelvePlugin delve_all_##name[] = {__VA_ARGS__};                                           \
  const DelveLibrary *delve_plugin_##name(const DelveHost *host) {                                       \
    static const DelveLibrary library = {DELVE_ABI_VERSION, sizeof(DelveLibrary), delve_all_##name,      \
                                         sizeof delve_all_##name / sizeof(DelvePlugin)};                 \
    return DELVE_HAS(host, fail) ? &library : NULL;                                                      \
  }                                                                                                      \
  struct DelveLibrary
