//! What `check` reports.

use crate::analyses::Sources;
use crate::simulator::program::linking::Linker;
use crate::simulator::program::{Field, JvmClass, Method, Program};
use crate::simulator::{Condition, Lock, Site, Stack};
use std::fmt::{self, Display, Formatter};

#[derive(Clone)]
pub(in crate::analyses) struct Finding {
    pub hazard: Hazard,
    /// Two for a deadlock, else one.
    pub threads: Vec<Thread>,
    /// Each needs the next, and the last the first. Empty for a hazard within one class.
    pub cycle: Vec<Link>,
    /// `None` if it is proved.
    pub condition: Option<String>,
    /// The classes in progress when it happens on one thread, the outermost first.
    pub in_progress: Vec<&'static JvmClass>,
    /// The others that have the same cause.
    pub likewise: Vec<Finding>,
    pub jars: Vec<String>,
}

#[derive(Clone)]
pub(in crate::analyses) enum Hazard {
    /// With the place where the field gets its value.
    EarlyRead(&'static Field, Site),
    LostWrite(&'static Field, Site),
    /// Each in the order of their names.
    Deadlock(Vec<&'static JvmClass>, Vec<Lock>),
    AlwaysThrows {
        class: &'static JvmClass,
        thrown: &'static JvmClass,
        message: Option<String>,
    },
}

/// What only one thread at a time can hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::analyses) enum Resource {
    /// Its initialization.
    Class(&'static JvmClass),
    Lock(Lock),
}

/// How ordinary code starts on its way to the trouble.
#[derive(Clone)]
pub(in crate::analyses) struct Origin {
    pub first: &'static JvmClass,
    /// For a first class that is hidden: the classes whose methods lead to it.
    pub after: Vec<&'static JvmClass>,
    /// The method of `first` that it calls, if it does more than initialize the class.
    pub calls: Option<&'static Method>,
    /// The calls that lead on to where the run began.
    pub stack: Stack,
}

#[derive(Clone)]
pub(in crate::analyses) struct Thread {
    pub origin: Origin,
    pub held: Vec<Resource>,
    pub needs: Option<Resource>,
    pub needs_supertype: bool,
    pub stack: Stack,
}

/// A member of a cycle.
#[derive(Clone, Copy)]
pub(in crate::analyses) struct Link {
    pub resource: Resource,
    /// Where the one before it needs it; `None` if as a supertype.
    pub site: Option<Site>,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::analyses) enum Rule {
    EarlyRead,
    LostWrite,
    Deadlock,
    AlwaysThrows,
}

impl Rule {
    pub const ALL: [Rule; 4] =
        [Rule::EarlyRead, Rule::LostWrite, Rule::Deadlock, Rule::AlwaysThrows];

    pub fn name(self) -> &'static str {
        match self {
            Rule::EarlyRead => "early-read",
            Rule::LostWrite => "lost-write",
            Rule::Deadlock => "init-deadlock",
            Rule::AlwaysThrows => "always-throws",
        }
    }
}

impl Resource {
    pub fn class(self) -> Option<&'static JvmClass> {
        let Resource::Class(class) = self else { return None };
        Some(class)
    }

    pub fn lock(self) -> Option<Lock> {
        let Resource::Lock(lock) = self else { return None };
        Some(lock)
    }
}

impl Display for Resource {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Resource::Class(class) => class.fmt(out),
            Resource::Lock(lock) => write!(out, "the lock {lock}"),
        }
    }
}

impl Origin {
    pub fn at(first: &'static JvmClass) -> Origin {
        Origin { first, after: Vec::new(), calls: None, stack: Stack::default() }
    }
}

impl Thread {
    pub fn new(origin: Origin, stack: &Stack) -> Thread {
        let stack =
            if origin.stack.is_empty() { stack.clone() } else { origin.stack.followed_by(stack) };
        Thread { origin, held: Vec::new(), needs: None, needs_supertype: false, stack }
    }
}

impl Hazard {
    pub fn rule(&self) -> Rule {
        match self {
            Hazard::EarlyRead(..) => Rule::EarlyRead,
            Hazard::LostWrite(..) => Rule::LostWrite,
            Hazard::Deadlock(..) => Rule::Deadlock,
            Hazard::AlwaysThrows { .. } => Rule::AlwaysThrows,
        }
    }

    pub fn field(&self) -> Option<&'static Field> {
        let (Hazard::EarlyRead(field, _) | Hazard::LostWrite(field, _)) = *self else {
            return None;
        };
        Some(field)
    }

    pub fn classes(&self) -> &[&'static JvmClass] {
        match self {
            Hazard::EarlyRead(field, _) | Hazard::LostWrite(field, _) => {
                std::slice::from_ref(&field.owner)
            }
            Hazard::Deadlock(classes, _) => classes,
            Hazard::AlwaysThrows { class, .. } => std::slice::from_ref(class),
        }
    }

    pub fn locks(&self) -> &[Lock] {
        if let Hazard::Deadlock(_, locks) = self { locks } else { &[] }
    }

    /// Its field, or else its classes and locks.
    pub fn subjects(&self) -> Vec<String> {
        let classes = self.classes().iter().map(ToString::to_string);
        let others = classes.chain(self.locks().iter().map(Lock::to_string));
        self.field().map_or_else(|| others.collect(), |field| vec![field.to_string()])
    }

    /// Names it without any line, so that it survives edits.
    pub fn key(&self) -> String {
        format!("{} {}", self.rule().name(), self.subjects().join(" "))
    }
}

impl Finding {
    pub fn new(hazard: Hazard, threads: Vec<Thread>, condition: Option<Condition>) -> Finding {
        let (cycle, in_progress, likewise, jars) = Default::default();
        let condition = condition.as_ref().map(Condition::to_string);
        Finding { hazard, threads, cycle, condition, in_progress, likewise, jars }
    }

    /// Its own hazard, and those with the same cause.
    pub fn hazards(&self) -> impl Iterator<Item = &Hazard> {
        std::iter::once(&self.hazard).chain(self.likewise.iter().map(|other| &other.hazard))
    }

    /// Adds what the program as a whole tells of it.
    pub fn place_in(&mut self, program: &Program, linker: &mut Linker) {
        self.doubt_if_unlinkable(linker);
        self.find_jars(program);
        self.likewise.iter_mut().for_each(|other| other.place_in(program, linker));
    }

    /// A JVM gets no further than to a class that it cannot link.
    fn doubt_if_unlinkable(&mut self, linker: &mut Linker) {
        let classes = self.threads.iter().flat_map(|Thread { origin, stack, .. }| {
            let callers = stack.to_vec().into_iter().map(|site| site.method.owner);
            origin.after.iter().copied().chain([origin.first]).chain(callers)
        });
        let mut classes = classes.chain(self.hazard.classes().iter().copied());
        let unlinkable = || {
            classes.find_map(|class| {
                Some(format!("linking {class}, which {}", linker.link_failure(class)?))
            })
        };
        self.condition = self.condition.take().or_else(unlinkable);
    }

    fn find_jars(&mut self, program: &Program) {
        let jars = self.hazard.classes().iter().filter_map(|class| program.jar_of(class));
        self.jars = jars.map(|jar| jar.display().to_string()).collect();
        self.jars.sort();
        self.jars.dedup();
    }

    /// On one of its classes, on its field, or on a member on the way there.
    pub fn is_suppressed(&self, sources: &Sources) -> bool {
        let warning = format!("clinit:{}", self.hazard.rule().name());
        let declaration = self.hazard.field().and_then(|field| {
            let source = sources.class(field.owner)?;
            Some(source.file.line(source.variable(field.name)?.name.span.start))
        });
        let sites = self.threads.iter().flat_map(|thread| thread.stack.backwards());
        let sites = sites.map(|site| (site.method.owner, site.line().map(u32::from)));
        let mut places =
            self.hazard.classes().iter().map(|&class| (class, declaration)).chain(sites);
        places.any(|(class, line)| sources.suppresses(class, line, &warning))
    }
}
