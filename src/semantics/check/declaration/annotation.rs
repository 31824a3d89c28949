//! Annotations: where they may stand, and what the predefined ones demand (JLS 9.6.4 and 9.7).

use crate::model::declare::SourceClass;
use crate::model::lookup::has_unknown_supertype;
use crate::model::symbols::{Class, Flags, MetaAnnotations, Method, Targets};
use crate::semantics::check::Checker;
use crate::semantics::check::environment::Owner;
use crate::semantics::check::problem::AnnotationProblem as Problem;
use crate::semantics::check::release::ReleaseProblem;
use clinit_grammar::ast::{self, MethodDeclaration, TypeRefKind};

impl Checker {
    /// `targets` holds every kind of target that the place counts as.
    pub fn declaration_annotations(
        &mut self,
        written: &'static [ast::Annotation],
        targets: Targets,
    ) {
        if !written.is_empty() {
            self.annotating(crate::base::diagnostic::Phase::Validate, |this| {
                this.annotations(written, targets)
            });
        }
    }

    fn annotations(&mut self, written: &'static [ast::Annotation], targets: Targets) {
        let mut seen: Vec<(&'static Class, &ast::Annotation)> = Vec::new();
        for syntax in written {
            let Some(annotation) = self.annotation(syntax) else { continue };
            let class = annotation.class;
            self.tables.annotations.insert(syntax.span.start, annotation);
            if !self.is_applicable(class, targets) {
                let is_on_type = (Targets::TYPE_USE | Targets::TYPE_PARAMETER).contains(targets);
                let problem =
                    if is_on_type { Problem::MisplacedOnType(class) } else { Problem::Misplaced };
                self.error(syntax.span, problem);
            }
            seen.push((class, syntax));
        }
        for (index, &(class, syntax)) in seen.iter().enumerate() {
            if seen[..index].iter().filter(|it| it.0 == class).count() != 1 {
                continue;
            }
            let Some(container) = class.meta_annotations().container else {
                self.error(syntax.span, Problem::NotRepeatable(class));
                continue;
            };
            if let Some(explicit) = seen.iter().find(|it| it.0 == container) {
                self.error(explicit.1.span, Problem::RepeatedBesideContainer(container));
            } else if !self.is_applicable(container, targets) {
                let element = match self.env.owner {
                    Owner::Method(method) => method.to_string(),
                    Owner::Field(field) => field.to_string(),
                    _ => self.env.class.to_string(),
                };
                self.error(syntax.span, Problem::ContainerMisplaced(container, element));
            }
        }
    }

    /// Before release 14, an annotation interface without `@Target` is not for type parameters.
    fn is_applicable(&self, annotation: &'static Class, place: Targets) -> bool {
        let mut targets = annotation.meta_annotations().targets;
        if self.release() < 14 && targets == MetaAnnotations::default().targets {
            targets.remove(Targets::TYPE_PARAMETER);
        }
        targets.intersects(place)
    }

    pub fn type_annotations(&mut self, written: &'static [ast::Annotation]) {
        self.annotations(written, Targets::TYPE_USE);
    }

    /// They may also apply to the variable's type, unless that is inferred from an initializer.
    pub fn variable_annotations(&mut self, variable: &'static ast::Variable, mut targets: Targets) {
        let is_var = matches!(variable.ty.kind, TypeRefKind::Inferred);
        targets.set(Targets::TYPE_USE, !is_var || variable.initializer.is_none());
        self.declaration_annotations(variable.modifiers.annotations, targets);
        self.read_suppressions(variable.span, variable.modifiers);
    }

    pub fn find_annotation(
        &self,
        modifiers: ast::Modifiers,
        class: &'static Class,
    ) -> Option<&'static ast::Annotation> {
        let checked = |it: &ast::Annotation| self.tables.annotations.get(&it.span.start);
        modifiers.annotations.iter().find(|it| checked(it).is_some_and(|it| it.class == class))
    }

    pub(super) fn check_class_annotations(&mut self, source: &SourceClass) {
        let (class, known) = (source.class, self.types.known);
        if let Some(annotation) =
            self.find_annotation(source.syntax.modifiers, known.functional_interface)
            && self.types.function_methods(class).is_none()
        {
            self.error(annotation.span, Problem::NotFunctional)
                .detail(format_args!("{class} is not a functional interface"));
        }
        if class.flags().contains(Flags::ANNOTATION) {
            self.check_annotation_interface(source);
        }
    }

    pub(super) fn check_method_annotations(
        &mut self,
        method: &'static Method,
        syntax: &MethodDeclaration,
    ) {
        let known = self.types.known;
        if let Some(annotation) = self.find_annotation(syntax.modifiers, known.override_annotation)
        {
            if method.flags.is_static() {
                self.error(annotation.span, Problem::StaticOverride);
            } else if !self.overrides_something(method) {
                self.error(annotation.span, Problem::NothingOverridden).is_consequence =
                    has_unknown_supertype(method.owner);
            }
        }
        if self.find_annotation(syntax.modifiers, known.safe_varargs).is_some() {
            let is_closed = method.is_constructor()
                || method.flags.intersects(Flags::STATIC | Flags::FINAL | Flags::PRIVATE);
            if !method.is_varargs() {
                self.error(syntax.name, Problem::SafeVarargsWithoutVarargs(method));
            } else if self.release() < 9
                && !method.is_constructor()
                && !method.flags.intersects(Flags::STATIC | Flags::FINAL)
            {
                self.error(syntax.name, ReleaseProblem::SafeVarargsNotFinal(method.to_string()));
            } else if !is_closed {
                self.error(syntax.name, Problem::OverridableSafeVarargs(method));
            }
        }
        if method.owner.flags().contains(Flags::ANNOTATION) {
            self.check_element(method, syntax);
        }
    }
}
