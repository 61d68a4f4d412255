/* The editor, with real pointer and key events. */
#include "gui/editor/drawing.h"
#include "gui/input.h"

static EverestWindow *window;

static EverestDocument *get_document(EverestRole role)
{
  return everest_session_get_document(everest_window_get_session(window), role);
}

static const char *get_text(EverestRole role)
{
  return get_document(role)->text->str;
}

static EverestDrawing *get_drawing(void)
{
  return find_widget(window, "drawing");
}

static EverestPoint locate_state(guint32 state)
{
  return everest_drawing_locate(get_drawing(), (EverestElement){state, EVEREST_NONE});
}

static EverestPoint locate_transition(EverestRole role, const char *statement)
{
  const char *text = get_text(role);
  assert_contains(text, statement);
  gsize label_offset = (gsize)(strpbrk(strstr(text, statement), "?!") - text);
  return everest_drawing_locate(
      get_drawing(), everest_outline_find_element(get_document(role)->outline, label_offset));
}

#define assert_verdict(prefix)                                              \
  ck_assert_msg(g_str_has_prefix(text_of(window, "verdict"), prefix), "%s", \
                text_of(window, "verdict"))

static const EverestPoint CORNERS[] = {{100, 100}, {400, 100}, {400, 290}, {100, 290}};

static void enter_text(const char *text)
{
  type_text(text);
  press_keys("Return");
}

static void draw_transition(int source, const char *label, int target)
{
  drag_pointer(get_drawing(), CORNERS[source], CORNERS[target]);
  enter_text(label);
}

/* Draws the transitions of a published model, whose states are a letter and a digit. */
static void draw_published(EverestRole role, const char *path)
{
  for (gsize i = 1; i < G_N_ELEMENTS(CORNERS); i++)
    click_at(get_drawing(), CORNERS[i], 2);
  g_autofree char *published = read_file(source_path(path));
  g_auto(GStrv) lines = g_strsplit(published, "\n", -1);
  for (GStrv line = lines + 1; **line; line++) {
    g_auto(GStrv) fields = g_strsplit(*line, ", ", -1);
    draw_transition(fields[0][2] - '0', fields[1], fields[2][1] - '0');
  }
  assert_contains(get_text(role), published);
  assert_contains(get_text(role), "2 400 290\n");
}

static void save_as(const char *name)
{
  focus_window(window);
  press_keys("ctrl+s");
  accept_save_dialog(name);
}

START_TEST(draw_s_and_r_repair_save_and_reopen)
{
  window = open_focused_window();
  click_with_pointer(window, "draw_model");
  draw_published(EVEREST_ROLE_MODEL, "examples/published/s.aut");
  click_with_pointer(window, "iut_tab");
  click_with_pointer(window, "draw");
  draw_published(EVEREST_ROLE_IUT, "examples/published/r.aut");
  ck_assert_str_eq(text_of(window, "verdict"),
                   "Does not conform. After ?b the model allows only silence (δ), but the "
                   "implementation can answer !x.\n");

  click_at(get_drawing(), locate_transition(EVEREST_ROLE_IUT, "(q3, !x, q0)"), 1);
  press_keys("Delete");
  assert_verdict("Does not conform");
  draw_transition(2, "!x", 3);
  assert_verdict("Conforms");
  press_keys("ctrl+z");
  assert_verdict("Does not conform");
  press_keys("ctrl+shift+z");
  assert_verdict("Conforms");

  g_autofree char *drawn = g_strdup(get_text(EVEREST_ROLE_IUT));
  save_as("r.aut");
  click_with_pointer(window, "model_tab");
  save_as("s.aut");
  ck_assert(!everest_session_has_unsaved_models(everest_window_get_session(window)));
  gtk_window_close(GTK_WINDOW(window));
  settle();

  window = open_focused_window();
  press_keys("ctrl+shift+e");
  ck_assert_str_eq(get_text(EVEREST_ROLE_IUT), drawn);
  ck_assert_double_eq_tol(locate_state(1).x, CORNERS[1].x, 2);
  assert_verdict("Conforms");
}
END_TEST

START_TEST(every_edit_works_from_the_keyboard)
{
  window = open_focused_window();
  press_keys("ctrl+n");
  press_keys("Right n");
  press_keys("t Left Return");
  enter_text("tea");
  assert_contains(text_of(window, "prompt"), "Begin with ? or !");
  press_keys("Tab Tab space");
  wait_until(strstr(get_text(EVEREST_ROLE_MODEL), "(s1, !tea, s0)"));
  press_keys("t Right Return");
  enter_text("?coin");
  press_keys("F2");
  enter_text("paid");
  press_keys("i shift+Down e F2");
  enter_text("!coffee");
  ck_assert_str_eq(get_text(EVEREST_ROLE_MODEL),
                   "des (paid, 2, 2)\n(paid, !coffee, s0)\n(s0, ?coin, paid)\n\n"
                   "# @position s0 100 100\n# @position paid 230 120\n");
  press_keys("l");
  ck_assert_ptr_null(strstr(get_text(EVEREST_ROLE_MODEL), "paid 230 120"));
  press_keys("Up Delete");
  ck_assert(g_str_has_prefix(get_text(EVEREST_ROLE_MODEL), "des (s0, 0, 1)\n\n# @position s0"));
}
END_TEST

START_TEST(the_source_and_the_drawing_follow_each_other)
{
  window = open_focused_window();
  set_field(everest_window_get_session(window), "model",
            write_file("m.aut", "des (a, 1, 2)\n(a, ?coin, b)\n"));
  press_keys("ctrl+e");
  EverestPoint position = locate_state(1);
  click_at(get_drawing(), locate_transition(EVEREST_ROLE_MODEL, "?coin"), 1);
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(get_document(EVEREST_ROLE_MODEL)->buffer);
  GtkTextIter start, end;
  ck_assert(gtk_text_buffer_get_selection_bounds(buffer, &start, &end));
  g_autofree char *selected = gtk_text_iter_get_text(&start, &end);
  ck_assert_str_eq(selected, "(a, ?coin, b)");

  click_with_pointer(window, "source");
  type_text("(b, ?c");
  assert_contains(text_of(window, "diagnostic"), "Line 3: the line does not end");
  g_autoptr(GSList) marks =
      gtk_source_buffer_get_source_marks_at_line(GTK_SOURCE_BUFFER(buffer), 2, "error");
  ck_assert_ptr_nonnull(marks);
  press_keys("ctrl+space");
  wait_for_text(find_widget(window, "source"), "?coin");
  press_keys("Down Return");
  type_text(", z)");
  ck_assert_str_eq(get_text(EVEREST_ROLE_MODEL), "des (a, 2, 3)\n(a, ?coin, b)\n(b, ?coin, z)");
  ck_assert_str_eq(text_of(window, "diagnostic"), "");
  press_keys("Left");
  ck_assert_uint_eq(everest_drawing_get_selection(get_drawing()).state, 2);
  ck_assert_double_eq(locate_state(1).x, position.x);

  drag_pointer(get_drawing(), position, (EverestPoint){position.x, position.y + 150});
  ck_assert_double_eq_tol(locate_state(1).y, position.y + 150, 2);
  while (everest_history_can_undo(get_document(EVEREST_ROLE_MODEL)->history))
    press_keys("ctrl+z");
  ck_assert_str_eq(get_text(EVEREST_ROLE_MODEL), "des (a, 1, 2)\n(a, ?coin, b)\n");
  ck_assert(!everest_session_has_unsaved_models(everest_window_get_session(window)));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  require_program("xdotool");
  use_display(tests);
  tcase_set_timeout(tests, 500);
  tcase_add_test(tests, draw_s_and_r_repair_save_and_reopen);
  tcase_add_test(tests, every_edit_works_from_the_keyboard);
  tcase_add_test(tests, the_source_and_the_drawing_follow_each_other);
}
