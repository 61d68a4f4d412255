#include "layout/product-view.h"

#include "base/i18n.h"
#include "generation/test.h"
#include "layout/suspension-view.h"
#include "model/builder.h"
#include "verification/product.h"

/* A set of transient states alone is named after its first. */
static char *format_side(const EverestProductSide *side, guint32 state, bool *is_transient)
{
  *is_transient = false;
  if (state == EVEREST_OFF_SPEC)
    return g_strdup("∅");
  EverestIdSpan members =
      side->subsets ? everest_suspension_members(side->subsets, state) : (EverestIdSpan){&state, 1};
  g_autofree char *set = everest_format_state_set(side->lts, members);
  *is_transient = g_str_equal(set, "{}");
  if (!*is_transient)
    return g_steal_pointer(&set);
  g_autofree char *first = everest_lts_state_name(side->lts, members.data[0]);
  return g_strdup_printf(members.len > 1 ? "{%s, …}" : "{%s}", first);
}

static void add_state(EverestBuilder *builder, const EverestProduct *product, guint32 node,
                      bool is_language)
{
  guint64 key = product->nodes.data[node];
  EverestWatch watch = everest_observer_watch(&product->observer, everest_key_low(key));
  bool is_transient[2];
  g_autofree char *specified =
      format_side(&product->observer.specification, watch.set, &is_transient[0]);
  g_autofree char *implemented =
      format_side(&product->implementation, everest_key_high(key), &is_transient[1]);
  g_autoptr(GString) name = g_string_new(nullptr);
  g_string_printf(name, "(%s, %s", specified, implemented);
  if (product->observer.question->desirable && watch.desirable != EVEREST_NONE)
    g_string_append_printf(name, ", D%u", watch.desirable);
  if (watch.undesirable != EVEREST_NONE)
    g_string_append_printf(name, ", F%u", watch.undesirable);
  EverestStateId state = everest_builder_fresh_state(builder, g_string_append_c(name, ')')->str);
  /* Under ioco, the faulty half of a Mealy pair is part of the arc to `fail`. */
  if (is_transient[0] && is_transient[1] && !(product->faulty.data[node] && is_language))
    everest_builder_mark_transient(builder, state);
}

/* The product has no edge for an output that the specification forbids at `node`. */
static bool add_forbidden_outputs(EverestBuilder *builder, EverestProduct *product, guint32 node,
                                  EverestBudget *budget, GError **error)
{
  EverestObserver *observer = &product->observer;
  guint64 key = product->nodes.data[node];
  EverestMoves moves;
  EverestCursor cursor;
  if (!everest_side_moves(&product->implementation, everest_key_high(key), &moves, budget, error) ||
      !everest_observer_open(observer, everest_key_low(key), &cursor, budget, error))
    return false;
  gsize count = everest_edges_count(moves.edges);
  for (gsize i = 0; i < count + moves.delta_loop; i++) {
    EverestLabelId label = i < count ? moves.edges.begin[i].label : observer->alphabet->delta;
    if (everest_observer_step(observer, &cursor, label) == EVEREST_OFF_SPEC)
      everest_builder_add(builder, node, label, everest_builder_state(builder, EVEREST_FAIL_NAME));
  }
  return true;
}

EverestView *everest_view_new_for_product(const EverestLts *specification,
                                          const EverestLts *implementation,
                                          const EverestCheckOptions *options, guint32 max_states,
                                          EverestBudget *budget, GError **error)
{
  g_autoptr(EverestLts) checked =
      everest_implementation_as_checked(specification, implementation, options, budget, error);
  g_auto(EverestQuestion) question = {};
  g_auto(EverestProduct) product = {};
  if (!checked ||
      !everest_question_init(&question, options, specification->alphabet, checked->alphabet, budget,
                             error) ||
      !everest_product_init(&product, &question, specification, nullptr, checked, nullptr, budget,
                            error))
    return nullptr;

  g_auto(EverestBuilder) builder = {};
  for (guint32 node = 0; node < MIN(product.nodes.len, max_states); node++) {
    if (!everest_product_expand(&product, budget, error))
      return nullptr;
    add_state(&builder, &product, node, options->relation == EVEREST_RELATION_LANGUAGE);
  }
  guint32 node_count = (guint32)product.faulty.len, first_incomplete = EVEREST_NONE;
  for (guint32 node = 0; node < node_count; node++) {
    for (guint32 i = product.first.data[node]; i < product.first.data[node + 1]; i++) {
      EverestEdge edge = product.edges.data[i];
      if (edge.target < node_count)
        everest_builder_add(&builder, node, edge.label, edge.target);
      else
        first_incomplete = MIN(first_incomplete, node);
    }
    if (product.faulty.data[node] && options->relation != EVEREST_RELATION_LANGUAGE &&
        !add_forbidden_outputs(&builder, &product, node, budget, error))
      return nullptr;
  }
  g_autoptr(EverestLts) lts = everest_builder_finish(&builder, checked->alphabet, nullptr, 0);
  lts->mealy = specification->mealy && implementation->mealy;
  EverestView *view = everest_view_new(lts);
  for (guint32 node = 0; node < node_count; node++)
    if (product.faulty.data[node] && !everest_lts_is_transient(lts, node))
      everest_view_mark(view, node, EVEREST_MARK_FAULTY);
  if (lts->state_count > node_count)
    everest_view_mark(view, node_count, EVEREST_MARK_FAIL);
  if (first_incomplete != EVEREST_NONE)
    everest_view_cut_short(view, first_incomplete);
  else
    view->note = g_strdup(view->marks ? _("Pairs are (model, implementation); octagons are faulty.")
                                      : _("Pairs are (model, implementation); none is faulty."));
  return view;
}

EverestHighlight *everest_product_view_map_highlight(const EverestView *product,
                                                     const EverestLts *model,
                                                     const EverestHighlight *highlight)
{
  g_autoptr(EverestHighlight) carried = everest_highlight_carry(highlight, model, product->lts);
  if (!carried || !product->marks || carried->steps_ahead ||
      (carried->offending && carried->offending->len))
    return g_steal_pointer(&carried);
  g_autoptr(GPtrArray) offending = everest_strings_new();
  EVEREST_FOR_EDGES(edge, everest_lts_edges(product->lts, everest_vec_last(&carried->path->states)))
    if (product->marks[edge->target] == EVEREST_MARK_FAIL)
      everest_strings_add(offending, "%s",
                          everest_alphabet_text(product->lts->alphabet, edge->label));
  return everest_highlight_copy(
      &(EverestHighlight){carried->path, .allowed = carried->allowed, .offending = offending});
}
