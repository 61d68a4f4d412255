/* Only a digest is stored, since a command or a URL may hold a secret. */
#include "base/file.h"
#include "learning/cache.h"

/* Other files that a command names may be its logs or its data, which change as it runs. */
static const char *const CODE_EXTENSIONS[] = {".aut", ".dot", ".jar", ".js",  ".lotos",
                                              ".lua", ".mjs", ".php", ".pl",  ".puml",
                                              ".py",  ".rb",  ".sh",  nullptr};

static void add_text(GChecksum *checksum, const char *text)
{
  text = text ? text : "";
  g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_file(GChecksum *checksum, const char *path)
{
  g_autoptr(GMappedFile) file = path && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                    ? g_mapped_file_new(path, false, nullptr)
                                    : nullptr;
  if (file && g_mapped_file_get_length(file))
    g_checksum_update(checksum, (const guchar *)g_mapped_file_get_contents(file),
                      (gssize)g_mapped_file_get_length(file));
}

static void add_command_files(GChecksum *checksum, const char *command)
{
  g_auto(GStrv) words = nullptr;
  if (!g_shell_parse_argv(command, nullptr, &words, nullptr))
    return;
  for (GStrv word = words; *word; word++) {
    g_autofree char *executable = g_find_program_in_path(*word);
    g_autofree char *name = g_path_get_basename(*word);
    add_file(checksum, everest_file_is_listed(name, CODE_EXTENSIONS) ? *word : executable);
  }
}

char *everest_cache_compute_fingerprint(const EverestLiveOptions *options, const char *model_path)
{
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_autofree char *settings =
      g_strdup_printf("%d %d %" G_GINT64_FORMAT, (int)options->protocol, options->synchronous,
                      everest_live_options_quiescence(options, nullptr));
  const char *texts[] = {settings,      options->command, options->connect,     options->listen,
                         options->http, options->reset,   options->reset_reply, options->hidden};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
    add_text(checksum, texts[i]);
  for (GStrv entry = options->quiescence_after; entry && *entry; entry++)
    add_text(checksum, *entry);
  add_file(checksum, options->map);
  add_file(checksum, model_path);
  if (options->command)
    add_command_files(checksum, options->command);
  return g_strdup(g_checksum_get_string(checksum));
}
