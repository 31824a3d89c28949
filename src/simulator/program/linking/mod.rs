//! Whether a JVM can load and link a class (JVMS 5.3 and 5.4.1), as it must to initialize it.
//!
//! A class that merely names a missing class links. One fails if the verifier must load the missing
//! class to compare it with another, so this follows the verifier through each method.

mod frame;
mod instructions;
mod loading;
mod resolution;
mod stack_map;
mod subtyping;
mod verifier;

use super::{JvmClass, Method, Program, Target};
use rustc_hash::FxHashMap;
use std::fmt::{self, Display, Formatter};

/// It remembers its answers.
pub struct Linker<'a> {
    program: &'a Program,
    loaded: FxHashMap<&'static JvmClass, Result<(), Fault>>,
    verified: FxHashMap<&'static JvmClass, Result<(), LinkFailure>>,
    resolved: FxHashMap<&'static Method, Option<(Target, LinkFailure)>>,
}

#[derive(Clone, Copy)]
pub struct LinkFailure {
    fault: Fault,
    /// The class and the method whose verification fails, if that is what fails.
    method: Option<(&'static JvmClass, &'static str)>,
}

/// Where there are two classes, the first is the subtype.
#[derive(Clone, Copy)]
enum Fault {
    Missing(&'static JvmClass),
    TooNew(&'static JvmClass),
    Preview(&'static JvmClass),
    Misnamed(&'static JvmClass),
    ExtendsInterface(&'static JvmClass, &'static JvmClass),
    ImplementsClass(&'static JvmClass, &'static JvmClass),
    ExtendsFinal(&'static JvmClass, &'static JvmClass),
    NotPermitted(&'static JvmClass, &'static JvmClass),
    Inaccessible(&'static JvmClass, &'static JvmClass),
    OverridesFinal(&'static JvmClass, &'static Method),
    NotSubclass(&'static JvmClass, &'static JvmClass),
    Malformed,
    Abstract(&'static JvmClass),
    HiddenClass(&'static JvmClass),
    ChangedMember(&'static JvmClass, &'static str),
}

impl<'a> Linker<'a> {
    pub fn new(program: &'a Program) -> Linker<'a> {
        let (loaded, verified, resolved) = Default::default();
        Linker { program, loaded, verified, resolved }
    }

    /// Why a class cannot be linked, if it cannot. All its supertypes are linked with it.
    pub fn link_failure(&mut self, class: &'static JvmClass) -> Option<LinkFailure> {
        if let Err(fault) = self.load(class) {
            return Some(LinkFailure { fault, method: None });
        }
        let mut supertypes = class.ancestry().filter(|ancestor| ancestor.is_program());
        supertypes.find_map(|each| self.verify(each).err())
    }

    /// The first instruction of a method that would fail to resolve what it names.
    pub fn resolution_failure(&mut self, method: &'static Method) -> Option<(Target, LinkFailure)> {
        if let Some(&known) = self.resolved.get(method) {
            return known;
        }
        let failure = method.ops().find_map(|(index, op)| {
            let fault = self.resolve(method.owner, op).err()?;
            Some((index, LinkFailure { fault, method: None }))
        });
        self.resolved.insert(method, failure);
        failure
    }

    fn verify(&mut self, class: &'static JvmClass) -> Result<(), LinkFailure> {
        if let Some(&known) = self.verified.get(class) {
            return known;
        }
        let mut methods = class.file.iter().flat_map(|file| &file.methods);
        let result = methods.try_for_each(|method| {
            let failure = |fault| LinkFailure { fault, method: Some((class, method.name)) };
            verifier::verify(self, class, method).map_err(failure)
        });
        self.verified.insert(class, result);
        result
    }
}

/// A predicate, whose subject is a class that needs the one that fails.
impl Display for LinkFailure {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "needs ")?;
        match self.fault {
            Fault::Missing(class) => write!(out, "{class}, which is missing"),
            Fault::TooNew(class) => write!(out, "{class}, which is for a Java newer than 25"),
            Fault::Preview(class) => write!(out, "{class}, which uses preview features"),
            Fault::Misnamed(class) => write!(out, "{class}, whose file holds another class"),
            Fault::ExtendsInterface(class, parent) => {
                write!(out, "{class}, whose superclass {parent} is an interface")
            }
            Fault::ImplementsClass(class, parent) => {
                write!(out, "{class}, whose interface {parent} is a class")
            }
            Fault::ExtendsFinal(class, parent) => {
                write!(out, "{class}, whose superclass {parent} is final")
            }
            Fault::NotPermitted(class, parent) => {
                write!(out, "{class}, which the sealed {parent} does not permit")
            }
            Fault::Inaccessible(class, parent) => {
                write!(out, "{class}, which has no access to its supertype {parent}")
            }
            Fault::OverridesFinal(class, method) => {
                write!(out, "{class}, which overrides the final {method}")
            }
            Fault::NotSubclass(class, other) => {
                write!(out, "{class} to extend {other}, which it does not")
            }
            Fault::Abstract(class) => write!(out, "an instance of {class}, which is abstract"),
            Fault::HiddenClass(class) => write!(out, "{class}, to which it has no access"),
            Fault::ChangedMember(class, name) => {
                write!(out, "{class}.{name}, whose access, kind or type has changed")
            }
            Fault::Malformed => write!(out, "well-formed code"),
        }?;
        self.method.map_or(Ok(()), |(class, name)| write!(out, ", to verify {class}.{name}"))
    }
}
