/* What an EverestSummaryView shows, worked out off the main loop. */
#pragma once

#include "gui/check/check-run.h"
#include "layout/highlight.h"
#include "layout/view.h"

typedef struct {
  char *title;
  char *detail;                /* or nullptr */
  char *description;           /* shown while the row is selected */
  EverestHighlight *highlight; /* or nullptr */
  EverestView *view;           /* replaces that of the content; or nullptr */
  bool is_heading;
} EverestSummaryViewRow;

typedef struct {
  char *verdict; /* for the banner of the differences; nullptr for faults */
  EverestOutcome outcome;
  char *description; /* shown while no row is selected */
  EverestView *view; /* or nullptr */
  EVEREST_VEC(EverestSummaryViewRow) rows;
  guint initial_row; /* the index of the row to select at first; 0 to select none */
} EverestSummaryViewContent;

/* Owns its references: either `run`, or both `models`. */
typedef struct {
  EverestCheckRun *run;
  EverestLts *models[2];
  bool shows_unchanged;
  bool lists_each_fault;
} EverestSummaryViewRequest;

/* The members of an EverestWork. */
void *everest_summary_view_content_compute(void *request, EverestBudget *budget, GError **error);
void everest_summary_view_request_free(void *request);
void everest_summary_view_content_free(void *content);
