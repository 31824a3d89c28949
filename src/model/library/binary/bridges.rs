//! The bridge methods of class files, which are not symbols. Kotlin, Scala and old Java compilers
//! leave out some that javac would write, so a subclass cannot take them for granted.

use super::BinaryClass;
use crate::model::symbols::{Class, Method};
use ristretto_classfile::MethodAccessFlags;

/// Whether `class` has a bridge with the name and descriptor of `method`; `None` for a source.
pub fn has_bridge(class: &'static Class, method: &Method) -> Option<bool> {
    let generated = (MethodAccessFlags::BRIDGE | MethodAccessFlags::SYNTHETIC).bits();
    let methods = &BinaryClass::of(class)?.file.methods;
    let mut bridges = methods.iter().filter(|member| member.access_flags & generated != 0);
    Some(bridges.any(|bridge| {
        bridge.name == method.name.as_str() && bridge.descriptor == method.descriptor().as_str()
    }))
}

/// True of any class file outside the JDK's own packages.
pub fn may_lack_bridges(class: &'static Class) -> bool {
    BinaryClass::of(class).is_some_and(|binary| !binary.file.name.starts_with("java/"))
}
