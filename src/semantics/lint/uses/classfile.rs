//! `classfile`: an annotation in a class file whose interface lacks one of its elements. Also,
//! without a key, one that names a missing enum constant.

use crate::base::diagnostic::{Diagnostic, Lint, Phase, WarningPolicy, problems};
use crate::model::library::{self, Library};
use crate::model::symbols::{Class, ElementValue};
use clinit_grammar::Name;
use rustc_hash::FxHashSet;
use std::path::Path;

problems! {
    enum Concern {
        MissingAnnotationElement(element: Name, class: Name, cause: String) =>
            "Cannot find annotation method '{element}()' in type '{class}'{cause}"
            note "the class was compiled against an annotation that is not on the paths like that"
            help "add the library that declares `{class}` to the class path",
        UnknownEnumConstant(class: Name, constant: Name) => "unknown enum constant {class}.{constant}"
            note "an annotation in a class file names it"
            help "add the library that declares `{class}` to the class path",
    }
}

struct Survey {
    policy: WarningPolicy,
    warnings: Vec<Diagnostic>,
    /// Only the first warning about a missing class says that it is missing.
    missed: FxHashSet<&'static Class>,
}

/// For the class files outside the JDK that the compilation has read.
pub fn check_class_files(library: &'static Library, policy: WarningPolicy) -> Vec<Diagnostic> {
    if policy.is_quiet {
        return Vec::new();
    }
    let mut survey = Survey { policy, warnings: Vec::new(), missed: FxHashSet::default() };
    let mut seen = FxHashSet::default();
    // Looking at an annotation reads its interface, which may have annotations too.
    loop {
        let mut classes = library.classes_outside_jdk();
        classes.retain(|&class| seen.insert(class));
        if classes.is_empty() {
            return survey.warnings;
        }
        for (path, values) in classes.into_iter().filter_map(library::stored_annotations) {
            values.iter().for_each(|value| survey.value(path, value));
        }
    }
}

impl Survey {
    fn value(&mut self, path: &Path, value: &ElementValue) {
        match value {
            ElementValue::Annotation(annotation) => {
                for (name, value) in &annotation.elements {
                    self.element(path, annotation.class, *name);
                    self.value(path, value);
                }
            }
            ElementValue::Array(values) => values.iter().for_each(|value| self.value(path, value)),
            &ElementValue::EnumConstant(class, name) if class.members().field(name).is_none() => {
                let concern = Concern::UnknownEnumConstant(class.outline().simple_name, name);
                let mut warning = Diagnostic::unplaced(Phase::Declare, &concern).into_warning(None);
                warning.details.extend(self.cause(class).map(|cause| format!("reason: {cause}")));
                self.warnings.push(warning);
            }
            _ => {}
        }
    }

    fn element(&mut self, path: &Path, class: &'static Class, name: Name) {
        if !class.members().methods_named(name).is_empty() {
            return;
        }
        let cause = self.cause(class).map(|cause| format!(": {cause}")).unwrap_or_default();
        if self.policy.shown.contains(Lint::ClassFile) {
            let concern =
                Concern::MissingAnnotationElement(name, class.outline().simple_name, cause);
            let warning = Diagnostic::unplaced(Phase::Declare, &concern);
            let class_file = Some(path.into());
            self.warnings
                .push(Diagnostic { class_file, ..warning }.into_warning(Some(Lint::ClassFile)));
        }
    }

    fn cause(&mut self, class: &'static Class) -> Option<String> {
        (!class.exists() && self.missed.insert(class))
            .then(|| format!("class file for {} not found", class.dotted_binary_name()))
    }
}
