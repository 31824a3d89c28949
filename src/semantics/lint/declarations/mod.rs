//! The keys for the declarations of classes and members.

pub mod dep_ann;
pub mod exports;
pub mod implementations;
pub mod missing_explicit_ctor;
pub mod overloads;
pub mod overrides;
pub mod serial;
pub mod strictfp;

use crate::base::diagnostic::Place;
use crate::model::declare::SourceClass;
use crate::model::symbols::{Access, Class, Method};

/// Whether code in any package can name the class, if need be in a subclass.
fn is_api(class: &'static Class) -> bool {
    class.enclosing_classes().all(|each| each.flags().access() >= Access::Protected)
}

/// The method's name if the class has its text, and else the class.
fn place_in(source: &SourceClass, method: &Method) -> Place {
    let own = method.syntax.filter(|_| method.owner == source.class);
    own.map_or(source.syntax.into(), |syntax| syntax.name.into())
}
