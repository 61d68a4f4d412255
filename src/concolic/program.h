/* A message-passing program (.mpil), compiled to instructions. Immutable once read. */
#pragma once

#include "base/budget.h"
#include "base/error.h"
#include "base/vec.h"
#include "expression/location.h"

enum {
  EVEREST_MPIL_MAX_BYTES = 1 << 20,
  EVEREST_MPIL_MAX_PROCESSES = 1000,
};

typedef EverestLocation EverestMpilPlace;

typedef enum {
  EVEREST_MPIL_FAULT_NONE,
  EVEREST_MPIL_FAULT_ERROR,
  EVEREST_MPIL_FAULT_ASSERTION,
  EVEREST_MPIL_FAULT_DEADLOCK,
  EVEREST_MPIL_FAULT_DIVISION,
  EVEREST_MPIL_FAULT_OVERFLOW,
  EVEREST_MPIL_FAULT_INDEX,
  EVEREST_MPIL_FAULT_UNSET, /* a variable was read before it was set: bad input, to the user */
} EverestMpilFaultKind;

typedef enum {
  EVEREST_DELIVERY_UNORDERED,
  EVEREST_DELIVERY_FIFO,
} EverestDelivery;

typedef enum {
  EVEREST_MPIL_ASSIGN,
  EVEREST_MPIL_INPUT,
  EVEREST_MPIL_SEND,
  EVEREST_MPIL_RECEIVE,
  EVEREST_MPIL_AWAIT,
  EVEREST_MPIL_BRANCH, /* goes to `target` when its expression is false */
  EVEREST_MPIL_JUMP,
  EVEREST_MPIL_ASSERT,
  EVEREST_MPIL_ASSUME,
  EVEREST_MPIL_ERROR,
  EVEREST_MPIL_HALT,
} EverestMpilAction;

typedef struct {
  EverestMpilAction action;
  gboolean is_statement; /* the user wrote it, so it counts for coverage */
  guint32 variable;
  guint32 target; /* an instruction, or the family that is sent to */
  struct EverestExpression *expression;
  struct EverestExpression *index; /* into that family, or NULL */
  EverestMpilPlace place;
} EverestMpilInstruction;

/* The processes of one declaration. */
typedef struct {
  char *name;
  gboolean indexed;
  guint32 first, count; /* its processes */
  guint32 entry;        /* its first instruction */
  GPtrArray *variables; /* their names */
} EverestMpilFamily;

typedef struct {
  char *name; /* "node[2]" */
  guint32 family;
  guint32 self;
  guint32 first_variable, variable_count; /* among those of all processes */
} EverestMpilProcess;

typedef struct {
  char *path;
  char *text;
  GPtrArray *defines; /* "N=6", as they were applied */
  EVEREST_VEC(EverestMpilInstruction) code;
  EVEREST_VEC(EverestMpilFamily) families;
  EVEREST_VEC(EverestMpilProcess) processes;
  guint32 variable_count;
} EverestMpil;

/* `text` is valid UTF-8. `defines`, which may be NULL, holds strings such as "N=6", of which the
 * last for a name counts; an error in one blames the field "define". */
EverestMpil *everest_mpil_parse(const char *path, const char *text, const GPtrArray *defines,
                                GError **error);
/* A program's text; refuses a file that is too long to be one. */
char *everest_mpil_read_text(const char *path, EverestBudget *budget, GError **error);
EverestMpil *everest_mpil_load(const char *path, const GPtrArray *defines, EverestBudget *budget,
                               GError **error);
void everest_mpil_free(EverestMpil *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestMpil, everest_mpil_free)

static inline const char *everest_mpil_process_name(const EverestMpil *self, guint32 process)
{
  return self->processes.data[process].name;
}

static inline const EverestMpilFamily *everest_mpil_family_of(const EverestMpil *self,
                                                              guint32 process)
{
  return &self->families.data[self->processes.data[process].family];
}

/* EVEREST_NONE when no process has this name. */
guint32 everest_mpil_find_process(const EverestMpil *self, const char *name);

static inline EverestPlace everest_mpil_place(const EverestMpil *self, EverestMpilPlace place)
{
  return (EverestPlace){self->path, place.line, place.column};
}
