//! The monitors and locks that a path holds, as far as another thread can name the same ones.

use super::*;
use std::fmt::{self, Display, Formatter};

/// How many statics of a class, or fields of an object, are searched for a lock.
const MOST_SEARCHED: usize = 100;
/// `LOCKS.table.writeLock()` lies two fields below its static.
const DEEPEST_LOCK: usize = 2;
const READ_WRITE_LOCK: &str = "java/util/concurrent/locks/ReentrantReadWriteLock";
const LOCK: &str = "java/util/concurrent/locks/Lock";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lock {
    /// The monitor of a `Class` object.
    Class(&'static JvmClass),
    /// What a static holds, or what lies in these fields below it.
    Static(&'static Field, [Option<&'static Field>; DEEPEST_LOCK]),
}

#[derive(Clone, Copy)]
pub struct HeldLock {
    /// `None` if it has no name.
    pub lock: Option<Lock>,
    /// How many classes the thread was initializing when it took the lock.
    pub classes_held: usize,
    /// It is held for reading, which excludes only writers.
    pub is_shared: bool,
}

/// A thread takes a lock that it does not hold yet.
#[derive(Clone)]
pub struct Acquisition {
    pub lock: Lock,
    pub is_shared: bool,
    /// How many requests for classes came before it.
    pub position: usize,
    pub stack: Stack,
    pub held: Chain<&'static JvmClass>,
    pub locks: Chain<HeldLock>,
    pub condition: Option<Condition>,
}

#[derive(Default)]
pub(super) struct Locks {
    names: FxHashMap<ObjectId, Lock>,
    /// Each lock with the class whose initializer took it, whether for reading, and whether on a
    /// condition.
    seen: FxHashSet<(Lock, Option<&'static JvmClass>, [bool; 2])>,
}

impl Lock {
    pub fn field(self) -> Option<&'static Field> {
        let Lock::Static(field, _) = self else { return None };
        Some(field)
    }

    pub fn owner(self) -> &'static JvmClass {
        match self {
            Lock::Class(class) => class,
            Lock::Static(field, _) => field.owner,
        }
    }
}

impl Display for Lock {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Lock::Class(class) => write!(out, "{class}.class"),
            Lock::Static(field, below) => {
                field.fmt(out)?;
                below.iter().flatten().try_for_each(|field| write!(out, ".{}", field.name))
            }
        }
    }
}

impl Locks {
    fn lock_name(&mut self, heap: &Heap, stack: &CallStack, monitor: Value) -> Option<Lock> {
        let (id, object) = monitor.object().zip(heap.object(monitor))?;
        if let Kind::Mirror(class) = object.kind {
            return Some(Lock::Class(class));
        } else if let Some(&known) = self.names.get(&id) {
            return Some(known);
        }
        // A singleton that is made on demand lies in its own class, whoever asked for it first.
        let holders =
            [object.creator, Some(object.class), stack.program_site().map(|it| it.method.owner)];
        let holders = holders.into_iter().flatten().filter(|class| class.is_program());
        let statics = holders.flat_map(|class| class.members().statics.iter().take(MOST_SEARCHED));
        let mut places: Vec<(Value, Lock)> = statics
            .map(|field| (heap.stored(field), Lock::Static(field, [None; DEEPEST_LOCK])))
            .collect();
        for depth in 0..DEEPEST_LOCK {
            if places.iter().all(|place| place.0 != monitor) {
                let below = places.iter().flat_map(|&place| places_below(heap, place, depth));
                places = below.take(MOST_SEARCHED).collect();
            }
        }
        let (_, name) = places.into_iter().find(|place| place.0 == monitor)?;
        self.names.insert(id, name);
        Some(name)
    }
}

fn places_below(heap: &Heap, (holder, name): (Value, Lock), depth: usize) -> Vec<(Value, Lock)> {
    let (Some(holder), Lock::Static(root, mut below)) = (heap.object(holder), name) else {
        return Vec::new();
    };
    let fields = holder.class.members().layout.iter().zip(&holder.slots);
    let places = fields.filter(|(_, value)| value.object().is_some()).map(|(&field, &value)| {
        below[depth] = Some(field);
        (value, Lock::Static(root, below))
    });
    places.collect()
}

/// The instance of a class on the way from a lock's static to the lock. If the static is still
/// empty, a getter of its type is asked to fill it.
pub fn receiver_near(
    jvm: &mut Simulator,
    lock: Lock,
    class: &'static JvmClass,
) -> Step<Option<Value>> {
    let Lock::Static(field, below) = lock else { return Ok(None) };
    jvm.initialize(field.owner, Cause::First)?;
    let getter = field.owner.members().methods.iter().find(|method| {
        method.flags.is_static()
            && method.parameters.is_empty()
            && method.result == field.descriptor
    });
    if let Some(getter) = getter.filter(|_| jvm.static_value(field) == Value::Null) {
        jvm.call(getter, &[])?;
    }
    let mut way = vec![jvm.heap.stored(field)];
    for field in below.into_iter().flatten() {
        way.extend(way.last().and_then(|&holder| jvm.heap.peek(holder, field.name)));
    }
    Ok(way.into_iter().rfind(|&each| jvm.heap.is_instance(each, class) == Some(true)))
}

pub fn enter_monitor(jvm: &mut Simulator, monitor: Value) {
    let lock = jvm.watch.locks.lock_name(&jvm.heap, &jvm.stack, monitor);
    take_lock(jvm, lock, false);
}

fn take_lock(jvm: &mut Simulator, lock: Option<Lock>, is_shared: bool) {
    if let Some(lock) = lock {
        log_acquisition(jvm, (lock, is_shared), &Stack::default(), None);
    }
    jvm.heap.state.locks.push(HeldLock { lock, classes_held: jvm.heap.held.len(), is_shared });
}

/// `rest` continues the current stack, and `condition` is what that part rests on.
pub fn log_acquisition(
    jvm: &mut Simulator,
    (lock, is_shared): (Lock, bool),
    rest: &Stack,
    condition: Option<Condition>,
) {
    let condition = jvm.condition().or(condition);
    let key = (lock, jvm.heap.held.last().copied(), [is_shared, condition.is_some()]);
    let is_held = jvm.heap.state.locks.backwards().any(|held| held.lock == Some(lock));
    if !is_held && jvm.watch.locks.seen.insert(key) {
        jvm.log.acquisitions.push(Acquisition {
            lock,
            is_shared,
            position: jvm.log.requests.len(),
            stack: jvm.stack.trace().followed_by(rest),
            held: jvm.heap.held.clone(),
            locks: jvm.heap.state.locks.clone(),
            condition,
        });
    }
}

/// At a call by the program of what may be a method of `Lock`.
pub fn watch_lock_call(jvm: &mut Simulator, method: &Method, arguments: &[Value]) {
    let (&[receiver], "lock" | "lockInterruptibly" | "unlock") = (arguments, method.name) else {
        return;
    };
    let is_lock = |class: &&'static JvmClass| class.ancestry().any(|each| each.name == LOCK);
    let Some(class) = jvm.heap.class_of(receiver).filter(is_lock) else { return };
    if method.name == "unlock" {
        return jvm.heap.state.locks.pop();
    }
    // The two locks of a pair have their state in common, and go by the pair's name.
    let common =
        jvm.heap.peek(receiver, "sync").filter(|_| class.name.starts_with(READ_WRITE_LOCK));
    let mut lock = jvm.watch.locks.lock_name(&jvm.heap, &jvm.stack, common.unwrap_or(receiver));
    if let (Some(Lock::Static(_, below)), Some(_)) = (&mut lock, common) {
        below.iter_mut().rfind(|field| field.is_some()).map(Option::take);
    }
    take_lock(jvm, lock, class.name.ends_with("$ReadLock"));
}
