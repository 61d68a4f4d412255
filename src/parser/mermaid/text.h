/* Entity codes and markup in Mermaid's labels. */
#pragma once

#include <glib.h>

/* The length of the entity code, such as "#59;", "#lt;" or "&lt;", at `text`; or 0. */
gsize everest_mermaid_measure_entity(const char *text);
/* With each entity code replaced by its character. */
char *everest_mermaid_decode_entities(const char *text);
/* The same without fonts, and with a newline for each line break outside brackets. */
char *everest_mermaid_strip_markup(const char *text);
/* Appends `text` with an entity code for each character that Mermaid or its Markdown interprets. */
void everest_mermaid_append_escaped(GString *output, const char *text);
