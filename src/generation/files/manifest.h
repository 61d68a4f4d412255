/* suite.ini: which files of a folder make up its suite, and what .aut cannot say about it. */
#pragma once

#include "generation/suite.h"

/* Of a suite that is being saved; its files are added one by one. */
GKeyFile *everest_manifest_new(const EverestSuite *suite);
/* `name` is relative to `folder`. */
gboolean everest_manifest_add_file(GKeyFile *self, const char *folder, const char *name,
                                   GError **error);

/* NULL when the folder has none, or when another program's file has that name. */
GKeyFile *everest_manifest_read(const char *folder);
gboolean everest_manifest_lists(GKeyFile *self, const char *name);
/* Whether it lists the file, and the file is still as it was written. */
gboolean everest_manifest_owns(GKeyFile *self, const char *folder, const char *name);
/* The names of the listed files that it does not own. */
GPtrArray *everest_manifest_list_changed_files(GKeyFile *self, const char *directory);

/* Gives a model that was just read the labels' spellings in the user's own file. */
void everest_manifest_respell(GKeyFile *self, EverestLts *lts);
EverestLabelOptions everest_manifest_labels(GKeyFile *self, const char *folder);
EverestSuiteSize everest_manifest_size(GKeyFile *self);
guint32 everest_manifest_mealy_bound(GKeyFile *self);
bool everest_manifest_is_partial(GKeyFile *self);
char *everest_manifest_get_initial_output(GKeyFile *self);

/* The name of the notation of the suite's `chart` or `timed_chart`, or NULL. */
char *everest_manifest_get_chart_format(GKeyFile *self, bool is_timed_chart);
