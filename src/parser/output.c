#include "parser/output.h"

void everest_output_flush(EverestOutput *self)
{
  fwrite(self->bytes, 1, self->used, self->stream);
  self->used = 0;
}

char *everest_put_number(char *at, guint32 number)
{
  gsize digits = 1;
  for (guint64 power = 10; power <= number; power *= 10)
    digits++;
  for (gsize i = digits; i-- > 0; number /= 10)
    at[i] = (char)('0' + number % 10);
  return at + digits;
}

void everest_output_state(EverestOutput *self, const EverestLts *lts, const GPtrArray *names,
                          EverestStateId state)
{
  if (names)
    everest_output_text(self, names->pdata[state]);
  else
    everest_output_number(self, lts->numbers ? lts->numbers[state] : state);
}

GPtrArray *everest_output_state_names(const EverestLts *lts, char *(*quote)(const char *name))
{
  if (!everest_lts_has_names(lts))
    return NULL;
  GPtrArray *names = everest_strings_new();
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    g_autofree char *name = everest_lts_state_name(lts, state);
    g_ptr_array_add(names, quote(name));
  }
  return names;
}
