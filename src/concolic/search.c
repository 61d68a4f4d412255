/* The reduced search looks at one process in each state, and splits the executions from there by
 * the message that this process takes next: one of those in its mailbox now, or a later one. For a
 * later one the receive is postponed: the present messages fall asleep until the process has taken
 * another. The cases share no execution, so no class is completed twice.
 *
 * Postponing is tried only if, while the present messages were tried, one was sent to the process
 * by a macro-step that does not happen after that receive: a race. This loses nothing. What leads
 * up to a later message cannot depend on the postponed receive, so it can also happen after the
 * process has taken a present one, and by induction the search runs it there. That argument needs
 * every execution to run as far as it can, so a false assumption or the step bound stops only its
 * own process.
 *
 * All that is kept is the current execution and one choice for each of its macro-steps. */
#include "concolic/search.h"

#include "base/i18n.h"
#include "concolic/system.h"

typedef struct {
  guint32 process;
  guint32 message;
  guint32 asleep;         /* what the process's `asleep` was before it took the message */
  guint32 postponed_from; /* the length of `postponed` when this state was reached */
  /* EVEREST_NONE, or this receive and the process's earlier ones from that macro-step on race. */
  guint32 races_from;
} Choice;

typedef struct {
  const EverestMpilOptions *options;
  EverestSystem system;
  EverestMpilFindings *findings;
  EVEREST_VEC(Choice) choices;
  guint32 *asleep;       /* each mailbox sleeps up to and including this message */
  EverestKeys postponed; /* a process, and what its `asleep` was before */
} Search;

static gboolean choose_process(const Search *self, Choice *choice, guint32 first)
{
  const EverestSystem *system = &self->system;
  for (guint32 process = first; process < system->program->processes.len; process++) {
    if (system->processes[process].status != EVEREST_PROCESS_WAITING)
      continue;
    choice->process = process;
    choice->message = everest_system_message_after(system, process, self->asleep[process]);
    choice->races_from = EVEREST_NONE;
    if (choice->message != EVEREST_NONE)
      return TRUE;
  }
  return FALSE;
}

/* The processes start first, and in one order only: no start can affect another. */
static gboolean push_choice(Search *self)
{
  Choice choice = {.process = (guint32)self->choices.len,
                   .message = EVEREST_NONE,
                   .postponed_from = (guint32)self->postponed.len};
  if (!self->system.census[EVEREST_PROCESS_NEW] && !choose_process(self, &choice, 0))
    return FALSE;
  everest_vec_push(&self->choices, choice);
  return TRUE;
}

static void pop_choice(Search *self)
{
  guint32 length = everest_vec_pop(&self->choices).postponed_from;
  while (self->postponed.len > length) {
    guint64 entry = everest_vec_pop(&self->postponed);
    self->asleep[everest_key_high(entry)] = everest_key_low(entry);
  }
}

static gboolean next_alternative(Search *self, Choice *choice)
{
  guint32 process = choice->process, tried = choice->message;
  if (tried == EVEREST_NONE)
    return FALSE;
  choice->message = everest_system_message_after(&self->system, process, tried);
  if (choice->message != EVEREST_NONE)
    return TRUE;
  if (self->options->algorithm == EVEREST_ALGORITHM_REDUCED) {
    if (choice->races_from == EVEREST_NONE)
      return FALSE;
    everest_vec_push(&self->postponed, everest_key(process, self->asleep[process]));
    self->asleep[process] = tried;
  }
  return choose_process(self, choice, process + 1);
}

/* Marks the receives that could have taken this message instead, had they waited. */
static void mark_races(Search *self, const EverestMessage *message)
{
  const EverestSystem *system = &self->system;
  guint32 from = everest_system_clock(system, message->sent_in)[message->receiver];
  if (message->ahead != EVEREST_NONE) {
    guint32 ahead_taken = system->messages.data[message->ahead].taken_in;
    if (ahead_taken == EVEREST_NONE)
      return;
    from = MAX(from, ahead_taken + 1);
  }
  for (guint32 step = system->processes[message->receiver].last_step;
       step != EVEREST_NONE && step >= from && self->choices.data[step].races_from > from;
       step = system->steps.data[step].state.last_step)
    self->choices.data[step].races_from = from;
}

static gboolean take_choice(Search *self, GError **error)
{
  EverestSystem *system = &self->system;
  Choice *choice = &everest_vec_last(&self->choices);
  choice->asleep = self->asleep[choice->process];
  self->asleep[choice->process] = choice->process;
  gsize sent = system->messages.len;
  if (!everest_mpil_findings_step(self->findings, system, choice->process, choice->message, error))
    return FALSE;
  for (; sent < system->messages.len; sent++)
    mark_races(self, &system->messages.data[sent]);
  return TRUE;
}

/* Undoes macro-steps until the last choice is an untried one, or none is left. */
static gboolean backtrack(Search *self, GError **error)
{
  for (; self->choices.len; pop_choice(self)) {
    Choice *choice = &everest_vec_last(&self->choices);
    gboolean again;
    if (!everest_system_undo(&self->system, &again, error))
      return FALSE;
    self->asleep[choice->process] = choice->asleep;
    if (again || next_alternative(self, choice) ||
        self->system.condition.unsolved >= EVEREST_MPIL_MAX_UNSOLVED)
      break;
  }
  return TRUE;
}

static gboolean has_its_answer(const Search *self)
{
  return self->findings->faults->len && !self->options->keep_going;
}

static gboolean run(Search *self, GError **error)
{
  EverestMpilFindings *findings = self->findings;
  EverestSystem *system = &self->system;
  push_choice(self);
  while (self->choices.len && system->condition.unsolved < EVEREST_MPIL_MAX_UNSOLVED) {
    if (!take_choice(self, error))
      return FALSE;
    if (has_its_answer(self)) {
      everest_mpil_findings_end_early(findings, system);
      return TRUE;
    }
    if (push_choice(self))
      continue;
    if (everest_mpil_findings_end(findings, system) && self->options->observe)
      self->options->observe(system, self->options->observer_data);
    everest_budget_advance(system->budget, findings->executions);
    if (has_its_answer(self) || findings->cut >= EVEREST_MPIL_MAX_CUT)
      return TRUE;
    if (!backtrack(self, error))
      return FALSE;
  }
  findings->exhaustive = !findings->cut && !system->condition.unsolved;
  return TRUE;
}

EverestMpilFindings *everest_mpil_search(const EverestMpil *program,
                                         const EverestMpilOptions *options, EverestSolver *solver,
                                         EverestBudget *budget, GError **error)
{
  if (!everest_system_admit(program, budget, error))
    return NULL;
  g_autoptr(EverestMpilFindings) findings = everest_mpil_findings_new();
  g_autofree guint32 *asleep = g_new(guint32, program->processes.len);
  for (guint32 i = 0; i < program->processes.len; i++)
    asleep[i] = i;
  Search search = {.options = options, .findings = findings, .asleep = asleep};
  everest_system_init(&search.system, program, options->delivery, options->max_steps, solver,
                      budget);
  everest_budget_begin(budget, N_("running executions"), 0);
  GError *failure = NULL;
  run(&search, &failure);
  gboolean ok = everest_mpil_findings_finish(findings, &search.system, failure, error);
  everest_system_clear(&search.system);
  everest_vec_clear(&search.choices);
  everest_vec_clear(&search.postponed);
  return ok ? g_steal_pointer(&findings) : NULL;
}
