#include "execution/log-check/line-reader.h"

#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"

constexpr gsize BLOCK_BYTES = 1 << 16;

void everest_line_reader_clear(EverestLineReader *self)
{
  everest_vec_clear(&self->buffer);
}

static bool fill_buffer(EverestLineReader *self, GError **error)
{
  EverestBytes *buffer = &self->buffer;
  gsize kept_length = buffer->len - self->offset;
  if (kept_length)
    memmove(buffer->data, buffer->data + self->offset, kept_length);
  buffer->len = kept_length;
  self->offset = 0;
  if (!everest_input_read_available(self->input, buffer, BLOCK_BYTES, error))
    return false;
  self->byte_count += buffer->len - kept_length;
  self->is_at_end = buffer->len == kept_length;
  /* The writer may be in the middle of the last line. */
  if (self->is_at_end && everest_input_is_modified(self->input))
    buffer->len = 0;
  everest_vec_reserve(buffer, buffer->len + 1);
  return true;
}

static char *find_line_end(const EverestLineReader *self)
{
  gsize length = self->buffer.len - self->offset;
  return length ? memchr(self->buffer.data + self->offset, '\n', length) : nullptr;
}

/* Refuses UTF-16, binary data and lone carriage returns, in which no line would be recognised. */
static bool check_first_line(const EverestLineReader *self, EverestLine line, bool is_only_line,
                             GError **error)
{
  const char *path = everest_input_path(self->input);
  if (strlen(line.text) < line.length)
    return everest_file_check_text(path, 1, line.text, line.length, error);
  return !is_only_line || !strchr(line.text, '\r') ||
         everest_error_at(error, (EverestPlace){path, 1, 0},
                          _("lines end in a lone carriage return; save the file with Unix or "
                            "Windows line ends"));
}

bool everest_line_reader_read_line(EverestLineReader *self, EverestLine *line, GError **error)
{
  char *end = nullptr;
  while (!(end = find_line_end(self)) && !self->is_at_end &&
         self->buffer.len - self->offset <= EVEREST_MAX_LOG_LINE_BYTES) {
    if (!fill_buffer(self, error))
      return false;
  }
  char *start = self->buffer.data + self->offset;
  gsize length = end ? (gsize)(end - start) : self->buffer.len - self->offset;
  *line = (EverestLine){};
  if (!end && !length)
    return true;
  self->line_number++;
  if (length > EVEREST_MAX_LOG_LINE_BYTES)
    return everest_error_at(error,
                            (EverestPlace){everest_input_path(self->input), self->line_number, 0},
                            _("the line is longer than 1 MiB, the limit for a log"));
  self->offset += length + (end != nullptr);
  self->lacks_line_end = !end;
  while (length && start[length - 1] == '\r')
    length--;
  start[length] = '\0';
  *line = (EverestLine){start, length};
  return self->line_number > 1 || check_first_line(self, *line, !end, error);
}
