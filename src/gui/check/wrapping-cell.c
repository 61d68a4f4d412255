#include "gui/check/wrapping-cell.h"

#include "layout/arcs.h"
#include "report/text.h"

constexpr guint MAX_CHARACTERS = 200;

GtkWidget *everest_wrapping_cell_new(void)
{
  return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                      PANGO_WRAP_WORD_CHAR, "width-chars", 8, "max-width-chars", 8, nullptr);
}

/* Allows line breaks in `text` only at spaces and after separators, never after "?" or "!". */
static PangoAttrList *create_break_attributes(const char *text)
{
  PangoAttrList *attributes = pango_attr_list_new();
  /* A hyphen at a line break would look like a part of the label. */
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  for (gsize end = 0; text[end]; end += strspn(text + end, " \n")) {
    PangoAttribute *word = pango_attr_word_new();
    word->start_index = end;
    end += strspn(text + end, "_,(");
    end += strcspn(text + end, " \n_,(");
    end += strspn(text + end, "_,(");
    word->end_index = end;
    pango_attr_list_insert(attributes, word);
  }
  return attributes;
}

void everest_wrapping_cell_set_text(GtkWidget *cell, const char *text)
{
  g_autofree char *printable = everest_text_printable(text ? text : "");
  g_autofree char *shortened = everest_shorten(printable, MAX_CHARACTERS);
  /* Pango 1.50 writes out of bounds for a word attribute that is left over from a longer text. */
  gtk_label_set_attributes(GTK_LABEL(cell), nullptr);
  everest_label_show(GTK_LABEL(cell), shortened);
  g_autoptr(PangoAttrList) attributes =
      create_break_attributes(gtk_label_get_text(GTK_LABEL(cell)));
  gtk_label_set_attributes(GTK_LABEL(cell), attributes);
}
