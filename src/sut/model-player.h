/* Behaves at random as a model does, so that it is ioco to that model.
 *
 * A single path would not do: a state may lack an input that the model enables after the same
 * trace. So the player is in sets of states. Unless quiescence is observed in lockstep, it cannot
 * know which quiescence a tester has waited for, so it keeps a set for each such history, and does
 * what all of them allow. */
#pragma once

#include "generation/symbolic/model.h"
#include "model/source.h"

typedef struct EverestModelPlayer EverestModelPlayer;

/* Borrows `model`, an IOLTS. With `is_lockstep`, the tester observes every δ that is applied. */
EverestModelPlayer *everest_model_player_new(EverestSource *model, guint32 seed, bool is_lockstep,
                                             EverestBudget *budget, GError **error);
/* The same for a chart with data. */
EverestModelPlayer *everest_model_player_new_for_chart(EverestSymbolicModel *model, guint32 seed,
                                                       bool is_lockstep);
void everest_model_player_free(EverestModelPlayer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestModelPlayer, everest_model_player_free)

void everest_model_player_reset(EverestModelPlayer *self);
/* An output or δ. Once δ is applied, it is selected until an input is. */
EverestLabelId everest_model_player_select_observation(EverestModelPlayer *self);
/* `input` is EVEREST_NONE for any. */
bool everest_model_player_accepts_input(const EverestModelPlayer *self, EverestLabelId input);
/* `label` is an accepted input or the selected observation. After a failure, only free `self`. */
bool everest_model_player_apply_label(EverestModelPlayer *self, EverestLabelId label,
                                      EverestBudget *budget, GError **error);

/* For a chart whose time events are timers: sets the time of the calls that follow. The first call
 * precedes a reset. */
void everest_model_player_set_time(EverestModelPlayer *self, gint64 now);
/* Returns when the next timer expires, or G_MAXINT64, and sets the `label` to apply then. */
gint64 everest_model_player_get_expiry(const EverestModelPlayer *self, EverestLabelId *label);
