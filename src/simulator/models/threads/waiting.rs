//! What a thread waits for, and whether that can come while the thread holds its classes.

use super::*;
use crate::simulator::program::Field;

#[derive(Clone)]
pub(super) enum Wait {
    /// Another thread runs this to its end.
    Work(Value),
    /// The same, and then the future that it returns is completed.
    Composition(Value),
    Future(Value),
    /// Whichever thread lets a waiter pass this synchronizer.
    Gate(Value),
    Flag(Flag),
    /// So many of these.
    Quorum(usize, Vec<Wait>),
}

/// A field that some thread is to change.
#[derive(Clone)]
pub(super) struct Flag {
    pub field: &'static Field,
    /// For an instance field, the objects that have it.
    pub holders: Vec<Value>,
}

impl Wait {
    pub const NOTHING: Wait = Wait::Quorum(0, Vec::new());

    pub fn all(waits: impl IntoIterator<Item = Wait>) -> Wait {
        let waits = Vec::from_iter(waits);
        Wait::Quorum(waits.len(), waits)
    }

    pub fn any(waits: impl IntoIterator<Item = Wait>) -> Wait {
        Wait::Quorum(1, Vec::from_iter(waits))
    }

    pub fn all_work(work: impl IntoIterator<Item = Value>) -> Wait {
        Wait::all(work.into_iter().map(Wait::Work))
    }

    pub fn any_work(work: impl IntoIterator<Item = Value>) -> Wait {
        Wait::any(work.into_iter().map(Wait::Work))
    }
}

/// Whether an unknown object is likely one that this run made and lost track of, as in a list that
/// a loop of unknown length filled, and not one from elsewhere.
pub(super) fn is_lost(value: Value) -> bool {
    let is_collection = |class: &JvmClass| {
        class.name.strip_prefix("java/util/").is_some_and(|simple| !simple.contains('/'))
    };
    value.is_unknown()
        && match *Value::first_reason(&[value]) {
            Reason::Call(method) => {
                let is_number =
                    method.result.len() == 1 || method.owner.name == "java/lang/Runtime";
                is_number || is_collection(method.owner)
            }
            Reason::Branch | Reason::Escaped => true,
            _ => false,
        }
}

/// The result of a method that only waits.
pub fn wait_in(jvm: &mut Simulator, method: &'static Method, wait: &Wait) -> Modelled {
    match wait_for(jvm, wait) {
        Ok(()) => jvm.harmless(method),
        Err(stop) => Some(Err(stop)),
    }
}

/// Logs the hangs. It fails only in a rehearsal, where the worker is then blocked as well.
pub fn wait_for(jvm: &mut Simulator, wait: &Wait) -> Step<()> {
    if jvm.threads.is_rehearsing {
        return wait_in_rehearsal(jvm, wait);
    }
    let hangs = hangs_of(jvm, wait);
    jvm.log.hangs.extend(hangs);
    Ok(())
}

/// A worker that waits for work is blocked by whatever blocks that, so it may as well do it.
pub fn wait_in_rehearsal(jvm: &mut Simulator, wait: &Wait) -> Step<()> {
    match wait {
        _ if !jvm.threads.spend_on_wait() => Ok(()),
        Wait::Work(work) => rehearsal::perform(jvm, *work).map(drop),
        Wait::Composition(work) => {
            let result = rehearsal::perform(jvm, *work)?;
            wait_in_rehearsal(jvm, &Wait::Future(result))
        }
        Wait::Future(future) => {
            let wait = jvm.threads.completion_of(&jvm.heap, *future);
            wait_in_rehearsal(jvm, &wait)
        }
        Wait::Quorum(needed, waits) if *needed == waits.len() => {
            waits.iter().try_for_each(|wait| wait_in_rehearsal(jvm, wait))
        }
        Wait::Quorum(..) | Wait::Gate(_) | Wait::Flag(_) => Ok(()),
    }
}

/// Empty if the wait can end.
fn hangs_of(jvm: &mut Simulator, wait: &Wait) -> Vec<Hang> {
    match wait {
        _ if !jvm.threads.spend_on_wait() => Vec::new(),
        Wait::Work(work) | Wait::Composition(work) => {
            rehearsal::rehearse(jvm, true, |jvm| rehearsal::attempt(jvm, *work, wait))
                .unwrap_or_default()
        }
        Wait::Future(future) => {
            let wait = jvm.threads.completion_of(&jvm.heap, *future);
            hangs_of(jvm, &wait)
        }
        Wait::Quorum(needed, waits) => {
            let hangs: Vec<Vec<Hang>> = waits.iter().map(|wait| hangs_of(jvm, wait)).collect();
            let ended = hangs.iter().filter(|hangs| hangs.is_empty()).count();
            hangs.into_iter().flatten().filter(|_| ended < *needed).collect()
        }
        Wait::Gate(gate) if gate.object().is_none() || jvm.threads.gate(*gate).is_open() => {
            Vec::new()
        }
        Wait::Gate(gate) => {
            let before = jvm.threads.gate(*gate).releases;
            let is_open = |jvm: &Simulator| jvm.threads.gate(*gate).is_open();
            hangs_before(jvm, is_open, |jvm, work| {
                let layers: Vec<Value> = jvm.threads.layers(work).collect();
                jvm.threads.gate(*gate).releases > before
                    || jvm.heap.reachable(&layers).into_iter().any(|id| Value::Object(id) == *gate)
            })
        }
        Wait::Flag(flag) => {
            let before = values_of_flag(&jvm.heap, flag);
            let has_changed = |jvm: &Simulator| values_of_flag(&jvm.heap, flag) != before;
            hangs_before(jvm, has_changed, |jvm, _| has_changed(jvm))
        }
    }
}

/// For a signal that any started work may give. The wait hangs if none gives it as things are,
/// and some that is blocked would otherwise have `contributed` to it.
fn hangs_before(
    jvm: &mut Simulator,
    is_given: impl Fn(&Simulator) -> bool,
    contributed: impl Fn(&Simulator, Value) -> bool,
) -> Vec<Hang> {
    let outer = jvm.threads.started.len();
    let blocked = rehearsal::rehearse(jvm, true, |jvm| {
        let (mut blocked, mut next) = (Vec::new(), 0);
        // Work may start more work, which is gone after the rehearsal.
        while let Some(&Started { work, .. }) = jvm.threads.started.get(next) {
            let hangs = rehearsal::attempt(jvm, work, &Wait::Work(work));
            if is_given(jvm) || !jvm.threads.spend_on_wait() {
                return Vec::new();
            }
            blocked.extend((next < outer && !hangs.is_empty()).then_some((work, hangs)));
            next += 1;
        }
        blocked
    });
    let culprit = blocked.into_iter().flatten().find(|&(work, _)| {
        let freely = rehearsal::rehearse(jvm, false, |jvm| {
            rehearsal::attempt(jvm, work, &Wait::Work(work));
            contributed(jvm, work)
        });
        freely == Some(true)
    });
    culprit.map(|(_, hangs)| hangs).unwrap_or_default()
}

fn values_of_flag(heap: &Heap, Flag { field, holders }: &Flag) -> Vec<Value> {
    let of_static = field.flags.is_static().then(|| match heap.stored(field) {
        Value::Unset => Value::default_of(field.descriptor),
        value => value,
    });
    let holders = holders.iter().filter_map(|&holder| heap.object(holder));
    holders.filter_map(|holder| holder.slots.get(field.slot).copied()).chain(of_static).collect()
}
