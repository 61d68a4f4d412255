#include "concolic/world.h"

/* An action whose value has no name yet. */
typedef struct EverestPendingAction {
  EverestVisibleKind kind;
  guint32 receiver;
  EverestValue value;
} EverestPendingAction;

void everest_worlds_clear(EverestWorlds *self)
{
  everest_condition_clear(&self->condition);
  everest_vec_clear(&self->term_names);
  everest_vec_clear(&self->named_terms);
  everest_interner_clear(&self->actions);
  everest_queues_clear(&self->queues);
  everest_vec_clear(&self->new_actions);
  g_clear_pointer(&self->may_send, g_free);
  everest_interner_clear(&self->parts);
  everest_interner_clear(&self->states);
  everest_vec_clear(&self->key);
  everest_vec_clear(&self->part);
  everest_vec_clear(&self->sorted);
}

/* `variables` are all unset, so an index that can be evaluated is the same in every execution. */
static void find_receivers(EverestWorlds *self, EverestValue *variables, guint32 sender)
{
  const EverestMpil *program = self->program;
  guint32 family = program->processes.data[sender].family;
  gsize end = family + 1 < program->families.len ? program->families.data[family + 1].entry
                                                 : program->code.len;
  for (guint32 i = program->families.data[family].entry; i < end; i++) {
    const EverestMpilInstruction *send = &program->code.data[i];
    if (send->action != EVEREST_MPIL_SEND)
      continue;
    const EverestMpilFamily *target = &program->families.data[send->target];
    EverestInterpreter interpreter;
    everest_interpreter_init(&interpreter, program, &self->condition, variables, sender, i);
    EverestValue index = send->index
                             ? everest_expression_evaluate(send->index, &interpreter.evaluator)
                             : everest_make_value(0);
    for (guint32 member = 0; member < target->count; member++)
      if (interpreter.evaluator.failed || index.number == member)
        self->may_send[(target->first + member) * program->processes.len + sender] = true;
  }
}

EverestWorld *everest_world_new(EverestWorlds *self)
{
  EverestWorld *world = g_new0(EverestWorld, 1);
  world->actors = g_new(EverestWorldProcess, self->program->processes.len);
  for (guint32 i = 0; i < self->program->processes.len; i++)
    world->actors[i] = (EverestWorldProcess){
        .next = everest_mpil_family_of(self->program, i)->entry, .action = EVEREST_NONE};
  world->variables = everest_values_new_unset(self->program->variable_count);
  self->may_send = g_new0(bool, self->program->processes.len * self->program->processes.len);
  for (guint32 i = 0; i < self->program->processes.len; i++)
    find_receivers(self, world->variables, i);
  return world;
}

void everest_world_free(EverestWorld *world)
{
  g_free(world->actors);
  g_free(world->variables);
  everest_vec_clear(&world->channels);
  g_free(world);
}

static gboolean is_starting(const EverestWorlds *self, const EverestWorld *world)
{
  return world->started < self->program->processes.len;
}

/* First each process's next action, then the taking of a message from each channel. */
gsize everest_world_move_count(const EverestWorlds *self, const EverestWorld *world)
{
  return is_starting(self, world) ? 1 : self->program->processes.len + world->channels.len;
}

const EverestVisible *everest_world_shows(const EverestWorlds *self, const EverestWorld *world,
                                          gsize move)
{
  if (is_starting(self, world) || move >= self->program->processes.len ||
      world->actors[move].action == EVEREST_NONE)
    return NULL;
  return (const EverestVisible *)everest_interner_ids(&self->actions, world->actors[move].action)
      .data;
}

gboolean everest_world_allows(const EverestWorlds *self, const EverestWorld *world, gsize move)
{
  if (move < self->program->processes.len)
    return is_starting(self, world) || world->actors[move].action != EVEREST_NONE;
  guint32 receiver = world->channels.data[move - self->program->processes.len].receiver;
  return world->actors[receiver].action == EVEREST_NONE;
}

/* Returns true if another channel to the same receiver has a message, or can still get one. */
static bool can_race(const EverestWorlds *self, const EverestWorld *world, gsize index)
{
  const EverestChannel *channel = &world->channels.data[index];
  if ((index > 0 && channel[-1].receiver == channel->receiver) ||
      (index + 1 < world->channels.len && channel[1].receiver == channel->receiver))
    return true;
  const bool *may_send = self->may_send + channel->receiver * self->program->processes.len;
  for (guint32 sender = 0; sender < self->program->processes.len; sender++) {
    const EverestWorldProcess *actor = &world->actors[sender];
    if (may_send[sender] && sender != channel->receiver &&
        (self->delivery != EVEREST_DELIVERY_FIFO || sender != channel->key) &&
        (actor->next != EVEREST_NONE || actor->action != EVEREST_NONE))
      return true;
  }
  return false;
}

guint32 everest_world_find_confluent_move(const EverestWorlds *self, const EverestWorld *world)
{
  for (gsize i = 0; i < world->channels.len; i++) {
    gsize move = self->program->processes.len + i;
    if (everest_world_allows(self, world, move) && !can_race(self, world, i))
      return (guint32)move;
  }
  return EVEREST_NONE;
}

static guint32 name_number(EverestWorlds *self, gint64 number)
{
  const guint32 part[] = {EVEREST_OP_NUMBER, everest_key_high((guint64)number),
                          everest_key_low((guint64)number)};
  return everest_interner_add_ids(&self->parts, part, G_N_ELEMENTS(part));
}

/* An input goes by its process and its place among that process's inputs. */
static void name_terms(EverestWorlds *self, EverestWorld *world, guint32 process, gsize from)
{
  EverestIds *names = &self->term_names;
  for (names->len = from; names->len < self->condition.solver->terms.len;) {
    const EverestTerm *term = &self->condition.solver->terms.data[names->len];
    guint32 part[] = {term->op, process, 0, 0};
    if (term->op == EVEREST_OP_VARIABLE)
      part[2] = world->actors[process].inputs_read++;
    for (gsize i = 0; i < G_N_ELEMENTS(term->operands) && term->op > EVEREST_OP_VARIABLE; i++)
      part[i + 1] = names->data[term->operands[i]];
    guint32 name = term->op == EVEREST_OP_NUMBER
                       ? name_number(self, term->range.low)
                       : everest_interner_add_ids(&self->parts, part, G_N_ELEMENTS(part));
    everest_ids_extend(&self->named_terms, name + 1, EVEREST_NONE);
    guint32 *first = &self->named_terms.data[name];
    if (*first >= names->len || names->data[*first] != name)
      *first = (guint32)names->len;
    everest_vec_push(names, name);
  }
}

static guint32 name_value(EverestWorlds *self, EverestValue value)
{
  if (value.term == EVEREST_UNSET)
    return EVEREST_NONE;
  return value.term == EVEREST_CONSTANT ? name_number(self, value.number)
                                        : self->term_names.data[value.term];
}

/* The inverse of name_value(), for a value that arose on the current path. */
static EverestValue get_named_value(const EverestWorlds *self, guint32 name)
{
  const guint32 *part = everest_interner_ids(&self->parts, name).data;
  return part[0] == EVEREST_OP_NUMBER ? everest_make_value((gint64)everest_key(part[1], part[2]))
                                      : (EverestValue){.term = self->named_terms.data[name]};
}

/* Values that can never be read again must not tell states apart. */
static void forget_dead_values(const EverestInterpreter *interpreter, EverestEffect effect,
                               guint32 variable_count)
{
  for (guint32 i = 0; i < variable_count; i++)
    if (effect != EVEREST_EFFECT_WAIT ||
        i == interpreter->program->code.data[interpreter->next].variable)
      interpreter->variables[i].term = EVEREST_UNSET;
}

/* Empties `new_actions`, and returns the first of them. */
static guint32 intern_actions(EverestWorlds *self, guint32 process)
{
  guint32 next = EVEREST_NONE;
  while (self->new_actions.len) {
    EverestPendingAction pending = everest_vec_pop(&self->new_actions);
    EverestVisible action = {pending.kind, process, pending.receiver,
                             name_value(self, pending.value), next};
    next = everest_interner_add_ids(&self->actions, (const guint32 *)&action,
                                    sizeof action / sizeof(guint32));
  }
  return next;
}

/* `message` is the name of the received value, or EVEREST_NONE for a start. */
static gboolean run_macro_step(EverestWorlds *self, EverestWorld *world, guint32 process,
                               guint32 message)
{
  const EverestMpilProcess *declared = &self->program->processes.data[process];
  EverestInterpreter interpreter;
  everest_interpreter_init(&interpreter, self->program, &self->condition, world->variables, process,
                           world->actors[process].next);
  if (message != EVEREST_NONE)
    everest_interpreter_receive(&interpreter, get_named_value(self, message));
  gsize terms = self->condition.solver->terms.len;
  EverestEffect effect;
  do {
    effect = everest_interpreter_step(&interpreter);
    EverestPendingAction action = {EVEREST_VISIBLE_INPUT, .value = everest_make_value(0)};
    if (effect == EVEREST_EFFECT_SEND)
      action =
          (EverestPendingAction){EVEREST_VISIBLE_SEND, interpreter.receiver, interpreter.value};
    else if (effect == EVEREST_EFFECT_FAULT)
      action.kind = EVEREST_VISIBLE_FAULT;
    else if (effect != EVEREST_EFFECT_INPUT)
      continue;
    everest_vec_push(&self->new_actions, action);
  } while (effect < EVEREST_EFFECT_WAIT);
  name_terms(self, world, process, terms);
  world->actors[process].action = intern_actions(self, process);
  forget_dead_values(&interpreter, effect, declared->variable_count);
  world->actors[process].next = effect == EVEREST_EFFECT_WAIT ? interpreter.next : EVEREST_NONE;
  return effect != EVEREST_EFFECT_DROP;
}

static void enqueue_message(EverestWorlds *self, EverestWorld *world, const EverestVisible *send)
{
  EverestChannel added = {send->receiver,
                          self->delivery == EVEREST_DELIVERY_FIFO ? send->process : send->value,
                          EVEREST_EMPTY_QUEUE};
  everest_vec_reserve(&world->channels, world->channels.len + 1);
  EverestChannel *channel = world->channels.data, *end = channel + world->channels.len;
  while (channel < end &&
         everest_key(channel->receiver, channel->key) < everest_key(added.receiver, added.key))
    channel++;
  if (channel == end || channel->receiver != added.receiver || channel->key != added.key) {
    memmove(channel + 1, channel, (gsize)(end - channel) * sizeof *channel);
    *channel = added;
    world->channels.len++;
  }
  channel->queue = everest_queues_push(&self->queues, channel->queue, send->value);
}

static void remove_dead_channels(EverestWorld *world)
{
  gsize count = 0;
  for (gsize i = 0; i < world->channels.len; i++) {
    EverestChannel channel = world->channels.data[i];
    if (channel.queue != EVEREST_EMPTY_QUEUE &&
        world->actors[channel.receiver].next != EVEREST_NONE)
      world->channels.data[count++] = channel;
  }
  world->channels.len = count;
}

/* Returns false if `move` meets a false assumption. */
static bool apply_move(EverestWorlds *self, EverestWorld *world, gsize move)
{
  if (is_starting(self, world))
    return run_macro_step(self, world, world->started++, EVEREST_NONE);
  const EverestVisible *action = everest_world_shows(self, world, move);
  if (action) {
    world->actors[move].action = action->next;
    if (action->kind == EVEREST_VISIBLE_SEND)
      enqueue_message(self, world, action);
    return true;
  }
  EverestChannel *channel = &world->channels.data[move - self->program->processes.len];
  guint32 message = everest_queues_get_front(&self->queues, channel->queue);
  channel->queue = everest_queues_pop(&self->queues, channel->queue);
  return run_macro_step(self, world, channel->receiver, message);
}

EverestWorld *everest_world_move(EverestWorlds *self, const EverestWorld *world, gsize move)
{
  gsize channel_count = world->channels.len;
  EverestWorld *next = g_new(EverestWorld, 1);
  *next = (EverestWorld){
      world->started,
      g_memdup2(world->actors, self->program->processes.len * sizeof *world->actors),
      g_memdup2(world->variables, (self->program->variable_count + 1) * sizeof *world->variables),
      {g_memdup2(world->channels.data, channel_count * sizeof(EverestChannel)), channel_count,
       channel_count},
  };
  if (apply_move(self, next, move))
    remove_dead_channels(next);
  else
    g_clear_pointer(&next, everest_world_free);
  return next;
}

static void end_part(EverestWorlds *self)
{
  everest_vec_push(&self->key,
                   everest_interner_add_ids(&self->parts, self->part.data, self->part.len));
  self->part.len = 0;
}

static void describe_process(EverestWorlds *self, const EverestWorld *world, guint32 process)
{
  const EverestMpilProcess *declared = &self->program->processes.data[process];
  const EverestWorldProcess *actor = &world->actors[process];
  everest_vec_push(&self->part, actor->next);
  everest_vec_push(&self->part, actor->inputs_read);
  for (guint32 i = 0; i < declared->variable_count; i++)
    everest_vec_push(&self->part, name_value(self, world->variables[declared->first_variable + i]));
  everest_vec_push(&self->part, actor->action);
  end_part(self);
}

static void sort_keys(EverestKeys *keys)
{
  if (keys->len)
    keys->len = everest_sort_keys(keys->data, keys->len);
}

static void describe_condition(EverestWorlds *self, const EverestWorld *world)
{
  self->sorted.len = 0;
  for (gsize i = 0; i < self->condition.decisions.len; i++) {
    EverestDecision decision = self->condition.decisions.data[i];
    everest_vec_push(&self->sorted,
                     everest_key(self->term_names.data[decision.term], decision.holds));
  }
  sort_keys(&self->sorted);
  everest_vec_push(&self->part, world->started);
  for (gsize i = 0; i < self->sorted.len; i++) {
    everest_vec_push(&self->part, everest_key_high(self->sorted.data[i]));
    everest_vec_push(&self->part, everest_key_low(self->sorted.data[i]));
  }
  end_part(self);
}

guint32 everest_world_identify(EverestWorlds *self, const EverestWorld *world)
{
  self->key.len = 0;
  for (guint32 process = 0; process < self->program->processes.len; process++)
    describe_process(self, world, process);
  describe_condition(self, world);
  for (gsize i = 0; i < world->channels.len; i++) {
    const EverestChannel *channel = &world->channels.data[i];
    everest_ids_append(&self->key, (guint32[]){channel->receiver, channel->key, channel->queue}, 3);
  }
  return everest_interner_add_ids(&self->states, self->key.data, self->key.len);
}
