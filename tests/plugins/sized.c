/* A library as large as the environment says: PLUGINS plugins of PARAMS parameters, with names of NAME bytes and
   summaries of SUMMARY bytes. Loading it writes LOG lines of 1,024 bytes to the debug log. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "broken/sound.h"

static int setting(const char *name, int usual) { return getenv(name) ? atoi(getenv(name)) : usual; }

/* The number, with zeroes before it up to this length. */
static char *padded(int number, int length) {
  char *text = malloc(length + 12);
  sprintf(text, "%0*d", length, number);
  return text;
}

DELVE_VISIBLE const DelveLibrary *delve_plugin_sized(const DelveHost *host) {
  static DelveLibrary library = {DELVE_ABI_VERSION, sizeof library, NULL, 0};
  int name = setting("NAME", 1), param_count = setting("PARAMS", 1), plugin_count = setting("PLUGINS", 1);
  const char *summary = padded(0, setting("SUMMARY", 1)), *line = padded(0, 1023);

  DelveParam *params = calloc(param_count, sizeof *params);
  for (int i = 0; i < param_count; i++) params[i] = (DelveParam)DELVE_TEXT(padded(i, name), summary, "");
  DelvePlugin *plugins = calloc(plugin_count, sizeof *plugins);
  for (int i = 0; i < plugin_count; i++)
    plugins[i] = (DelvePlugin)DELVE_LOS(padded(i, name), summary, .has_los = sound, .params = params,
                                        .param_count = param_count);
  for (int i = 0; i < setting("LOG", 0); i++) host->log(line);

  library.plugins = plugins;
  library.plugin_count = plugin_count;
  return &library;
}
