/* The unsaved text of a document, as a file. It outlives a crash, and it is what jobs read that
 * take a path. A draft is a directory, locked while a process uses it. Threads may share one. */
#pragma once

#include <glib.h>

typedef struct EverestDraft EverestDraft;

/* What restoring a draft needs. Strings other than `name` may be empty. */
typedef struct {
  char *name;                /* the base name of the text file */
  char *origin;              /* the file from which the text was loaded */
  char *base_checksum;       /* of `origin` at that time */
  char *field, *field_value; /* the window's field that selected it */
} EverestDraftInfo;

/* Copies `info`. Creates nothing until the first flush. */
EverestDraft *everest_draft_new(const char *parent_directory, const EverestDraftInfo *info);
EverestDraft *everest_draft_ref(EverestDraft *self);
/* The last reference flushes a recoverable draft, and deletes any other. */
void everest_draft_unref(EverestDraft *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestDraft, everest_draft_unref)

const EverestDraftInfo *everest_draft_get_info(const EverestDraft *self);
const char *everest_draft_get_path(const EverestDraft *self);
/* The origin, or the name if there is none. */
const char *everest_draft_get_source_name(const EverestDraft *self);

/* Sets what the next flush writes, without waiting for the disk. */
void everest_draft_set_text(EverestDraft *self, GBytes *text, bool is_recoverable);
/* Writes the pending text, if any. On failure it stays pending, and no earlier text remains at the
 * draft's path. */
bool everest_draft_flush(EverestDraft *self, GError **error);
/* Makes the draft unrecoverable at once. Its text remains until the last reference is dropped. */
void everest_draft_discard(EverestDraft *self);

/* Locks and returns the recoverable drafts that no process uses, and deletes the other unused ones.
 */
GPtrArray *everest_draft_list_orphans(const char *parent_directory);
/* The text of an orphan. */
char *everest_draft_read_text(EverestDraft *self, GError **error);
