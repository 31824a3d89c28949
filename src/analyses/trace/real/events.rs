//! Reads what the agent wrote: one event on a line, with tabs between its fields.
//!
//! Each starts with its kind, its thread's number and its time in nanoseconds.
//!
//! | Kind | Further fields |
//! | --- | --- |
//! | `begin` | The thread's name, the class, the JDK's method that uses it; then the program's class, method, offset, file and line |
//! | `end`, `fail` | None. It is about the thread's innermost class |
//! | `unwatched` | A class, and why |

use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Record {
    pub class: String,
    pub thread: String,
    /// The class whose `<clinit>` was running.
    pub parent: Option<usize>,
    /// The one that came next on its thread, after it was done.
    pub successor: Option<usize>,
    /// Empty if the program uses it directly.
    pub through: String,
    pub user: Option<Frame>,
    pub start: u64,
    pub total: u64,
    pub own: u64,
    pub ending: Ending,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Ending {
    Completed,
    Failed,
    /// The program ended first. Its time counts up to its thread's last event.
    #[default]
    Unfinished,
}

#[derive(PartialEq)]
pub(super) struct Frame {
    pub class: String,
    pub method: String,
    pub offset: u32,
    pub file: String,
    pub line: Option<u16>,
}

#[derive(Default)]
struct Thread {
    open: Vec<usize>,
    last_closed: Option<usize>,
    time: u64,
}

#[derive(Default)]
pub(super) struct Events {
    pub records: Vec<Record>,
    pub warnings: Vec<String>,
}

fn frame(fields: &[&str]) -> Option<Frame> {
    let [class, method, offset, file, line] = *fields else { return None };
    let (class, method, file) = (class.into(), method.into(), file.into());
    Some(Frame { class, method, offset: offset.parse().ok()?, file, line: line.parse().ok() })
}

impl Events {
    pub fn read(text: &str) -> Events {
        let mut events = Events::default();
        let mut threads: FxHashMap<&str, Thread> = FxHashMap::default();
        for line in text.split_terminator('\n') {
            let fields: Vec<&str> = line.split('\t').collect();
            let [kind, thread, time, ref rest @ ..] = *fields else { continue };
            let thread = threads.entry(thread).or_default();
            thread.time = thread.time.max(time.parse().unwrap_or(0));
            match (kind, rest) {
                ("begin", &[name, class, through, ref user @ ..]) => {
                    let (class, through, user) = (class.into(), through.into(), frame(user));
                    events.open(
                        thread,
                        Record { class, thread: name.into(), through, user, ..Record::default() },
                    );
                }
                ("end", _) => events.close(thread, Ending::Completed),
                ("fail", _) => events.close(thread, Ending::Failed),
                ("unwatched", [class, cause]) => {
                    events.warnings.push(format!("{class} is left out: {cause}"));
                }
                _ => {}
            }
        }
        for thread in threads.values_mut() {
            (0..thread.open.len()).for_each(|_| events.close(thread, Ending::Unfinished));
        }
        for index in 0..events.records.len() {
            let Record { parent, total, .. } = events.records[index];
            if let Some(parent) = parent.map(|parent| &mut events.records[parent]) {
                parent.own = parent.own.saturating_sub(total);
            }
        }
        events
    }

    fn open(&mut self, thread: &mut Thread, record: Record) {
        let index = self.records.len();
        if let Some(earlier) = thread.last_closed.take() {
            self.records[earlier].successor = Some(index);
        }
        self.records.push(Record {
            parent: thread.open.last().copied(),
            start: thread.time,
            ..record
        });
        thread.open.push(index);
    }

    fn close(&mut self, thread: &mut Thread, ending: Ending) {
        thread.last_closed = thread.open.pop();
        if let Some(record) = thread.last_closed.map(|index| &mut self.records[index]) {
            let total = thread.time - record.start;
            (record.total, record.own, record.ending) = (total, total, ending);
        }
    }
}
