/* Loading and saving a project, as work for an EverestRunner. */
#pragma once

#include "options/project.h"

/* Owns its members. */
typedef struct {
  char *path;
  /* For saving. */
  EverestProject *base; /* or nullptr */
  GHashTable *fields;
  bool may_replace; /* a file at `path` that does not hold the text of `base` */
} EverestProjectRequest;

typedef struct {
  EverestProject *project;  /* nullptr if saving needs `may_replace` */
  GPtrArray *missing_paths; /* after loading */
} EverestProjectReply;

void everest_project_request_free(void *request);
void everest_project_reply_free(void *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestProjectReply, everest_project_reply_free)

/* These take an EverestProjectRequest and return an EverestProjectReply. */
void *everest_project_request_load(void *request, EverestBudget *budget, GError **error);
void *everest_project_request_save(void *request, EverestBudget *budget, GError **error);
