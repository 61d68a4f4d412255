#include "learning/splitter.h"

constexpr guint MAX_DEPTH = 6;
constexpr gsize MAX_LOOKUPS = 1000; /* after which the search is not deepened */
constexpr float DISCOUNT = 0.8F;    /* for each further input */

typedef struct {
  const EverestTree *tree;
  gsize lookup_count;
} Search;

static float score_candidates(Search *search, const EverestCandidate *candidates, gsize count,
                              guint depth, guint32 *best_input);

/* Each candidate's weight times the number of others that are eliminated if it is the right one. */
static float score_input(Search *search, const EverestCandidate *candidates, gsize count,
                         guint32 input, guint depth)
{
  const EverestTree *tree = search->tree;
  EverestCandidate children[EVEREST_MAX_SPLIT_CANDIDATES];
  gsize child_count = 0;
  search->lookup_count += count;
  for (gsize i = 0; i < count; i++) {
    guint32 child = everest_tree_find_child(tree, candidates[i].node, input);
    if (child != EVEREST_NONE)
      children[child_count++] = (EverestCandidate){child, candidates[i].weight};
  }
  float score = 0;
  for (gsize start = 0, end = 0; start < child_count; start = end) {
    guint32 output = everest_tree_get_output(tree, children[start].node);
    float weight = 0;
    for (gsize i = start; i < child_count; i++) {
      EverestCandidate child = children[i];
      if (everest_tree_get_output(tree, child.node) != output)
        continue;
      weight += child.weight;
      children[i] = children[end];
      children[end++] = child;
    }
    score += weight * (float)(child_count - (end - start));
    guint32 next_input;
    if (depth > 1 && end - start > 1)
      score += DISCOUNT *
               score_candidates(search, children + start, end - start, depth - 1, &next_input);
  }
  return score;
}

static float score_candidates(Search *search, const EverestCandidate *candidates, gsize count,
                              guint depth, guint32 *best_input)
{
  const EverestTree *tree = search->tree;
  /* Only inputs that were sent to the likeliest candidate can confirm it. */
  const EverestCandidate *likeliest = candidates;
  for (gsize i = 1; i < count; i++)
    if (candidates[i].weight > likeliest->weight)
      likeliest = &candidates[i];
  float best_score = 0;
  EVEREST_FOR_CHILDREN(child, tree, likeliest->node) {
    guint32 input = tree->nodes.data[child].input;
    float score = score_input(search, candidates, count, input, depth);
    if (score > best_score) {
      best_score = score;
      *best_input = input;
    }
  }
  return best_score;
}

guint32 everest_choose_splitting_input(const EverestTree *tree, const EverestCandidate *candidates,
                                       gsize count)
{
  Search search = {.tree = tree};
  guint32 input = EVEREST_NONE;
  for (guint depth = 1; count > 1 && depth <= MAX_DEPTH && search.lookup_count < MAX_LOOKUPS;
       depth++)
    score_candidates(&search, candidates, count, depth, &input);
  return input;
}
