#include "cli/commands.h"
#include "report/convert-report.h"

static const EverestOptionSpec OPTIONS[] = {
    {"reduce", "KIND", N_("Reduce first: strong, branching, divergence or suspension"),
     EVEREST_OPTION(CHOICE, EverestConvertRequest, reduction),
     .choices = "strong|branching|divergence|suspension"},
    {"cadp", nullptr, N_("Write .aut for CADP: “i” for internal steps, and 0 as the initial state"),
     EVEREST_OPTION(FLAG, EverestConvertRequest, cadp)},
    {"lattest", nullptr, N_("Write .aut for Lattest: inputs end in _i, and outputs in _o"),
     EVEREST_OPTION(FLAG, EverestConvertRequest, lattest)},
    {"view", "VIEW", N_("What a picture shows: written, unfolded (a chart's states) or overview"),
     EVEREST_OPTION(CHOICE, EverestConvertRequest, view), .choices = "written|unfolded|overview"},
    {"folding", "MODE",
     N_("In a picture, count frequent transitions instead of drawing them: auto, on or off"),
     EVEREST_OPTION(CHOICE, EverestConvertRequest, picture.folding), .choices = "auto|on|off"},
    {"layout", "KIND", N_("The picture's layout: auto, layers, springs or circle"),
     EVEREST_OPTION(CHOICE, EverestConvertRequest, picture.layout),
     .choices = "auto|layers|springs|circle"},
    {"direction", "DIRECTION", N_("The direction of the layers: auto, down or right"),
     EVEREST_OPTION(CHOICE, EverestConvertRequest, picture.direction),
     .choices = "auto|down|right"},
    {"inputs-only", nullptr, N_("In a picture, leave outputs out of the labels"),
     EVEREST_OPTION(FLAG, EverestConvertRequest, picture.inputs_only)},
    {"omit-labels", "TEXT",
     N_("In a picture, omit transitions whose label contains TEXT; may be repeated"),
     EVEREST_OPTION(TEXT, EverestConvertRequest, picture.omitted_labels), .separator = ";"},
    {"focus", "STATE", N_("In a picture, draw this state's transitions in full and dim the rest"),
     EVEREST_OPTION(TEXT, EverestConvertRequest, focus)},
    {},
};

static gboolean run(EverestCli *cli, GError **error)
{
  EverestConvertRequest request = {.labels = &cli->labels};
  if (!everest_cli_parse(cli, OPTIONS, &request, error))
    return FALSE;
  cli->labels.type_from_labels = TRUE;
  request.model.path = cli->operands[0];
  request.output = cli->operands[1];
  request.reduce = everest_cli_is_given(cli, "reduce");
  g_autoptr(EverestConversion) result = everest_convert_run(&request, cli->budget, error);
  return result && everest_cli_report(cli, &everest_conversion_reporter, result, error);
}

const EverestCommand everest_convert_command = {
    .name = "convert",
    .operands = "IN OUT",
    .summary = N_(
        "Write a model as .aut, .dot, .mmd, .svg, .png, .pdf or .tex, reduced if asked; a chart as .lotos"),
    .min_operands = 2,
    .max_operands = 2,
    .flags = EVEREST_COMMAND_MODELS,
    .run = run,
};
