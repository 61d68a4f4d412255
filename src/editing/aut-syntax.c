/* The outline of an .aut text, from the reader's own line parser. */
#include "base/i18n.h"
#include "editing/syntax.h"
#include "parser/aut/syntax.h"

/* The span of a parsed field, including its quotes. */
static EverestSpan get_token_span(const char *text, EverestSlice field)
{
  bool is_quoted = field.start[-1] == '"' && *field.end == '"';
  return (EverestSpan){(gsize)(field.start - text) - is_quoted,
                       (gsize)(field.end - text) + is_quoted};
}

static guint32 add_reference(EverestOutline *self, const char *text, EverestSlice name,
                             EverestSpan statement)
{
  return everest_outline_add_reference(self, name.start, everest_slice_length(name),
                                       get_token_span(text, name), statement);
}

static bool scan_header(EverestOutline *self, const char *text, EverestSlice line,
                        EverestAutFault *fault)
{
  EverestAutHeader header;
  if (!everest_aut_parse_header(line, &header, fault))
    return false;
  self->initial = add_reference(self, text, header.initial, (EverestSpan){});
  self->initial_span = get_token_span(text, header.initial);
  gsize offset = self->initial_span.end;
  for (gsize i = 0; i < G_N_ELEMENTS(self->count_spans); i++) {
    gsize start = offset + strcspn(text + offset, "0123456789");
    offset = start + strspn(text + start, "0123456789");
    self->count_spans[i] = (EverestSpan){start, offset};
  }
  return true;
}

static bool scan_transition(EverestOutline *self, const char *text, EverestSlice line,
                            EverestAutFault *fault)
{
  EverestAutTransition fields;
  if (!everest_aut_parse_transition(line, &fields, fault))
    return false;
  EverestOutlineTransition transition = {
      .statement = {(gsize)(line.start - text), (gsize)(line.end - text)},
      .label_span = get_token_span(text, fields.label),
      .label = everest_interner_add_string(&self->labels, fields.label.start,
                                           everest_slice_length(fields.label)),
  };
  transition.source = add_reference(self, text, fields.source, transition.statement);
  transition.target = add_reference(self, text, fields.target, transition.statement);
  if (!self->transitions.len)
    self->quotes_labels = text[transition.label_span.start] == '"';
  everest_vec_push(&self->transitions, transition);
  return true;
}

static void scan_text(EverestOutline *self, const char *text)
{
  g_autoptr(GArray) comments = g_array_new(false, false, sizeof(EverestSpan));
  for (gsize offset = 0; text[offset];) {
    EverestSpan span = everest_text_find_line(text, offset);
    offset = span.end + (text[span.end] == '\r');
    offset += text[offset] == '\n';
    EverestSlice line = {text + span.start, text + span.end};
    EverestAutLineKind kind = everest_aut_line_kind(line);
    bool has_header = self->initial != EVEREST_NONE;
    if (kind == EVEREST_AUT_BLANK)
      g_array_append_val(comments, span);
    if (kind == EVEREST_AUT_BLANK || (kind == EVEREST_AUT_OTHER && !has_header))
      continue;
    EverestAutFault fault;
    if (!(kind == EVEREST_AUT_HEADER && !has_header ? scan_header : scan_transition)(self, text,
                                                                                     line, &fault))
      everest_outline_set_problem(self, span.start, fault.message);
    self->insertion_offset = offset;
  }
  if (self->initial == EVEREST_NONE)
    everest_outline_set_problem(self, 0, N_("the header “des (s0, 0, 1)” is missing"));
  for (guint i = 0; i < comments->len; i++)
    everest_outline_read_position(self, text, g_array_index(comments, EverestSpan, i));
}

static char *quote_value(const EverestOutline *outline, const char *value, bool is_label)
{
  /* The notation has no escapes. */
  if (strchr(value, '"'))
    return nullptr;
  bool is_bare = !(is_label && outline->quotes_labels);
  for (const char *at = value; *at; at++)
    is_bare &= g_ascii_isalnum(*at) || strchr("_?!", *at) || (guchar)*at >= 0x80;
  return is_bare ? g_strdup(value) : g_strconcat("\"", value, "\"", nullptr);
}

static char *format_transition(const char *source, const char *label, const char *target)
{
  return g_strdup_printf("(%s, %s, %s)", source, label, target);
}

const EverestSyntax everest_aut_syntax = {
    scan_text, quote_value, format_transition, .comment_prefix = "# ", .indentation = "",
};
