#include "gui/widgets/partition.h"

constexpr int LABELS_SHOWN = 12;

struct _EverestPartition {
  GtkBox parent;
  GtkLabel *inputs, *outputs, *plain, *internal;
};

G_DEFINE_FINAL_TYPE(EverestPartition, everest_partition, GTK_TYPE_BOX)

/* Borrows the texts, the model's before those that only the implementation has. */
static GPtrArray *labels_of(EverestSession *session, EverestLabelKind kind)
{
  GPtrArray *texts = g_ptr_array_new();
  const EverestAlphabet *earlier = NULL;
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++) {
    const EverestLts *model = everest_session_get_model(session, role);
    if (!model)
      continue;
    const EverestAlphabet *alphabet = model->alphabet;
    const GPtrArray *internal = alphabet->internal_spellings;
    for (guint i = 0; kind == EVEREST_LABEL_INTERNAL && i < internal->len; i++)
      if (!earlier ||
          (internal->len <= LABELS_SHOWN && !everest_strings_contain(texts, internal->pdata[i])))
        g_ptr_array_add(texts, internal->pdata[i]);
    for (EverestLabelId id = 1; id < alphabet->count; id++)
      if (alphabet->labels[id].kind == kind &&
          !(earlier && everest_alphabet_find(earlier, alphabet->labels[id].text) != EVEREST_NONE))
        g_ptr_array_add(texts, (gpointer)alphabet->labels[id].text);
    earlier = alphabet;
  }
  return texts;
}

static void show_labels(GtkLabel *label, EverestSession *session, EverestLabelKind kind,
                        gboolean always)
{
  g_autoptr(GPtrArray) texts = labels_of(session, kind);
  g_autofree char *summary = texts->len ? everest_strings_summarise(texts, LABELS_SHOWN) : NULL;
  gtk_label_set_text(label, summary ? summary : "—");
  everest_set_tooltip(label, summary);
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(label)), always || summary);
}

static void update(EverestPartition *self, EverestSession *session)
{
  gboolean directed = everest_session_get_labels(session)->type == EVEREST_MODEL_IOLTS;
  show_labels(self->inputs, session, EVEREST_LABEL_INPUT, directed);
  show_labels(self->outputs, session, EVEREST_LABEL_OUTPUT, directed);
  show_labels(self->plain, session, EVEREST_LABEL_PLAIN, !directed);
  show_labels(self->internal, session, EVEREST_LABEL_INTERNAL, FALSE);
}

void everest_partition_watch(EverestPartition *self, EverestSession *session)
{
  g_signal_connect_object(session, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self, session);
}

static void everest_partition_class_init(EverestPartitionClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("partition.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestPartition, inputs, outputs, plain, internal);
}

static void everest_partition_init(EverestPartition *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
