#include "parser/mermaid/markdown.h"

#include "base/file.h"
#include "base/i18n.h"
#include "parser/mermaid/syntax.h"
#include "parser/statechart/behaviour.h"
#include "parser/statechart/notation.h"
#include "parser/unsupported.h"

constexpr gsize MIN_FENCE_LENGTH = 3;
/* A line that is indented more than this beyond the opening fence is content. */
constexpr gsize MAX_FENCE_INDENT = 3;

typedef struct {
  const char *rest;
  guint64 line_count; /* before `rest` */
  /* The current block. */
  GString *content;
  guint64 fence_line;
  char fence_character;
  bool is_closed;
} Scanner;

static void clear_scanner(Scanner *self)
{
  g_string_free(self->content, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scanner, clear_scanner)

static const char *take_line(Scanner *self)
{
  const char *line = self->rest, *end = strchrnul(line, '\n');
  self->rest = end + (*end != '\0');
  self->line_count++;
  return line;
}

static gsize measure_fence(const char *text)
{
  gsize length = strspn(text, (char[]){*text, '\0'});
  return length >= MIN_FENCE_LENGTH && strchr("`~:", *text) ? length : 0;
}

static void read_block(Scanner *self, const char *opening_line, const char *fence)
{
  gsize indent = (gsize)(fence - opening_line), fence_length = measure_fence(fence);
  const char *margin = memchr(opening_line, '>', indent) ? " \t>" : " \t";
  g_string_truncate(self->content, 0);
  self->fence_line = self->line_count;
  self->fence_character = *fence;
  self->is_closed = false;
  while (*self->rest && !self->is_closed) {
    const char *line = take_line(self), *start = line + strspn(line, margin);
    gsize length = *start == *fence ? measure_fence(start) : 0;
    self->is_closed = length >= fence_length &&
                      (gsize)(start - line) <= indent + MAX_FENCE_INDENT &&
                      strchr("\r\n", *everest_chart_skip_spaces(start + length));
    if (!self->is_closed)
      g_string_append_len(self->content, start, self->rest - start);
  }
}

/* Skips the HTML comment whose text begins at `text`, in the current line. In a code block, "-->"
 * is an arrow unless it ends its line. */
static void skip_comment(Scanner *self, const char *text)
{
  for (bool is_in_block = false;; text = take_line(self)) {
    const char *end = strchrnul(text, '\n');
    for (const char *at = text; at < end; at += MAX(strspn(at, "`~"), 1)) {
      is_in_block ^= strspn(at, "`~") >= MIN_FENCE_LENGTH;
      if (!strncmp(at, "-->", 3) &&
          (!is_in_block || strchr("\r\n", *everest_chart_skip_spaces(at + 3))))
        return;
    }
    if (!*self->rest)
      return;
  }
}

/* Moves to the next block whose language is Mermaid, also in a list item or a quotation. */
static bool find_mermaid_block(Scanner *self)
{
  while (*self->rest) {
    const char *line = take_line(self), *fence = line + strspn(line, " \t>-*+.)0123456789");
    if (!strncmp(fence, "<!--", 4)) {
      skip_comment(self, fence + strlen("<!"));
      continue;
    }
    const char *info = fence + measure_fence(fence);
    bool is_mermaid = everest_chart_after_word(info + strspn(info, " \t{."), "mermaid") != nullptr;
    /* Colons also delimit containers of Markdown; backticks also delimit inline code. */
    if (info == fence || (*fence == ':' && !is_mermaid) ||
        (*fence == '`' && memchr(info, '`', (gsize)(self->rest - info))))
      continue;
    read_block(self, line, fence);
    if (is_mermaid)
      return true;
  }
  return false;
}

static bool find_state_diagram(Scanner *self)
{
  while (find_mermaid_block(self))
    if (everest_mermaid_is_state_diagram(self->content->str))
      return true;
  return false;
}

bool everest_markdown_has_state_diagram(const char *text)
{
  g_auto(Scanner) scanner = {text, .content = g_string_new("")};
  return find_state_diagram(&scanner);
}

static void refuse_without_diagram(const char *path, const char *text, GError **error)
{
  g_auto(Scanner) scanner = {text, .content = g_string_new("")};
  if (!find_mermaid_block(&scanner) ||
      everest_format_check_supported("", scanner.content->str,
                                     (EverestPlace){path, scanner.fence_line + 1, 0}, error))
    everest_error_at(error, (EverestPlace){.file = path},
                     _("this Markdown file has no “mermaid” code block with a state diagram"));
}

char *everest_markdown_extract_diagram(const char *path, const char *text, guint64 *first_line,
                                       GError **error)
{
  const char *selector = everest_path_find_selector(path);
  guint64 number = selector ? g_ascii_strtoull(selector + 1, nullptr, 10) : 1;
  g_auto(Scanner) scanner = {text, .content = g_string_new("")};
  g_autoptr(GPtrArray) lines = everest_strings_new();
  g_autofree char *diagram = nullptr;
  while (find_state_diagram(&scanner)) {
    everest_strings_add(lines, "%" G_GUINT64_FORMAT, scanner.fence_line);
    if (lines->len != number)
      continue;
    if (!scanner.is_closed) {
      g_autofree char *fence = g_strnfill(MIN_FENCE_LENGTH, scanner.fence_character);
      everest_chart_refuse_unclosed(fence, (EverestPlace){path, scanner.fence_line, 0}, error);
      return nullptr;
    }
    g_free(diagram);
    diagram = g_strdup(scanner.content->str);
    *first_line = scanner.fence_line + 1;
  }
  if (diagram && (selector || lines->len == 1))
    return g_steal_pointer(&diagram);
  g_autofree char *list = everest_strings_summarise(lines, EVEREST_CHART_MOST_NOTED);
  if (!lines->len)
    refuse_without_diagram(path, text, error);
  else if (lines->len == 1)
    everest_error_at(error, (EverestPlace){.file = path},
                     _("the file has only one state diagram, on line %s; omit “%s”"), list,
                     selector);
  else
    everest_error_at(error, (EverestPlace){.file = path},
                     everest_ngettext("the file has %u state diagram, on line %s; end the file's "
                                      "name in #1 to #%u to choose one",
                                      "the file has %u state diagrams, on lines %s; end the file's "
                                      "name in #1 to #%u to choose one",
                                      lines->len),
                     lines->len, list, lines->len);
  return nullptr;
}
