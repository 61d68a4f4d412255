/* Reads an .aut file a block at a time. Threads take turns to read a block, scan their blocks side
 * by side, and take turns again, in the file's order, to add them to the model. */
#include "base/file.h"
#include "base/i18n.h"
#include "base/parallel.h"
#include "parser/aut/aut.h"
#include "parser/aut/collector.h"
#include "parser/portability.h"

#include <stdatomic.h>

constexpr int BLOCK_BYTES = 256 << 10;
constexpr int HEADER_BLOCK_BYTES = 4 << 10;
constexpr int MAX_LINE_BYTES = 16 << 20;
constexpr int MAX_LINES_ABOVE_HEADER = 100000;
constexpr int MOST_THREADS = 8; /* more would only wait for their turn */
constexpr int MISSING_LINES_TOLERATED = 10;
constexpr int MOST_RESERVED_EDGES = 1 << 27; /* beyond which the array grows as lines arrive */

typedef struct {
  EverestBytes buffer;
  EverestSlice text;
  gboolean last;
  gboolean cut;      /* the file ends without a newline; one was added */
  gboolean too_long; /* no line ends within the limit */
  GError *error;
} Block;

typedef struct {
  EverestInput *input;
  EverestBudget *budget;
  EverestPlace place; /* of the next line to be collected */
  EverestPlace header_place;
  EverestAutHeader header;
  EverestAutCollector collector;
  guint64 bytes_done;

  GMutex reading;
  guint64 blocks_taken;
  gboolean all_taken;

  GMutex collecting;
  GCond turn_changed;
  guint64 blocks_collected;
  GError *error;
  _Atomic gboolean failed;
} Reader;

static void block_clear(Block *self)
{
  everest_vec_clear(&self->buffer);
  g_clear_error(&self->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Block, block_clear)

static void append_margin(EverestBytes *buffer)
{
  everest_vec_reserve(buffer, buffer->len + EVEREST_SCANNER_MARGIN);
  memset(buffer->data + buffer->len, 0, EVEREST_SCANNER_MARGIN);
  buffer->len += EVEREST_SCANNER_MARGIN;
}

/* The next whole lines, about `size` bytes of them. */
static void read_block(EverestInput *input, gsize size, Block *block)
{
  EverestBytes *buffer = &block->buffer;
  buffer->len = 0;
  everest_vec_reserve(buffer, size + 2 * (gsize)EVEREST_SCANNER_MARGIN + 1);
  append_margin(buffer);
  const char *newline = NULL;
  while (!newline && !block->last) {
    gsize before = buffer->len;
    block->too_long = before > MAX_LINE_BYTES;
    block->last = block->too_long || !everest_input_read(input, buffer, size, &block->error) ||
                  buffer->len < before + size;
    newline = memrchr(buffer->data + before, '\n', buffer->len - before);
  }
  if (!block->last) {
    gsize whole = (gsize)(newline + 1 - buffer->data);
    everest_input_unread(input, newline + 1, buffer->len - whole);
    buffer->len = whole;
  } else if (buffer->len > EVEREST_SCANNER_MARGIN && everest_vec_last(buffer) != '\n') {
    block->cut = TRUE;
    everest_vec_push(buffer, '\n');
  }
  append_margin(buffer);
  block->text = (EverestSlice){buffer->data + EVEREST_SCANNER_MARGIN,
                               buffer->data + buffer->len - EVEREST_SCANNER_MARGIN};
}

static gboolean check_block(const Reader *self, Block *block, GError **error)
{
  if (block->error) {
    g_propagate_error(error, g_steal_pointer(&block->error));
    return FALSE;
  }
  return !block->too_long ||
         everest_error_at(error, self->place, _("this line is longer than %d MiB, the limit"),
                          MAX_LINE_BYTES >> 20);
}

static gboolean start_collecting(Reader *self, EverestSlice line, GError **error)
{
  EverestAutFault fault;
  if (!everest_aut_parse_header(line, &self->header, &fault))
    return everest_aut_refuse(line, fault, self->place, error);
  EverestSlice upto_initial = {line.start, self->header.initial.end};
  if (!everest_file_check_text(self->place.file, self->place.line, line.start,
                               everest_slice_length(upto_initial), error))
    return FALSE;
  self->header_place = self->place;
  self->place.line++;
  guint64 possible = everest_input_size(self->input) / EVEREST_AUT_SHORTEST_LINE;
  gsize expected = MIN(MIN(self->header.transitions, possible), MOST_RESERVED_EDGES);
  gboolean fits = everest_budget_admit(self->budget, expected * sizeof(EverestEdge), NULL);
  everest_aut_collector_init(&self->collector, self->header.initial, fits ? expected : 0);
  self->collector.has_ltsmin_header = strncmp(line.start, "des(", strlen("des(")) == 0;
  return TRUE;
}

/* Anything may stand above the header but a transition, or bytes that are no text. */
static gboolean skip_title(Reader *self, EverestSlice line, GError **error)
{
  EverestAutTransition transition;
  EverestAutFault fault;
  if (everest_aut_parse_transition(line, &transition, &fault))
    return everest_error_at(error, self->place,
                            _("a transition comes before any header; begin the file with "
                              "des (initial, transitions, states)"));
  guint64 number = self->place.line++;
  return everest_aut_line_kind(line) == EVEREST_AUT_BLANK ||
         everest_file_check_text(self->place.file, number, line.start, everest_slice_length(line),
                                 error);
}

static gboolean read_header(Reader *self, GError **error)
{
  g_auto(Block) block = {0};
  guint64 first_line = self->place.line;
  while (!block.last && self->place.line - first_line < MAX_LINES_ABOVE_HEADER) {
    read_block(self->input, HEADER_BLOCK_BYTES, &block);
    if (!check_block(self, &block, error))
      return FALSE;
    const char *at = block.text.start;
    while (at < block.text.end) {
      EverestSlice line = {at, rawmemchr(at, '\n')};
      at = line.end + 1;
      if (everest_aut_line_kind(line) == EVEREST_AUT_HEADER) {
        if (at < block.text.end)
          everest_input_unread(self->input, at, (gsize)(block.text.end - at) - (gsize)block.cut);
        return start_collecting(self, line, error);
      }
      if (!skip_title(self, line, error))
        return FALSE;
    }
  }
  return everest_error_at(error, (EverestPlace){self->place.file, first_line, 0},
                          self->place.line == first_line
                              ? _("the file is empty; a model begins with "
                                  "des (initial, transitions, states)")
                              : _("this is no .aut model: it lacks the header "
                                  "des (initial, transitions, states)"));
}

static gboolean ends_inside_line(const Block *block, const EverestAutScanner *scanner,
                                 gboolean scanned)
{
  if (!block->cut)
    return FALSE;
  const char *end = block->text.end - 1;
  const char *newline = memrchr(block->text.start, '\n', (gsize)(end - block->text.start));
  EverestSlice line = {newline ? newline + 1 : block->text.start, end};
  return (scanned || scanner->faulty_line.start == line.start) && everest_aut_is_unfinished(line);
}

static gboolean collect(Reader *self, Block *block, EverestAutScanner *scanner, gboolean scanned,
                        EverestIds *label_ids, GError **error)
{
  if (!check_block(self, block, error))
    return FALSE;
  self->place.line += scanner->lines;
  if (ends_inside_line(block, scanner, scanned))
    return everest_error_at(error,
                            (EverestPlace){self->place.file, self->place.line - (guint)scanned, 0},
                            _("the file ends inside this transition, so it was probably cut off; "
                              "get the whole file, or complete the line"));
  if (!scanned)
    return everest_aut_refuse(scanner->faulty_line, scanner->fault, self->place, error);
  self->bytes_done += everest_slice_length(block->text);
  everest_budget_advance(self->budget, self->bytes_done);
  return everest_budget_check(self->budget, error) &&
         everest_aut_collect(&self->collector, scanner, label_ids, self->budget, error);
}

static gboolean take_block(Reader *self, Block *block, guint64 *turn)
{
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->reading);
  if (self->all_taken || self->failed)
    return FALSE;
  guint64 size = everest_input_size(self->input);
  read_block(self->input, size ? MIN(size + 1, BLOCK_BYTES) : BLOCK_BYTES, block);
  self->all_taken = block->last;
  *turn = self->blocks_taken++;
  return TRUE;
}

static void work(gsize, gpointer data)
{
  Reader *self = data;
  g_auto(Block) block = {0};
  g_auto(EverestAutScanner) scanner = {.prefix = self->collector.prefix};
  g_auto(EverestIds) label_ids = {0};
  for (guint64 turn = 0; take_block(self, &block, &turn);) {
    gboolean scanned = everest_aut_scan(&scanner, block.text);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->collecting);
    while (self->blocks_collected != turn)
      g_cond_wait(&self->turn_changed, &self->collecting);
    if (!self->failed && !collect(self, &block, &scanner, scanned, &label_ids, &self->error))
      self->failed = TRUE;
    self->blocks_collected++;
    g_cond_broadcast(&self->turn_changed);
  }
}

static gboolean read_transitions(Reader *self, GError **error)
{
  guint64 size = everest_input_size(self->input);
  guint threads = size && size < 4 * (guint64)BLOCK_BYTES ? 1 : everest_parallel_width();
  everest_parallel_for(MIN(threads, MOST_THREADS), work, self);
  if (self->failed) {
    g_propagate_error(error, self->error);
    return FALSE;
  }
  guint64 promised = self->header.transitions;
  guint64 missing = promised - MIN(promised, self->collector.edges.len);
  if (missing <= MISSING_LINES_TOLERATED && missing * 3 <= promised)
    return TRUE;
  return everest_error_at(error, self->header_place,
                          _("the file was probably cut off: its header gives the number of "
                            "transitions as %s, and it has %s; if it is whole, correcting the "
                            "header will load it"),
                          everest_count(promised).text,
                          everest_count(self->collector.edges.len).text);
}

static gboolean is_isolated(const EverestLts *lts, EverestStateId state)
{
  if (everest_edges_count(everest_lts_edges(lts, state)))
    return FALSE;
  for (guint32 i = 0; i < everest_lts_edge_count(lts); i++)
    if (lts->edges[i].target == state)
      return FALSE;
  return everest_lts_edge_count(lts) > 0;
}

/* An initial state that no line mentions is a slip, unless the header counts it. */
static gboolean check_against_header(const Reader *self, EverestLts *lts, guint64 lines,
                                     GError **error)
{
  const EverestAutHeader *header = &self->header;
  if (is_isolated(lts, lts->initial)) {
    g_autofree char *name = everest_lts_state_name(lts, lts->initial);
    if (header->states < lts->state_count)
      return everest_error_at(error, self->header_place,
                              _("the initial state “%s” is in no transition; check its spelling"),
                              name);
    everest_strings_add(lts->notes, _("%s: the initial state “%s” is in no transition."), lts->path,
                        name);
  }
  if (header->transitions != lines || header->states != lts->state_count)
    everest_strings_add(lts->notes,
                        _("%s: the header counts transitions and states as %s and %s, but the "
                          "lines have %s and %s; the lines were used."),
                        lts->path, everest_count(header->transitions).text,
                        everest_count(header->states).text, everest_count(lines).text,
                        everest_count(lts->state_count).text);
  return TRUE;
}

static void reader_clear(Reader *self)
{
  everest_aut_collector_clear(&self->collector);
  g_mutex_clear(&self->reading);
  g_mutex_clear(&self->collecting);
  g_cond_clear(&self->turn_changed);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

static EverestLts *read_from_line(EverestInput *input, guint64 first_line,
                                  const EverestLabelOptions *labels, EverestBudget *budget,
                                  GError **error)
{
  const char *path = everest_input_path(input);
  g_auto(Reader) self = {.input = input, .budget = budget, .place = {path, first_line, 0}};
  g_mutex_init(&self.reading);
  g_mutex_init(&self.collecting);
  g_cond_init(&self.turn_changed);
  if (!read_header(&self, error) || !read_transitions(&self, error))
    return NULL;
  guint64 lines = self.collector.edges.len;
  g_autoptr(EverestLts) lts =
      everest_aut_collector_finish(&self.collector, path, labels, budget, error);
  return lts && check_against_header(&self, lts, lines, error) ? g_steal_pointer(&lts) : NULL;
}

static EverestLts *read_aut(EverestInput *input, const EverestLabelOptions *labels,
                            EverestBudget *budget, GError **error)
{
  return read_from_line(input, 1, labels, budget, error);
}

EverestLts *everest_aut_parse(const char *path, guint64 first_line, const char *text, gsize length,
                              const EverestLabelOptions *labels, EverestBudget *budget,
                              GError **error)
{
  g_autoptr(EverestInput) input = everest_input_new_for_text(path, text, length, budget);
  return read_from_line(input, first_line, labels, budget, error);
}

static EverestProbeScore probe_aut(const char *prefix)
{
  const char *first = prefix + strspn(prefix, " \t\r\n");
  for (const char *line = first, *end; (end = strchr(line, '\n')); line = end + 1)
    if (everest_aut_line_kind((EverestSlice){line, end}) == EVEREST_AUT_HEADER)
      return line == first ? EVEREST_PROBE_STRONG : EVEREST_PROBE_WEAK;
  return EVEREST_PROBE_NONE;
}

static gboolean write_aut(FILE *stream, const EverestLts *lts, bool cadp, EverestBudget *budget,
                          GError **error)
{
  return everest_aut_write(stream, lts, cadp ? EVEREST_AUT_CADP : EVEREST_AUT_NUMBERED, budget,
                           error);
}

const EverestFormat everest_aut_format = {
    "Aldebaran",      {".aut", ".aut.gz"}, probe_aut,
    .read = read_aut, .write = write_aut,  .check_portability = everest_aut_check_portability};
