#include "base/i18n.h"

#include "base/helper.h"
#include "config.h"

void everest_i18n_init(void)
{
  setlocale(LC_ALL, "");
  setlocale(LC_NUMERIC, "C");
  g_autofree char *catalogues = everest_helper_find("../po", EVEREST_LOCALE_DIR);
  bindtextdomain(GETTEXT_PACKAGE, catalogues);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}

EverestUntranslated everest_untranslated(void)
{
  return (EverestUntranslated){uselocale(newlocale(LC_ALL_MASK, "C", NULL))};
}

void everest_untranslated_end(const EverestUntranslated *scope)
{
  freelocale(uselocale(scope->previous));
}

static EverestCount group_digits(guint64 number, const char *separator)
{
  char digits[24];
  int length = g_snprintf(digits, sizeof digits, "%" G_GUINT64_FORMAT, number);
  EverestCount count = {{0}};
  for (int i = 0; i < length; i++) {
    if (i > 0 && (length - i) % 3 == 0)
      g_strlcat(count.text, separator, sizeof count.text);
    g_strlcat(count.text, (const char[]){digits[i], 0}, sizeof count.text);
  }
  return count;
}

EverestCount everest_count(guint64 number)
{
  if (number < 1000)
    return group_digits(number, "");
  EverestCount count = group_digits(number, C_("thousands separator", ","));
  everest_record_argument(count.text, group_digits(number, ",").text);
  return count;
}
