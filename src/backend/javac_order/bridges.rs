//! Which superclasses already have their bridges when javac adds those of a class.
//!
//! It adds them after those of the classes within, and each of these first gets its superclasses
//! done. So a class repeats the bridges of a superclass that holds it, or a subclass of it.

use crate::model::declare::SourceClass;
use crate::model::symbols::{Class, ClassList};

pub fn finished_superclasses(class: &'static Class) -> impl Iterator<Item = &'static Class> {
    class.superclasses().skip(1).filter(move |&superclass| !holds_subclass(superclass, class))
}

fn holds_subclass(holder: &'static Class, class: &'static Class) -> bool {
    let Some(source) = SourceClass::of(holder) else { return false };
    // By name, since another thread may be checking those bodies. A mistake costs only a bridge
    // that is not needed.
    let mut bases = source.body_scope.file.anonymous_bases.iter();
    let name = class.outline().simple_name;
    class.enclosing_classes().any(|outer| outer == holder)
        || has_member_below(holder, class)
        || bases.any(|base| base.name == name && source.syntax.span.contains(base.span.start))
}

fn has_member_below(holder: &'static Class, class: &'static Class) -> bool {
    let mut members = holder.outline().member_classes.iter().map(|member| member.1);
    members.any(|member| member.is_subclass_of(class) || has_member_below(member, class))
}

/// The order of the bridges: each superclass followed by its interfaces, depth first, and then the
/// class's own interfaces.
pub fn supertypes_in_order(class: &'static Class) -> ClassList {
    let mut order = ClassList::default();
    let interfaces =
        |class: &'static Class| class.supertypes().interfaces.iter().map(|ty| ty.class);
    let mut rest: Vec<_> = class.superclasses().skip(1).chain(interfaces(class)).collect();
    rest.reverse();
    while let Some(next) = rest.pop() {
        if order.insert(next) {
            rest.extend(interfaces(next).rev());
        }
    }
    order
}
