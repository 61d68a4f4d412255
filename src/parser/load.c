#include "base/i18n.h"
#include "parser/format.h"
#include "parser/statechart/statechart.h"
#include "parser/unsupported.h"

static void annotate_model(const EverestFormat *format, const char *path, EverestAlphabet *alphabet,
                           GPtrArray *notes)
{
  enum {
    ENTRIES_NAMED = 8
  };
  alphabet->format = format;
  const GPtrArray *hidden = alphabet->unmatched_hidden_entries;
  if (hidden && hidden->len) {
    g_autofree char *names = everest_strings_summarise(hidden, ENTRIES_NAMED);
    everest_strings_add(notes, _("%s: no label matches %s in --internal or --silent."), path,
                        names);
  }
  if (!alphabet->unmatched_entries || !alphabet->unmatched_entries->len)
    return;
  g_autofree char *entries = everest_strings_summarise(alphabet->unmatched_entries, ENTRIES_NAMED);
  everest_strings_add(
      notes,
      _("%s: no label matches %s in the list; labels that it does not match get the other direction."),
      path, entries);
}

/* `format` is only the default if neither a specific extension nor the content selected it. */
static bool check_recognised(const EverestFormat *format, EverestInput *input, GError **error)
{
  const char *path = everest_input_path(input);
  if (everest_format_find(path) && !format->has_generic_extension)
    return true;
  g_autofree char *prefix = everest_input_peek(input, EVEREST_PROBE_BYTES, error);
  return prefix &&
         (format->probe(prefix) != EVEREST_PROBE_NONE ||
          everest_format_check_supported(path, prefix, (EverestPlace){.file = path}, error));
}

EverestSource *everest_model_open_input(EverestInput *input, const EverestLabelOptions *labels,
                                        EverestBudget *budget, GError **error)
{
  const EverestFormat *format = everest_format_detect(input, error);
  if (!format || !check_recognised(format, input, error))
    return nullptr;
  const char *path = everest_input_path(input);
  if (format->read) {
    everest_budget_begin(budget, N_("reading a model"), everest_input_size(input));
    g_autoptr(EverestLts) lts = format->read(input, labels, budget, error);
    if (!lts)
      return nullptr;
    annotate_model(format, path, lts->alphabet, lts->notes);
    return everest_source_new_for_lts(lts);
  }
  EverestChart *chart =
      format->build_chart ? everest_chart_read(format->build_chart, input, budget, error) : nullptr;
  EverestSource *source = nullptr;
  if (chart)
    source = everest_statechart_new(chart, labels, budget, error);
  else if (format->open)
    source = format->open(input, labels, budget, error);
  if (source) {
    annotate_model(format, path, source->alphabet, source->notes);
    source->path = g_strdup(path);
  }
  return source;
}

EverestLts *everest_model_read(EverestInput *input, const EverestLabelOptions *labels,
                               EverestBudget *budget, GError **error)
{
  g_autoptr(EverestSource) source = everest_model_open_input(input, labels, budget, error);
  EverestLts *lts = source ? everest_source_explore(source, budget, error) : nullptr;
  if (lts && !lts->path)
    lts->path = g_strdup(everest_input_path(input));
  return lts;
}

EverestLts *everest_model_load(const char *path, const EverestLabelOptions *labels,
                               EverestBudget *budget, GError **error)
{
  g_autoptr(EverestInput) input = everest_input_open(path, budget, error);
  return input ? everest_model_read(input, labels, budget, error) : nullptr;
}

EverestSource *everest_model_open(const char *path, const EverestLabelOptions *labels,
                                  EverestBudget *budget, GError **error)
{
  g_autoptr(EverestInput) input = everest_input_open(path, budget, error);
  return input ? everest_model_open_input(input, labels, budget, error) : nullptr;
}

EverestSource *everest_model_open_unhidden(const char *path, EverestBudget *budget, GError **error)
{
  char no_labels[] = "";
  const EverestLabelOptions options = {
      .type = EVEREST_MODEL_LTS, .type_from_labels = TRUE, .internal = no_labels};
  return everest_model_open(path, &options, budget, error);
}
