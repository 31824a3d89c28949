//! `check --main`: what one program can run into.

use super::finding::Finding;
use super::runs::Entry;
use crate::analyses::trace;
use crate::simulator::program::{JvmClass, Method, Program};
use crate::simulator::{Entrance, Log};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Reach {
    /// Each way in which the program may come to initialize a class.
    entrances: FxHashMap<&'static JvmClass, Vec<Entrance>>,
    executed: FxHashSet<&'static Method>,
    /// These may run on any thread.
    scanned: FxHashSet<&'static Method>,
}

/// Which threads can start somewhere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Threads {
    None,
    Main,
    Any,
}

impl Reach {
    pub fn new(program: &Program, main: &str) -> Result<Reach, String> {
        let Log { entrances: all, executed, scanned, .. } =
            trace::launch(program, main, &trace::Start::default())?.log;
        let mut entrances: FxHashMap<&JvmClass, Vec<Entrance>> = FxHashMap::default();
        all.into_iter().for_each(|each| entrances.entry(each.class).or_default().push(each));
        Ok(Reach { entrances, executed, scanned })
    }

    pub(super) fn includes(&self, entry: &Entry) -> bool {
        self.threads_at(entry, &[]) != Threads::None
    }

    /// Whether the program can initialize the classes of a finding in the order that it needs.
    pub(super) fn meets(&self, finding: &Finding) -> bool {
        let classes = &finding.in_progress;
        classes.first().is_some_and(|first| self.threads_first_at(first, classes) != Threads::None)
    }

    /// Whether two threads can enter a cycle at these two places.
    pub(super) fn races(&self, entries: [&Entry; 2], cycle: &[&'static JvmClass]) -> bool {
        let threads = entries.map(|entry| self.threads_at(entry, cycle));
        !threads.contains(&Threads::None) && threads.contains(&Threads::Any)
    }

    fn threads_at(&self, entry: &Entry, cycle: &[&'static JvmClass]) -> Threads {
        match entry {
            Entry::Call(method, _) if self.scanned.contains(method) => Threads::Any,
            Entry::Call(method, _) if self.executed.contains(method) => Threads::Main,
            Entry::Call(..) => Threads::None,
            _ => self.threads_first_at(entry.class(), cycle),
        }
    }

    /// Those that can begin with a class before they have begun with any of `cycle`.
    fn threads_first_at(&self, class: &'static JvmClass, cycle: &[&'static JvmClass]) -> Threads {
        let entrances = self.entrances.get(class).into_iter().flatten();
        let first = entrances.filter(|each| each.after.backwards().all(|it| !cycle.contains(&it)));
        let threads = first.map(|each| if each.is_followed { Threads::Main } else { Threads::Any });
        threads.max().unwrap_or(Threads::None)
    }
}
