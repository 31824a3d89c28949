//! The final state of a trial, and how a run takes it over.

use super::*;

/// Once a simulator keeps so many fields and elements in snapshots, it takes only those that are
/// small, or that spare so many steps for each slot.
const MOST_KEPT_SLOTS: usize = 4 << 20;
const SMALL_SNAPSHOT: usize = 1 << 14;
const STEPS_FOR_SLOT: usize = 4;
/// A snapshot tells its users of so many locks, if the calls to them are no deeper than this.
const MOST_LOCKS: usize = 8;
const DEEPEST_LOCK: usize = 64;

/// What a run did with the statics and objects that other runs made, on any of its paths.
#[derive(Default)]
pub(crate) struct Uses {
    /// By index, what it or a trial that it took over has read.
    classes: Table<()>,
    objects: Table<()>,
    changed_classes: Table<()>,
    changed_objects: Table<()>,
    /// The size of the shared objects that it has copied to change them.
    pub copied_slots: usize,
}

pub(super) struct Snapshot {
    statics: Table<Statics>,
    changed: Table<Object>,
    used_classes: Table<()>,
    used_objects: Table<()>,
    pub is_pure: bool,
    pub environment: models::Environment,
    pub assumption: Option<Rc<Condition>>,
    pub acquisitions: Vec<Acquisition>,
}

/// Moves a run's own objects among the shared ones, and leaves its garbage behind.
struct Mover<'a> {
    own: &'a Table<Object>,
    shared: &'a mut Vec<Object>,
    moved: FxHashMap<u32, u32>,
}

fn add(set: &mut Table<()>, index: usize) {
    if set.get(index).is_none() {
        set.set(index, ());
    }
}

impl Uses {
    #[inline]
    pub fn read_class(&mut self, index: usize) {
        add(&mut self.classes, index);
    }

    #[inline]
    pub fn read_object(&mut self, index: usize) {
        add(&mut self.objects, index);
    }

    #[inline]
    pub fn change_class(&mut self, index: usize) {
        add(&mut self.changed_classes, index);
    }

    #[inline]
    pub fn change_object(&mut self, index: usize) {
        add(&mut self.changed_objects, index);
    }
}

impl Mover<'_> {
    fn forward(&mut self, values: &mut [Value]) {
        for value in values {
            if let Value::Object(ObjectId::Own(index)) = *value
                && let Some(object) = self.own.get(index as usize)
            {
                let place = *self.moved.entry(index).or_insert_with(|| {
                    self.shared.push(object.clone());
                    self.shared.len() as u32 - 1
                });
                *value = Value::Object(ObjectId::Shared(place));
            }
        }
    }

    /// Moves all that the objects from `first` on lead to, and counts their slots.
    fn finish(mut self, first: usize) -> usize {
        let (mut next, mut size) = (first, 0);
        while let Some(object) = self.shared.get_mut(next) {
            let mut slots = std::mem::take(&mut object.slots);
            self.forward(&mut slots);
            size += slots.len();
            self.shared[next].slots = slots;
            next += 1;
        }
        size
    }
}

/// Whether a trial that used something saw it as this run has it.
fn is_as_used(ours: Version, theirs: Version) -> bool {
    ours == Version::First || ours == theirs && ours != Version::Current
}

impl Snapshot {
    pub fn take(jvm: &mut Simulator, outcome: &Outcome) -> Option<Snapshot> {
        let leaves_identity_open = !jvm.seeks_hazards() && jvm.environment.has_set_context_loader;
        let size = jvm.heap.allocated_slots + jvm.heap.uses.copied_slots;
        let is_large = size > SMALL_SNAPSHOT.max(outcome.steps as usize / STEPS_FOR_SLOT);
        if leaves_identity_open || is_large && jvm.shared.trials.kept_slots > MOST_KEPT_SLOTS {
            return None;
        }
        for field in jvm.unfollowed.written_fields() {
            if let Some(slot) = jvm.heap.static_slot(field) {
                *slot = Value::unknown(&Reason::Unfollowed);
            }
        }
        let version = Version::Remembered(jvm.shared.trials.finished.len() as u32);
        let PathState { own, mut statics, mut changed, assumption, .. } =
            std::mem::take(&mut jvm.heap.state);
        let mut uses = std::mem::take(&mut jvm.heap.uses);
        let first = jvm.heap.shared.objects.len();
        let mut mover =
            Mover { own: &own, shared: &mut jvm.heap.shared.objects, moved: FxHashMap::default() };
        for index in uses.changed_classes.indices() {
            let Some(class) = statics.get_mut(index) else { continue };
            mover.forward(&mut class.values);
            if class.maker == Version::Current {
                (class.maker, class.version) = (version, Version::First);
            } else if class.version == Version::Current {
                class.version = version;
                uses.read_class(index);
            }
        }
        for index in uses.changed_objects.indices() {
            let Some(object) = changed.get_mut(index) else { continue };
            mover.forward(&mut object.slots);
            object.version = version;
            uses.read_object(index);
        }
        jvm.shared.trials.kept_slots += mover.finish(first) + uses.copied_slots;
        jvm.heap.shared.made.push(first..jvm.heap.shared.objects.len());
        let mut locks = FxHashSet::default();
        let acquisitions = outcome.log.acquisitions.iter();
        let acquisitions = acquisitions.filter(|each| {
            each.stack.len() < DEEPEST_LOCK && locks.insert((each.lock, each.is_shared))
        });
        Some(Snapshot {
            statics,
            changed,
            used_classes: uses.classes,
            used_objects: uses.objects,
            is_pure: !outcome.log.has_lasting_effect,
            environment: jvm.environment,
            assumption,
            acquisitions: acquisitions.take(MOST_LOCKS).cloned().collect(),
        })
    }

    /// Adds a trial's state to the current one; `None` if they do not go together.
    pub fn add_to(&self, heap: &mut Heap, class: &'static JvmClass) -> Option<()> {
        // Some paths have taken it over before, and may since have changed what it made.
        if heap.statics_of(class).is_some_and(|statics| statics.maker != Version::Current) {
            heap.set_status(class, Status::Done);
            return Some(());
        }
        let mut statics = heap.state.statics.clone();
        for index in statics.clashes(&self.statics) {
            let (ours, theirs) = (statics.get(index)?, self.statics.get(index)?);
            let is_done = ours.status == Status::Done || theirs.status == Status::Done;
            let is_unfinished = matches!(ours.status, Status::InProgress | Status::Failed);
            if is_unfinished || ours.maker != theirs.maker || ours.maker == Version::Current {
                return None;
            } else if is_as_used(ours.version, theirs.version) {
                statics.share(index, &self.statics);
            } else if self.used_classes.get(index).is_some() && ours.values != theirs.values {
                return None;
            }
            if is_done && statics.get(index)?.status == Status::Maybe {
                statics.get_mut(index)?.status = Status::Done;
            }
        }
        heap.state.changed = self.changes_with(heap)?;
        statics.fill_from(&self.statics);
        heap.state.statics = statics;
        heap.uses.classes.fill_from(&self.used_classes);
        heap.uses.objects.fill_from(&self.used_objects);
        Some(())
    }

    /// Whether the trial needed a class that is in progress here.
    pub fn is_on_cycle_with(&self, heap: &Heap) -> bool {
        let shared = heap.state.statics.clashes(&self.statics).into_iter();
        let mut ours = shared.filter_map(|index| heap.state.statics.get(index));
        ours.any(|statics| statics.status == Status::InProgress)
    }

    /// The changes to shared objects of both. That an object has escaped is no conflict: a run in
    /// which that happens proves nothing anyway.
    fn changes_with(&self, heap: &Heap) -> Option<Table<Object>> {
        let ours = &heap.state.changed;
        for index in ours.clashes(&self.used_objects) {
            let (ours, theirs) = (ours.get(index)?, self.changed.get(index));
            let is_same = theirs.is_some_and(|theirs| std::ptr::eq(ours, theirs));
            if !is_same && !is_as_used(ours.version, theirs.map_or(Version::First, |it| it.version))
            {
                return None;
            }
        }
        let mut changed = ours.clone();
        for index in ours.clashes(&self.changed) {
            let (ours, theirs) = (ours.get(index)?, self.changed.get(index)?);
            if ours.version == Version::First {
                changed.share(index, &self.changed);
            }
            if (ours.has_escaped || theirs.has_escaped) && !changed.get(index)?.has_escaped {
                changed.get_mut(index)?.has_escaped = true;
            }
        }
        changed.fill_from(&self.changed);
        Some(changed)
    }
}
