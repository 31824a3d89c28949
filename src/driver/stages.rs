//! Takes the classes of one file from checking to the disk.

use super::problem::FileProblem;
use super::{Output, Request, has_errors};
use crate::check::CheckedClass;
use crate::declare::{self, Unit};
use crate::diagnostic::{Diagnostic, LintSet, Phase};
use crate::emit::ClassFile;
use crate::library::Library;
use crate::symbols::{Class, Flags};
use crate::typed::TopLevelClass;
use crate::{check, flow, lower};

pub(super) struct Stages<'a> {
    pub request: &'a Request<'a>,
    pub library: &'static Library,
    /// Declarations have errors, so nothing after checking can rely on them.
    pub only_checks: bool,
}

#[derive(Default)]
pub(super) struct Compiled {
    /// A list for the file's header, and one for each top-level class.
    pub errors: Vec<Vec<Diagnostic>>,
    pub classes: Vec<ClassFile>,
    pub write_failure: Option<Diagnostic>,
    /// The kinds of warning that the file has and that are not shown one by one.
    pub summarized: LintSet,
}

impl Compiled {
    fn add(&mut self, (mut errors, generated): Generated) {
        match generated {
            Ok(classes) => self.classes.extend(classes),
            Err(more) => errors.extend(more),
        }
        if !errors.is_empty() {
            self.errors.push(errors);
        }
    }
}

/// What the analyses reported, and then what code generation gave.
type Generated = (Vec<Diagnostic>, Result<Vec<ClassFile>, Vec<Diagnostic>>);

impl Stages<'_> {
    pub fn compile_unit(&self, unit: &'static Unit) -> Compiled {
        let mut compiled = Compiled::default();
        compiled.add(self.header(unit));
        for &class in unit.classes {
            let CheckedClass { tree, errors, warnings } = check::check_class(unit, class);
            let (mut diagnostics, generated) = self.class(unit, tree, errors);
            for warning in warnings {
                match self.request.warnings.shown.contains(warning.lint()) {
                    true => diagnostics.push(warning.into_diagnostic(unit.file)),
                    false => compiled.summarized = compiled.summarized.with(warning.lint()),
                }
            }
            compiled.add((diagnostics, generated));
        }
        let is_fatal = |all: &Vec<Diagnostic>| self.request.warnings.are_errors || has_errors(all);
        if compiled.errors.iter().any(is_fatal) {
            compiled.classes.clear();
        }
        let output = &self.request.output;
        if !matches!(output, Output::Memory) {
            let mut classes = std::mem::take(&mut compiled.classes).into_iter();
            let written = classes.try_for_each(|class| output.write(&unit.file.path, &class));
            compiled.write_failure = written.err().map(|failure| *failure);
        }
        compiled
    }

    fn header(&self, unit: &'static Unit) -> Generated {
        let (tables, mut errors) = check::check_unit(unit);
        let options = &self.request.emit;
        if let Some(syntax) = unit.syntax.module {
            let (module, more) = check::check_module(unit, syntax, self.library);
            errors.extend(more);
            if !self.only_checks && !has_errors(&errors) {
                let source = (unit.file, syntax);
                return (
                    errors,
                    lower::compile_module(unit.symbols, source, &module, &tables, options),
                );
            }
        }
        let generated = match unit.syntax.package {
            _ if self.only_checks || has_errors(&errors) => Ok(Vec::new()),
            Some(syntax) if !syntax.annotations.is_empty() => {
                lower::compile_package(unit.scope.file.package, unit.file, syntax, &tables, options)
            }
            _ => Ok(Vec::new()),
        };
        (errors, generated)
    }

    fn class(
        &self,
        unit: &'static Unit,
        tree: Option<TopLevelClass>,
        mut errors: Vec<Diagnostic>,
    ) -> Generated {
        let Some(top_level) = tree else { return (errors, Ok(Vec::new())) };
        if self.request.wants_native_headers {
            errors.extend(native_header_errors(top_level.class.symbol));
        }
        if !self.only_checks && !has_errors(&errors) {
            errors.extend(flow::analyze(unit.symbols, &top_level));
        }
        if self.only_checks || has_errors(&errors) {
            return (errors, Ok(Vec::new()));
        }
        if let Some(inspect) = self.request.inspector {
            inspect(&top_level);
        }
        (errors, lower::compile(unit, top_level, &self.request.emit))
    }
}

fn native_header_errors(top_level: &'static Class) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    declare::for_each_nested(top_level, &mut |class| {
        if class.members().methods.iter().any(|method| method.flags.contains(Flags::NATIVE)) {
            errors.push(FileProblem::NativeHeader(class.qualified_name()).unplaced(Phase::Check));
        }
    });
    errors
}
