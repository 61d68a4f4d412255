#include "execution/gates/fault-registry.h"

/* The ids of a fault; they are equal but in a chart with data. */
typedef struct {
  guint32 any_values, exact;
} FaultIds;

static guint32 add_entry(EverestFaultRegistry *self, const char *key)
{
  guint32 id = everest_interner_add_string(&self->keys, key, strlen(key));
  if (id == self->entries.len)
    everest_vec_push(&self->entries, (EverestFaultEntry){});
  return id;
}

static FaultIds add_entries(EverestFaultRegistry *self, const EverestCounterexample *fault,
                            bool *is_obsolete, GError **error)
{
  g_autoptr(GString) values = g_string_new(nullptr);
  g_autofree char *key = everest_fault_locator_get_key(
      &self->locator, fault->trace, fault->observed->len ? fault->observed->pdata[0] : nullptr,
      values, is_obsolete, error);
  guint32 id = add_entry(self, key);
  return (FaultIds){id, add_entry(self, g_string_prepend(values, key)->str)};
}

/* New faults that differ only in their values are one, which is reported and shortened once. */
static guint32 select_id(const EverestFaultRegistry *self, FaultIds ids)
{
  const EverestFaultEntry *entries = self->entries.data;
  return entries[ids.exact].is_known && !entries[ids.any_values].is_known ? ids.exact
                                                                          : ids.any_values;
}

EverestFaultRegistry *everest_fault_registry_new(EverestGateResult *result, EverestSource *source,
                                                 const EverestSymbolicChart *chart,
                                                 EverestBudget *budget, GError **error)
{
  g_autoptr(EverestFaultRegistry) self = g_new(EverestFaultRegistry, 1);
  *self = (EverestFaultRegistry){result, source, .chart = chart};
  g_mutex_init(&self->lock);
  if (!everest_fault_locator_init(&self->locator, source, chart, budget, error))
    return nullptr;
  for (guint i = 0; i < result->known_faults->len; i++) {
    EverestKnownFault *fault = result->known_faults->pdata[i];
    GError *failure = nullptr;
    bool is_obsolete;
    FaultIds ids = add_entries(self, &fault->counterexample, &is_obsolete, &failure);
    guint32 id = fault->accepts_any_values ? ids.any_values : ids.exact;
    if (failure) {
      g_propagate_error(error, failure);
      return nullptr;
    }
    self->entries.data[id].is_known |= !is_obsolete;
    everest_vec_push(&self->known_ids, is_obsolete ? EVEREST_NONE : id);
    if (is_obsolete)
      fault->status = EVEREST_KNOWN_FAULT_OBSOLETE;
  }
  /* A spent budget must not turn a known fault into a new one. */
  everest_fault_locator_set_budget(&self->locator, nullptr);
  return g_steal_pointer(&self);
}

void everest_fault_registry_free(EverestFaultRegistry *self)
{
  everest_fault_locator_clear(&self->locator);
  everest_interner_clear(&self->keys);
  everest_vec_clear(&self->known_ids);
  everest_vec_clear(&self->entries);
  g_mutex_clear(&self->lock);
  g_free(self);
}

guint32 everest_fault_registry_identify(EverestFaultRegistry *self,
                                        const EverestCounterexample *fault)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  return select_id(self, add_entries(self, fault, &(bool){}, nullptr));
}

static EverestFaultClass get_class(const EverestFaultEntry *entry)
{
  if (entry->is_known)
    return EVEREST_FAULT_KNOWN;
  return entry->new_fault ? EVEREST_FAULT_RECORDED : EVEREST_FAULT_UNSEEN;
}

EverestFaultClass everest_fault_registry_classify(EverestFaultRegistry *self,
                                                  const EverestCounterexample *fault)
{
  guint32 id = everest_fault_registry_identify(self, fault);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  return get_class(&self->entries.data[id]);
}

static void replace_counterexample(EverestCounterexample *target,
                                   const EverestCounterexample *fault)
{
  EverestCounterexample copy = {
      .trace = g_ptr_array_ref(fault->trace),
      .allowed = g_ptr_array_ref(fault->allowed),
      .observed = everest_strings_prefix(fault->observed, MIN(fault->observed->len, 1))};
  everest_counterexample_clear(target);
  *target = copy;
}

static void mark_recurred(EverestFaultRegistry *self, guint32 id,
                          const EverestCounterexample *fault)
{
  for (gsize i = 0; !self->entries.data[id].has_recurred && i < self->known_ids.len; i++) {
    EverestKnownFault *known = self->result->known_faults->pdata[i];
    if (self->known_ids.data[i] != id)
      continue;
    known->status = EVEREST_KNOWN_FAULT_RECURRED;
    if (known->accepts_any_values)
      replace_counterexample(&known->counterexample, fault);
  }
  self->entries.data[id].has_recurred = true;
}

static void record_new_fault(EverestFaultRegistry *self, FaultIds ids,
                             const EverestCounterexample *fault)
{
  EverestFaultEntry *entry = &self->entries.data[ids.any_values];
  if (!entry->new_fault) {
    g_ptr_array_add(self->result->new_faults, entry->new_fault = g_new0(EverestNewFault, 1));
    entry->first_exact_id = ids.exact;
  }
  EverestNewFault *recorded = entry->new_fault;
  recorded->has_several_values |= ids.exact != entry->first_exact_id;
  if (!recorded->trace || fault->trace->len <= recorded->trace->len)
    replace_counterexample(&recorded->counterexample, fault);
}

EverestFaultClass everest_fault_registry_record(EverestFaultRegistry *self,
                                                const EverestCounterexample *fault)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  FaultIds ids = add_entries(self, fault, &(bool){}, nullptr);
  EverestFaultClass class = get_class(&self->entries.data[select_id(self, ids)]);
  if (class == EVEREST_FAULT_KNOWN) {
    mark_recurred(self, ids.any_values, fault);
    mark_recurred(self, ids.exact, fault);
  } else {
    record_new_fault(self, ids, fault);
  }
  return class;
}

bool everest_fault_registry_filter(EverestFaultRegistry *self, EverestCounterexample *fault,
                                   EverestFaultClass first_removed)
{
  if (!fault->observed->len)
    return everest_fault_registry_record(self, fault) < first_removed;
  g_autoptr(GPtrArray) observed = fault->observed;
  GPtrArray *remaining = everest_strings_new();
  for (guint i = 0; i < observed->len; i++) {
    g_autoptr(GPtrArray) single = fault->observed = g_ptr_array_new();
    g_ptr_array_add(single, observed->pdata[i]);
    if (everest_fault_registry_record(self, fault) < first_removed)
      g_ptr_array_add(remaining, g_strdup(observed->pdata[i]));
  }
  fault->observed = remaining;
  return remaining->len > 0;
}

void everest_fault_registry_record_pass(EverestFaultRegistry *self, const GPtrArray *trace)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  for (guint i = 0; i < self->result->known_faults->len; i++) {
    EverestKnownFault *fault = self->result->known_faults->pdata[i];
    guint length = 0;
    while (length < MIN(trace->len, fault->trace->len) &&
           g_str_equal(trace->pdata[length], fault->trace->pdata[length]))
      length++;
    if (fault->status == EVEREST_KNOWN_FAULT_UNTRIED && length == fault->trace->len &&
        length < trace->len && *(char *)trace->pdata[length] != '?' &&
        !everest_strings_contain(fault->observed, trace->pdata[length]))
      fault->status = EVEREST_KNOWN_FAULT_GONE;
  }
}
