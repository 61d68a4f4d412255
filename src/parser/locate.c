#include "parser/locate.h"

#include "parser/format.h"

static gboolean is_word_character(char c)
{
  return g_ascii_isalnum(c) || c == '_';
}

static const char *find_word(const char *text, const char *word)
{
  const char *found = *word ? strstr(text, word) : NULL;
  while (found &&
         ((found > text && is_word_character(found[-1])) || is_word_character(found[strlen(word)])))
    found = strstr(found + 1, word);
  return found;
}

guint64 everest_text_locate_label(const char *text, const char *start, const EverestLabel *label)
{
  g_autofree char *quoted = g_strconcat("\"", label->spelling, "\"", NULL);
  const char *found = strstr(start, quoted);
  if (!found)
    found = find_word(start, label->spelling);
  if (!found)
    found = find_word(start, label->name);
  if (!found)
    return 0;
  guint64 line = 1;
  for (const char *c = text; c < found; c++)
    line += *c == '\n';
  return line;
}

guint64 everest_model_locate(const EverestLts *model, EverestLabelId id)
{
  const EverestFormat *format = model->alphabet->format;
  const EverestLabel *label = &model->alphabet->labels[id];
  g_autofree char *text = model->path ? everest_file_try_load_text(model->path) : nullptr;
  if (!text)
    return 0;
  if (format && format->locate_label)
    return format->locate_label(text, label);
  if (!format || !format->build_chart)
    return everest_text_locate_label(text, text, label);
  g_autoptr(EverestInput) input =
      everest_input_new_for_text(model->path, text, strlen(text), nullptr);
  g_autoptr(EverestChart) chart = everest_chart_read(format->build_chart, input, nullptr, nullptr);
  guint32 index =
      chart ? everest_interner_find_string(&chart->labels, label->spelling, strlen(label->spelling))
            : EVEREST_NONE;
  return index == EVEREST_NONE ? 0 : chart->label_lines.data[index];
}
