//! `overrides`: `equals` without `hashCode`, and an override that adds or drops a `...`.

use crate::base::diagnostic::{Lint, Place, problems};
use crate::model::declare::SourceClass;
use crate::model::symbols::{Class, Flags, Method, Nesting};
use crate::semantics::lint::Linter;
use clinit_grammar::names;
use std::fmt;

problems! {
    enum Concern {
        EqualsWithoutHashCode(class: &'static Class) => "Class {class} overrides equals, but \
            neither it nor any superclass overrides hashCode method"
            caption "has the `hashCode` of `Object`"
            note "equal objects then get different hash codes, so hash tables lose them"
            help "override `hashCode` with the fields that `equals` compares",
        VarargsAdded(pair: Overriding) => "{pair}; overridden method has no '...'"
            caption "takes a variable number of arguments"
            note "which calls compile then depends on the type of the receiver"
            help "write the last parameter with `[]`",
        VarargsDropped(pair: Overriding) => "{pair}; overriding method is missing '...'"
            caption "takes an array"
            note "which calls compile then depends on the type of the receiver"
            help "write the last parameter with `...`",
    }
}

/// "m() in B overrides m() in A"
#[derive(Clone, Copy, Debug)]
pub struct Overriding {
    pub method: &'static Method,
    pub other: &'static Method,
}

impl fmt::Display for Overriding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Overriding { method, other } = self;
        let implements = other.owner.is_interface() && !method.owner.is_interface();
        let verb = if implements { "implements" } else { "overrides" };
        write!(out, "{method} in {} {verb} {other} in {}", method.owner, other.owner)
    }
}

pub fn check_varargs(
    linter: &mut Linter,
    at: Place,
    method: &'static Method,
    other: &'static Method,
) {
    let concern = match (method.is_varargs(), other.is_varargs()) {
        (true, false) => Concern::VarargsAdded(Overriding { method, other }),
        (false, true) => Concern::VarargsDropped(Overriding { method, other }),
        _ => return,
    };
    linter.warn(Lint::Overrides, at, concern);
}

/// `Comparator` declares an `equals` of its own meaning.
fn is_anonymous_comparator(class: &'static Class) -> bool {
    let comparator = class.package.symbols.class("java/util/Comparator");
    class.outline().nesting == Nesting::Anonymous
        && class.direct_supertypes().any(|direct| direct.class == comparator)
}

pub fn check_hash_code(linter: &mut Linter, &SourceClass { class, syntax, .. }: &SourceClass) {
    let (types, object) = (linter.types, linter.types.known.object);
    let implementer = |name| {
        let declared = object.members().methods_named(name).first()?;
        types.implementation(declared, class).map(|found| found.owner)
    };
    if class != object
        && !class.flags().intersects(Flags::ABSTRACT | Flags::INTERFACE | Flags::ENUM)
        && implementer(names::EQUALS) == Some(class)
        && implementer(names::HASH_CODE) == Some(object)
        && !is_anonymous_comparator(class)
    {
        linter.warn(Lint::Overrides, syntax, Concern::EqualsWithoutHashCode(class));
    }
}
