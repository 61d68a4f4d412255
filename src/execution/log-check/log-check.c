#include "execution/log-check/log-check.h"

#include "base/file.h"
#include "base/i18n.h"
#include "execution/log-check/run-log.h"

constexpr glong MAX_QUOTED_CHARACTERS = 60;

/* Byte offsets in a line. */
typedef struct {
  int start, end;
} Range;

typedef struct {
  bool is_found;
  Range match, name;
} SessionMatch;

/* The continued lines of one session, which await the line that completes them. */
typedef struct {
  char *session_name; /* empty if they have none */
  GString *text;
  guint64 line_number; /* of the latest */
} ContinuedLines;

typedef struct {
  EverestMatcher *matcher;
  GHashTable *continued;  /* from a session's name to its ContinuedLines */
  ContinuedLines *latest; /* in `continued`; a line without a session's name joins these */
} MappedLog;

EverestPattern *everest_compile_session_regex(const char *pattern, GError **error)
{
  g_autofree char *cause = nullptr;
  g_autoptr(EverestPattern) regex = everest_pattern_new(pattern, &cause, &(gsize){});
  if (!regex)
    everest_error_in_field(error, "session", _("the session expression is malformed: %s"), cause);
  else if (!everest_pattern_count_groups(regex))
    everest_error_in_field(
        error, "session",
        _("the session expression has no group; put parentheses around the session's name"));
  else
    return g_steal_pointer(&regex);
  return nullptr;
}

static Range get_group_range(const EverestLogChecker *checker, guint group)
{
  gsize offset = 0;
  gsize length = everest_match_state_get_group(checker->match_state, group, &offset);
  return (Range){(int)offset, (int)(offset + length)};
}

static bool match_session(const EverestLogChecker *checker, EverestLine line, SessionMatch *session,
                          GError **error)
{
  *session = (SessionMatch){};
  EverestPatternResult result =
      checker->session_pattern ? everest_pattern_match(checker->session_pattern,
                                                       checker->match_state, line.text, line.length)
                               : EVEREST_PATTERN_MISMATCH;
  if (result == EVEREST_PATTERN_MATCH) {
    session->match = get_group_range(checker, 0);
    session->name = get_group_range(checker, 1);
    session->is_found = session->name.end > session->name.start;
  } else if (result == EVEREST_PATTERN_LIMIT) {
    everest_error_set(
        error, EVEREST_ERROR_LIMIT,
        _("%s:%s: the session expression needs more than 1 s or 64 MiB; make it backtrack less"),
        checker->result->path, everest_count(checker->reader.line_number).text);
  }
  return result != EVEREST_PATTERN_LIMIT;
}

static EverestLine strip_spaces(EverestLine line)
{
  while (line.length && g_ascii_isspace(line.text[line.length - 1]))
    line.text[--line.length] = '\0';
  for (; g_ascii_isspace(*line.text); line.length--)
    line.text++;
  return line;
}

static bool has_marker(const char *text)
{
  return *text == '?' || *text == '!' || g_str_equal(text, EVEREST_DELTA_TEXT);
}

/* The text of the one label that the model's file spells as `word`; or null. */
static const char *find_spelling(const EverestLogChecker *checker, const char *word)
{
  const EverestAlphabet *alphabet = checker->monitor.oracle.alphabet;
  EverestMapper *mapper = checker->mapper;
  if (alphabet->capacity)
    return nullptr;
  const char *input = mapper->abstract_input(mapper, word);
  const char *output = mapper->abstract_output(mapper, 0, word, nullptr).text;
  if (output && everest_alphabet_find(alphabet, output) != EVEREST_NONE)
    return input ? nullptr : output;
  return !input && g_str_equal(word, "delta") ? EVEREST_DELTA_TEXT : input;
}

/* The label in `line` without `excluded`: all of the rest, or else from the first word that has a
 * marker. Null if there is none. */
static const char *find_label_outside(const EverestLogChecker *checker, EverestLine line,
                                      Range excluded, GString *rest)
{
  g_string_overwrite_len(g_string_truncate(rest, 0), 0, line.text, excluded.start);
  g_string_append(rest, line.text + MAX(excluded.start, excluded.end));
  const char *text = strip_spaces((EverestLine){rest->str, rest->len}).text;
  const char *label = has_marker(text) ? text : find_spelling(checker, text);
  while (!label && *text) {
    text += strcspn(text, " \t");
    text += strspn(text, " \t");
    label = has_marker(text) ? text : nullptr;
  }
  return label;
}

static bool fail_on_unknown_line(const EverestLogChecker *checker, const char *text, GError **error)
{
  glong length = g_utf8_strlen(text, -1);
  g_autofree char *quoted = g_utf8_substring(text, 0, MIN(length, MAX_QUOTED_CHARACTERS));
  return everest_error_at(
      error, everest_log_checker_get_location(checker),
      _("“%s%s” is not a label; write ?input, !output or δ, or read other text through a mapping"),
      quoted, length > MAX_QUOTED_CHARACTERS ? "…" : "");
}

/* Whether the rest of a last line without a line end could give an allowed output. */
static bool may_be_truncated(const EverestLogChecker *checker, const EverestLogFinding *violation)
{
  const char *observed = violation->observed->pdata[0];
  /* A mapping closes the parenthesis after a truncated value. */
  gsize length = strlen(observed) - (checker->mapping && g_str_has_suffix(observed, ")"));
  for (guint i = 0; checker->reader.lacks_line_end && i < violation->allowed->len; i++)
    if (strncmp(violation->allowed->pdata[i], observed, length) == 0)
      return true;
  return false;
}

/* Returns null if `match` lacks a name. Starts the session if it is new and `may_start` is set. */
static EverestLogSession *find_session(EverestLogChecker *checker, EverestLine line,
                                       const SessionMatch *match, bool may_start)
{
  if (checker->session_pattern && !match->is_found)
    return nullptr;
  const char *name = match->is_found ? line.text + match->name.start : nullptr;
  gsize length = (gsize)(match->name.end - match->name.start);
  guint32 index = 0;
  if (name)
    index = may_start ? everest_interner_add_string(&checker->session_names, name, length)
                      : everest_interner_find_string(&checker->session_names, name, length);
  if (may_start && index == checker->sessions.len)
    everest_log_checker_start_session(checker, index, name, length);
  return index < checker->sessions.len ? &checker->sessions.data[index] : nullptr;
}

/* A violation is only a gap if `is_incomplete`. */
static bool judge_label(EverestLogChecker *checker, EverestLogSession *session, const char *label,
                        bool is_incomplete, GError **error)
{
  if (!session) {
    checker->result->event_count++;
    everest_log_checker_add_gap(checker, everest_log_checker_create_finding(
                                             checker, nullptr, label,
                                             _("The session expression does not match its line.")));
    return true;
  }
  EverestLogFinding *violation = nullptr;
  if (!everest_log_checker_judge_label(checker, session, label, &violation, error))
    return false;
  if (violation && (is_incomplete || may_be_truncated(checker, violation))) {
    violation->reason = g_strdup(_("It is not allowed, but the log may end in the middle of it."));
    everest_log_checker_add_gap(checker, violation);
  } else if (violation) {
    everest_log_checker_add_failure(checker, violation);
  }
  return true;
}

static bool check_label_line(EverestLogChecker *checker, EverestLine line, GString *scratch,
                             GError **error)
{
  EverestPlace location = everest_log_checker_get_location(checker);
  if (!everest_file_check_text(location.file, location.line, line.text, line.length, error))
    return false;
  line = strip_spaces(line);
  if (!*line.text || *line.text == '#')
    return true;
  SessionMatch match;
  if (!match_session(checker, line, &match, error))
    return false;
  const char *label = nullptr;
  if (match.is_found) {
    label = find_label_outside(checker, line, match.match, scratch);
    label = label ? label : find_label_outside(checker, line, match.name, scratch);
  } else if (checker->session_pattern) {
    label = find_label_outside(checker, line, (Range){}, scratch);
  } else {
    label = has_marker(line.text) ? line.text : find_spelling(checker, line.text);
  }
  return label
             ? judge_label(checker, find_session(checker, line, &match, true), label, false, error)
             : fail_on_unknown_line(checker, line.text, error);
}

static bool prefix_error_with_line(const EverestLogChecker *checker, GError **error)
{
  g_prefix_error(error, "%s:%" G_GUINT64_FORMAT ": ", checker->result->path,
                 checker->reader.line_number);
  return false;
}

static bool judge_mapped_text(EverestLogChecker *checker, EverestMatcher *matcher, EverestLine line,
                              bool is_incomplete, GError **error)
{
  const char *label = nullptr;
  EverestLineKind kind =
      everest_matcher_abstract_log_line(matcher, line.text, line.length, &label, error);
  if (kind == EVEREST_LINE_ERROR)
    return prefix_error_with_line(checker, error);
  checker->result->skipped_line_count += kind != EVEREST_LINE_LABEL && line.length > 0;
  if (kind == EVEREST_LINE_IGNORED || (kind == EVEREST_LINE_UNMATCHED && !line.length))
    return true;
  SessionMatch match;
  if (!match_session(checker, line, &match, error))
    return false;
  EverestLogSession *session = find_session(checker, line, &match, kind == EVEREST_LINE_LABEL);
  if (kind == EVEREST_LINE_UNMATCHED) {
    if (session && !session->skipped_line)
      session->skipped_line = checker->reader.line_number;
    return true;
  }
  g_autofree char *repaired =
      g_utf8_validate(label, -1, nullptr) ? nullptr : g_utf8_make_valid(label, -1);
  return judge_label(checker, session, repaired ? repaired : label, is_incomplete, error);
}

static void free_continued_lines(void *data)
{
  ContinuedLines *self = data;
  g_free(self->session_name);
  g_string_free(self->text, true);
  g_free(self);
}

/* The lines that `line` continues; they are empty if it is the first. */
static ContinuedLines *get_continued_lines(MappedLog *log, EverestLine line,
                                           const SessionMatch *match)
{
  if (log->latest && (!match->is_found || !*log->latest->session_name))
    return log->latest;
  g_autofree char *name =
      g_strndup(line.text + match->name.start, (gsize)(match->name.end - match->name.start));
  ContinuedLines *lines = g_hash_table_lookup(log->continued, name);
  if (!lines) {
    lines = g_new(ContinuedLines, 1);
    *lines = (ContinuedLines){g_steal_pointer(&name), g_string_new(nullptr), 0};
    g_hash_table_insert(log->continued, lines->session_name, lines);
  }
  return lines;
}

static bool judge_continued_lines(EverestLogChecker *checker, MappedLog *log, ContinuedLines *lines,
                                  bool is_incomplete, GError **error)
{
  bool succeeded =
      judge_mapped_text(checker, log->matcher, (EverestLine){lines->text->str, lines->text->len},
                        is_incomplete, error);
  log->latest = nullptr;
  g_hash_table_remove(log->continued, lines->session_name);
  return succeeded;
}

static bool check_mapped_line(EverestLogChecker *checker, MappedLog *log, EverestLine line,
                              GError **error)
{
  line = strip_spaces(line);
  EverestLineKind kind =
      everest_matcher_match_continued(log->matcher, line.text, line.length, error);
  if (kind == EVEREST_LINE_ERROR)
    return prefix_error_with_line(checker, error);
  if (kind == EVEREST_LINE_UNMATCHED && !g_hash_table_size(log->continued))
    return judge_mapped_text(checker, log->matcher, line, false, error);
  SessionMatch match;
  if (!match_session(checker, line, &match, error))
    return false;
  ContinuedLines *lines = log->latest = get_continued_lines(log, line, &match);
  g_string_append(lines->text, lines->line_number ? " " : "");
  g_string_append_len(lines->text, line.text, (gssize)line.length);
  lines->line_number = checker->reader.line_number;
  if (lines->text->len > EVEREST_MAX_LOG_LINE_BYTES)
    return everest_error_at(error, everest_log_checker_get_location(checker),
                            _("the line is longer than 1 MiB, the limit for a log"));
  return kind == EVEREST_LINE_LABEL || judge_continued_lines(checker, log, lines, false, error);
}

static int compare_line_numbers(const void *first, const void *second)
{
  const ContinuedLines *left = first, *right = second;
  return (left->line_number > right->line_number) - (left->line_number < right->line_number);
}

/* A skipped line may be the reply that is missing at the end of its session. */
static void check_skipped_reply(EverestLogChecker *checker, const EverestLogSession *session)
{
  if (!session->skipped_line || session->status != EVEREST_LOG_SESSION_ACTIVE)
    return;
  EverestLogFinding *gap = everest_log_checker_create_finding(
      checker, session, nullptr,
      _("An output is due, and no expression of the mapping matches this line."));
  gap->line = session->skipped_line;
  if (everest_strings_contain(gap->allowed, EVEREST_DELTA_TEXT))
    everest_log_finding_free(gap);
  else
    everest_log_checker_add_gap(checker, gap);
}

static bool finish_mapped_log(EverestLogChecker *checker, MappedLog *log, GError **error)
{
  g_autoptr(GList) remaining =
      g_list_sort(g_hash_table_get_values(log->continued), compare_line_numbers);
  for (const GList *link = remaining; link; link = link->next) {
    ContinuedLines *lines = link->data;
    checker->reader.line_number = lines->line_number;
    if (!everest_budget_check(checker->budget, error) ||
        !judge_continued_lines(checker, log, lines, true, error))
      return false;
  }
  for (gsize i = 0; i < checker->sessions.len; i++)
    check_skipped_reply(checker, &checker->sessions.data[i]);
  return true;
}

/* A line that does not show the kind of the log. */
static bool is_preamble(EverestLine line, const EverestLogCheckOptions *options)
{
  gsize indent = strspn(line.text, " \t");
  return indent == line.length ||
         (!options->mapping && line.text[indent] == '#' && !everest_is_run_log_line(line.text));
}

static bool check_lines(EverestLogChecker *checker, const EverestLogCheckOptions *options,
                        GError **error)
{
  EverestLine line = {};
  do
    if (!everest_log_checker_read_line(checker, &line, error))
      return false;
  while (line.text && is_preamble(line, options));
  /* With a mapping or sessions, an event's line could also be another program's. */
  if (line.text && everest_is_run_log_line(line.text) &&
      (strchr(line.text, '#') || !(options->mapping || options->session)))
    return everest_check_run_log(checker, line, error);

  g_autoptr(GString) scratch = g_string_new(nullptr);
  g_autoptr(EverestMatcher) matcher =
      options->mapping ? everest_matcher_new(options->mapping) : nullptr;
  g_autoptr(GHashTable) continued =
      g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, free_continued_lines);
  MappedLog log = {matcher, continued, nullptr};
  while (line.text) {
    if (!(matcher ? check_mapped_line(checker, &log, line, error)
                  : check_label_line(checker, line, scratch, error)))
      return false;
    if (!options->session && checker->result->failed_session_count)
      return true;
    if (!everest_log_checker_read_line(checker, &line, error))
      return false;
  }
  return !matcher || finish_mapped_log(checker, &log, error);
}

bool everest_check_log_input(const EverestLogCheckOptions *options, EverestInput *input,
                             EverestLogResult *result, GPtrArray *warnings, EverestBudget *budget,
                             GError **error)
{
  g_auto(EverestLiveOptions) hiding =
      everest_live_options_hiding(&(EverestLiveOptions){}, options->labels);
  g_auto(EverestLogChecker) checker = {.reader.input = input,
                                       .mapper = everest_label_mapper_new(&hiding),
                                       .mapping = options->mapping,
                                       .session_pattern = options->session,
                                       .result = result,
                                       .budget = budget,
                                       .has_hidden_labels = options->chart &&
                                                            !everest_string_is_blank(hiding.hidden),
                                       .text = g_string_new(nullptr)};
  if (!everest_monitor_init(&checker.monitor, options->source, options->chart, budget, error))
    return false;
  if (options->session)
    checker.match_state = everest_match_state_new(everest_pattern_count_groups(options->session));
  checker.mapper->set_alphabet(checker.mapper, checker.monitor.oracle.alphabet);
  everest_budget_begin(budget, N_("checking the log"), everest_input_size(input));
  bool succeeded = check_lines(&checker, options, error);
  everest_monitor_count_coverage(&checker.monitor, &result->coverage);
  if (checker.monitor.infers_expiries && result->event_count)
    everest_strings_add(warnings,
                        _("%s records no time event, so a timer may expire at any point, and no "
                          "duration is checked."),
                        result->path);
  return succeeded;
}
