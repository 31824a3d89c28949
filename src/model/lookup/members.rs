//! The fields, methods and member classes that a class declares or inherits (JLS 8.2).

use super::{Miss, Viewer};
use crate::model::symbols::{Access, Class, ClassList, Field, Method, Symbol, Type};
use crate::model::types::{Types, is_inherited_in};
use clinit_grammar::Name;
use smallvec::SmallVec;

type Classes = SmallVec<[&'static Class; 8]>;

/// Unlike `direct_supertypes`, this works while a class's header is being resolved.
pub fn direct_superclasses(class: &'static Class) -> Classes {
    match class.definition().and_then(|definition| definition.direct_superclasses()) {
        Some(classes) => Classes::from_slice(classes),
        None => class.direct_supertypes().map(|supertype| supertype.class).collect(),
    }
}

/// Visits `class` and its ancestors, but none above a class for which `stops_at` is true.
fn search_upward(class: &'static Class, mut stops_at: impl FnMut(&'static Class) -> bool) {
    let mut seen = ClassList::of(class);
    let mut next = 0;
    while let Some(&class) = seen.get(next) {
        next += 1;
        if !stops_at(class) {
            for direct in direct_superclasses(class) {
                seen.insert(direct);
            }
        }
    }
}

/// Like `is_subclass_of`, but this works while a class's header is being resolved.
pub fn inherits_from(class: &'static Class, ancestor: &'static Class) -> bool {
    let mut found = false;
    search_upward(class, |each| {
        found |= each == ancestor;
        found
    });
    found
}

pub fn has_unknown_supertype(class: &'static Class) -> bool {
    class.supertypes().is_erroneous
        || class.ancestors().iter().any(|it| it.supertypes().is_erroneous)
}

pub fn declared_member_class(class: &'static Class, name: Name) -> Option<&'static Class> {
    class.outline().member_classes.iter().find(|member| member.0 == name).map(|member| member.1)
}

/// JLS 8.5
pub fn find_member_class(
    viewer: Viewer,
    class: &'static Class,
    name: Name,
) -> Result<&'static Class, Miss> {
    let mut best = Err(Miss::NotFound);
    if !class.may_have_member_class(name) {
        return best;
    }
    search_upward(class, |each| {
        let Some(member) = declared_member_class(each, name) else { return false };
        best = match (&best, viewer.check_class(member)) {
            (&Ok(first), Ok(_)) if !inherits_from(Symbol::Class(first).owner(), each) => {
                Err(Miss::Ambiguous(name, Symbol::Class(first), Symbol::Class(member)))
            }
            (Ok(_) | Err(Miss::Ambiguous(..)), _) => return true,
            (_, found) => found,
        };
        true
    });
    best
}

/// JLS 8.3
pub fn find_field(
    types: &Types,
    viewer: Viewer,
    site: Type,
    name: Name,
) -> Result<&'static Field, Miss> {
    if let Type::Class(ty) = site
        && let Some(own) = ty.class.members().field(name)
        && viewer.can_access(types, site, Symbol::Field(own))
    {
        return Ok(own);
    }
    let mut found: SmallVec<[&'static Field; 2]> = SmallVec::new();
    for class in types.sites(site).iter().map(|site| site.class) {
        if let Some(own) = class.members().field(name) {
            found.push(own);
        } else if class.ancestors().iter().any(|it| it.members().field(name).is_some()) {
            search_upward(class, |each| {
                let field = each.members().field(name);
                found.extend(field.filter(|field| !found.contains(field)));
                field.is_some()
            });
        }
    }
    let is_accessible =
        |&field: &&'static Field| viewer.can_access(types, site, Symbol::Field(field));
    let mut accessible = found.iter().copied().filter(is_accessible);
    match (accessible.next(), accessible.next(), found.first()) {
        (Some(first), Some(second), _) => {
            Err(Miss::Ambiguous(name, Symbol::Field(first), Symbol::Field(second)))
        }
        (Some(only), None, _) => Ok(only),
        (None, _, Some(&hidden)) => Err(viewer.explain(types, site, Symbol::Field(hidden))),
        (None, _, None) => Err(Miss::NotFound),
    }
}

/// The member methods of `class` with this name, without those that another of them overrides
/// or hides. Those of classes come before those of interfaces.
pub fn member_methods(types: &Types, class: &'static Class, name: Name) -> Vec<&'static Method> {
    let mut found = class.members().methods_named(name).to_vec();
    let interfaces = class.ancestors().iter().copied().filter(|it| it.is_interface());
    // Whether a member with package access would still be inherited from this far up.
    let mut is_in_package = !class.is_interface();
    for ancestor in class.superclasses().skip(1).chain(interfaces) {
        is_in_package &= ancestor.package == class.package && !ancestor.is_interface();
        let nearer = found.len();
        for &method in ancestor.members().methods_named(name) {
            let access = method.flags.access();
            let is_inherited = (is_in_package && access == Access::Package
                || is_inherited_in(access, ancestor, class))
                && !(ancestor.is_interface() && method.flags.is_static());
            let overrides_it = |other: &&Method| {
                other.owner != ancestor
                    && (!other.owner.is_interface() || other.owner.is_subclass_of(ancestor))
                    && types.overrides(other, method, class)
            };
            if is_inherited && !found.iter().take(nearer).any(overrides_it) {
                if ancestor.is_interface() {
                    found.retain(|old| {
                        !(old.owner.is_interface()
                            && old.owner != ancestor
                            && ancestor.is_subclass_of(old.owner)
                            && types.overrides(method, old, class))
                    });
                }
                found.push(method);
            }
        }
    }
    found
}
