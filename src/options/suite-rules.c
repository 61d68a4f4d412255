#include "options/suite-rules.h"

#include "base/error.h"
#include "base/i18n.h"

bool everest_stored_target_is_program(EverestStoredTarget target)
{
  return target == EVEREST_STORED_TARGET_COMMAND || target == EVEREST_STORED_TARGET_CONNECT ||
         target == EVEREST_STORED_TARGET_LISTEN || target == EVEREST_STORED_TARGET_HTTP;
}

EverestMissingEndpoint everest_live_options_restrict(EverestLiveOptions *live,
                                                     EverestStoredTarget target,
                                                     bool starts_command)
{
  if (target != EVEREST_STORED_TARGET_CONNECT)
    live->connect = nullptr;
  if (target != EVEREST_STORED_TARGET_LISTEN)
    live->listen = nullptr;
  if (target == EVEREST_STORED_TARGET_HTTP) {
    live->protocol = EVEREST_PROTOCOL_LINES;
    live->patient = false;
  } else {
    live->http = nullptr;
  }
  bool uses_command = target == EVEREST_STORED_TARGET_COMMAND || starts_command;
  if (!uses_command)
    live->command = nullptr;
  if (target == EVEREST_STORED_TARGET_CONNECT && !live->connect)
    return (EverestMissingEndpoint){"connect", "live.connect", _("Type the program's address.")};
  if (target == EVEREST_STORED_TARGET_LISTEN && !live->listen)
    return (EverestMissingEndpoint){"listen", "live.listen", _("Type the port to listen on.")};
  if (target == EVEREST_STORED_TARGET_HTTP && !live->http)
    return (EverestMissingEndpoint){"http", "live.http", _("Type the service's URL.")};
  if (uses_command && !live->command)
    return (EverestMissingEndpoint){"command", "live.command",
                                    _("Type the command that starts the program.")};
  if (live->http && !live->map)
    return (EverestMissingEndpoint){"map", "live.map",
                                    _("Choose a mapping from inputs to requests.")};
  return (EverestMissingEndpoint){};
}

bool everest_run_options_select_purposes(EverestRunOptions *options,
                                         const EverestGenerateRequest *request, bool is_live,
                                         bool is_whole, GError **error)
{
  if (request->method != EVEREST_METHOD_MULTIGRAPH || (is_whole && !is_live))
    return true;
  options->selection.tests = request->purposes;
  options->covers_model = is_live;
  return request->purposes ||
         everest_error_in_field(error, "tests", "%s", _("Run at least one test purpose."));
}
