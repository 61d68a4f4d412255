/* Checks the session's models after every change, for as long as a banner is mapped. */
#pragma once

#include "gui/session.h"
#include "gui/widgets/verdict.h"

/* Uses the options of the ioco tab, or for an LTS those of the language-based one. */
void everest_live_verdict_attach(EverestVerdictBanner *banner, EverestSession *session);
