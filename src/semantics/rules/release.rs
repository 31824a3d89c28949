//! The rules of earlier releases that the parser cannot apply.

use super::Rules;
use crate::base::diagnostic::{Place, problems};
use crate::model::symbols::{Class, Field, Nesting};
use clinit_grammar::Feature;
use clinit_grammar::ast::{ClassDeclaration, ClassKind, Keywords, Member};

problems! {
    pub enum ReleaseProblem {
        NewerFeature(headline: String) => "{headline}",
        StaticInInnerClass(class: &'static Class) =>
            "Illegal static declaration in inner class {class}"
            detail "modifier 'static' is only allowed in constant variable declarations",
        StaticClassInInnerClass => "modifier static not allowed here",
        EnumInInnerClass => "static declarations not allowed in inner classes",
        LocalInterface => "interface not allowed here",
        QualifiedEnumLabel =>
            "an enum switch case label must be the unqualified name of an enumeration constant",
        SafeVarargsNotFinal(method: String) =>
            "Invalid SafeVarargs annotation. Instance method {method} is not final.",
    }
}

impl Rules<'_> {
    /// Reports the first use of a feature that came after the release being compiled for.
    #[inline]
    pub fn require(&mut self, place: impl Into<Place>, feature: Feature) {
        let release = self.release();
        if !feature.is_in(release) {
            let problem = ReleaseProblem::NewerFeature(feature.refusal(release));
            let (place, headline): (Place, _) = (place.into(), problem.to_string());
            let errors = &mut self.log.diagnostics;
            errors.retain(|it| it.headline != headline || it.place.position < place.position);
            if errors.iter().all(|it| it.headline != headline) {
                self.error(place, problem).detail(feature.remedy());
            }
        }
    }

    /// Before Java 16, an inner class has nothing static but constants (JLS 8.1.3 of that time).
    pub(super) fn check_static_declarations(
        &mut self,
        class: &'static Class,
        syntax: &ClassDeclaration,
    ) {
        let nesting = class.outline().nesting;
        if Feature::Records.is_in(self.release()) || nesting == Nesting::TopLevel {
            return;
        }
        if nesting == Nesting::Local && class.is_interface() {
            self.error(syntax, ReleaseProblem::LocalInterface);
        }
        for member in syntax.members.iter().filter(|_| !class.flags().is_static()) {
            let is_constant =
                |name| class.members().field(name).and_then(Field::constant).is_some();
            let place: Place = match *member {
                Member::Class(nested) if nested.modifiers.keywords.contains(Keywords::STATIC) => {
                    self.error(nested, ReleaseProblem::StaticClassInInnerClass);
                    continue;
                }
                Member::Class(nested) if nested.kind == ClassKind::Enum => {
                    self.error(nested, ReleaseProblem::EnumInInnerClass);
                    continue;
                }
                Member::Class(nested) if nested.kind != ClassKind::Class => nested.into(),
                Member::Field(field)
                    if field.modifiers.keywords.contains(Keywords::STATIC)
                        && !is_constant(field.name.name) =>
                {
                    field.name.into()
                }
                Member::Method(method) if method.modifiers.keywords.contains(Keywords::STATIC) => {
                    method.name.into()
                }
                Member::Initializer(block) if block.is_static => block.span.into(),
                _ => continue,
            };
            self.error(place, ReleaseProblem::StaticInInnerClass(class));
        }
    }
}
