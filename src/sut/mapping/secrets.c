/* Keeps the values of `${env:NAME}` out of all that is shown or stored. */
#include "sut/mapping/rules.h"

constexpr gsize MIN_FRAGMENT_BYTES = 3;
/* A shorter secret, such as "1", would occur in values by chance, and change verdicts. */
constexpr gsize MIN_SECRET_BYTES = 4;
/* A program may truncate or wrap its echo, so any substring of this length is masked too. */
constexpr gsize MIN_SUBSTRING_BYTES = 12;

/* Takes `form`. */
static void add_form(EverestMapping *self, char *form)
{
  if (strlen(form) < MIN_SECRET_BYTES || everest_strings_contain(self->secrets, form))
    g_free(form);
  else
    g_ptr_array_add(self->secrets, form);
}

bool everest_mapping_add_secret(EverestMapping *self, const char *value)
{
  g_autofree char *valid = g_strstrip(g_utf8_make_valid(value, -1));
  GString *json = g_string_new(nullptr);
  everest_append_json_escaped(json, value);
  add_form(self, g_strdup(json->str));
  g_string_replace(json, "/", "\\/", 0);
  add_form(self, g_string_free(json, false));
  add_form(self, g_strdup(value));
  add_form(self, g_uri_escape_string(value, nullptr, false));
  add_form(self, g_markup_escape_text(valid, -1));
  /* An HTTP response has spaces for its line ends; any other is read line by line. */
  add_form(self, g_strdelimit(g_strdup(valid), "\r\n", ' '));
  g_auto(GStrv) lines = g_strsplit_set(valid, "\r\n", -1);
  for (GStrv line = lines; *line; line++)
    add_form(self, g_strdup(g_strstrip(*line)));
  return strlen(valid) >= MIN_SECRET_BYTES;
}

/* Erases each common substring of `secret` and `original` that has MIN_SUBSTRING_BYTES, or is all
 * of `secret`. Each contains one of the aligned blocks of `secret`, from which it is extended. */
static bool erase_secret(const char *secret, const char *original, GString *text)
{
  bool has_secret = false;
  gsize length = strlen(secret), min_length = MIN(length, MIN_SUBSTRING_BYTES);
  gsize block_length = length == min_length ? length : min_length / 2;
  const char *end = original + text->len;
  for (const char *block = secret; block + block_length <= secret + length; block += block_length)
    for (const char *found = original;
         (found = memmem(found, (gsize)(end - found), block, block_length)); found++) {
      gssize first = 0, last = (gssize)block_length;
      while (first > -(gssize)min_length && block + first > secret && found + first > original &&
             block[first - 1] == found[first - 1])
        first--;
      while (last < (gssize)(block_length + min_length) && block[last] && found + last < end &&
             block[last] == found[last])
        last++;
      if (last - first >= (gssize)min_length) {
        memset(text->str + (found + first - original), 0, (gsize)(last - first));
        has_secret = true;
      }
    }
  return has_secret;
}

bool everest_mapping_erase_secrets(const EverestMapping *self, const char *original, GString *text)
{
  bool has_secret = false;
  for (guint i = 0; i < self->secrets->len; i++)
    has_secret |= erase_secret(self->secrets->pdata[i], original, text);
  return has_secret;
}

void everest_mapping_mask_secrets(const EverestMapping *self, GString *text)
{
  if (!self->secrets->len)
    return;
  g_autoptr(GString) erased = g_string_new_len(text->str, (gssize)text->len);
  if (!everest_mapping_erase_secrets(self, text->str, erased))
    return;
  g_autofree char *original = g_memdup2(text->str, text->len);
  g_string_truncate(text, 0);
  for (gsize i = 0; i < erased->len; i++)
    if (erased->str[i] == original[i])
      g_string_append_c(text, original[i]);
    else if (!i || erased->str[i - 1] == original[i - 1])
      g_string_append(text, "***");
}

void everest_mapping_mask_excerpt(const EverestMapping *self, GString *text)
{
  everest_mapping_mask_secrets(self, text);
  gsize head_length = 0, tail_length = 0;
  for (guint i = 0; i < self->secrets->len; i++) {
    const char *secret = self->secrets->pdata[i], *end = secret + strlen(secret);
    for (gsize length = MIN_FRAGMENT_BYTES; length <= MIN((gsize)(end - secret), text->len);
         length++) {
      if (memcmp(text->str, end - length, length) == 0)
        head_length = MAX(head_length, length);
      if (memcmp(text->str + text->len - length, secret, length) == 0)
        tail_length = MAX(tail_length, length);
    }
  }
  if (tail_length)
    g_string_append(g_string_truncate(text, MAX(text->len - tail_length, head_length)), "***");
  if (head_length)
    g_string_prepend(g_string_erase(text, 0, (gssize)head_length), "***");
}
