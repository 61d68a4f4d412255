#include "gui/editor/recovery-bar.h"

#include "gui/editor/document.h"
#include "gui/editor/saving.h"

struct _EverestRecoveryBar {
  GtkBox parent;
  GtkLabel *message;
  EverestSession *session;
  GPtrArray *orphans; /* EverestDraft; the first is offered */
};

G_DEFINE_FINAL_TYPE(EverestRecoveryBar, everest_recovery_bar, GTK_TYPE_BOX)

static void update_message(EverestRecoveryBar *self)
{
  gtk_widget_set_visible(GTK_WIDGET(self), self->orphans->len > 0);
  if (!self->orphans->len)
    return;
  g_autofree char *message = g_strdup_printf(_("Unsaved edits of “%s” were recovered."),
                                             everest_draft_get_info(self->orphans->pdata[0])->name);
  everest_label_show(self->message, message);
}

static EverestRole get_role(const EverestRecoveryBar *self)
{
  const char *field = everest_draft_get_info(self->orphans->pdata[0])->field;
  return g_str_equal(field, everest_role_field(EVEREST_ROLE_MODEL)) ? EVEREST_ROLE_MODEL
                                                                    : EVEREST_ROLE_IUT;
}

static void restore_draft(gpointer data)
{
  EverestRecoveryBar *self = data;
  EverestRole role = get_role(self);
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestDocument) document = everest_document_restore(self->orphans->pdata[0], &error);
  if (!document) {
    everest_toast(GTK_WIDGET(self), error->message);
    return;
  }
  everest_session_set_document(self->session, role, document, document->field_value);
  g_ptr_array_remove_index(self->orphans, 0);
  update_message(self);
  gtk_widget_activate_action(GTK_WIDGET(self), "page.edit", "u", role);
}

static void on_restore(EverestRecoveryBar *self)
{
  everest_confirm_documents(self->session, 1U << get_role(self), GTK_WIDGET(self), false,
                            restore_draft, self);
}

static void on_discard(EverestRecoveryBar *self)
{
  everest_draft_discard(self->orphans->pdata[0]);
  g_ptr_array_remove_index(self->orphans, 0);
  update_message(self);
}

void everest_recovery_bar_watch(EverestRecoveryBar *self, EverestSession *session)
{
  self->session = g_object_ref(session);
  self->orphans = everest_draft_list_orphans(everest_get_drafts_directory());
  update_message(self);
}

static void dispose(GObject *object)
{
  g_clear_object(&EVEREST_RECOVERY_BAR(object)->session);
  g_clear_pointer(&EVEREST_RECOVERY_BAR(object)->orphans, g_ptr_array_unref);
  G_OBJECT_CLASS(everest_recovery_bar_parent_class)->dispose(object);
}

static void everest_recovery_bar_class_init(EverestRecoveryBarClass *class)
{
  G_OBJECT_CLASS(class)->dispose = dispose;
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("recovery-bar.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestRecoveryBar, message);
  gtk_widget_class_bind_template_callback(widget, on_restore);
  gtk_widget_class_bind_template_callback(widget, on_discard);
}

static void everest_recovery_bar_init(EverestRecoveryBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
