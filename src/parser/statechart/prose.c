#include "parser/statechart/prose.h"

#include "base/i18n.h"

static const struct {
  const char *word;
  EverestDescriptionKind kind;
} KEYWORDS[] = {
    {"entry", EVEREST_DESCRIPTION_ENTRY},    {"enter", EVEREST_DESCRIPTION_ENTRY},
    {"entering", EVEREST_DESCRIPTION_ENTRY}, {"exit", EVEREST_DESCRIPTION_EXIT},
    {"leaving", EVEREST_DESCRIPTION_EXIT},   {"do", EVEREST_DESCRIPTION_ACTIVITY},
};
constexpr guint MIN_SENTENCE_WORDS = 4;
static const char *const REMARK_TAGS[] = {"TODO", "FIXME", "NOTE", "TBD", "XXX"};
static const char *const ABBREVIATIONS[] = {"I/O", "N/A", "TCP/IP", "and/or"};

void everest_label_context_init(EverestLabelContext *self, const EverestStatements *statements)
{
  *self = (EverestLabelContext){
      .triggers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr)};
  g_autoptr(GHashTable) parsed_texts = g_hash_table_new(g_str_hash, g_str_equal);
  for (gsize i = 0; i < statements->len; i++) {
    const EverestStatement *statement = &statements->data[i];
    g_auto(EverestBehaviour) behaviour = {};
    if (statement->kind != EVEREST_STATEMENT_TRANSITION ||
        statement->from.kind == EVEREST_VERTEX_INITIAL ||
        !g_hash_table_add(parsed_texts, (gpointer)statement->text) ||
        !everest_behaviour_parse(statement->text, false, (EverestPlace){}, &behaviour, nullptr))
      continue;
    self->has_input_markers |= *statement->text == '?';
    for (guint k = 0; k < behaviour.triggers->len; k++) {
      self->has_conditions |= everest_chart_is_condition(behaviour.triggers->pdata[k]);
      g_hash_table_add(self->triggers, g_strdup(behaviour.triggers->pdata[k]));
    }
  }
}

void everest_label_context_clear(EverestLabelContext *self)
{
  g_clear_pointer(&self->triggers, g_hash_table_unref);
}

static bool has_trigger(const EverestLabelContext *context, const char *event)
{
  g_autofree char *trigger = g_strconcat("?", event, nullptr);
  return g_hash_table_contains(context->triggers, trigger);
}

void everest_label_context_resolve_negation(const EverestLabelContext *self, const char *text,
                                            EverestBehaviour *behaviour)
{
  if (*text != '!' || behaviour->triggers->len || !behaviour->steps->len)
    return;
  const char *output = behaviour->steps->pdata[0];
  if (!self->has_conditions && (self->has_input_markers || !has_trigger(self, output + 1)))
    return;
  behaviour->is_ambiguous = true;
  if (self->has_input_markers)
    return;
  everest_strings_add(behaviour->triggers, "?%s", output);
  g_ptr_array_remove_index(behaviour->steps, 0);
}

/* Whether `text` is several plain words, as a sentence is. */
static bool is_phrase(const char *text, guint min_word_count)
{
  g_autofree char *pattern =
      g_strdup_printf("^\\s*[\\p{L}'’]+(\\s+[\\p{L}\\d'’-]+){%u,}[.…!?\\s]*$", min_word_count - 1);
  return g_regex_match_simple(pattern, text, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);
}

/* "entry /", "on entry:", "onExit /" and so on. */
static EverestDescriptionKind classify_keyword(const char *line, char **body)
{
  if (!g_ascii_strncasecmp(line, "on", 2))
    line += 2 + strspn(line + 2, " _");
  for (gsize i = 0; i < G_N_ELEMENTS(KEYWORDS); i++) {
    const char *rest = everest_chart_after_word(line, KEYWORDS[i].word);
    if (!rest || !*rest || !strchr("/:[^", *rest))
      continue;
    if (*rest == ':' && is_phrase(rest + 1, MIN_SENTENCE_WORDS))
      return EVEREST_DESCRIPTION_DOUBTFUL;
    *body = *rest == ':' ? g_strconcat("/", rest + 1, nullptr) : g_strdup(rest);
    return KEYWORDS[i].kind;
  }
  return EVEREST_DESCRIPTION_PROSE;
}

static const char *skip_bullet(const char *line)
{
  return line + strspn(line, " \t-*+");
}

/* Whether `text` begins with a call, an assignment, a block or a marked label. */
static bool is_statement(const char *text)
{
  return g_regex_match_simple("^\\s*(\\{|[!^]\\w|[\\w$.>:\\[\\]-]+"
                              "(\\(|!\\w|\\+\\+|--|;|\\s*[-+*:|&]?=(?!=)))",
                              text, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);
}

/* Whether `text` is one name, or several with commas between them. */
static bool is_name_list(const char *text)
{
  return g_regex_match_simple("^\\s*[\\p{L}_$][\\w$.-]*(\\s*[,|]\\s*[\\p{L}_$][\\w$.-]*)*\\s*$",
                              text, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);
}

/* The first slash outside brackets and quotes; nullptr if there is none before a colon. */
static const char *find_slash(const char *line)
{
  for (const char *at = line; at && *at && *at != ':'; at = everest_chart_skip_token(at))
    if (*at == '/')
      return at;
  return nullptr;
}

static EverestDescriptionKind classify_transition(const EverestLabelContext *context,
                                                  const char *line, bool has_keyword)
{
  const char *slash = find_slash(line), *marker = everest_chart_find_marker(line);
  if (marker && *marker == '?')
    return EVEREST_DESCRIPTION_INTERNAL;
  if (!slash && g_str_has_suffix(line, "]") &&
      g_regex_match_simple("^\\w+\\(.*\\)\\s*\\[", line, G_REGEX_RAW, 0))
    return EVEREST_DESCRIPTION_INTERNAL;
  if (!slash || slash == line)
    return EVEREST_DESCRIPTION_PROSE;
  g_autofree char *event = g_strchomp(g_strndup(line, (gsize)(slash - line)));
  bool is_spaced = slash[-1] == ' ' || slash[1] == ' ' || !slash[1];
  if (has_trigger(context, event) || is_statement(slash + 1))
    return EVEREST_DESCRIPTION_INTERNAL;
  /* A quantity with its unit, as in "speed = 5 km/h". */
  if (!is_spaced && g_regex_match_simple("=\\s*[\\d.,]+\\s*\\p{L}+$", event, G_REGEX_DEFAULT, 0))
    return EVEREST_DESCRIPTION_PROSE;
  g_autofree char *unguarded = g_strndup(event, strcspn(event, "["));
  if (is_statement(event) || g_str_has_suffix(event, "]"))
    return is_phrase(unguarded, MIN_SENTENCE_WORDS) ? EVEREST_DESCRIPTION_AMBIGUOUS_INTERNAL
                                                    : EVEREST_DESCRIPTION_INTERNAL;
  for (gsize i = 0; i < G_N_ELEMENTS(REMARK_TAGS); i++)
    if (g_str_equal(event, REMARK_TAGS[i]))
      return EVEREST_DESCRIPTION_PROSE;
  if (is_spaced && (has_keyword || is_name_list(event)))
    return is_phrase(slash + 1, 2) || strchr(event, ',') ? EVEREST_DESCRIPTION_AMBIGUOUS_INTERNAL
                                                         : EVEREST_DESCRIPTION_INTERNAL;
  for (gsize i = 0; i < G_N_ELEMENTS(ABBREVIATIONS); i++)
    if (everest_chart_after_word(line, ABBREVIATIONS[i]))
      return EVEREST_DESCRIPTION_PROSE;
  return is_name_list(event) && is_name_list(slash + 1) ? EVEREST_DESCRIPTION_AMBIGUOUS_INTERNAL
                                                        : EVEREST_DESCRIPTION_PROSE;
}

EverestDescriptionKind everest_description_classify(const EverestLabelContext *context,
                                                    const char *line, char **body)
{
  line = skip_bullet(line);
  EverestDescriptionKind kind = classify_keyword(line, body);
  if (kind != EVEREST_DESCRIPTION_PROSE || g_str_has_prefix(line, "comment /"))
    return kind;
  /* UML 1 wrote "on event / action". */
  bool has_keyword = g_str_has_prefix(line, "on ") && everest_chart_is_name_byte(line[3]);
  line += has_keyword ? 3 : 0;
  kind = classify_transition(context, line, has_keyword);
  if (kind != EVEREST_DESCRIPTION_PROSE) {
    *body = g_strdup(line);
    return kind;
  }
  bool resembles_behaviour = strchr(line, '/') || everest_chart_after_word(line, "entry") ||
                             everest_chart_after_word(line, "exit");
  return resembles_behaviour ? EVEREST_DESCRIPTION_DOUBTFUL : EVEREST_DESCRIPTION_PROSE;
}

bool everest_description_append_actions(GString *body, const char *line)
{
  g_string_set_size(body, strlen(g_strchomp(body->str)));
  bool is_open = strchr("/,", body->str[body->len - 1]);
  const char *actions = skip_bullet(line);
  /* Under a bare "entry /", each line of a list is an action. */
  bool is_list_item = actions > everest_chart_skip_spaces(line) && strstr(body->str, "/;");
  if (*actions && !is_open && !is_list_item && !is_statement(actions) &&
      !(is_name_list(actions) && strstr(body->str, "/;")))
    return false;
  g_string_append_printf(body, ";%s", actions);
  return true;
}

char *everest_behaviour_format_warning(const EverestBehaviour *behaviour, const char *text,
                                       EverestPlace location)
{
  g_autoptr(GString) label = g_string_new(text);
  g_string_replace(label, "\n", "\\n", 0);
  g_autofree char *line = g_strdup_printf("%s:%" G_GUINT64_FORMAT, location.file, location.line);
  if (!behaviour->triggers->len && !behaviour->steps->len)
    return g_strdup_printf(_("%s: “%s” is ambiguous, and is read as a comment"), line, label->str);
  g_autofree char *triggers = everest_strings_join(behaviour->triggers, " | ");
  g_autofree char *steps = everest_strings_join(behaviour->steps, ", ");
  g_autofree char *reading =
      g_strconcat(triggers, *triggers && *steps ? " / " : "", steps, nullptr);
  return g_strdup_printf(_("%s: “%s” is ambiguous, and is read as “%s”"), line, label->str,
                         reading);
}
