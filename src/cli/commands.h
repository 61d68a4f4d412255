/* The commands of everest-cli. */
#pragma once

#include "cli/cli.h"

extern const EverestCommand everest_info_command;
extern const EverestCommand everest_ioco_command;
extern const EverestCommand everest_lang_command;
extern const EverestCommand everest_diff_command;
extern const EverestCommand everest_generate_command;
extern const EverestCommand everest_run_command;
extern const EverestCommand everest_test_command;
extern const EverestCommand everest_check_log_command;
extern const EverestCommand everest_console_command;
extern const EverestCommand everest_learn_command;
extern const EverestCommand everest_confirm_command;
extern const EverestCommand everest_simulate_command;
extern const EverestCommand everest_score_command;
extern const EverestCommand everest_convert_command;
extern const EverestCommand everest_compose_command;
extern const EverestCommand everest_explore_command;
extern const EverestCommand everest_project_command;
