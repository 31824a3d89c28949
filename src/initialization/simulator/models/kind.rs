//! The objects that stand for something of the JVM's, and are not laid out as their class says.

use crate::initialization::program::{CallSite, Class, Field, Method};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    /// A `java.lang.Class`.
    Mirror(&'static Class),
    Lambda(&'static CallSite),
    ReflectedField(&'static Field),
    ReflectedMethod(&'static Method),
    /// `System.out` or `System.err`.
    Console,
    /// A future; its slots hold the work that other threads do for it.
    Future,
    /// Its slots hold the functions that other threads will call.
    ParallelStream,
}

impl Kind {
    /// The class that unknown code can initialize through such an object.
    pub fn reflected_class(self) -> Option<&'static Class> {
        match self {
            Kind::Mirror(class) => Some(class),
            Kind::ReflectedField(field) => Some(field.owner),
            Kind::ReflectedMethod(method) => Some(method.owner),
            _ => None,
        }
    }
}
