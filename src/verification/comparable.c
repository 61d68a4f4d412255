#include "verification/comparable.h"

#include "base/error.h"
#include "base/i18n.h"

constexpr int LABELS_NAMED = 8;

static const char *hidden_only_in(const EverestAlphabet *hiding, const EverestAlphabet *showing)
{
  for (EverestLabelId id = 1; id < showing->count; id++)
    if (everest_strings_contain(hiding->internal_spellings, showing->labels[id].spelling))
      return showing->labels[id].spelling;
  return NULL;
}

static void warn_of_extra_labels(const EverestAlphabet *own, const EverestAlphabet *other,
                                 const char *format, GPtrArray *warnings)
{
  g_autoptr(GPtrArray) extra = everest_strings_new();
  for (EverestLabelId id = 1; id < own->count; id++)
    if (everest_alphabet_find(other, own->labels[id].text) == EVEREST_NONE)
      g_ptr_array_add(extra, g_strdup(own->labels[id].text));
  g_autofree char *names = everest_strings_summarise(extra, LABELS_NAMED);
  if (extra->len)
    everest_strings_add(warnings, format, names);
}

gboolean everest_alphabets_comparable(const EverestAlphabet *specification,
                                      const EverestAlphabet *implementation, GPtrArray *warnings,
                                      GError **error)
{
  const char *label = hidden_only_in(specification, implementation);
  if (!label)
    label = hidden_only_in(implementation, specification);
  if (label) {
    return everest_error_in_field(
        error, "internal",
        _("“%s” is internal in one model and visible in the other; list the "
          "internal labels (--internal)"),
        label);
  }
  warn_of_extra_labels(specification, implementation, _("Only the model has these labels: %s."),
                       warnings);
  warn_of_extra_labels(implementation, specification,
                       _("Only the implementation has these labels: %s."), warnings);
  return TRUE;
}
