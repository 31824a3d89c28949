//! Where annotations may stand (JLS 9.7.4 and 9.7.5).

use super::{AnnotationProblem as Problem, AnnotationRules, Host, Rules};
use crate::base::diagnostic::Phase;
use crate::model::declare::AnnotationReader;
use crate::model::lookup::Entry;
use crate::model::symbols::{Class, Symbol, Targets};
use crate::semantics::lint::Linter;
use clinit_grammar::ast::{self, TypeRefKind};
use clinit_grammar::{Span, names};

type Written = &'static [ast::Annotation];

impl<H: Host> AnnotationRules<'_, H> {
    /// `targets` holds every kind of target that the place counts as.
    pub fn on_declaration(&mut self, written: Written, targets: Targets) {
        if !written.is_empty() {
            self.as_early_as(Phase::Validate, |this| this.check_all(written, targets));
        }
    }

    pub fn on_type(&mut self, written: Written) {
        self.check_all(written, Targets::TYPE_USE);
    }

    /// Those of the declaration at `span`, which may also suppress warnings in it.
    pub fn among_modifiers(&mut self, span: Span, modifiers: ast::Modifiers, targets: Targets) {
        self.on_declaration(modifiers.annotations, targets);
        let rules = self.host.rules();
        if let Some(found) = rules.find_annotation(modifiers, rules.types.known.suppress_warnings) {
            let Rules { types, log, lints, annotations, .. } = rules;
            Linter { types, log, lints }.suppress(span, &annotations[&found.span.start]);
        }
    }

    /// They may also apply to the variable's type, unless that is inferred from an initializer.
    pub fn on_variable(&mut self, variable: &'static ast::Variable, mut targets: Targets) {
        let is_var = matches!(variable.ty.kind, TypeRefKind::Inferred);
        targets.set(Targets::TYPE_USE, !is_var || variable.initializer.is_none());
        self.among_modifiers(variable.span, variable.modifiers, targets);
    }

    /// javac resolves and validates the annotations outside code before it checks any class.
    pub(super) fn as_early_as<T>(&mut self, early: Phase, check: impl FnOnce(&mut Self) -> T) -> T {
        let Rules { log, scope, declaration, .. } = self.host.rules();
        let is_in_code = declaration.home().is_in_code()
            || scope.block_entries().any(|entry| matches!(entry, Entry::Local(..)));
        let phase = log.phase;
        log.phase = if is_in_code { phase } else { early.min(phase) };
        let result = check(self);
        self.host.rules().log.phase = phase;
        result
    }

    fn check_all(&mut self, written: Written, targets: Targets) {
        let mut seen: Vec<(&'static Class, Span)> = Vec::new();
        for syntax in written {
            let Some(class) = self.annotation(syntax) else { continue };
            let mut rules = self.host.rules();
            let reader = AnnotationReader { types: rules.types, scope: rules.scope };
            rules.annotations.insert(syntax.span.start, reader.annotation_of(class, syntax));
            if !rules.is_applicable(class, targets) {
                let is_on_type = (Targets::TYPE_USE | Targets::TYPE_PARAMETER).contains(targets);
                let problem =
                    if is_on_type { Problem::MisplacedOnType(class) } else { Problem::Misplaced };
                rules.error(syntax.span, problem);
            }
            seen.push((class, syntax.span));
        }
        self.host.rules().check_repetition(&seen, targets);
    }
}

impl Rules<'_> {
    fn check_repetition(&mut self, all: &[(&'static Class, Span)], targets: Targets) {
        for (index, &(class, span)) in all.iter().enumerate() {
            if all[..index].iter().filter(|earlier| earlier.0 == class).count() != 1 {
                continue;
            }
            let Some(container) = class.meta_annotations().container else {
                self.error(span, Problem::NotRepeatable(class));
                continue;
            };
            if let Some(first) = all.iter().find(|other| other.0 == class)
                && let [value, ..] = container.members().methods_named(names::VALUE)
            {
                self.lint().on_use(first.1, Symbol::Method(value));
            }
            if let Some(explicit) = all.iter().find(|other| other.0 == container) {
                self.error(explicit.1, Problem::RepeatedBesideContainer(container));
            } else if !self.is_applicable(container, targets) {
                let element = self.declaration.to_string();
                self.error(span, Problem::ContainerMisplaced(container, element));
            }
        }
    }

    /// Before release 14, an annotation interface without `@Target` is not for type parameters.
    fn is_applicable(&self, annotation: &'static Class, place: Targets) -> bool {
        let mut targets = annotation.meta_annotations().targets;
        if self.release() < 14 && targets == Targets::default() {
            targets.remove(Targets::TYPE_PARAMETER);
        }
        targets.intersects(place)
    }
}
