//! The ways in which ordinary code, without reflection, can come to initialize a class first.

use crate::initialization::program::{Class, Program};
use crate::initialization::simulator::{Incident, Log};
use crate::symbols::Flags;
use rustc_hash::{FxHashMap, FxHashSet};

/// Through how many hidden classes a way in may lead.
const LONGEST_WAY: usize = 4;

/// Classes to initialize in order: an open class, and then each hidden one that the methods of the
/// one before use.
pub(super) type Entry = Vec<&'static Class>;

/// Whether code outside its top-level class can name it and use it actively.
fn is_open(class: &'static Class) -> bool {
    let is_hidden =
        class.nesting().is_some_and(|(name, flags)| name.is_empty() || flags.is_private());
    let is_local = class.file.as_ref().is_some_and(|file| file.attributes.has("EnclosingMethod"));
    let is_usable = |flags: Flags| !flags.intersects(Flags::PRIVATE | Flags::SYNTHETIC);
    let members = class.members();
    let has_field =
        members.statics.iter().any(|field| is_usable(field.flags) && field.constant.is_none());
    let has_method = members.methods.iter().any(|method| {
        is_usable(method.flags)
            && !method.is_initializer()
            && (method.flags.is_static() || method.name == "<init>")
    });
    !is_hidden && !is_local && is_usable(class.flags) && (has_field || has_method)
}

/// The classes of the program with a `<clinit>` that are initialized with this one, or are it.
fn initializers(class: &'static Class) -> Vec<&'static Class> {
    let runs = |each: &&'static Class| !each.is_interface() || each.has_instance_method_body();
    let supertypes = class.ancestry().skip(1).filter(runs).filter(|_| !class.is_interface());
    let all = [class].into_iter().chain(supertypes);
    all.filter(|each| each.is_program() && each.initializer().is_some()).collect()
}

/// The shortest first.
pub(super) fn entries(program: &Program) -> Vec<Entry> {
    let open: Vec<&Class> = program.inputs().filter(|class| is_open(class)).collect();
    let is_open: FxHashSet<&Class> = open.iter().copied().collect();
    let mut entries: Vec<Entry> = open.iter().map(|&class| vec![class]).collect();
    let (mut seen, mut next) = (FxHashSet::default(), 0);
    while let Some(way) = entries.get(next).filter(|way| way.len() < LONGEST_WAY).cloned() {
        let (start, last) = (way[0], way[way.len() - 1]);
        let methods = last.members().methods.iter().filter(|method| !method.is_initializer());
        let ops = methods.flat_map(|method| method.ops());
        for used in ops.filter_map(|(_, op)| program.actively_used(last, op)) {
            if used.is_input() && !is_open.contains(used) && seen.insert((start, used)) {
                entries.push([&way[..], &[used]].concat());
            }
        }
        next += 1;
    }
    entries.retain(|way| way.last().is_some_and(|last| !initializers(last).is_empty()));
    entries
}

/// Remembers runs, to tell which others would only repeat them.
#[derive(Default)]
pub(super) struct Covered {
    /// By the initializers that its entry starts: the classes that a run requested, apart from that
    /// entry and its supertypes.
    runs: FxHashMap<Vec<&'static Class>, FxHashSet<&'static Class>>,
}

fn key(entry: &Entry) -> Vec<&'static Class> {
    let mut seen = FxHashSet::default();
    entry.iter().flat_map(|class| initializers(class)).filter(|&each| seen.insert(each)).collect()
}

impl Covered {
    /// A class without a `<clinit>` changes a run only if the run needs that class.
    pub fn covers(&self, entry: &Entry) -> bool {
        let Some(requested) = self.runs.get(&key(entry)) else { return false };
        let is_new = |class: &&'static Class| class.ancestry().any(|each| requested.contains(each));
        match entry[..] {
            [only] => only.initializer().is_none() && !is_new(&only),
            // Past the first class, whatever the run has requested is initialized already.
            [first, ..] if initializers(first).len() == key(entry).len() => !is_new(&first),
            _ => !entry.iter().any(is_new),
        }
    }

    pub fn add(&mut self, entry: &Entry, log: &Log) {
        let is_own = |class| entry.iter().any(|own| own.ancestry().any(|each| each == class));
        // Then it mattered that the run began with this very entry.
        let is_special = log.events.iter().any(|event| {
            event.incident == Incident::RecursiveRequest
                && event.class.initializer().is_none()
                && is_own(event.class)
        });
        if !is_special {
            let others = log.requests.iter().map(|each| each.class).filter(|&class| !is_own(class));
            self.runs.entry(key(entry)).or_insert_with(|| others.collect());
        }
    }
}
