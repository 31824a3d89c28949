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
    pub has_redirected_console: bool,
    pub has_changed_assertions: bool,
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

impl Simulator<'_> {
    pub(super) fn take_snapshot(&mut self, outcome: &Outcome) -> Option<Snapshot> {
        let leaves_identity_open = !self.seeks_hazards() && !self.identities.is_empty();
        let size = self.allocated_slots + self.uses.copied_slots;
        let is_large = size > SMALL_SNAPSHOT.max(outcome.steps as usize / STEPS_FOR_SLOT);
        if leaves_identity_open || is_large && self.shared.trials.kept_slots > MOST_KEPT_SLOTS {
            return None;
        }
        for field in self.unfollowed.written_fields() {
            if let Some(slot) = self.static_slot(field) {
                *slot = Value::unknown(&Reason::Unfollowed);
            }
        }
        let version = Version::Remembered(self.shared.trials.finished.len() as u32);
        let PathState { own, mut statics, mut changed, assumption, .. } =
            std::mem::take(&mut self.state);
        let mut uses = std::mem::take(&mut self.uses);
        let first = self.shared.objects.len();
        let mut mover =
            Mover { own: &own, shared: &mut self.shared.objects, moved: FxHashMap::default() };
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
        self.shared.trials.kept_slots += mover.finish(first) + uses.copied_slots;
        self.shared.trials.made.push(first..self.shared.objects.len());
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
            has_redirected_console: self.unfollowed.has_redirected_console,
            has_changed_assertions: self.unfollowed.has_changed_assertions,
            assumption,
            acquisitions: acquisitions.take(MOST_LOCKS).cloned().collect(),
        })
    }

    /// Adds a trial's state to the current one; `None` if they do not go together.
    pub(super) fn take_over(
        &mut self,
        class: &'static JvmClass,
        snapshot: &Snapshot,
    ) -> Option<()> {
        // Some paths have taken it over before, and may since have changed what it made.
        if self.statics_of(class).is_some_and(|statics| statics.maker != Version::Current) {
            self.set_status(class, Status::Done);
            return Some(());
        }
        let mut statics = self.state.statics.clone();
        for index in statics.clashes(&snapshot.statics) {
            let (ours, theirs) = (statics.get(index)?, snapshot.statics.get(index)?);
            let is_done = ours.status == Status::Done || theirs.status == Status::Done;
            let is_unfinished = matches!(ours.status, Status::InProgress | Status::Failed);
            if is_unfinished || ours.maker != theirs.maker || ours.maker == Version::Current {
                return None;
            } else if is_as_used(ours.version, theirs.version) {
                statics.share(index, &snapshot.statics);
            } else if snapshot.used_classes.get(index).is_some() && ours.values != theirs.values {
                return None;
            }
            if is_done && statics.get(index)?.status == Status::Maybe {
                statics.get_mut(index)?.status = Status::Done;
            }
        }
        self.state.changed = self.changes_with(snapshot)?;
        statics.fill_from(&snapshot.statics);
        self.state.statics = statics;
        self.uses.classes.fill_from(&snapshot.used_classes);
        self.uses.objects.fill_from(&snapshot.used_objects);
        Some(())
    }

    /// Whether the trial needed a class that is in progress here.
    pub(super) fn is_on_cycle_with(&self, snapshot: &Snapshot) -> bool {
        let shared = self.state.statics.clashes(&snapshot.statics).into_iter();
        let mut ours = shared.filter_map(|index| self.state.statics.get(index));
        ours.any(|statics| statics.status == Status::InProgress)
    }

    /// The class is initialized, and only its constants are known.
    pub(super) fn take_as_unknown(&mut self, class: &'static JvmClass) {
        let known = self.prepared_values(class).into_iter();
        let values =
            known.map(|it| if it.is_assigned() { it } else { Value::unknown(&Reason::Limit) });
        let index = self.assign_index(class);
        self.state.statics.set(index, Statics::new(Status::Done, values.collect()));
        self.uses.change_class(index);
    }

    /// The changes to shared objects of both. That an object has escaped is no conflict: a run in
    /// which that happens proves nothing anyway.
    fn changes_with(&self, snapshot: &Snapshot) -> Option<Table<Object>> {
        let ours = &self.state.changed;
        for index in ours.clashes(&snapshot.used_objects) {
            let (ours, theirs) = (ours.get(index)?, snapshot.changed.get(index));
            let is_same = theirs.is_some_and(|theirs| std::ptr::eq(ours, theirs));
            if !is_same && !is_as_used(ours.version, theirs.map_or(Version::First, |it| it.version))
            {
                return None;
            }
        }
        let mut changed = ours.clone();
        for index in ours.clashes(&snapshot.changed) {
            let (ours, theirs) = (ours.get(index)?, snapshot.changed.get(index)?);
            if ours.version == Version::First {
                changed.share(index, &snapshot.changed);
            }
            if (ours.has_escaped || theirs.has_escaped) && !changed.get(index)?.has_escaped {
                changed.get_mut(index)?.has_escaped = true;
            }
        }
        changed.fill_from(&snapshot.changed);
        Some(changed)
    }
}
