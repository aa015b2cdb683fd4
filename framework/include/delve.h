/* The Delve plugin ABI, for C99 and later. SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from the framework's src/plugin/abi/; change it there.
 *
 * A library exports one function, delve_plugin_NAME, which DELVE_EXPORT at the end of this file defines.
 *
 * Call order. The host calls the entry once. For each instance that it wants it calls `create`, then the functions of
 *   the plugin's kind any number of times, then `destroy`, unless the process ends first. For a display, each frame is
 *   `screen_size` and then `present`, with `display_message` and `get_key` between frames. No library is ever unloaded.
 *
 * Ownership. Each side frees only what it allocated. What the entry returns must stay valid and unchanged for good.
 *   What the host passes to a call is valid until that call returns, so copy any text that you keep. Hand a host,
 *   setup, view or level on by the pointer that you got, never as a copy. Text is UTF-8, ended by a zero.
 *
 * Threading. An instance is in one call at a time, but a LOS or generator may move between threads. Several instances
 *   run at once, and `create` may too, so keep what changes in `state`, not in statics. A display stays on its thread.
 *   Call the host only from the thread and during the call in which you were given it.
 *
 * Failure. Call delve_fail and return. Never exit, and never unwind or longjmp out of a call.
 *
 * Compatibility. Published fields and numbers never change. A struct that has a `size` may gain fields at its end,
 *   whose zero value means "as before"; set `size` to the sizeof that you were compiled with, as the macros do.
 */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A level and its tools refer to each other.
struct DelveLevel;

// The display's own foreground or background.
#define DELVE_COLOR_DEFAULT 0

// Plus one of the 256 terminal colours.
#define DELVE_COLOR_INDEXED (1 << 24)

// Plus 0xRRGGBB.
#define DELVE_COLOR_RGB (2 << 24)

#define DELVE_BOLD (1 << 0)

#define DELVE_DIM (1 << 1)

#define DELVE_UNDERLINE (1 << 2)

#define DELVE_REVERSE (1 << 3)

// No more input will come: the program puts its work away and leaves.
#define DELVE_INPUT_END 0

#define DELVE_INPUT_TIMEOUT 1

// The screen changed size or lost its contents, and needs a whole frame.
#define DELVE_INPUT_RESIZE 2

// `value` is a Unicode code point. Capitals stand for Shift.
#define DELVE_INPUT_CHAR 3

// `value` is a lower-case letter.
#define DELVE_INPUT_CTRL 4

// `value` is a direction, from 0 for north, clockwise to 7 for north-west.
#define DELVE_INPUT_ARROW 5

#define DELVE_INPUT_SHIFT_ARROW 6

#define DELVE_INPUT_ENTER 7

#define DELVE_INPUT_ESCAPE 8

#define DELVE_INPUT_TAB 9

#define DELVE_INPUT_BACKSPACE 10

// `at` is the cell; `value` is 0 for the left button and 1 for the right.
#define DELVE_INPUT_CLICK 11

#define DELVE_INPUT_DRAG 12

// `value` is the number of steps; down is positive.
#define DELVE_INPUT_SCROLL 13

#define DELVE_WALL 0

#define DELVE_FLOOR 1

#define DELVE_DOOR 2

#define DELVE_WATER 3

#define DELVE_GRASS 4

#define DELVE_STAIRS_UP 5

#define DELVE_STAIRS_DOWN 6

// A host loads only libraries of its own ABI version.
#define DELVE_ABI_VERSION 1

#define DELVE_KIND_LOS 1

#define DELVE_KIND_GENERATOR 2

#define DELVE_KIND_DISPLAY 3

#define DELVE_PARAM_INT 1

#define DELVE_PARAM_FLAG 2

#define DELVE_PARAM_CHOICE 3

#define DELVE_PARAM_TEXT 4

#define DELVE_PARAM_LOS 5

#define DELVE_PARAM_GENERATOR 6

// The work cannot be done, for a reason that the user can act on.
#define DELVE_FAILURE_ERROR 1

// The plugin is at fault, as when Rust code panics.
#define DELVE_FAILURE_BUG 2

// Whoever was reading a display's output has gone.
#define DELVE_FAILURE_CLOSED 3

#define DELVE_CLAIM_SYMMETRIC (1 << 0)

#define DELVE_CLAIM_EXPANSIVE_WALLS (1 << 1)

#define DELVE_CLAIM_EXPANDING_SHADOWS (1 << 2)

#define DELVE_CLAIM_NO_BLIND_CORNERS (1 << 3)

#define DELVE_CLAIM_CONNECTED_VIEW (1 << 4)

#define DELVE_CLAIM_CONNECTED_SHADOWS (1 << 5)

#define DELVE_CLAIM_NO_LEAKS (1 << 6)

#define DELVE_CLAIM_ISOTROPIC (1 << 7)

#define DELVE_CLAIM_CONSISTENT (1 << 8)

// The opacity of a cell that blocks sight. Lower ones are haze.
#define DELVE_OPAQUE 255

// Something that a SPEC may set.
typedef struct DelveParam {
  size_t size;
  // A DELVE_PARAM_*.
  uint32_t kind;
  const char *name;
  const char *summary;
  // As a SPEC would write it.
  const char *default_value;
  // The range of a number, ends included.
  int32_t min;
  int32_t max;
  // The words of a choice, then NULL.
  const char *const *choices;
} DelveParam;

// What the caller offers during one call.
typedef struct DelveHost {
  size_t size;
  // Adds a line to the debug log. This pointer alone may be kept, and called from any thread.
  void (*log)(const char *text);
  // Makes the call fail once it returns. `failure` is a DELVE_FAILURE_*; `culprit` is the name of the plugin that
  // failed, or NULL for the one that was called. Only the first failure counts.
  void (*fail)(const struct DelveHost *host, uint32_t failure, const char *culprit, const char *reason);
} DelveHost;

// A parameter's checked value. A number is in decimal; a flag is "yes" or "no".
typedef struct DelveValue {
  const char *name;
  const char *value;
} DelveValue;

// An inner algorithm. It has every function of its kind, and its owner ends it with `destroy`.
typedef struct DelveInstance {
  const struct DelvePlugin *plugin;
  void *state;
} DelveInstance;

// What `create` is given.
typedef struct DelveSetup {
  size_t size;
  const struct DelveHost *host;
  // The `context` of the plugin's description.
  const void *context;
  // One for each parameter, with defaults filled in.
  const struct DelveValue *values;
  size_t value_count;
  // Makes the LOS or generator that `spec` names, from whichever library has it, for a compound to wrap.
  // A failure goes to `host`, and leaves the result's `plugin` NULL.
  struct DelveInstance (*make_inner)(const struct DelveSetup *setup,
                                     const struct DelveHost *host,
                                     uint32_t kind,
                                     const char *spec);
} DelveSetup;

// A width and a height in cells. Written `WxH`.
typedef struct DelveSize {
  // The number of columns.
  int32_t width;
  // The number of rows.
  int32_t height;
} DelveSize;
// The greatest width or height of a map.
#define DelveSize_MAX_SIDE 4096

// A cell, or the offset between two cells. Written `X,Y`.
typedef struct DelvePos {
  // The column.
  int32_t x;
  // The row.
  int32_t y;
} DelvePos;

// The map as one viewer has it. Their own cell blocks nothing, whatever the arrays say of it.
typedef struct DelveSight {
  size_t size;
  const struct DelveHost *host;
  struct DelveSize map;
  struct DelvePos viewer;
  // The greatest distance wanted, in eight-way steps.
  int32_t max_distance;
  // One byte a cell, in reading order.
  const uint8_t *opacity;
  // A set bit for each cell that does not block, leftmost in the lowest bit.
  // Each row is a zero word, (width + 63) / 64 words of cells, and a zero word.
  const uint64_t *open_rows;
  // The same for the map transposed: row x holds column x.
  const uint64_t *open_columns;
} DelveSight;

// A box of cells, both corners included. It is empty when `max` is left of or above `min`.
typedef struct DelveRect {
  // The top left cell.
  struct DelvePos min;
  // The bottom right cell.
  struct DelvePos max;
} DelveRect;

// Where the cells seen are marked. The viewer's cell is marked already.
typedef struct DelveView {
  size_t size;
  // The cells of the map within the greatest distance. The host drops other marks, and `delve check` reports them.
  struct DelveRect window;
  // Marks a strip up to 64 cells wide: one word for each of `rows` rows, with `start` in the first one's lowest bit.
  void (*mark)(struct DelveView *view, struct DelvePos start, const uint64_t *words, size_t rows);
} DelveView;

// A ChaCha8 stream (stream number 0) that the host has seeded, and the place reached in it.
typedef struct DelveRng {
  uint8_t key[32];
  // The number of 32-bit words drawn so far.
  uint64_t position;
} DelveRng;

// The indices of two rooms.
typedef struct DelveLink {
  size_t a;
  size_t b;
} DelveLink;

// A kind of cell that is none of the roles, such as lava. In `cells` it is its fallback if it can be walked, and
// otherwise DELVE_WALL.
typedef struct DelveTerrain {
  const char *name;
  // The code point of a narrow character that no role or other terrain has.
  uint32_t symbol;
  // The role for a game that does not know it. It is never stairs, and is not wall if the terrain can be walked.
  uint8_t fallback;
  // 0 for no.
  uint8_t walkable;
  // 0 for no.
  uint8_t transparent;
} DelveTerrain;

// Something that a generator wants on a cell. A key opens every lock of its value, and is not used up.
typedef struct DelveMark {
  struct DelvePos at;
  // DELVE_KEY, DELVE_LOCK and so on, or any other name: 1 to 32 of a-z, 0-9, - and _.
  const char *kind;
  int32_t value;
} DelveMark;

// A part of a level. It is known by its index among the rooms.
typedef struct DelveRoom {
  struct DelveRect bounds;
  // They cover the room exactly, and may overlap.
  const struct DelveRect *boxes;
  size_t box_count;
  const char *const *tags;
  size_t tag_count;
  // The rooms that a passage or an added link joins it to.
  const size_t *links;
  size_t link_count;
} DelveRoom;

// A copy of what a level carries besides its roles.
typedef struct DelveContents {
  size_t size;
  const struct DelveMark *marks;
  size_t mark_count;
  const struct DelveRoom *rooms;
  size_t room_count;
  const struct DelveLink *added_links;
  size_t added_link_count;
  const struct DelveTerrain *terrains;
  size_t terrain_count;
  // For each cell in reading order, 0 or its place in `terrains` counted from 1. NULL if there are no terrains.
  const uint8_t *terrain_cells;
} DelveContents;

// The host's functions for marks, rooms and terrain. It copies what it is given, and a bad value fails the level.
typedef struct DelveLevelTools {
  size_t size;
  // A lock also makes its cell a door.
  void (*add_mark)(struct DelveLevel *level, struct DelvePos at, const char *kind, int32_t value);
  // Tells of a room that these boxes cover, and returns its index. It carves nothing.
  size_t (*add_room)(struct DelveLevel *level, const struct DelveRect *boxes, size_t count);
  void (*tag_room)(struct DelveLevel *level, size_t room, const char *tag);
  // For rooms that no passage joins. Those that one does join are linked without it.
  void (*add_link)(struct DelveLevel *level, struct DelveLink link);
  // Lays terrain on cells, or for NULL takes theirs away. So does writing another role into `cells`.
  void (*paint)(struct DelveLevel *level, const struct DelvePos *cells, size_t count, const struct DelveTerrain *terrain);
  // What the level carries now. The copy lasts until this or an inner generator is next called.
  const struct DelveContents *(*contents)(struct DelveLevel *level);
} DelveLevelTools;

// The host's functions for showing how a level is made. They never change the level. A label is any text.
typedef struct DelveRecorder {
  size_t size;
  // Makes one step of all that has changed since the last with a label. For NULL, it shows progress meanwhile.
  void (*step)(struct DelveLevel *level, const char *label);
  // For a generator that carves a copy of its own: adds the step that leaves that copy as described.
  void (*step_to)(struct DelveLevel *level,
                  const char *label,
                  struct DelveSize map,
                  const uint8_t *cells,
                  const struct DelveContents *contents);
} DelveRecorder;

// A level in the making. The host keeps its border solid, places missing stairs, and refuses a level that cannot be
// walked all over, given the keys found on the way.
typedef struct DelveLevel {
  size_t size;
  const struct DelveHost *host;
  struct DelveSize map;
  // One role (DELVE_WALL, DELVE_FLOOR, ...) a cell, in reading order.
  uint8_t *cells;
  // The floor; the first is 1.
  uint32_t depth;
  // A generator that needs more room sets this to the least size that works, and returns.
  struct DelveSize least;
  // All chance must come from here, so that a seed gives the same level everywhere.
  struct DelveRng rng;
  // Draws 32 random bits.
  uint32_t (*draw)(struct DelveRng *rng);
  // For a generator that cannot use the size asked for: replaces `map` and `cells` with solid wall of another size,
  // with no marks, rooms or terrain.
  // Past the limit of 4096x4096 it changes nothing, and returns false.
  bool (*resize)(struct DelveLevel *level, struct DelveSize size);
  // Whether the outermost cells may be carved. A host of the first release lacks this field and those after it.
  bool borderless;
  // Whether any terrain has been painted.
  bool has_terrain;
  // NULL if the host knows no marks, rooms or terrain.
  const struct DelveLevelTools *tools;
  // NULL unless the steps of the level are being recorded.
  const struct DelveRecorder *recorder;
} DelveLevel;

// What one screen cell shows.
typedef struct DelveCell {
  struct DelvePos at;
  // A Unicode code point, never a control character.
  uint32_t symbol;
  // A DELVE_COLOR_*.
  uint32_t foreground;
  uint32_t background;
  // Bits: DELVE_BOLD, DELVE_DIM, DELVE_UNDERLINE, DELVE_REVERSE.
  uint32_t emphasis;
} DelveCell;

// The cells that changed since the last frame: all of them at first, and after a change of size.
typedef struct DelveFrame {
  size_t size;
  const struct DelveHost *host;
  const struct DelveCell *cells;
  size_t cell_count;
  bool has_player;
  // Where the player is on the screen.
  struct DelvePos player;
} DelveFrame;

// Something that the user did, or the reason why nothing came.
typedef struct DelveInput {
  // A DELVE_INPUT_*.
  uint32_t kind;
  int32_t value;
  struct DelvePos at;
} DelveInput;

// One algorithm: its description and its functions. Functions of other kinds, and optional ones, are NULL.
typedef struct DelvePlugin {
  size_t size;
  // A DELVE_KIND_*.
  uint32_t kind;
  // For a LOS, the DELVE_CLAIM_* bits of the properties that it promises with its default parameters.
  uint32_t claims;
  // Lower-case letters, digits, `-` and `_`.
  const char *name;
  // Saves note it, to tell when the algorithm has changed.
  const char *version;
  // One line on what it does.
  const char *summary;
  const struct DelveParam *params;
  size_t param_count;
  // Anything; `create` finds it in its setup.
  const void *context;
  // Optional. Returns the `state` that the other functions get. If it fails, `destroy` is not called.
  void *(*create)(const struct DelveSetup *setup);
  // Optional. The last call on an instance.
  void (*destroy)(void *state);
  // LOS: whether `to` is seen. A LOS needs this or `compute_fov`; the host derives the one that is missing.
  bool (*has_los)(void *state, const struct DelveSight *sight, struct DelvePos from, struct DelvePos to);
  // LOS: marks every cell that is seen.
  void (*compute_fov)(void *state, const struct DelveSight *sight, struct DelvePos from, struct DelveView *view);
  // Generator: carves a level.
  void (*generate)(void *state, struct DelveLevel *level);
  // Display, optional: the size of the screen now. Without it, 80x24.
  struct DelveSize (*screen_size)(void *state, const struct DelveHost *host);
  // Display, optional: a new line of the message log, which the next frame also draws.
  void (*display_message)(void *state, const struct DelveHost *host, const char *text);
  // Display: shows a frame.
  void (*present)(void *state, const struct DelveFrame *frame);
  // Display: waits for input, for ever if `timeout_ms` is negative.
  struct DelveInput (*get_key)(void *state, const struct DelveHost *host, int64_t timeout_ms);
} DelvePlugin;

// What a library's entry returns.
typedef struct DelveLibrary {
  // DELVE_ABI_VERSION. It comes first in every version.
  uint32_t abi_version;
  size_t size;
  const struct DelvePlugin *plugins;
  size_t plugin_count;
} DelveLibrary;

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
