#include "execution/gates/known-faults.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/json-line.h"

#define VERSION_MEMBER "everest_known_faults"
#define ANY_VALUES_MEMBER "any_values"
#define HEADER "{\"" VERSION_MEMBER "\": 1}"

constexpr int MAX_DEPTH = 16;

static void free_fault(gpointer data)
{
  EverestKnownFault *self = data;
  g_free(self->text);
  g_free(self->note);
  everest_counterexample_free(self);
}

static bool check_header(JsonObject *object, EverestPlace location, GError **error)
{
  JsonNode *version = object ? json_object_get_member(object, VERSION_MEMBER) : nullptr;
  if (!version || json_node_get_value_type(version) != G_TYPE_INT64)
    return everest_error_at(
        error, location, _("this is not a file of known faults, whose first line is %s"), HEADER);
  return json_node_get_int(version) == 1 ||
         everest_error_at(error, location,
                          _("this file of known faults has version %lld, and only 1 is supported"),
                          (long long)json_node_get_int(version));
}

/* Returns the first of `labels` that is neither δ nor starts with one of `markers`, or null. */
static const char *find_invalid_label(const GPtrArray *labels, const char *markers)
{
  for (guint i = 0; i < labels->len; i++) {
    const char *label = labels->pdata[i];
    if (!g_str_equal(label, EVEREST_DELTA_TEXT) && !(*label && strchr(markers, *label)))
      return label;
  }
  return nullptr;
}

static bool read_fault(JsonObject *object, EverestKnownFault *fault, EverestPlace location,
                       GError **error)
{
  fault->trace = object ? everest_json_get_strings(object, "trace") : nullptr;
  fault->observed = object ? everest_json_get_strings(object, "observed") : nullptr;
  if (!fault->trace || !fault->observed || fault->observed->len > 1)
    return everest_error_at(error, location, _("this line is not a fault; write one a line, as %s"),
                            "{\"trace\": [\"?a\"], \"observed\": [\"!x\"]}");
  const char *label = find_invalid_label(fault->trace, "?!");
  if (label)
    return everest_error_at(error, location, _("“%s” is not a label; write ?a, !x or δ"), label);
  label = find_invalid_label(fault->observed, "!");
  if (label)
    return everest_error_at(error, location, _("“%s” is not an observation; write !x or δ"), label);
  fault->allowed = everest_json_get_strings(object, "allowed");
  if (!fault->allowed)
    fault->allowed = everest_strings_new();
  JsonNode *any_values = json_object_get_member(object, ANY_VALUES_MEMBER);
  if (any_values && json_node_get_value_type(any_values) != G_TYPE_BOOLEAN)
    return everest_error_at(error, location, _("“%s” must be true or false"), ANY_VALUES_MEMBER);
  fault->accepts_any_values = any_values && json_node_get_boolean(any_values);
  JsonNode *note = json_object_get_member(object, "note");
  if (note && json_node_get_value_type(note) == G_TYPE_STRING)
    fault->note = json_node_dup_string(note);
  return true;
}

GPtrArray *everest_known_faults_parse(const char *path, const char *text, EverestBudget *budget,
                                      GError **error)
{
  g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(free_fault);
  g_autoptr(JsonParser) parser = json_parser_new();
  EverestPlace location = {.file = path};
  bool has_header = false;
  for (const char *start = text, *end; *start; start = *end ? end + 1 : end) {
    end = strchrnul(start, '\n');
    g_autofree char *line = g_strstrip(g_strndup(start, (gsize)(end - start)));
    if (!everest_budget_tick(budget, ++location.line, error))
      return nullptr;
    if (!*line)
      continue;
    JsonObject *object = everest_json_parse_line(parser, line, MAX_DEPTH);
    if (!has_header) {
      has_header = check_header(object, location, error);
      if (!has_header)
        return nullptr;
      continue;
    }
    if (faults->len == EVEREST_MAX_KNOWN_FAULTS) {
      everest_error_at(error, location, _("a file holds at most %s known faults"),
                       everest_count(EVEREST_MAX_KNOWN_FAULTS).text);
      return nullptr;
    }
    EverestKnownFault *fault = g_new(EverestKnownFault, 1);
    *fault = (EverestKnownFault){.line = location.line, .text = g_steal_pointer(&line)};
    g_ptr_array_add(faults, fault);
    if (!read_fault(object, fault, location, error))
      return nullptr;
  }
  return has_header || check_header(nullptr, location, error) ? g_steal_pointer(&faults) : nullptr;
}

guint everest_known_faults_count(const GPtrArray *faults, EverestKnownFaultStatus status)
{
  guint count = 0;
  for (guint i = 0; faults && i < faults->len; i++)
    count += ((const EverestKnownFault *)faults->pdata[i])->status == status;
  return count;
}

static char *format_labels(const GPtrArray *labels)
{
  g_autoptr(GPtrArray) items = everest_strings_new();
  for (guint i = 0; labels && i < labels->len; i++) {
    g_autofree char *label = g_utf8_make_valid(labels->pdata[i], -1);
    g_ptr_array_add(items, everest_json_quote_string(label));
  }
  return everest_strings_join(items, ", ");
}

char *everest_known_fault_format(const EverestCounterexample *fault, bool accepts_any_values)
{
  g_autofree char *trace = format_labels(fault->trace);
  g_autofree char *allowed = format_labels(fault->allowed);
  g_autofree char *observed = format_labels(fault->observed);
  return g_strconcat("{\"trace\": [", trace, "], \"allowed\": [", allowed, "], \"observed\": [",
                     observed, accepts_any_values ? "], \"" ANY_VALUES_MEMBER "\": true}" : "]}",
                     nullptr);
}

static int compare_lines(gconstpointer first, gconstpointer second)
{
  return strcmp(*(char *const *)first, *(char *const *)second);
}

char *everest_known_faults_format(GPtrArray *lines)
{
  g_ptr_array_sort(lines, compare_lines);
  for (guint i = lines->len; i-- > 1;)
    if (g_str_equal(lines->pdata[i], lines->pdata[i - 1]))
      g_ptr_array_remove_index(lines, i);
  GString *text = g_string_new(HEADER "\n");
  for (guint i = 0; i < lines->len; i++)
    g_string_append_c(g_string_append(text, lines->pdata[i]), '\n');
  return g_string_free(text, false);
}
