#include "layout/scene.h"

#include "base/i18n.h"

EverestScene *everest_scene_new(void)
{
  EverestScene *self = g_atomic_rc_box_new0(EverestScene);
  self->about.initial = self->about.focus = EVEREST_NONE;
  everest_scene_add_text(self, "");
  return self;
}

EverestScene *everest_scene_copy(const EverestScene *self)
{
  g_autoptr(GBytes) bytes = everest_scene_to_bytes(self);
  return everest_scene_from_bytes(bytes);
}

EverestScene *everest_scene_ref(const EverestScene *self)
{
  return g_atomic_rc_box_acquire((EverestScene *)self);
}

static void clear(gpointer data)
{
  EverestScene *self = data;
  everest_vec_clear(&self->nodes);
  everest_vec_clear(&self->edges);
  everest_vec_clear(&self->labels);
  everest_vec_clear(&self->points);
  everest_vec_clear(&self->legend);
  everest_vec_clear(&self->regions);
  everest_vec_clear(&self->texts);
}

void everest_scene_unref(EverestScene *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

guint32 everest_scene_add_text(EverestScene *self, const char *text)
{
  gsize start = self->texts.len;
  gsize size = strlen(text) + 1;
  everest_vec_reserve(&self->texts, start + size);
  memcpy(self->texts.data + start, text, size);
  self->texts.len += size;
  return (guint32)start;
}

gboolean everest_scene_is_whole(const EverestScene *self)
{
  return self->about.shown_states == self->about.model_states && !self->about.hidden_labels &&
         !self->about.path_only;
}

gboolean everest_scene_has_levels(const EverestScene *self)
{
  for (gsize i = 0; i < self->nodes.len; i++)
    if (self->nodes.data[i].level != EVEREST_NONE)
      return TRUE;
  return FALSE;
}

gboolean everest_scene_has_same_states(const EverestScene *a, const EverestScene *b)
{
  gboolean same = a->nodes.len == b->nodes.len;
  for (gsize i = 0; same && i < a->nodes.len; i++)
    same = a->nodes.data[i].state == b->nodes.data[i].state;
  return same;
}

guint32 everest_scene_find_state(const EverestScene *self, EverestStateId state)
{
  for (guint32 node = 0; node < self->nodes.len; node++)
    if (self->nodes.data[node].state == state)
      return node;
  return EVEREST_NONE;
}

static EverestLight get_max_light(const EverestScene *self, guint32 first_label,
                                  guint32 label_count)
{
  EverestLight light = EVEREST_LIGHT_NONE;
  for (guint32 i = first_label; i < first_label + label_count; i++)
    light = MAX(light, self->labels.data[i].words.light);
  return light;
}

/* Returns the node of a chart with an offending action or transition, or else with an allowed
 * action; it can be far from the current states. */
static guint32 find_output_node(const EverestScene *self)
{
  guint32 allowed = EVEREST_NONE;
  for (guint32 i = 0; i < self->nodes.len; i++) {
    const EverestSceneNode *node = &self->nodes.data[i];
    EverestLight light = get_max_light(self, node->first_label, node->label_count);
    if (light == EVEREST_LIGHT_OFFENDING)
      return i;
    if (light == EVEREST_LIGHT_ALLOWED)
      allowed = MIN(allowed, i);
  }
  for (gsize i = 0; i < self->edges.len; i++) {
    const EverestSceneEdge *edge = &self->edges.data[i];
    if (get_max_light(self, edge->first_label, edge->label_count) == EVEREST_LIGHT_OFFENDING)
      return edge->from;
  }
  return allowed;
}

guint32 everest_scene_current_node(const EverestScene *self)
{
  guint32 output_node = everest_scene_is_nested(self) ? find_output_node(self) : EVEREST_NONE;
  if (output_node != EVEREST_NONE)
    return output_node;
  for (guint32 node = 0; node < self->nodes.len; node++)
    if (self->nodes.data[node].words.light == EVEREST_LIGHT_CURRENT)
      return node;
  guint32 marked = EVEREST_NONE;
  for (gsize i = 0; i < self->edges.len; i++) {
    const EverestSceneEdge *edge = &self->edges.data[i];
    for (guint32 j = 0; j < edge->label_count; j++) {
      const EverestSceneLabel *label = &everest_scene_labels(self, edge)[j];
      if (label->words.light >= EVEREST_LIGHT_CURRENT)
        return edge->from;
      if (label->mark && marked == EVEREST_NONE)
        marked = edge->from;
    }
  }
  if (marked != EVEREST_NONE)
    return marked;
  return self->about.initial == EVEREST_NONE ? 0 : self->about.initial;
}

GPtrArray *everest_scene_list_found(const EverestScene *self, const char *search)
{
  GPtrArray *found = g_ptr_array_new();
  for (int exact = TRUE; exact >= FALSE; exact--)
    for (gsize i = 0; i < self->nodes.len + self->labels.len; i++) {
      EverestWords *words = i < self->nodes.len ? &self->nodes.data[i].words
                                                : &self->labels.data[i - self->nodes.len].words;
      if (words->found && g_str_equal(everest_scene_text(self, words->whole), search) == exact)
        g_ptr_array_add(found, words);
    }
  return found;
}

char *everest_scene_count_text(const EverestScene *self)
{
  guint32 all = self->about.model_states;
  if (self->about.shown_states == all)
    return g_strdup_printf(everest_ngettext("%s state", "%s states", all), everest_count(all).text);
  return g_strdup_printf(everest_ngettext("%s of %s state", "%s of %s states", all),
                         everest_count(self->about.shown_states).text, everest_count(all).text);
}

char *everest_scene_format_filter_note(const EverestScene *self)
{
  guint32 count = self->about.filtered_arcs;
  return g_strdup_printf(everest_ngettext("The filter hides %s transition.",
                                          "The filter hides %s transitions.", count),
                         everest_count(count).text);
}

static void write_block(GByteArray *bytes, const void *data, gsize size)
{
  g_byte_array_append(bytes, (const guint8 *)&size, sizeof size);
  if (size)
    g_byte_array_append(bytes, data, (guint)size);
}

#define WRITE_VEC(bytes, vec) write_block(bytes, (vec).data, (vec).len * sizeof *(vec).data)

GBytes *everest_scene_to_bytes(const EverestScene *self)
{
  GByteArray *bytes = g_byte_array_new();
  g_byte_array_append(bytes, (const guint8 *)&self->about, sizeof self->about);
  WRITE_VEC(bytes, self->nodes);
  WRITE_VEC(bytes, self->edges);
  WRITE_VEC(bytes, self->labels);
  WRITE_VEC(bytes, self->points);
  WRITE_VEC(bytes, self->legend);
  WRITE_VEC(bytes, self->regions);
  WRITE_VEC(bytes, self->texts);
  return g_byte_array_free_to_bytes(bytes);
}

typedef struct {
  const char *next;
  gsize left;
  gboolean cut_short;
} Reader;

static const void *take(Reader *reader, gsize size)
{
  reader->cut_short |= size > reader->left;
  if (reader->cut_short)
    return NULL;
  reader->next += size;
  reader->left -= size;
  return reader->next - size;
}

static void *read_block(Reader *reader, gsize item_size, gsize *count)
{
  gsize size = 0;
  const void *header = take(reader, sizeof size);
  if (header)
    memcpy(&size, header, sizeof size);
  const void *data = take(reader, size);
  *count = data ? size / item_size : 0;
  return g_memdup2(data, size);
}

#define READ_VEC(reader, vec) \
  ((vec).data = read_block(reader, sizeof *(vec).data, &(vec).len), (vec).room = (vec).len)

EverestScene *everest_scene_from_bytes(GBytes *bytes)
{
  g_autoptr(EverestScene) self = g_atomic_rc_box_new0(EverestScene);
  Reader reader = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), FALSE};
  const void *about = take(&reader, sizeof self->about);
  if (about)
    memcpy(&self->about, about, sizeof self->about);
  READ_VEC(&reader, self->nodes);
  READ_VEC(&reader, self->edges);
  READ_VEC(&reader, self->labels);
  READ_VEC(&reader, self->points);
  READ_VEC(&reader, self->legend);
  READ_VEC(&reader, self->regions);
  READ_VEC(&reader, self->texts);
  return reader.cut_short ? NULL : g_steal_pointer(&self);
}
