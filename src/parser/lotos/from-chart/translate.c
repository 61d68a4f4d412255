/* Gives each process the gates that it needs, and lays the specification out. */
#include "parser/lotos/from-chart/translate.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "parser/lotos/from-chart/hub.h"

constexpr int LINE_WIDTH = 100;

typedef struct {
  EverestOutline outline;
  EverestChartProcesses processes;
  guint32 *last_call_of; /* by callee */
  guint32 *earlier_call; /* by call: the one before it with the same callee */
  EverestIds *gates;     /* by process: all that it needs, ascending */
  gsize next_call;
  GString *text;
} Writer;

static void writer_clear(Writer *self)
{
  for (gsize i = 0; self->gates && i < self->processes.list.len; i++)
    everest_vec_clear(&self->gates[i]);
  g_free(self->gates);
  g_free(self->last_call_of);
  g_free(self->earlier_call);
  everest_chart_processes_clear(&self->processes);
  everest_outline_clear(&self->outline);
  if (self->text)
    g_string_free(self->text, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writer, writer_clear)

/* Gives `label` to the processes in `needy` and to all that call them. τ stands for `exit`. */
static void pass_to_callers(Writer *self, EverestLabelId label, EverestIds *needy)
{
  while (needy->len) {
    guint32 process = everest_vec_pop(needy);
    EverestIds *gates = &self->gates[process];
    if (gates->len && everest_vec_last(gates) == label)
      continue;
    everest_vec_push(gates, label);
    for (guint32 call = self->last_call_of[process]; call != EVEREST_NONE;
         call = self->earlier_call[call])
      if (label != EVEREST_TAU || !self->processes.calls.data[call].awaited)
        everest_vec_push(needy, self->processes.calls.data[call].caller);
  }
}

static gboolean distribute_gates(Writer *self, EverestBudget *budget, GError **error)
{
  const EverestChartProcesses *processes = &self->processes;
  self->gates = g_new0(EverestIds, processes->list.len);
  self->last_call_of = everest_new_unset(processes->list.len);
  self->earlier_call = everest_new(guint32, processes->calls.len);
  for (guint32 call = 0; call < processes->calls.len; call++) {
    self->earlier_call[call] = self->last_call_of[processes->calls.data[call].callee];
    self->last_call_of[processes->calls.data[call].callee] = call;
  }
  g_auto(EverestKeys) uses = {0};
  for (guint32 process = 0; process < processes->list.len; process++) {
    const EverestChartProcess *about = &processes->list.data[process];
    if (about->exits)
      everest_vec_push(&uses, everest_key(EVEREST_TAU, process));
    for (gsize i = 0; i < about->gates.len; i++)
      everest_vec_push(&uses, everest_key(about->gates.data[i], process));
  }
  everest_vec_reserve(&uses, 1);
  uses.len = everest_sort_keys(uses.data, uses.len);
  g_auto(EverestIds) needy = {0};
  for (gsize i = 0; i < uses.len; i++) {
    if (!everest_budget_check(budget, error))
      return FALSE;
    everest_vec_push(&needy, everest_key_low(uses.data[i]));
    pass_to_callers(self, everest_key_high(uses.data[i]), &needy);
  }
  return TRUE;
}

static gboolean exits(const Writer *self, guint32 process)
{
  return self->gates[process].len && self->gates[process].data[0] == EVEREST_TAU;
}

static gsize column(const GString *text)
{
  const char *newline = memrchr(text->str, '\n', text->len);
  return (gsize)(text->str + text->len - newline - 1);
}

static void write_name_and_gates(Writer *self, guint32 process)
{
  const EverestIds *gates = &self->gates[process];
  gsize first = (gsize)exits(self, process);
  g_string_append(self->text, self->processes.list.data[process].name);
  for (gsize i = first; i < gates->len; i++) {
    const char *name = self->processes.gate_names->pdata[gates->data[i]];
    if (column(self->text) + strlen(name) + 3 > LINE_WIDTH)
      g_string_append(self->text, "\n          ");
    g_string_append(self->text, i == first ? " [" : " ");
    g_string_append(self->text, name);
    g_string_append_c(self->text, i + 1 < gates->len ? ',' : ']');
  }
}

static void write_body(Writer *self, guint32 process)
{
  const GString *body = self->processes.list.data[process].body;
  gsize done = 0;
  for (; self->next_call < self->processes.calls.len; self->next_call++) {
    const EverestProcessCall *call = &self->processes.calls.data[self->next_call];
    if (call->caller != process)
      break;
    g_string_append_len(self->text, body->str + done, (gssize)(call->offset - done));
    write_name_and_gates(self, call->callee);
    done = call->offset;
  }
  g_string_append(self->text, body->str + done);
}

static gboolean write_heading(Writer *self, GError **error)
{
  const EverestAlphabet *alphabet = self->outline.source->alphabet;
  g_string_append_printf(self->text,
                         "(* Translated from a UML state diagram: a process for each state. *)\n"
                         "specification %s",
                         self->processes.list.data[0].name);
  guint32 end = MIN(alphabet->count, alphabet->delta);
  for (EverestLabelId label = EVEREST_TAU + 1; label < end; label++) {
    const char *text = everest_alphabet_text(alphabet, label);
    if (strstr(text, "*)"))
      return everest_error_at(error, (EverestPlace){.file = self->outline.chart->path},
                              _("the label “%s” cannot be written in LOTOS, where “*)” ends a "
                                "comment; rename it"),
                              text);
    g_string_append_printf(self->text, "%s\n    %s (*! label: %s *)%s",
                           label == EVEREST_TAU + 1 ? " [" : "",
                           (const char *)self->processes.gate_names->pdata[label], text,
                           label + 1 < end ? "," : "\n  ]");
  }
  g_string_append(self->text, " : noexit\nbehaviour\n  ");
  write_body(self, 0);
  g_string_append(self->text, "\nwhere\n");
  return TRUE;
}

static void write_process(Writer *self, guint32 process)
{
  const EverestChartProcess *about = &self->processes.list.data[process];
  if (about->remark && !g_str_equal(about->remark, about->name) && !strstr(about->remark, "*)"))
    g_string_append_printf(self->text, "\n  (* %s *)", about->remark);
  g_string_append(self->text, "\n  process ");
  write_name_and_gates(self, process);
  g_string_append(self->text, exits(self, process) ? " : exit :=" : " : noexit :=");
  g_string_append(self->text, "\n       ");
  write_body(self, process);
  g_string_append(self->text, "\n  endproc\n");
}

static gboolean write_processes(Writer *self, EverestBudget *budget, GError **error)
{
  for (guint32 process = 1; process < self->processes.list.len; process++) {
    if (!everest_budget_check(budget, error))
      return FALSE;
    write_process(self, process);
    if (self->text->len >= EVEREST_MAX_TEXT_BYTES)
      return everest_error_at(error, (EverestPlace){.file = self->outline.chart->path},
                              _("as LOTOS, where every call lists its gates, this chart would be "
                                "too large to read again; convert it to .aut instead"));
  }
  g_string_append(self->text, "\nendspec\n");
  return TRUE;
}

static bool build_processes(Writer *self, EverestBudget *budget, GError **error)
{
  while (everest_chart_processes_init(&self->processes, &self->outline, budget, error)) {
    if (everest_chart_processes_merge_hub_calls(&self->processes))
      return true;
    /* Without `>>` and `[>` every process is top-level, so this happens at most once. */
    everest_chart_processes_clear(&self->processes);
    for (gsize block = 0; block < self->outline.chart->vertices.len; block++)
      self->outline.blocks[block].kind = EVEREST_BLOCK_EXPANDED;
  }
  return false;
}

EverestTranslation *everest_chart_to_lotos(EverestChart *chart, const EverestLabelOptions *labels,
                                           EverestBudget *budget, GError **error)
{
  g_auto(Writer) writer = {.text = g_string_new(NULL)};
  if (!everest_outline_init(&writer.outline, chart, labels, budget, error))
    return NULL;
  everest_budget_begin(budget, N_("writing the model"), 0);
  if (!build_processes(&writer, budget, error) || !distribute_gates(&writer, budget, error) ||
      !write_heading(&writer, error) || !write_processes(&writer, budget, error))
    return NULL;
  EverestTranslation *self = g_new(EverestTranslation, 1);
  *self = (EverestTranslation){.text = g_string_free(g_steal_pointer(&writer.text), FALSE),
                               .processes = (guint32)writer.processes.list.len - 1,
                               .states = (guint32)writer.outline.states.len,
                               .notes = g_ptr_array_ref(writer.outline.source->notes)};
  for (gsize i = 0; i < writer.outline.states.len; i++)
    self->transitions += (guint32)everest_edges_count(writer.outline.states.data[i].edges);
  return self;
}

void everest_translation_free(EverestTranslation *self)
{
  g_free(self->text);
  g_ptr_array_unref(self->notes);
  g_free(self);
}
