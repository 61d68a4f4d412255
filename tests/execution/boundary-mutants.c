#include "execution/boundary-mutants.h"

#include "execution/online/tester.h"

const char *const BOUNDARY_MODELS[] = {"examples/cash-machine/cash-machine.puml",
                                       "examples/queue/values.puml", "tests/execution/auction.puml",
                                       nullptr};

GPtrArray *list_boundary_mutants(const char *text)
{
  GPtrArray *mutants = everest_strings_new();
  g_autoptr(GRegex) regex = g_regex_new(" [<>]=? ", 0, 0, nullptr);
  g_autoptr(GMatchInfo) match = nullptr;
  for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, nullptr)) {
    int end = 0;
    g_match_info_fetch_pos(match, 0, nullptr, &end);
    for (int offset = -1; offset <= 1; offset += 2)
      everest_strings_add(mutants, "%.*s%d + %s", end, text, offset, text + end);
  }
  return mutants;
}

EverestSymbolicChart *parse_chart(const char *text)
{
  g_autoptr(GError) error = nullptr;
  EverestSymbolicChart *chart = everest_symbolic_chart_parse(
      "chart.puml", text, &everest_plantuml_format, &(EverestLabelOptions){}, nullptr, &error);
  g_assert_no_error(error);
  return chart;
}

/* A mutant that leaves a variable's range stops with an error, as a program would crash. */
guint64 count_directed_steps(const char *specification, const char *mutant, guint32 seed,
                             guint64 max_steps)
{
  g_autoptr(EverestSymbolicChart) chart = parse_chart(specification);
  g_autoptr(EverestSymbolicChart) faulty = parse_chart(mutant);
  g_autoptr(EverestSymbolicModel) model = everest_symbolic_model_new(chart, nullptr, nullptr);
  const EverestLiveOptions options = {};
  g_autoptr(GPtrArray) sessions =
      everest_test_sessions_new_for_sut(everest_sut_new_for_chart(faulty, seed), &options);
  EverestCoverage coverage = {};
  g_autoptr(EverestWalk) walk = everest_run_chart_tester(
      model, (EverestTestSession *const *)sessions->pdata, 1,
      (EverestWalkOptions){max_steps, .seed = seed}, nullptr, &coverage, nullptr);
  everest_coverage_clear(&coverage);
  return walk->faults->len || walk->error ? walk->steps + !walk->faults->len : max_steps + 1;
}

static EverestLabelId select_uniform_label(EverestSymbolicModel *model, guint32 node, GRand *random)
{
  g_auto(EverestIds) outputs = {};
  everest_symbolic_list_observations(model, node, random, &outputs);
  if (model->nodes.data[node].has_output)
    return outputs.data[0];
  guint32 state = everest_symbolic_get_state(model, node, 0);
  const EverestMoves *moves = everest_stepper_list_moves(model->stepper, state);
  EverestMove move = moves->data[g_rand_int_range(random, 0, (gint32)moves->len)];
  g_auto(EverestArguments) arguments = {};
  for (gsize i = 0; i < move.action->arguments.len; i++) {
    EverestRange range = move.action->arguments.data[i].domain.range;
    everest_vec_push(&arguments,
                     g_rand_int_range(random, (gint32)range.low, (gint32)range.high + 1));
  }
  return everest_symbolic_add_move_label(model, state, &move, arguments.data, nullptr);
}

guint64 count_uniform_steps(const char *specification, const char *mutant, guint32 seed,
                            guint64 max_steps)
{
  g_autoptr(EverestSymbolicChart) chart = parse_chart(specification);
  g_autoptr(EverestSymbolicChart) faulty_chart = parse_chart(mutant);
  g_autoptr(EverestSymbolicModel) model = everest_symbolic_model_new(chart, nullptr, nullptr);
  g_autoptr(EverestSymbolicModel) faulty =
      everest_symbolic_model_new(faulty_chart, nullptr, nullptr);
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  EverestSymbolicEdge edge = {}, faulty_edge = {}, next;
  guint64 step = 1;
  while (step <= max_steps) {
    EverestLabelId label = select_uniform_label(model, edge.target, random);
    if (!everest_symbolic_follow(model, edge.target, label, &next, nullptr) ||
        next.target == EVEREST_NONE)
      continue;
    edge = next;
    label = everest_symbolic_add_label(faulty, everest_alphabet_text(model->alphabet, label));
    if (!everest_symbolic_follow(faulty, faulty_edge.target, label, &faulty_edge, nullptr) ||
        faulty_edge.target == EVEREST_NONE)
      break;
    step++;
  }
  return step;
}
