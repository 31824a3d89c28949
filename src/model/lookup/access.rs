//! Access control (JLS 6.6).

use super::{Miss, NameProblem, inherits_from, report_miss};
use crate::base::diagnostic::{Log, Place};
use crate::model::symbols::{Access, Class, Nesting, Package, Symbol, Type, Wildcard};
use crate::model::types::{Types, is_inherited_in};

/// The place from which a name is used.
#[derive(Clone, Copy)]
pub struct Viewer {
    pub package: &'static Package,
    pub class: Option<&'static Class>,
    /// The member is selected from `super`, so a protected one needs no check of its receiver.
    pub selects_super: bool,
}

impl Viewer {
    fn shares_top_level_with(self, class: &'static Class) -> bool {
        self.class.is_some_and(|own| own == class || own.top_level() == class.top_level())
    }

    fn enclosing_classes(self) -> impl Iterator<Item = &'static Class> {
        self.class.into_iter().flat_map(Class::enclosing_classes)
    }

    pub fn can_access_class(self, class: &'static Class) -> bool {
        match class.flags().access() {
            Access::Public => true,
            Access::Private => self.shares_top_level_with(class),
            _ if class.package == self.package => true,
            Access::Package => false,
            Access::Protected => {
                let owner = Symbol::Class(class).owner();
                self.enclosing_classes().any(|own| inherits_from(own, owner))
            }
        }
    }

    pub fn can_access_type(self, ty: Type) -> bool {
        match ty {
            Type::Class(ty) => self.can_access_class(ty.class),
            Type::Array(component) => self.can_access_type(*component),

            _ => true,
        }
    }

    /// A class that `ty` mentions, even in a type argument, and that may not be used from here.
    pub fn inaccessible_class_in(self, ty: Type) -> Option<&'static Class> {
        let among = |all: &[Type]| all.iter().find_map(|&it| self.inaccessible_class_in(it));
        match ty {
            Type::Class(ty) if self.can_access_class(ty.class) => among(ty.arguments),
            Type::Class(ty) => Some(ty.class),
            Type::Array(inner)
            | Type::Wildcard(Wildcard::Extends(inner) | Wildcard::Super(inner)) => {
                self.inaccessible_class_in(*inner)
            }
            Type::Intersection(all) => among(all.parts),
            _ => None,
        }
    }

    /// Reports it if `class` may not be used from here.
    pub fn require_access(self, class: &'static Class, place: Place, log: &mut Log) {
        if let Err(miss) = self.check_class(class) {
            report_miss(log, place, miss, "class", "", None);
        }
    }

    pub fn check_class(self, class: &'static Class) -> Result<&'static Class, Miss> {
        if self.can_access_class(class) { Ok(class) } else { Err(denial(Symbol::Class(class))) }
    }

    /// Whether a field, method or constructor may be selected from `site`.
    pub fn can_access(self, types: &Types, site: Type, member: Symbol) -> bool {
        self.can_access_type(site) && self.is_permitted(types, site, member)
    }

    fn is_permitted(self, types: &Types, site: Type, member: Symbol) -> bool {
        let (access, owner) = (member.flags().access(), member.owner());
        let is_member = || match site {
            // A call of an imported method has no site of its own.
            Type::Class(site) => {
                is_inherited_in(access, owner, site.class) || !site.class.is_subclass_of(owner)
            }
            _ => access != Access::Private,
        };
        match access {
            Access::Public => true,
            Access::Private => self.shares_top_level_with(owner) && is_member(),
            Access::Package => owner.package == self.package && is_member(),
            Access::Protected if owner.package == self.package || self.selects_super => true,
            Access::Protected if matches!(member, Symbol::Method(it) if it.is_constructor()) => {
                false
            }
            Access::Protected => self.enclosing_classes().any(|own| {
                own.is_subclass_of(owner)
                    && !own.is_interface()
                    && (member.flags().is_static() || types.has_supertype(site, own))
            }),
        }
    }

    /// Why `can_access` is false.
    pub fn explain(self, types: &Types, site: Type, member: Symbol) -> Miss {
        match member.flags().access() {
            Access::Public | Access::Package if self.is_permitted(types, site, member) => {
                NameProblem::InaccessibleOwner(member, member.owner()).into()
            }
            Access::Private if types.without_capture(site) != site => {
                NameProblem::InaccessibleOwner(member, member.owner()).into()
            }
            _ => denial(member),
        }
    }
}

fn denial(symbol: Symbol) -> Miss {
    let owner = symbol.owner();
    Miss::from(match (symbol.flags().access(), symbol) {
        (Access::Private, _) => NameProblem::PrivateAccess(symbol, owner),
        (Access::Protected, _) => NameProblem::ProtectedAccess(symbol, owner),
        (_, Symbol::Class(class)) if class.outline().nesting == Nesting::TopLevel => {
            NameProblem::PackageAccess(symbol, class.package.to_string())
        }
        _ => NameProblem::PackageAccess(symbol, owner.to_string()),
    })
}
