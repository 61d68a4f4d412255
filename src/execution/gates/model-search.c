#include "execution/gates/model-search.h"

#include "automata/search-tree.h"
#include "base/i18n.h"
#include "execution/online/oracle.h"

typedef struct {
  EverestSetId specification_set, model_set;
  /* Faults differ by their last input and by where it was sent, so nodes do too. */
  EverestSetId input_source;
  EverestLabelId input;
} Node;

typedef struct {
  EverestModelSearch *search;
  bool is_dry_run; /* it records nothing, and ends at the first fault that is not known */
  bool has_unknown_fault;
  EverestOracle oracle;
  EverestSuspension *model_suspension;
  EverestLabelId *to_specification, *to_model;
  EverestInterner nodes;
  EverestKeyTable expanded_pairs;
  EverestSearchTree tree;
} Product;

static void clear_product(Product *self)
{
  g_clear_pointer(&self->oracle.suspension, everest_suspension_free);
  g_clear_pointer(&self->model_suspension, everest_suspension_free);
  g_free(self->to_specification);
  g_free(self->to_model);
  everest_interner_clear(&self->nodes);
  everest_key_table_clear(&self->expanded_pairs);
  everest_search_tree_clear(&self->tree);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Product, clear_product)

void everest_model_search_clear(EverestModelSearch *self)
{
  g_clear_pointer(&self->refused_input, g_free);
  g_clear_pointer(&self->refused_after, g_ptr_array_unref);
}

static void add_node(Product *self, Node node, guint32 parent, EverestLabelId label)
{
  const guint32 ids[] = {node.specification_set, node.model_set, node.input_source, node.input};
  if (everest_interner_add_ids(&self->nodes, ids, G_N_ELEMENTS(ids)) == self->tree.nodes.len)
    everest_search_tree_add_node(&self->tree, parent, label);
}

static GPtrArray *get_trace(const Product *self, guint32 index)
{
  g_auto(EverestIds) labels = {};
  everest_search_tree_get_trace(&self->tree, index, &labels);
  return everest_alphabet_spell(self->oracle.alphabet, labels.data, labels.len);
}

static void add_fault(Product *self, guint32 index, EverestSetId set, EverestLabelId observed)
{
  EverestModelSearch *search = self->search;
  search->has_fault = true;
  EverestCounterexample *fault = g_new(EverestCounterexample, 1);
  *fault = (EverestCounterexample){
      .trace = get_trace(self, index),
      .allowed = everest_oracle_list_allowed(&self->oracle, set),
      .observed = everest_alphabet_spell(search->model->alphabet, &observed, 1)};
  if (self->is_dry_run)
    self->has_unknown_fault |=
        everest_fault_registry_classify(search->registry, fault) != EVEREST_FAULT_KNOWN;
  else if (search->faults->len < search->max_faults &&
           everest_fault_registry_record(search->registry, fault) == EVEREST_FAULT_UNSEEN)
    g_ptr_array_add(search->faults, g_steal_pointer(&fault));
  g_clear_pointer(&fault, everest_counterexample_free);
}

static void record_refusal(Product *self, guint32 index, Node node, EverestEdges specified)
{
  EverestModelSearch *search = self->search;
  EVEREST_FOR_EDGES(edge, specified)
    if (!search->refused_input && everest_alphabet_is_input(self->oracle.alphabet, edge->label) &&
        everest_suspension_refuser(self->model_suspension, node.model_set,
                                   self->to_model[edge->label]) != EVEREST_NONE) {
      search->refused_input = g_strdup(everest_alphabet_text(self->oracle.alphabet, edge->label));
      search->refused_after = get_trace(self, index);
    }
}

static void record_coverage(Product *self, EverestSetId set, EverestLabelId label)
{
  EverestIdSpan states = everest_suspension_get_sources(self->oracle.suspension, set, label);
  for (gsize i = 0; self->search->coverage && i < states.len; i++)
    everest_key_table_add(&self->search->coverage->taken, everest_key(states.data[i], label));
}

static bool expand_node(Product *self, guint32 index, EverestBudget *budget, GError **error)
{
  const EverestModelSearch *search = self->search;
  const guint32 *ids = everest_interner_ids(&self->nodes, index).data;
  const Node node = {ids[0], ids[1], ids[2], ids[3]};
  EverestEdges specified, implemented;
  if (!everest_budget_tick(budget, index, error) ||
      !everest_suspension_edges(self->oracle.suspension, node.specification_set, &specified, budget,
                                error) ||
      !everest_suspension_edges(self->model_suspension, node.model_set, &implemented, budget,
                                error))
    return false;
  gsize pair_count = self->expanded_pairs.keys.len;
  bool is_new_pair =
      everest_key_table_add(&self->expanded_pairs,
                            everest_key(node.specification_set, node.model_set)) == pair_count;
  if (is_new_pair)
    record_refusal(self, index, node, specified);
  EVEREST_FOR_EDGES(edge, implemented) {
    bool is_input = everest_alphabet_is_input(search->model->alphabet, edge->label);
    if (is_input && !is_new_pair)
      continue;
    EverestLabelId label = self->to_specification[edge->label];
    Node next = {everest_edges_follow(specified, label), edge->target, node.input_source,
                 node.input};
    if (is_input && search->registry) {
      next.input_source = node.specification_set;
      next.input = label;
    }
    if (next.specification_set != EVEREST_NONE) {
      record_coverage(self, node.specification_set, label);
      add_node(self, next, index, label);
    } else if (!is_input && search->registry) {
      add_fault(self, index, node.specification_set, edge->label);
    }
  }
  return true;
}

static bool is_finished(const Product *self)
{
  const EverestModelSearch *search = self->search;
  return self->has_unknown_fault || (search->faults && search->faults->len >= search->max_faults);
}

static bool search_product(Product *self, EverestBudget *budget, GError **error)
{
  const EverestLts *specification = self->search->specification, *model = self->search->model;
  self->oracle =
      (EverestOracle){.alphabet = specification->alphabet,
                      .suspension = everest_suspension_new(specification, budget, error)};
  self->model_suspension =
      self->oracle.suspension ? everest_suspension_new(model, budget, error) : nullptr;
  if (!self->model_suspension)
    return false;
  self->to_specification = everest_alphabet_map(model->alphabet, specification->alphabet);
  self->to_model = everest_alphabet_map(specification->alphabet, model->alphabet);
  everest_budget_begin(budget, N_("checking the whole model"), 0);
  add_node(self, (Node){.input = EVEREST_NONE}, EVEREST_NONE, EVEREST_TAU);
  for (guint32 index = 0; index < self->tree.nodes.len && !is_finished(self); index++)
    if (!expand_node(self, index, budget, error))
      return false;
  return true;
}

bool everest_model_search_run(EverestModelSearch *self, EverestBudget *budget, GError **error)
{
  g_auto(Product) product = {.search = self};
  return search_product(&product, budget, error);
}

bool everest_model_search_accepts_refusals(const EverestModelSearch *self, EverestBudget *budget,
                                           GError **error)
{
  g_autoptr(EverestLts) enabled =
      everest_lts_input_enabled(self->model, self->specification->alphabet, budget, error);
  g_auto(EverestModelSearch) search = {self->specification, enabled, .registry = self->registry};
  g_auto(Product) product = {&search, .is_dry_run = true};
  return enabled && search_product(&product, budget, error) && !product.has_unknown_fault;
}

bool everest_model_follow_trace(const EverestLts *model, EverestSuspension *suspension,
                                const GPtrArray *trace, guint *length, EverestEdges *edges,
                                EverestBudget *budget, GError **error)
{
  *length = 0;
  for (EverestSetId set = 0; everest_suspension_edges(suspension, set, edges, budget, error);
       ++*length) {
    set = *length < trace->len
              ? everest_edges_follow(*edges,
                                     everest_alphabet_find(model->alphabet, trace->pdata[*length]))
              : EVEREST_NONE;
    if (set == EVEREST_NONE)
      return true;
  }
  return false;
}

bool everest_model_retry_known_faults(const EverestLts *model, EverestFaultRegistry *registry,
                                      EverestBudget *budget, GError **error)
{
  g_autoptr(EverestSuspension) suspension = everest_suspension_new(model, budget, error);
  for (guint i = 0; suspension && i < registry->result->known_faults->len; i++) {
    EverestKnownFault *fault = registry->result->known_faults->pdata[i];
    guint length;
    EverestEdges edges;
    if (!everest_model_follow_trace(model, suspension, fault->trace, &length, &edges, budget,
                                    error))
      return false;
    if (fault->status != EVEREST_KNOWN_FAULT_UNTRIED || length < fault->trace->len)
      continue;
    if (fault->observed->len &&
        everest_edges_follow(edges,
                             everest_alphabet_find(model->alphabet, fault->observed->pdata[0])) !=
            EVEREST_NONE)
      everest_fault_registry_record(registry, &fault->counterexample);
    else
      fault->status = EVEREST_KNOWN_FAULT_GONE;
  }
  return suspension != nullptr;
}
