#include "parser/lotos/from-chart/hub.h"

constexpr guint32 MIN_HUB_CALLS = 8;
constexpr guint64 MIN_HUB_GATE_NAMES = 10000; /* the call count times the gate count */
constexpr guint32 SPECIFICATION = 0;

/* Of the processes above both thresholds, returns the one whose own gates its calls repeat most
 * often; or EVEREST_NONE. */
static guint32 find_hub(const EverestChartProcesses *self)
{
  g_autofree guint64 *call_counts = everest_new0(guint64, self->list.len);
  for (gsize i = 0; i < self->calls.len; i++)
    call_counts[self->calls.data[i].callee]++;
  guint32 hub = EVEREST_NONE;
  guint64 max_cost = 0;
  for (guint32 i = 0; i < self->list.len; i++) {
    guint64 cost = call_counts[i] * (self->list.data[i].gates.len + 1);
    if (call_counts[i] >= MIN_HUB_CALLS &&
        call_counts[i] * self->gate_names->len >= MIN_HUB_GATE_NAMES && cost > max_cost) {
      hub = i;
      max_cost = cost;
    }
  }
  return hub;
}

/* `first_call` has the index of the first call of each process, and then the call count. */
static bool is_recursive(const EverestChartProcesses *self, const guint32 *first_call,
                         guint32 process)
{
  g_auto(EverestKeyTable) reached = {};
  everest_key_table_add(&reached, process);
  for (gsize i = 0; i < reached.keys.len; i++) {
    guint64 caller = reached.keys.data[i];
    for (guint32 call = first_call[caller]; call < first_call[caller + 1]; call++) {
      if (self->calls.data[call].callee == process)
        return true;
      everest_key_table_add(&reached, self->calls.data[call].callee);
    }
  }
  return false;
}

/* Appends the `calls` of `caller` to `self`, with `exit` for those of `hub`. If `restarts_hub`, its
 * body is followed by `>> hub`. */
static void rewrite_process(EverestChartProcesses *self, guint32 caller,
                            const EverestProcessCall *calls, gsize call_count, guint32 hub,
                            bool restarts_hub)
{
  EverestChartProcess *process = &self->list.data[caller];
  g_autoptr(GString) original = process->body;
  process->body = g_string_new(nullptr);
  gsize copied = 0;
  for (gsize i = 0; i < call_count; i++) {
    EverestProcessCall call = calls[i];
    g_string_append_len(process->body, original->str + copied, (gssize)(call.offset - copied));
    copied = call.offset;
    if (call.callee == hub) {
      g_string_append(process->body, "exit");
      process->exits = !restarts_hub;
    } else {
      everest_vec_push(&self->calls, (EverestProcessCall){caller, call.callee, process->body->len,
                                                          call.awaited || restarts_hub});
    }
  }
  g_string_append(process->body, original->str + copied);
  if (restarts_hub) {
    g_string_append(process->body, "\n    >> ");
    everest_vec_push(&self->calls, (EverestProcessCall){caller, hub, process->body->len, false});
  }
}

bool everest_chart_processes_merge_hub_calls(EverestChartProcesses *self)
{
  guint32 hub = find_hub(self);
  if (hub == EVEREST_NONE || !self->list.data[hub].is_top_level)
    return hub == EVEREST_NONE;
  g_autofree guint32 *first_call = everest_new0(guint32, self->list.len + 1);
  for (gsize i = 0; i < self->calls.len; i++)
    first_call[self->calls.data[i].caller + 1]++;
  for (gsize i = 0; i < self->list.len; i++)
    first_call[i + 1] += first_call[i];
  /* The left operand of `>>` must be able to exit. */
  bool is_hub_recursive = is_recursive(self, first_call, hub);
  g_autofree EverestProcessCall *calls = g_steal_pointer(&self->calls.data);
  everest_vec_clear(&self->calls);
  /* The specification has one call, which stays as it is if it calls the hub. */
  bool starts_in_hub = calls[0].callee == hub;
  if (starts_in_hub)
    everest_vec_push(&self->calls, calls[0]);
  for (guint32 i = starts_in_hub; i < self->list.len; i++)
    rewrite_process(self, i, calls + first_call[i], first_call[i + 1] - first_call[i], hub,
                    i == SPECIFICATION || (i == hub && is_hub_recursive));
  return true;
}
