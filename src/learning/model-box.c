#include "base/error.h"
#include "base/i18n.h"
#include "learning/machine.h"

typedef struct ModelBox ModelBox;

typedef struct {
  const ModelBox *box;
  guint32 state;
} Copy;

struct ModelBox {
  EverestBlackBox interface;
  EverestAlphabet *alphabet; /* owns the names of `inputs` */
  EVEREST_VEC(EverestLabel) inputs;
  EverestInterner outputs;
  EverestMealy machine;
  GPtrArray *copies;
};

static bool reset_copy(void *data, EverestBudget *, GError **)
{
  ((Copy *)data)->state = 0;
  return true;
}

static const char *step_copy(void *data, guint32 input, EverestBudget *, GError **)
{
  Copy *copy = data;
  guint32 output = everest_mealy_output(&copy->box->machine, copy->state, input);
  copy->state = everest_mealy_next(&copy->box->machine, copy->state, input);
  return everest_interner_string(&copy->box->outputs, output);
}

EverestBlackBox *everest_model_box_new(const EverestLts *model, guint copy_count,
                                       EverestBudget *budget, GError **error)
{
  ModelBox *self = g_new0(ModelBox, 1);
  g_autoptr(EverestModelBox) box = &self->interface;
  self->alphabet = everest_alphabet_ref(model->alphabet);
  for (EverestLabelId label = 0; label < model->alphabet->count; label++)
    if (everest_alphabet_is_input(model->alphabet, label))
      everest_vec_push(&self->inputs, model->alphabet->labels[label]);
  self->copies = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < copy_count; i++)
    g_ptr_array_add(self->copies, g_memdup2(&(Copy){.box = self}, sizeof(Copy)));
  *box = (EverestBlackBox){.inputs = self->inputs.data,
                           .input_count = (guint32)self->inputs.len,
                           .copies = self->copies->pdata,
                           .copy_count = copy_count,
                           .reset = reset_copy,
                           .step = step_copy};
  g_autoptr(GError) cause = nullptr;
  if (everest_machine_read_lts(&self->machine, model, box, &self->outputs, budget, &cause) &&
      !everest_mealy_is_partial(&self->machine))
    return g_steal_pointer(&box);
  if (cause && everest_error_is_undecided(cause))
    g_propagate_error(error, g_steal_pointer(&cause));
  else
    everest_error_at(error, (EverestPlace){.file = model->path},
                     _("only a Mealy machine can be learned, in which every state gives one fixed "
                       "answer to every input"));
  return nullptr;
}

void everest_model_box_free(EverestBlackBox *self)
{
  ModelBox *box = (ModelBox *)self;
  everest_alphabet_unref(box->alphabet);
  everest_vec_clear(&box->inputs);
  everest_interner_clear(&box->outputs);
  everest_mealy_clear(&box->machine);
  g_ptr_array_unref(box->copies);
  g_free(box);
}
