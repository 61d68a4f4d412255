#include "sut/adapter/torx-message.h"

bool everest_torx_has_keyword(const char *message, const char *keyword)
{
  return g_str_has_prefix(message, keyword) && strcspn(message, " \t") == strlen(keyword);
}

char *everest_torx_get_field(const char *message, const char *name)
{
  gsize length = strlen(name);
  for (const char *field = message + strcspn(message, " \t"); *field;
       field += strcspn(field, "\t")) {
    field += strspn(field, " \t");
    if (g_str_has_prefix(field, name) && field[length] == '=')
      return g_strstrip(g_strndup(field + length + 1, strcspn(field + length + 1, "\t")));
  }
  return nullptr;
}
