/* The reader of logs, and that of TorX messages. */
#include "execution/online/log.h"
#include "sut/adapter/torx-message.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  const EverestLabel labels[] = {{.kind = EVEREST_LABEL_INPUT, .name = "a"},
                                 {.kind = EVEREST_LABEL_OUTPUT, .name = "x"}};
  g_autoptr(EverestAlphabet) alphabet =
      everest_alphabet_new(EVEREST_MODEL_IOLTS, labels, G_N_ELEMENTS(labels), NULL);
  g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
  g_auto(EverestTraces) runs = {0};
  g_autoptr(GError) error = NULL;
  if (everest_log_parse("fuzz.log", text, alphabet, &runs, NULL, &error) == (error != NULL))
    g_error("a log is either read or refused");
  if (everest_torx_has_keyword(text, "A_OUTPUT"))
    g_free(everest_torx_get_field(text, "event"));
  return 0;
}
