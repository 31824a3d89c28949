//! The objects that stand for something of the JVM's, and are not laid out as their class says.

use crate::base::flags::Flags;
use crate::simulator::program::{CallSite, Dispatch, Field, JvmClass, Method};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    /// A string or a box that the JDK created, where it was free to hand out an older one.
    Reusable,
    /// A copy of the string or box that the JDK reused, where it was free to create one.
    Reused,
    /// A `java.lang.Class`.
    Mirror(&'static JvmClass),
    /// The class loader of the program's classes.
    OwnLoader,
    Lambda(&'static CallSite),
    /// Its slot tells whether access checks are suppressed.
    Reflected(Member),
    /// Any one member that a scan found. A second slot holds the array of them all.
    Scanned,
    /// With its lookup class, unless it is the public lookup.
    Lookup(Option<&'static JvmClass>),
    /// Its slots hold the classes of the result and of the parameters.
    MethodType,
    /// A method handle. Its first slot holds its type.
    Handle(Handle),
    /// A var handle. Its slot holds the class through which the field was looked up.
    Variable(&'static Field),
    /// A `ServiceLoader`. Its slots hold an array of providers and one of their instances.
    Services,
    /// It has the slots of its loader, and then its position.
    ServiceIterator,
    /// A `ServiceLoader.Provider`, with the method or constructor that makes an instance.
    Provider(&'static Method),
    /// `System.out` or `System.err`.
    Console(crate::simulator::Stream),
    /// A future or an executor, of some class that implements the one it shows.
    Future,
    /// Its slots hold the functions that other threads will call.
    ParallelStream,
}

/// A constructor is a method.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Member {
    Field(&'static Field),
    Method(&'static Method),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Handle {
    Invokes(Dispatch, &'static Method),
    Gets(&'static Field),
    Sets(&'static Field),
    /// To the handle in its second slot. The further slots are inserted at this position.
    Forwards(u8),
}

impl Kind {
    /// The member that unknown code can use through such an object.
    pub fn member(self) -> Option<Member> {
        match self {
            Kind::Reflected(member) => Some(member),
            Kind::Handle(Handle::Invokes(_, method)) | Kind::Provider(method) => {
                Some(Member::Method(method))
            }
            Kind::Handle(Handle::Gets(field) | Handle::Sets(field)) | Kind::Variable(field) => {
                Some(Member::Field(field))
            }
            _ => None,
        }
    }

    /// Whether the object has the very class that it has on a JVM.
    pub fn has_real_class(self) -> bool {
        use Kind::{MethodType, Mirror, Plain, Reflected, Reusable, Reused, Scanned};
        matches!(self, Plain | Reusable | Reused | Mirror(_) | Reflected(_) | Scanned | MethodType)
    }
}

impl Member {
    pub fn owner(self) -> &'static JvmClass {
        match self {
            Member::Field(field) => field.owner,
            Member::Method(method) => method.owner,
        }
    }

    pub fn flags(self) -> Flags {
        match self {
            Member::Field(field) => field.flags,
            Member::Method(method) => method.flags,
        }
    }

    pub fn name_and_descriptor(self) -> (&'static str, &'static str) {
        match self {
            Member::Field(field) => (field.name, field.descriptor),
            Member::Method(method) => (method.name, method.descriptor),
        }
    }

    pub fn is_constructor(self) -> bool {
        self.name_and_descriptor().0 == "<init>"
    }

    pub fn has_receiver(self) -> bool {
        !self.flags().is_static() && !self.is_constructor()
    }
}
