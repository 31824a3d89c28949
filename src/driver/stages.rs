//! Takes one file from the tokens of its bodies to its class files.

use super::input;
use super::output::{Output, Writes};
use super::report::fails;
use super::timings::{Stage, StageTimes};
use super::{Request, has_errors};
use crate::backend::emit::{self, ClassFile};
use crate::backend::lower;
use crate::base::diagnostic::{Diagnostic, LintSet, Log, Phase};
use crate::model::declare::Unit;
use crate::model::types::Types;
use crate::semantics::check::CheckedClass;
use crate::semantics::lint::{self, Findings, Linter, Lints};
use crate::semantics::typed::{Tables, TopLevelClass};
use crate::semantics::{check, flow, rules};
use clinit_grammar::{Bodies, arena, ast};
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) struct Stages<'a> {
    pub request: &'a Request<'a>,
    pub setting: lint::Setting,
    /// Declarations have errors, so nothing after checking can rely on them.
    pub only_checks: bool,
    /// Then only other such errors are of interest.
    pub has_syntax_error: AtomicBool,
    pub times: &'a StageTimes,
}

#[derive(Default)]
pub(super) struct Compiled {
    /// One for the file's header, and one for each top-level class.
    pub findings: Vec<Findings>,
    pub classes: Vec<ClassFile>,
    pub writes: Writes,
    /// The kinds of warning that the file has and that are not shown one by one.
    pub summarized: LintSet,
}

impl Compiled {
    fn add(&mut self, (errors, generated): Generated, lints: &mut Lints) {
        let mut findings = lints.take(errors);
        match generated {
            Ok(classes) => self.classes.extend(classes),
            Err(more) => findings.diagnostics.extend(more),
        }
        self.summarized = lints.summarized;
        self.findings.push(findings);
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
                    let findings = vec![Findings { visits: Vec::new(), diagnostics: errors }];
                    Compiled { findings, ..Compiled::default() }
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
        let (tables, errors, mut lints) = check::check_unit(unit, Lints::new(self.setting, unit));
        compiled.add(self.header(unit, tables, errors, &mut lints), &mut lints);
        let mut headers = Vec::new();
        for &class in unit.classes {
            let check = || check::check_class(unit, class, bodies, lints);
            let (tree, errors);
            CheckedClass { tree, errors, lints } = self.times.measure(Stage::Check, check);
            if let (Some(tree), Some(_)) = (&tree, &self.request.header_folder) {
                headers.extend(emit::native_headers(&tree.class));
            }
            compiled.add(self.class(unit, tree, errors, &mut lints), &mut lints);
        }
        let mut reported = compiled.findings.iter().flat_map(|findings| &findings.diagnostics);
        if reported.any(|each| fails(self.request, each)) {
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

    fn header(
        &self,
        unit: &'static Unit,
        tables: Tables,
        mut errors: Vec<Diagnostic>,
        lints: &mut Lints,
    ) -> Generated {
        let options = &self.request.emit;
        if let Some(syntax) = unit.syntax.module {
            let (module, more) = rules::check_module(unit, syntax, self.setting.library);
            errors.extend(more);
            if !has_errors(&errors) {
                let (types, log) =
                    (&Types::new(unit.symbols), &mut Log::new(unit.file, Phase::Flow));
                Linter { types, log, lints }.on_module(syntax, &module, &tables);
            }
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
        lints: &mut Lints,
    ) -> Generated {
        let Some(mut top_level) = tree else { return (errors, Ok(Vec::new())) };
        if self.may_generate(unit, &errors) {
            errors.extend(
                self.times
                    .measure(Stage::Flow, || flow::analyze(unit.symbols, &mut top_level, lints)),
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
