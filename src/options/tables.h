/* The options that the command line and the window share, and the struct that each table fills. */
#pragma once

#include "jobs/generate.h"
#include "options/option.h"

typedef struct {
  EverestGenerateRequest request;
  const char *output_directory;
  gboolean dry_run;
} EverestGenerateOptions;

/* What the window asks for learning, and the command line takes in other ways. */
typedef struct {
  int target; /* a command, an address, a port or a URL */
  const char *inputs;
  gboolean ignores_model; /* as the reference */
} EverestLearnSetup;

extern const EverestOptionSpec everest_label_table[];       /* EverestLabelOptions */
extern const EverestOptionSpec everest_ioco_table[];        /* EverestCheckOptions */
extern const EverestOptionSpec everest_language_table[];    /* EverestCheckOptions */
extern const EverestOptionSpec everest_generate_table[];    /* EverestGenerateOptions */
extern const EverestOptionSpec everest_run_table[];         /* EverestRunOptions */
extern const EverestOptionSpec everest_gate_table[];        /* EverestGateOptions */
extern const EverestOptionSpec everest_live_table[];        /* EverestLiveOptions */
extern const EverestOptionSpec everest_walk_table[];        /* EverestWalkOptions */
extern const EverestOptionSpec everest_check_log_table[];   /* EverestCheckLogRequest */
extern const EverestOptionSpec everest_explore_table[];     /* EverestExploreRequest */
extern const EverestOptionSpec everest_learn_table[];       /* EverestLearnRequest */
extern const EverestOptionSpec everest_learn_setup_table[]; /* EverestLearnSetup */
