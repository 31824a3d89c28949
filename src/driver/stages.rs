//! Takes one file from the tokens of its bodies to its class files.

use super::input;
use super::output::{Output, Writes};
use super::timings::{Stage, StageTimes};
use super::{Request, has_errors};
use crate::backend::emit::{self, ClassFile};
use crate::backend::lower;
use crate::base::diagnostic::{Diagnostic, LintSet};
use crate::model::declare::Unit;
use crate::model::library::Library;
use crate::semantics::check::CheckedClass;
use crate::semantics::typed::TopLevelClass;
use crate::semantics::{check, flow, rules};
use clinit_grammar::{Bodies, arena, ast};
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) struct Stages<'a> {
    pub request: &'a Request<'a>,
    pub library: &'static Library,
    /// Declarations have errors, so nothing after checking can rely on them.
    pub only_checks: bool,
    /// Then only other such errors are of interest.
    pub has_syntax_error: AtomicBool,
    pub times: &'a StageTimes,
}

#[derive(Default)]
pub(super) struct Compiled {
    /// A list for the file's header, and one for each top-level class.
    pub errors: Vec<Vec<Diagnostic>>,
    pub classes: Vec<ClassFile>,
    pub writes: Writes,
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
type Generated = (Vec<Diagnostic>, super::Written);

/// No processor runs if a body has one.
pub(super) fn has_syntax_error(request: &Request, all: &[Bodies]) -> bool {
    let release = request.source_release;
    all.par_iter().any(|bodies| {
        let parse = || clinit_grammar::parse_bodies(bodies.clone(), release).is_none();
        // SAFETY: the trees are not looked at.
        unsafe { arena::region(|| arena::transient(parse)) }
    })
}

impl Stages<'_> {
    pub fn compile_unit(&self, unit: &'static Unit, bodies: Bodies) -> Compiled {
        let work = || {
            let parse = || input::parse_bodies(unit.file, bodies, unit.symbols.release);
            match self.times.measure(Stage::Parse, parse) {
                Ok(_) if self.has_syntax_error.load(Ordering::Relaxed) => Compiled::default(),
                Ok(bodies) => self.compile_classes(unit, bodies),
                Err(errors) => {
                    self.has_syntax_error.store(true, Ordering::Relaxed);
                    Compiled { errors: vec![errors], ..Compiled::default() }
                }
            }
        };
        if self.request.inspector.is_some() {
            return work();
        }
        // SAFETY: the syntax, scopes and literals of bodies are transient, and so are substituted
        // and captured types, except while a declaration is resolved. Only the typed tree and the
        // symbols of local classes lead to them. No other file can name those, no inspector sees
        // them, and the result has only texts and bytes.
        unsafe { arena::region(work) }
    }

    fn compile_classes(&self, unit: &'static Unit, bodies: ast::List<ast::Block>) -> Compiled {
        let mut compiled = Compiled::default();
        compiled.add(self.header(unit));
        let mut headers = Vec::new();
        for &class in unit.classes {
            let CheckedClass { tree, errors, warnings } =
                self.times.measure(Stage::Check, || check::check_class(unit, class, bodies));
            if let (Some(tree), Some(_)) = (&tree, &self.request.header_folder) {
                headers.extend(emit::native_headers(&tree.class));
            }
            let (mut diagnostics, generated) = self.class(unit, tree, errors);
            for warning in warnings {
                if self.request.warnings.shown.contains(warning.lint) {
                    diagnostics.push(warning.into_diagnostic(unit.file));
                } else {
                    compiled.summarized = compiled.summarized.with(warning.lint);
                }
            }
            compiled.add((diagnostics, generated));
        }
        let is_fatal = |all: &Vec<Diagnostic>| self.request.warnings.are_errors || has_errors(all);
        if compiled.errors.iter().any(is_fatal) {
            compiled.classes.clear();
            headers.clear();
        }
        let Request { output, header_folder, keeps_classes, .. } = self.request;
        let Compiled { writes, classes, .. } = &mut compiled;
        let write = || classes.iter().for_each(|class| writes.add_class(output, unit.file, class));
        self.times.measure(Stage::Write, write);
        if let Some(folder) = header_folder {
            headers.iter().for_each(|header| writes.add_header(folder, header));
        }
        if !keeps_classes && !matches!(output, Output::Memory) {
            compiled.classes = Vec::new();
        }
        compiled
    }

    fn may_generate(&self, unit: &Unit, errors: &[Diagnostic]) -> bool {
        let has_faulty_source = unit.symbols.has_faulty_source.load(Ordering::Relaxed);
        !self.only_checks && !has_faulty_source && !has_errors(errors)
    }

    fn header(&self, unit: &'static Unit) -> Generated {
        let (tables, mut errors) = check::check_unit(unit);
        let options = &self.request.emit;
        if let Some(syntax) = unit.syntax.module {
            let (module, more) = rules::check_module(unit, syntax, self.library);
            errors.extend(more);
            if !self.request.omits_module && self.may_generate(unit, &errors) {
                let source = (unit.file, syntax);
                return (
                    errors,
                    lower::compile_module(unit.symbols, source, &module, &tables, options),
                );
            }
        }
        let generated = match unit.syntax.package {
            _ if !self.may_generate(unit, &errors) => Ok(Vec::new()),
            Some(syntax) if unit.file.file_name() == "package-info.java" => {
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
        let Some(mut top_level) = tree else { return (errors, Ok(Vec::new())) };
        if self.may_generate(unit, &errors) {
            errors.extend(
                self.times.measure(Stage::Flow, || flow::analyze(unit.symbols, &mut top_level)),
            );
        }
        if !self.may_generate(unit, &errors) {
            return (errors, Ok(Vec::new()));
        }
        if let Some(inspect) = self.request.inspector {
            inspect(&top_level);
        }
        let Request { emit: options, paths, writer, .. } = self.request;
        let generate =
            || writer(unit.symbols, lower::lower(unit, top_level, options)?, options, paths);
        (errors, self.times.measure(Stage::Generate, generate))
    }
}
