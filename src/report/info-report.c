#include "report/info-report.h"

#include "base/i18n.h"

constexpr int LABELS_SHOWN = 40;

static void free_row(gpointer data)
{
  g_free(((EverestInfoRow *)data)->value);
  g_free(data);
}

static void add_row(GPtrArray *rows, const char *name, char *owned_value)
{
  EverestInfoRow *row = g_new(EverestInfoRow, 1);
  row->name = name;
  row->value = owned_value;
  g_ptr_array_add(rows, row);
}

static gboolean is_directed(const EverestInfo *info)
{
  return info->model->alphabet->type == EVEREST_MODEL_IOLTS;
}

static char *describe_type(const EverestInfo *info)
{
  if (!is_directed(info))
    return g_strdup(_("LTS (labels have no direction)"));
  return g_strdup(info->model->mealy ? _("Mealy machine") : _("IOLTS"));
}

static char *describe_states(const EverestInfo *info)
{
  if (!info->facts.unreachable)
    return g_strdup(everest_count(info->facts.size.states).text);
  return g_strdup_printf(_("%s (unreachable: %s)"), everest_count(info->facts.size.states).text,
                         everest_count(info->facts.unreachable).text);
}

static char *describe_list(const GPtrArray *labels)
{
  return labels->len ? everest_strings_summarise(labels, LABELS_SHOWN) : g_strdup(_("none"));
}

static char *describe_labels(const EverestInfo *info, EverestLabelKind kind)
{
  g_autoptr(GPtrArray) labels = everest_alphabet_list(info->model->alphabet, kind);
  return describe_list(labels);
}

static char *describe_determinism(const EverestLts *model, EverestFinding found)
{
  if (!found.count)
    return g_strdup(_("yes"));
  g_autofree char *state = everest_lts_state_name(model, found.state);
  if (found.label == EVEREST_TAU)
    return g_strdup_printf(_("no: state %s has an internal step"), state);
  return g_strdup_printf(_("no: state %s has several transitions for %s"), state,
                         everest_alphabet_text(model->alphabet, found.label));
}

static char *describe_refusals(const EverestLts *model, EverestFinding found)
{
  if (!found.count)
    return g_strdup(_("yes"));
  g_autofree char *state = everest_lts_state_name(model, found.state);
  return g_strdup_printf(_("no: state %s lacks %s"), state,
                         everest_alphabet_text(model->alphabet, found.label));
}

static char *describe_finding(const EverestLts *model, EverestFinding found)
{
  if (!found.count)
    return g_strdup(_("none"));
  g_autofree char *state = everest_lts_state_name(model, found.state);
  if (found.count == 1)
    return g_strdup_printf(_("state %s"), state);
  return g_strdup_printf(
      everest_ngettext("%s state; the nearest is %s", "%s states; the nearest is %s", found.count),
      everest_count(found.count).text, state);
}

GPtrArray *everest_info_rows(const EverestInfo *info)
{
  const EverestLts *model = info->model;
  const EverestFacts *facts = &info->facts;
  GPtrArray *rows = g_ptr_array_new_with_free_func(free_row);
  add_row(rows, _("Type"), describe_type(info));
  add_row(rows, _("States"), describe_states(info));
  add_row(rows, _("Transitions"), g_strdup(everest_count(info->facts.size.transitions).text));
  add_row(rows, _("Initial state"), everest_lts_state_name(model, model->initial));
  if (is_directed(info)) {
    add_row(rows, _("Inputs"), describe_labels(info, EVEREST_LABEL_INPUT));
    add_row(rows, _("Outputs"), describe_labels(info, EVEREST_LABEL_OUTPUT));
  } else {
    add_row(rows, _("Labels"), describe_labels(info, EVEREST_LABEL_PLAIN));
  }
  add_row(rows, _("Internal"), describe_list(model->alphabet->internal_spellings));
  add_row(rows, _("Deterministic"), describe_determinism(model, facts->nondeterministic));
  if (is_directed(info)) {
    add_row(rows, _("Input-enabled"), describe_refusals(model, facts->refusing));
    add_row(rows, _("Quiescent"), describe_finding(model, facts->quiescent));
  }
  add_row(rows, _("Deadlocks"), describe_finding(model, facts->deadlocks));
  add_row(rows, _("On τ-cycles"), describe_finding(model, facts->divergent));
  return rows;
}

char *everest_size_text(EverestModelSize size)
{
  g_autofree char *state_text = g_strdup_printf(
      everest_ngettext("%s state", "%s states", size.states), everest_count(size.states).text);
  return g_strdup_printf(
      everest_ngettext("%s, %s transition", "%s, %s transitions", size.transitions), state_text,
      everest_count(size.transitions).text);
}

char *everest_info_summary(const EverestInfo *info)
{
  g_autofree char *size = everest_size_text(info->facts.size);
  return g_strdup_printf(info->facts.nondeterministic.count ? _("%s, nondeterministic")
                                                            : _("%s, deterministic"),
                         size);
}

static EverestOutcome info_outcome(gconstpointer)
{
  return EVEREST_OUTCOME_OK;
}

static const GPtrArray *info_warnings(gconstpointer info)
{
  return ((const EverestInfo *)info)->model->notes;
}

static void info_text(gconstpointer info, EverestText *text)
{
  g_autoptr(GPtrArray) rows = everest_info_rows(info);
  glong width = 0;
  for (guint i = 0; i < rows->len; i++)
    width = MAX(width, g_utf8_strlen(((const EverestInfoRow *)rows->pdata[i])->name, -1));
  for (guint i = 0; i < rows->len; i++) {
    const EverestInfoRow *row = rows->pdata[i];
    everest_text_line(text, "%s:%*s %s", row->name, (int)(width - g_utf8_strlen(row->name, -1)), "",
                      row->value);
  }
}

static void add_labels(JsonBuilder *json, const char *name, const EverestLts *model,
                       EverestLabelKind kind)
{
  g_autoptr(GPtrArray) labels = everest_alphabet_list(model->alphabet, kind);
  everest_json_strings(json, name, labels);
}

static void info_json(gconstpointer result, JsonBuilder *json)
{
  const EverestInfo *info = result;
  const EverestLts *model = info->model;
  g_autofree char *initial = everest_lts_state_name(model, model->initial);
  everest_json_string(json, "model", model->path);
  everest_json_string(json, "type", is_directed(info) ? "iolts" : "lts");
  everest_json_bool(json, "mealy", model->mealy);
  everest_json_int(json, "states", info->facts.size.states);
  everest_json_int(json, "transitions", info->facts.size.transitions);
  everest_json_string(json, "initial", initial);
  add_labels(json, "inputs", model, EVEREST_LABEL_INPUT);
  add_labels(json, "outputs", model, EVEREST_LABEL_OUTPUT);
  add_labels(json, "labels", model, EVEREST_LABEL_PLAIN);
  everest_json_strings(json, "internal", model->alphabet->internal_spellings);
  everest_json_bool(json, "deterministic", !info->facts.nondeterministic.count);
  everest_json_bool(json, "input_enabled", !info->facts.refusing.count);
  everest_json_int(json, "unreachable_states", info->facts.unreachable);
  everest_json_int(json, "quiescent_states", info->facts.quiescent.count);
  everest_json_int(json, "deadlock_states", info->facts.deadlocks.count);
  everest_json_int(json, "tau_cycle_states", info->facts.divergent.count);
}

const EverestReporter everest_info_reporter = {
    .outcome = info_outcome,
    .warnings = info_warnings,
    .text = info_text,
    .json = info_json,
};
