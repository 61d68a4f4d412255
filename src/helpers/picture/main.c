/* The picture program. It reads a scene from standard input, and writes to standard output:
 *
 *   everest-picture ENGINE ASPECT           the scene, laid out
 *   everest-picture render svg|png|pdf|tex  the picture
 *
 * It never takes the user's locale, so numbers come out as Graphviz and SVG want them. */
#include "drawing/formats.h"
#include "drawing/sheet.h"
#include "helpers/picture/graphviz.h"
#include "helpers/picture/nested-layout.h"
#include "layout/geometry.h"
#include "layout/plain.h"

#include <stdio.h>
#include <stdlib.h>

static EverestScene *read_scene(void)
{
  g_autoptr(GIOChannel) input = g_io_channel_unix_new(fileno(stdin));
  char *data = NULL;
  gsize size = 0;
  g_io_channel_set_encoding(input, NULL, NULL);
  g_io_channel_read_to_end(input, &data, &size, NULL);
  g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
  return everest_scene_from_bytes(bytes);
}

static GBytes *lay_out(EverestScene *scene, const char *engine, double aspect)
{
  g_auto(EverestSheet) sheet = everest_sheet_for_svg(NULL);
  if (everest_scene_is_nested(scene)) {
    g_autoptr(EverestScene) nested =
        everest_lay_out_nested(scene, aspect, everest_sheet_measure, &sheet);
    return nested ? everest_scene_to_bytes(nested) : nullptr;
  }
  everest_scene_measure(scene, everest_sheet_measure, &sheet);
  if (everest_scene_has_levels(scene) && !g_str_equal(engine, "fixed"))
    everest_scene_lay_out_levels(scene);
  else if (!everest_graphviz_lay_out(scene, engine, aspect))
    return NULL;
  return everest_scene_to_bytes(scene);
}

static gboolean serve(const char *command, const char *argument)
{
  g_autoptr(EverestScene) scene = read_scene();
  if (!scene)
    return FALSE;
  g_autoptr(GBytes) answer = g_str_equal(command, "render")
                                 ? everest_draw_file(scene, argument)
                                 : lay_out(scene, command, g_ascii_strtod(argument, NULL));
  return answer && fwrite(g_bytes_get_data(answer, NULL), g_bytes_get_size(answer), 1, stdout) &&
         fflush(stdout) == 0;
}

int main(int argc, char **argv)
{
  /* Graphviz and fontconfig keep their memory to the end, so skip the handlers that look for it. */
  _Exit(argc == 3 && serve(argv[1], argv[2]) ? EXIT_SUCCESS : EXIT_FAILURE);
}
