//! Sealed classes and their permitted subclasses (JLS 8.1.1.2 and 8.1.6).

use super::Rules;
use super::problem::{ClassProblem, PermitsFault};
use crate::base::diagnostic::Place;
use crate::model::declare::SourceClass;
use crate::model::lookup::{TypeResolver, has_unknown_supertype};
use crate::model::symbols::{Class, Flags, Nesting, Type};
use clinit_grammar::names;

impl Rules<'_> {
    pub(super) fn check_sealing(&mut self, source: &SourceClass) {
        if !source.class.flags().contains(Flags::ENUM) {
            self.check_permits(source);
        }
        if !source.placement.base.is_some_and(|base| base.class.is_enum()) {
            self.check_sealed_supertypes(source);
        }
    }

    fn check_permits(&mut self, source: &SourceClass) {
        let (class, syntax) = (source.class, source.syntax);
        let is_sealed = class.flags().contains(Flags::SEALED);
        if is_sealed && syntax.permits.is_empty() && class.permitted_subclasses().is_empty() {
            self.error(syntax, ClassProblem::SealedWithoutSubclasses);
        }
        let mut seen = Vec::new();
        for written in syntax.permits {
            let Some(subclass) = TypeResolver::class_of(source.permits_scope(), written) else {
                if let Type::Variable(_) = self.resolver().resolve(written) {
                    self.error(written, ClassProblem::InvalidPermits(PermitsFault::TypeParameter));
                }
                continue;
            };
            self.lint().on_class_name(written, subclass);
            if is_sealed && self.is_out_of_reach(class, subclass) {
                self.error(written, ClassProblem::SealedInOtherPackage(class));
            }
            let fault = if !is_sealed {
                PermitsFault::NotSealed
            } else if seen.contains(&subclass) {
                PermitsFault::Duplicate
            } else if !subclass.direct_supertypes().any(|it| it.class == class)
                && !has_unknown_supertype(subclass)
            {
                PermitsFault::NoSubclass
            } else {
                seen.push(subclass);
                continue;
            };
            self.error(written, ClassProblem::InvalidPermits(fault));
        }
    }

    fn is_out_of_reach(&self, class: &'static Class, subclass: &'static Class) -> bool {
        class.package != subclass.package && class.package.module() == names::EMPTY
    }

    fn check_sealed_supertypes(&mut self, source: &SourceClass) {
        let (class, syntax) = (source.class, source.syntax);
        let supertypes = class.direct_supertypes().map(|it| it.class);
        let sealed: Vec<_> = supertypes.filter(|it| it.flags().contains(Flags::SEALED)).collect();
        if sealed.is_empty() {
            if class.flags().contains(Flags::NON_SEALED) && !class.supertypes().is_erroneous {
                self.error(syntax, ClassProblem::NonSealedAlone(class));
            }
            return;
        }
        let nesting = class.outline().nesting;
        for supertype in sealed {
            let mut written = syntax.superclass.into_iter().chain(syntax.interfaces);
            let named = written
                .find(|it| TypeResolver::class_of(source.header_scope, it) == Some(supertype));
            let place = named.map_or(Place::from(syntax), Place::from);
            let problem = match nesting {
                Nesting::Anonymous => ClassProblem::LocalExtendsSealed("anonymous"),
                _ if class.is_in_code() => ClassProblem::LocalExtendsSealed("local"),
                _ if supertype.is_enum() => continue,
                _ if supertype.permitted_subclasses().contains(&class) => continue,
                _ => ClassProblem::NotPermitted(supertype),
            };
            self.error(place, problem);
        }
        let says_how = class
            .flags()
            .intersects(Flags::FINAL | Flags::SEALED | Flags::NON_SEALED | Flags::ENUM);
        if !says_how && matches!(nesting, Nesting::TopLevel | Nesting::Member) {
            if class.is_interface() {
                self.error(syntax, ClassProblem::InterfaceSealingExpected);
            } else {
                self.error(syntax, ClassProblem::SealingExpected);
            }
        }
    }
}
