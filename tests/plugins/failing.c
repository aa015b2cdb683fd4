/* Plugins that fail in each kind of call. A LOS that is called again after that ends the process. */
#include "delve.h"

static void *create_flag(const DelveSetup *setup) { return calloc(1, sizeof(bool)); }

static void fail_once(bool *has_failed, const DelveHost *host) {
  if (*has_failed) abort();
  *has_failed = true;
  delve_fail(host, "it cannot see");
}

static bool has_los(void *state, const DelveSight *sight, DelvePos from, DelvePos to) {
  fail_once(state, sight->host);
  return true;
}

static void compute_fov(void *state, const DelveSight *sight, DelvePos from, DelveView *view) {
  fail_once(state, sight->host);
}

static void *refuse_to_start(const DelveSetup *setup) {
  delve_fail(setup->host, "it cannot start");
  return NULL;
}

static void generate(void *state, DelveLevel *level) {
  level->host->fail(level->host, DELVE_FAILURE_BUG, NULL, "it cannot dig");
}

static DelveSize screen_size(void *state, const DelveHost *host) {
  delve_fail(host, "it has no size");
  return (DelveSize){0, 0};
}

static void display_message(void *state, const DelveHost *host, const char *text) { delve_fail(host, "it is mute"); }

static void present(void *state, const DelveFrame *frame) {}

static void present_badly(void *state, const DelveFrame *frame) { delve_fail(frame->host, "it cannot draw"); }

static DelveInput get_key(void *state, const DelveHost *host, int64_t timeout_ms) {
  return (DelveInput){.kind = DELVE_INPUT_END};
}

static DelveInput get_unknown_key(void *state, const DelveHost *host, int64_t timeout_ms) {
  return (DelveInput){.kind = 999};
}

DELVE_EXPORT(failing,
             DELVE_LOS("c-answer", "Has only has_los", .create = create_flag, .destroy = free, .has_los = has_los),
             DELVE_LOS("c-view", "Has only views", .create = create_flag, .destroy = free, .compute_fov = compute_fov),
             DELVE_LOS("c-start", "Fails as it is made", .create = refuse_to_start, .has_los = has_los),
             DELVE_GENERATOR("c-level", "Fails in a level", .generate = generate),
             DELVE_DISPLAY("c-size", "Fails in its size", .screen_size = screen_size, .present = present,
                           .get_key = get_key),
             DELVE_DISPLAY("c-message", "Fails in a message", .display_message = display_message, .present = present,
                           .get_key = get_key),
             DELVE_DISPLAY("c-frame", "Fails in a frame", .present = present_badly, .get_key = get_key),
             DELVE_DISPLAY("c-key", "Gives no known input", .present = present, .get_key = get_unknown_key));
