//! The ways in which ordinary code, without reflection, can come to initialize a class first, or to
//! hold a lock that an initializer needs.

use super::finding::Resource;
use super::graph::Components;
use super::runs::{Entry, Run};
use crate::base::flags::Flags;
use crate::simulator::Lock;
use crate::simulator::program::{JvmClass, Method, Neighbours, Op, Program};
use rustc_hash::FxHashSet;

/// Through how many classes a way in may lead, and how many ways to one class are tried.
const LONGEST_WAY: usize = 4;
const MOST_WAYS: usize = 4;
/// How many classes are searched for methods that take one lock, and how many of these are run.
const MOST_USERS: usize = 100;
const MOST_LOCKERS: usize = 40;

fn is_usable(flags: Flags) -> bool {
    !flags.intersects(Flags::PRIVATE | Flags::SYNTHETIC)
}

/// Whether code outside its top-level class can name it and use it actively.
pub(super) fn is_open(class: &'static JvmClass) -> bool {
    let is_hidden =
        class.nesting().is_some_and(|(name, flags)| name.is_empty() || flags.is_private());
    let is_local = class.file.as_ref().is_some_and(|file| file.attributes.has("EnclosingMethod"));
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
pub(super) fn initializers(class: &'static JvmClass) -> impl Iterator<Item = &'static JvmClass> {
    let runs = move |each: &&'static JvmClass| {
        *each == class
            || !class.is_interface() && (!each.is_interface() || each.has_instance_method_body())
    };
    class
        .ancestry()
        .filter(|each| each.is_program())
        .filter(runs)
        .filter(|it| it.initializer().is_some())
}

/// Those of the input, and the supertypes on the class path, which may need their subtypes.
pub(super) fn with_initializer(program: &Program) -> Vec<Entry> {
    let mut seen = FxHashSet::default();
    let supertypes = program.supertypes_of_inputs().into_iter().flat_map(initializers);
    let supertypes = supertypes.filter(|&class| !class.is_input() && seen.insert(class));
    program.inputs_with_initializer().into_iter().chain(supertypes).map(Entry::Alone).collect()
}

/// What the runs of single initializers show to be worth a run of its own.
pub(super) fn further(program: &Program, runs: &[Run]) -> Vec<Entry> {
    let finder = Finder { program, neighbours: program.neighbours() };
    let components = Components::of(runs.iter());
    let ran: FxHashSet<&JvmClass> = runs.iter().map(|run| run.entry.class()).collect();
    let (mut entries, mut seen) = (Vec::new(), FxHashSet::default());
    for run in runs {
        let class = run.entry.class();
        let is_on_cycle = components.index_of(Resource::Class(class)).is_some();
        if run.origin.is_none() && (run.has_incidents() || is_on_cycle) {
            entries.extend(finder.ways_to(class));
        }
        for need in run.needs.iter().filter(|need| !need.held.is_empty()) {
            match need.resource {
                Resource::Class(needed) if ran.contains(needed) => {}
                // It is on a cycle if a supertype's initializer needs it, and it can then be first.
                Resource::Class(needed) => {
                    let is_on_cycle = initializers(needed).any(|each| need.held.contains(&each));
                    if is_on_cycle && seen.insert(need.resource) {
                        entries.extend(finder.ways_to(needed));
                    }
                }
                Resource::Lock(lock) => {
                    let is_input = need.held.backwards().any(JvmClass::is_input);
                    if let Some(site) =
                        need.stack.last().filter(|_| is_input && seen.insert(need.resource))
                    {
                        entries.extend(finder.lockers(lock, site.method.owner));
                    }
                }
            }
        }
    }
    let mut known = FxHashSet::default();
    entries.retain(|entry| known.insert(entry.clone()));
    entries
}

struct Finder<'a> {
    program: &'a Program,
    neighbours: Neighbours,
}

impl Finder<'_> {
    /// The shortest first.
    fn ways_to(&self, class: &'static JvmClass) -> Vec<Entry> {
        let (mut ways, mut seen) = (vec![vec![class]], FxHashSet::from_iter([class]));
        let (mut found, mut next) = (Vec::new(), 0);
        while let Some(way) = ways.get(next).filter(|_| found.len() < MOST_WAYS).cloned() {
            next += 1;
            if is_open(way[0]) {
                found.push(Entry::Way(way));
                continue;
            }
            for other in self.neighbours.of(self.program, way[0]) {
                // A subtype takes the hidden class's place, and a user comes before it.
                let rest = if other.initialized_supertypes().contains(&way[0]) {
                    &way[1..]
                } else if way.len() < LONGEST_WAY && self.uses(other, way[0]) {
                    &way[..]
                } else {
                    continue;
                };
                ways.extend(seen.insert(other).then(|| [&[other], rest].concat()));
            }
        }
        found
    }

    /// Whether a method of one class, other than its initializer, uses another actively.
    fn uses(&self, user: &'static JvmClass, used: &'static JvmClass) -> bool {
        let methods = user.members().methods.iter().filter(|method| !method.is_initializer());
        methods
            .flat_map(Method::ops)
            .any(|(_, op)| self.program.actively_used(user, op) == Some(used))
    }

    /// The methods that ordinary code can call and that may take a lock. They are sought in the
    /// lock's class, in the class that was seen to take it, and among the users of the former.
    fn lockers(&self, lock: Lock, taker: &'static JvmClass) -> Vec<Entry> {
        let (owner, field) = (lock.owner(), lock.field());
        let mut classes = vec![taker, owner];
        classes.dedup();
        let own = classes.iter().flat_map(|class| self.locking_methods(class, &|_| true));
        let names_lock = |method: &'static Method| {
            method.ops().any(|(_, op)| match *op {
                Op::GetStatic(index) => {
                    field.is_some() && self.program.field_at(method.owner, index) == field
                }
                Op::LoadConstant(index, _) => {
                    field.is_none() && self.program.class_at(method.owner, index) == Some(owner)
                }
                _ => false,
            })
        };
        let others = match field {
            Some(field) if !field.flags.intersects(Flags::PUBLIC | Flags::PROTECTED) => {
                self.neighbours.of(self.program, owner)
            }
            _ => self.program.users_of(owner).take(MOST_USERS).collect(),
        };
        let others = others.into_iter().filter(|class| !classes.contains(class));
        let others = others.flat_map(|class| self.locking_methods(class, &names_lock));
        own.chain(others).take(MOST_LOCKERS).map(|method| Entry::Call(method, lock)).collect()
    }

    /// The usable methods of a class that take some lock, or call a hidden one of it that does.
    fn locking_methods(
        &self,
        class: &'static JvmClass,
        is_candidate: &dyn Fn(&'static Method) -> bool,
    ) -> Vec<&'static Method> {
        let methods = || class.members().methods.iter().filter(|method| !method.is_initializer());
        let mut found: Vec<&Method> =
            methods().filter(|method| self.takes_lock(method) && is_candidate(method)).collect();
        let mut next = 0;
        while let Some(&callee) = found.get(next) {
            next += 1;
            if !is_usable(callee.flags) {
                let name = Some((callee.name, callee.descriptor));
                let is_call = |(_, op)| self.program.own_method_named_by(class, op) == name;
                let callers = methods().filter(|it| !found.contains(it) && it.ops().any(is_call));
                found.extend(callers.collect::<Vec<_>>());
            }
        }
        found.retain(|method| is_usable(method.flags) && method.name != "<init>");
        found
    }

    fn takes_lock(&self, method: &'static Method) -> bool {
        method.flags.contains(Flags::SYNCHRONIZED)
            || method.ops().any(|(_, op)| match *op {
                Op::Invoke(_, index) => (Program::member_name_at(method.owner, index))
                    .is_some_and(|name| matches!(name, "lock" | "lockInterruptibly")),
                _ => matches!(op, Op::EnterMonitor),
            })
    }
}
