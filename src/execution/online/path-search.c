#include "execution/online/path-search.h"

#include "automata/search-tree.h"

bool everest_path_search_run(EverestPathSearch *self, guint32 start, EverestSteps *path,
                             EverestBudget *budget, GError **error)
{
  g_auto(EverestKeyTable) visited = {};
  g_auto(EverestSearchTree) tree = {};
  path->len = 0;
  everest_key_table_add(&visited, start);
  everest_search_tree_add_node(&tree, EVEREST_NONE, EVEREST_NONE);
  for (guint32 index = 0; index < visited.keys.len && self->work_limit >= 0; index++) {
    guint32 node = start;
    EverestSearchNode arrival = tree.nodes.data[index];
    if (index &&
        (!everest_oracle_follow_edge(self->oracle, (guint32)visited.keys.data[arrival.parent],
                                     arrival.label, &node, budget, error) ||
         (index % 1024 == 0 && !everest_budget_check(budget, error))))
      return false;
    EverestEdges edges = everest_oracle_get_edges(self->oracle, node);
    gsize count = everest_edges_count(edges);
    gsize offset = self->random ? g_rand_int(self->random) : 0;
    for (gsize i = 0; i < count; i++) {
      EverestEdge edge = edges.begin[(offset + i) % count];
      EverestEdgeRole role = self->classify_edge(node, edge, self->data);
      self->work_limit--;
      if (role == EVEREST_EDGE_GOAL) {
        g_auto(EverestIds) indices = {};
        everest_search_tree_get_path(&tree, everest_search_tree_add_node(&tree, index, edge.label),
                                     &indices);
        for (gsize k = 1; k < indices.len; k++)
          everest_vec_push(path, (EverestStep){tree.nodes.data[indices.data[k]].label,
                                               (guint32)visited.keys.data[indices.data[k - 1]],
                                               false, false});
        return true;
      }
      if (role == EVEREST_EDGE_INCLUDED &&
          everest_key_table_add(&visited, edge.target) == tree.nodes.len)
        everest_search_tree_add_node(&tree, index, edge.label);
    }
  }
  return true;
}
