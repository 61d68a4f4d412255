#include "verification/move-groups.h"

#include "parser/statechart/data/call.h"
#include "parser/statechart/data/prompt.h"

typedef struct {
  GPtrArray *labels; /* borrowed strings */
  const char *const *names;
  bool is_listed;
} Gate;

static void free_gate(gpointer data)
{
  g_autofree Gate *gate = data;
  g_ptr_array_unref(gate->labels);
}

/* Moves that different models offer stay apart, so that a fault is not hidden among valid values.
 * Returns nullptr for a label without arguments. */
static Gate *add_to_gate(GHashTable *gates, const EverestTrailMove *move,
                         GHashTable *parameter_names)
{
  g_auto(EverestCall) call = {};
  everest_call_split(&call, move->label);
  if (!call.arguments.len)
    return nullptr;
  g_autofree char *key = g_strdup_printf("%d%d %zu %s", move->offered[0], move->offered[1],
                                         call.arguments.len, call.text);
  Gate *gate = g_hash_table_lookup(gates, key);
  if (!gate) {
    gate = g_new0(Gate, 1);
    gate->labels = g_ptr_array_new();
    gate->names = everest_parameter_names_find(parameter_names, call.text, call.arguments.len);
    g_hash_table_insert(gates, g_steal_pointer(&key), gate);
  }
  g_ptr_array_add(gate->labels, move->label);
  return gate;
}

void everest_trail_group_moves(EverestTrail *trail, GHashTable *parameter_names)
{
  g_autoptr(GHashTable) gates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_gate);
  g_autofree Gate **move_gates = g_new0(Gate *, trail->moves.len);
  for (gsize i = 0; parameter_names && i < trail->moves.len; i++)
    move_gates[i] = add_to_gate(gates, &trail->moves.data[i], parameter_names);
  for (gsize i = 0; i < trail->moves.len; i++) {
    Gate *gate = move_gates[i];
    EverestMoveGroup group = {.move = &trail->moves.data[i]};
    if (gate && gate->labels->len > (gate->names ? 1 : EVEREST_MAX_UNGROUPED_MOVES)) {
      if (gate->is_listed)
        continue;
      gate->is_listed = true;
      group.prompt = everest_prompt_new_for_labels(gate->labels, gate->names);
    }
    everest_vec_push(&trail->groups, group);
  }
}
