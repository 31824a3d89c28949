//! The declaration of an annotation interface, and what the predefined ones demand (JLS 9.6).

use super::ReleaseProblem;
use super::Rules;
use super::problem::AnnotationProblem as Problem;
use crate::model::declare::SourceClass;
use crate::model::lookup::has_unknown_supertype;
use crate::model::symbols::{Class, Flags, Method, Targets, Type};
use clinit_grammar::ast::{MethodDeclaration, MethodKind};
use clinit_grammar::names;

fn annotation_in(element: &Method) -> Option<&'static Class> {
    let class = element.result.component().unwrap_or(element.result).class();
    class.filter(|it| it.is_annotation())
}

fn leads_to(element: &Method, goal: &'static Class, seen: &mut Vec<&'static Class>) -> bool {
    let Some(class) = annotation_in(element).filter(|it| !seen.contains(it)) else { return false };
    seen.push(class);
    class == goal || class.members().methods.iter().any(|it| leads_to(it, goal, seen))
}

impl Rules<'_> {
    pub(super) fn check_class_annotations(&mut self, source: &SourceClass) {
        let (class, known) = (source.class, self.types.known);
        if let Some(annotation) =
            self.find_annotation(source.syntax.modifiers, known.functional_interface)
            && self.types.function_methods(class).is_none()
        {
            self.error(annotation.span, Problem::NotFunctional(class));
        }
        if class.is_annotation() {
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
        if method.owner.is_annotation() {
            self.check_element(method, syntax);
        }
    }

    fn check_annotation_interface(&mut self, source: &SourceClass) {
        let (class, syntax) = (source.class, source.syntax);
        if let Some(first) = syntax.interfaces.first() {
            self.error(first, Problem::WithSupertype);
        }
        if let Some(first) = syntax.type_parameters.first() {
            self.error(first.name, Problem::WithTypeParameters(class));
        }
        let repeatable = self.find_annotation(syntax.modifiers, self.types.known.repeatable);
        if let Some((annotation, container)) = repeatable.zip(class.meta_annotations().container)
            && let Some(problem) = container_problem(class, container)
        {
            self.error(annotation.span, problem);
        }
    }

    fn check_element(&mut self, method: &'static Method, syntax: &MethodDeclaration) {
        let known = self.types.known;
        if let Some(first) = syntax.receiver.or(syntax.parameters.first()) {
            self.error(first.name, Problem::ElementWithParameters);
        }
        if let Some(first) = syntax.throws.first() {
            self.error(first, Problem::ElementWithThrows);
        }
        if let Some(first) = syntax.type_parameters.first() {
            self.error(first.name, Problem::ElementWithTypeParameters);
        }
        let ty = method.result.component().unwrap_or(method.result);
        let is_allowed = ty.is_primitive()
            || ty.is_error()
            || annotation_in(method).is_some()
            || ty.class().is_some_and(|it| it.is_enum() || it == known.string || it == known.class);
        if let (false, MethodKind::Method { result }) = (is_allowed, syntax.kind) {
            self.error(result, Problem::ElementType);
        }
        for owner in [known.annotation, known.object] {
            let mut rivals = owner.members().methods_named(method.name).iter();
            if let Some(rival) = rivals.find(|it| it.parameters.is_empty()) {
                self.error(syntax.name, Problem::ElementClash(rival, owner));
            }
        }
        if leads_to(method, method.owner, &mut Vec::new()) {
            self.error(syntax.name, Problem::CyclicElement(method.owner));
        }
    }
}

/// JLS 9.6.3
fn container_problem(class: &'static Class, container: &'static Class) -> Option<Problem> {
    let elements = container.members().methods;
    let Some(value) = elements.iter().find(|it| it.name == names::VALUE) else {
        return Some(Problem::InvalidContainer(container));
    };
    if value.result != Type::array_of(class.erasure()) {
        return Some(Problem::ContainerOfOtherType(container, class));
    }
    let (mine, theirs) = (class.meta_annotations(), container.meta_annotations());

    // Here javac does not count type parameters among the targets of one without `@Target`.
    let implied = Targets::default() - Targets::TYPE_PARAMETER;
    let written = |targets| if targets == Targets::default() { implied } else { targets };
    let mut targets = written(mine.targets);
    if targets.contains(Targets::TYPE_USE) {
        targets |= Targets::TYPE | Targets::TYPE_PARAMETER;
    }
    let is_for_types = targets.intersects(Targets::TYPE | Targets::ANNOTATION_TYPE);
    targets.set(Targets::ANNOTATION_TYPE, is_for_types);
    let is_required =
        |it: &&&Method| **it != *value && !it.flags.contains(Flags::HAS_DEFAULT_VALUE);
    Some(if theirs.retention < mine.retention {
        Problem::ContainerRetention(container, class)
    } else if mine.is_documented && !theirs.is_documented {
        Problem::ContainerLacks(container, class, "Documented")
    } else if mine.is_inherited && !theirs.is_inherited {
        Problem::ContainerLacks(container, class, "Inherited")
    } else if !targets.contains(written(theirs.targets)) {
        Problem::ContainerTargets(container, class)
    } else {
        Problem::ContainerElement(container, elements.iter().find(is_required)?)
    })
}
