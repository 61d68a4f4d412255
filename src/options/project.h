/* Project files: the fields of every tab in a key file, with paths relative to it. */
#pragma once

#include "base/budget.h"
#include "options/stored-field.h"

#define EVEREST_PROJECT_EXTENSION ".everest"
#define EVEREST_PROJECT_GROUP "project"
constexpr int EVEREST_PROJECT_VERSION = 1;

/* Immutable and reference-counted. */
typedef struct {
  char *path, *directory; /* absolute */
  char *text;
  GHashTable *fields;  /* paths are absolute, and choices are indices */
  GPtrArray *problems; /* a message for each unknown key and invalid value; not in `fields` */
} EverestProject;

/* Both fail for a syntax error, a repeated key, or a version other than this one. */
EverestProject *everest_project_load(const char *path, EverestBudget *budget, GError **error);
EverestProject *everest_project_parse(const char *path, const char *text, GError **error);
EverestProject *everest_project_ref(const EverestProject *self);
void everest_project_unref(EverestProject *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestProject, everest_project_unref)

/* The fields in `group`, with paths resolved against `directory`. Appends to `problems`. */
GHashTable *everest_project_read_group(GKeyFile *file, const char *group, const char *directory,
                                       GPtrArray *problems);
/* The directory against which the paths of the project at `path` are resolved. */
char *everest_project_resolve_directory(const char *path);
/* The files and directories that the project reads. */
GPtrArray *everest_project_list_inputs(const EverestProject *self);

/* The text of a project at `path` with `fields`. What `base`, which may be nullptr, has besides
 * fields is kept, and so is the spelling of its unchanged values. */
char *everest_project_format(const EverestProject *base, GHashTable *fields, const char *path,
                             GError **error);
/* Writes that text atomically, and returns the project that it holds. */
EverestProject *everest_project_save(const EverestProject *base, GHashTable *fields,
                                     const char *path, GError **error);
/* Returns true if the file exists and no longer holds `self->text`. */
bool everest_project_is_changed_on_disk(const EverestProject *self);
