#include "report/requirements-report.h"

#include "base/i18n.h"
#include "base/string-list.h"

constexpr guint MAX_LISTED_REQUIREMENTS = 20;

static void add_sentence(GPtrArray *sentences, const GPtrArray *names, bool is_covered)
{
  if (!names || !names->len)
    return;
  g_autofree char *listed = everest_strings_summarise(names, MAX_LISTED_REQUIREMENTS);
  everest_strings_add(
      sentences, is_covered ? _("Requirements covered: %s.") : _("Requirements not covered: %s."),
      listed);
}

void everest_requirements_add_sentences(const GPtrArray *covered, const GPtrArray *uncovered,
                                        GPtrArray *sentences)
{
  add_sentence(sentences, covered, true);
  add_sentence(sentences, uncovered, false);
}

void everest_requirements_write_json(const GPtrArray *covered, const GPtrArray *uncovered,
                                     JsonBuilder *json)
{
  if (!covered)
    return;
  everest_json_strings(json, "covered_requirements", covered);
  everest_json_strings(json, "uncovered_requirements", uncovered);
}
