#include "gui/widgets/verdict.h"

#include "gui/widgets/progress.h"

constexpr int MAY_BE_CUT = 200; /* bytes */

struct _EverestVerdictBanner {
  GtkBox parent;
  GtkWidget *message;
  GtkImage *icon;
  GtkLabel *sentence;
  EverestProgressView *progress;
  const char *style; /* of the message, or NULL */
};

G_DEFINE_FINAL_TYPE(EverestVerdictBanner, everest_verdict_banner, GTK_TYPE_BOX)

static const struct {
  const char *icon, *style;
} looks[] = {
    [EVEREST_OUTCOME_OK] = {"everest-pass-symbolic", "success"},
    [EVEREST_OUTCOME_FAULT] = {"everest-fail-symbolic", "error"},
    [EVEREST_OUTCOME_BAD_INPUT] = {"everest-warning-symbolic", "warning"},
    [EVEREST_OUTCOME_UNDECIDED] = {"everest-undecided-symbolic", "warning"},
};

void everest_image_show_outcome(GtkImage *image, EverestOutcome outcome)
{
  gtk_image_set_from_icon_name(image, looks[outcome].icon);
  gtk_widget_set_css_classes(GTK_WIDGET(image), (const char *[]){looks[outcome].style, NULL});
}

void everest_image_show_sample(GtkImage *image)
{
  gtk_image_set_from_icon_name(image, looks[EVEREST_OUTCOME_OK].icon);
  gtk_widget_set_css_classes(GTK_WIDGET(image), (const char *[]){"dim-label", nullptr});
}

static void update_style(EverestVerdictBanner *self)
{
  gboolean busy = gtk_widget_get_visible(GTK_WIDGET(self->progress));
  gtk_widget_set_visible(self->message, !busy);
  gtk_widget_set_css_classes(
      GTK_WIDGET(self), (const char *[]){"horizontal", "verdict", busy ? NULL : self->style, NULL});
}

static void set_sentence(EverestVerdictBanner *self, const char *sentence, gboolean is_verdict)
{
  /* An ellipsis in the middle of a verdict would join its expected and observed outputs. */
  gtk_label_set_ellipsize(self->sentence,
                          is_verdict ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_MIDDLE);
  everest_label_show_sentence(self->sentence, sentence, is_verdict);
  const char *text = gtk_label_get_text(self->sentence);
  everest_set_tooltip(self->sentence, strlen(text) > MAY_BE_CUT ? text : NULL);
  update_style(self);
}

void everest_verdict_banner_show(EverestVerdictBanner *self, EverestOutcome outcome,
                                 const char *sentence)
{
  self->style = looks[outcome].style;
  everest_image_show_outcome(self->icon, outcome);
  set_sentence(self, sentence, outcome != EVEREST_OUTCOME_BAD_INPUT);
}

void everest_verdict_banner_show_sample(EverestVerdictBanner *self, const char *sentence)
{
  self->style = nullptr;
  everest_image_show_sample(self->icon);
  set_sentence(self, sentence, TRUE);
}

void everest_verdict_banner_show_error(EverestVerdictBanner *self, const GError *error)
{
  /* Translators: a cause such as "cancelled while reading models". */
  g_autofree char *undecided = g_strdup_printf(_("Undecided: %s."), error->message);
  everest_verdict_banner_show(self, everest_outcome_of_error(error),
                              everest_error_is_undecided(error) ? undecided : error->message);
}

void everest_verdict_banner_show_hint(EverestVerdictBanner *self, const char *sentence)
{
  self->style = NULL;
  gtk_image_set_from_icon_name(self->icon, "everest-hint-symbolic");
  gtk_widget_set_css_classes(GTK_WIDGET(self->icon), (const char *[]){"dim-label", NULL});
  set_sentence(self, sentence, FALSE);
}

void everest_verdict_banner_watch(EverestVerdictBanner *self, EverestRunner *runner)
{
  everest_progress_view_watch(self->progress, runner);
}

void everest_verdict_banner_set_cancel_label(EverestVerdictBanner *self, const char *label)
{
  everest_progress_view_set_cancel_label(self->progress, label);
}

static void everest_verdict_banner_class_init(EverestVerdictBannerClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("verdict.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestVerdictBanner, message, icon, sentence, progress);
  gtk_widget_class_bind_template_callback(widget, update_style);
  gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_STATUS);
}

static void everest_verdict_banner_init(EverestVerdictBanner *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
