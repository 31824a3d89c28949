//! One compilation unit, with the classes that it declares.

use super::{DeclarationProblem, Placement, SourceClass};
use crate::base::diagnostic::{Diagnostic, Log, Phase, Severity};
use crate::base::source::SourceFile;
use crate::model::lookup::{FileScope, Scope, dotted, top_level_class};
use crate::model::symbols::{Access, Class, Nesting, Symbol, Symbols};
use crate::model::types::Types;
use clinit_grammar::{Position, arena, ast};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

/// Collects the errors of declarations that are completed on demand, by whichever thread asks.
#[derive(Default)]
pub struct SharedLog {
    diagnostics: Mutex<Vec<Diagnostic>>,
    /// It is set at the first error.
    alarm: Option<&'static AtomicBool>,
}

impl SharedLog {
    pub(super) fn append(&self, log: Log) {
        if !log.diagnostics.is_empty() {
            let has_error = log.diagnostics.iter().any(|each| each.severity == Severity::Error);
            self.alarm.inspect(|alarm| _ = alarm.fetch_or(has_error, Ordering::Relaxed));
            self.diagnostics.lock().unwrap_or_else(PoisonError::into_inner).extend(log.diagnostics);
        }
    }

    /// In an order that does not depend on the schedule, and without what two threads both found.
    pub fn take(&self) -> Vec<Diagnostic> {
        let mut all =
            std::mem::take(&mut *self.diagnostics.lock().unwrap_or_else(PoisonError::into_inner));
        all.sort_by_key(|diagnostic| (diagnostic.phase, diagnostic.place.position));
        all.dedup_by_key(|diagnostic| diagnostic.place.position);
        all
    }
}

pub struct Unit {
    pub symbols: &'static Symbols,
    pub file: &'static SourceFile,
    pub syntax: ast::CompilationUnit,
    pub scope: &'static Scope,
    /// The top-level ones, without duplicates.
    pub classes: &'static [&'static Class],
    log: &'static SharedLog,
}

/// Defines the classes of a file. No name is resolved yet.
pub fn enter(
    symbols: &'static Symbols,
    file: &'static SourceFile,
    syntax: ast::CompilationUnit,
) -> &'static Unit {
    enter_with(symbols, file, syntax, SharedLog::default())
}

/// For a source on a path, whose errors may show while the bodies of others are checked.
pub fn enter_found(
    symbols: &'static Symbols,
    file: &'static SourceFile,
    syntax: ast::CompilationUnit,
) -> &'static Unit {
    let log = SharedLog { alarm: Some(&symbols.has_faulty_source), ..SharedLog::default() };
    enter_with(symbols, file, syntax, log)
}

fn enter_with(
    symbols: &'static Symbols,
    file: &'static SourceFile,
    syntax: ast::CompilationUnit,
    shared: SharedLog,
) -> &'static Unit {
    let package = symbols.package(dotted(syntax.package.map_or(&[], |package| package.name)));
    let names = arena::alloc(FileScope::new(file, package, syntax));
    let (scope, shared) = (Scope::of_file(names), arena::alloc(shared));
    let mut log = Log::new(file, Phase::Enter);
    let mut classes = Vec::new();
    package.mark_as_having_sources();
    for &declaration in syntax.classes {
        let (name, class) = (declaration.name.name, package.class(declaration.name.name));
        let placement = Placement::new(Nesting::TopLevel, scope, shared);
        if !SourceClass::define(class, declaration, placement, &mut log) {
            log.error(declaration, DeclarationProblem::DuplicateClass(class.dotted_binary_name()));
            continue;
        }
        let is_misplaced = file.path.file_stem().is_none_or(|stem| stem != name.as_str());
        if class.flags().access() == Access::Public
            && is_misplaced
            && !symbols.leniency.any_file_name
        {
            let kind = if class.is_record() { "class" } else { Symbol::Class(class).kind() };
            let problem = DeclarationProblem::WrongFileName(kind.trim_start_matches('@'), name);
            log.error(declaration, problem);
        }
        classes.push(class);
    }
    shared.append(log);
    let classes = arena::copy(&classes);
    names.set_declared_classes(classes);
    arena::alloc(Unit { symbols, file, syntax, scope, classes, log: shared })
}

/// The parts of a class's header, in the order in which javac resolves them.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Supertypes,
    Bounds,
}

/// If `position` is in the header of `class` or of a member class: where that starts, and the part.
fn header_at(class: &ast::ClassDeclaration, position: Position) -> Option<(Position, Part)> {
    let holds = |ty: &ast::TypeRef| (ty.span.start..ty.span.end).contains(&position);
    if class.superclass.into_iter().chain(class.interfaces).any(holds) {
        return Some((class.position, Part::Supertypes));
    }
    if class.type_parameters.iter().flat_map(|parameter| parameter.bounds).any(holds) {
        return Some((class.position, Part::Bounds));
    }
    class.members.iter().find_map(|member| match member {
        ast::Member::Class(inner) => header_at(inner, position),
        _ => None,
    })
}
/// Calls `visit` for a class and for all the member classes inside it.
pub fn for_each_nested(class: &'static Class, visit: &mut impl FnMut(&'static Class)) {
    visit(class);
    for &(_, member) in class.outline().member_classes {
        for_each_nested(member, visit);
    }
}

impl Unit {
    pub fn is_package_info(&self) -> bool {
        self.syntax.package.is_some() && self.file.path.ends_with("package-info.java")
    }

    pub fn complete_hierarchy(&self) {
        for &class in self.classes {
            for_each_nested(class, &mut |class| {
                class.supertypes();
            });
        }
    }

    pub fn complete_members(&self) {
        let mut log = Log::new(self.file, Phase::Declare);
        self.check_package_name(&mut log);
        self.scope.file.check_imports(&Types::new(self.symbols), &mut log);
        self.log.append(log);
        self.classes.iter().copied().for_each(complete);
    }

    pub fn take_diagnostics(&self) -> Vec<Diagnostic> {
        let mut all = self.log.take();
        // javac misses the package of an import on demand only after the file's first class.
        let first_end = self.syntax.classes.first().map_or(0, |class| class.span.end);
        let is_import = |span| {
            self.syntax
                .imports
                .iter()
                .any(|it| it.span == span && it.kind == ast::ImportKind::TypeOnDemand)
        };
        all.sort_by_cached_key(|it| {
            let position = if is_import(it.place.span) { first_end } else { it.place.position };
            let in_header = self.syntax.classes.iter().find_map(|class| header_at(class, position));
            let (start, part) = in_header
                .filter(|_| it.phase == Phase::Declare)
                .unwrap_or((position, Part::Supertypes));
            (it.phase, start, part, position)
        });
        all
    }

    /// JLS 7.1
    fn check_package_name(&self, log: &mut Log) {
        let Some(declaration) = self.syntax.package else { return };
        let Some((last, parent @ [_, ..])) = declaration.name.split_last() else { return };
        if top_level_class(self.symbols.package(dotted(parent)), last.name).is_some() {
            let problem = DeclarationProblem::PackageClash(self.scope.file.package.name);
            log.error(declaration.span, problem);
        }
    }
}

/// Resolves every signature in a class and its member classes, so that all errors are known.
pub fn complete(class: &'static Class) {
    for_each_nested(class, &mut |class| {
        class.supertypes();
        for parameter in class.type_parameters() {
            parameter.bounds();
        }
        class.ancestors();
        class.permitted_subclasses();
        if let Some(source) = SourceClass::of(class) {
            let annotations = source.syntax.modifiers.annotations;
            source.resolving(source.annotation_scope(), |resolver| {
                resolver.find_annotations(annotations)
            });
        }
        class.members();
    });
}
