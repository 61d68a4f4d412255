#include "learning/repair.h"

#include "learning/machine.h"

/* Tree nodes that one comparison of edits may visit; past that, repair is abandoned. */
constexpr guint64 MAX_WORK = 400000000;

typedef struct {
  gsize transition;
  guint32 target, output;
} Edit;

EVEREST_DEFINE_VEC(Edits, Edit);

/* Applies `edit`, and returns its inverse. */
static Edit apply_edit(EverestMealy *machine, Edit edit)
{
  Edit inverse = {edit.transition, machine->next.data[edit.transition],
                  machine->output.data[edit.transition]};
  machine->next.data[edit.transition] = edit.target;
  machine->output.data[edit.transition] = edit.output;
  return inverse;
}

/* The changes of one output or one target after which the machine has the trace of `conflict`. */
static void list_edits(EverestMealy *machine, const EverestTree *tree, guint32 conflict,
                       Edits *edits)
{
  g_auto(EverestIds) word = {};
  everest_tree_append_path(tree, 0, conflict, &word);
  g_auto(EverestKeyTable) transitions = {};
  gsize transition = 0;
  for (gsize i = 0, state = 0; i < word.len; i++, state = machine->next.data[transition]) {
    transition = (state * tree->input_count) + word.data[i];
    everest_key_table_add(&transitions, transition);
  }
  everest_vec_push(edits, (Edit){transition, machine->next.data[transition],
                                 everest_tree_get_output(tree, conflict)});
  for (gsize i = transitions.keys.len; i--;)
    for (guint32 target = 0; target < machine->states; target++) {
      transition = transitions.keys.data[i];
      Edit edit = {transition, target, machine->output.data[transition]};
      Edit inverse = apply_edit(machine, edit);
      if (!everest_tree_find_conflict(tree, machine, &word))
        everest_vec_push(edits, edit);
      apply_edit(machine, inverse);
    }
}

/* Keeps the edits that explain most of the tree. */
static void keep_best_edits(EverestMealy *machine, EverestTeacher *teacher, Edits *edits)
{
  gsize best_score = everest_tree_match_machine(&teacher->tree, machine, nullptr, nullptr) + 1;
  gsize count = 0;
  bool is_affordable = edits->len * teacher->tree.nodes.len <= MAX_WORK;
  for (gsize i = 0; is_affordable && i < edits->len && everest_teacher_check_budget(teacher); i++) {
    Edit inverse = apply_edit(machine, edits->data[i]);
    gsize score = everest_tree_match_machine(&teacher->tree, machine, nullptr, nullptr);
    apply_edit(machine, inverse);
    if (score > best_score) {
      best_score = score;
      count = 0;
    }
    if (score == best_score)
      edits->data[count++] = edits->data[i];
  }
  edits->len = count;
}

static bool query_difference(const EverestIds *word, void *teacher)
{
  everest_teacher_query_word(teacher, 0, word);
  return false;
}

/* Queries a shortest word on which the two edits disagree. Returns whether the tree grew. */
static bool compare_edits(EverestMealy *machine, EverestTeacher *teacher, Edit a, Edit b)
{
  g_auto(EverestMealy) other = {};
  Edit inverse = apply_edit(machine, a);
  everest_machine_copy_reachable(&other, machine);
  apply_edit(machine, inverse);
  inverse = apply_edit(machine, b);
  gsize node_count = teacher->tree.nodes.len;
  everest_machine_visit_differences(machine, &other, query_difference, teacher);
  apply_edit(machine, inverse);
  return teacher->tree.nodes.len > node_count;
}

bool everest_repair_machine(EverestMealy *machine, EverestTeacher *teacher,
                            gsize *remaining_edit_count)
{
  while (everest_teacher_check_budget(teacher)) {
    g_auto(EverestKeys) conflicts = {};
    everest_tree_match_machine(&teacher->tree, machine, nullptr, &conflicts);
    if (!conflicts.len || !*remaining_edit_count)
      return !conflicts.len;
    g_auto(Edits) edits = {};
    list_edits(machine, &teacher->tree, everest_key_low(conflicts.data[0]), &edits);
    keep_best_edits(machine, teacher, &edits);
    while (edits.len > 1) {
      if (compare_edits(machine, teacher, edits.data[0], everest_vec_last(&edits)))
        keep_best_edits(machine, teacher, &edits);
      else
        edits.len--;
    }
    if (!edits.len)
      break;
    apply_edit(machine, edits.data[0]);
    --*remaining_edit_count;
  }
  return false;
}
