//! Spells out everything that the JVM does not know, in the shapes that javac gives it.
//!
//! One pass turns the typed tree of a top-level class into the tree that `emit` takes: it erases
//! types, boxes, turns inner classes into plain ones, and gathers initializers into `<clinit>` and
//! the constructors. Lambdas become methods in a second pass over each member that has any.
//!
//! A `NestLowerer` starts a `ClassLowerer` for each class, and that a `CodeLowerer` for each body.

mod annotations;
mod classes;
mod closures;
mod code;
mod context;
mod initializers;
mod patterns;
mod variables;

use crate::backend::emit::{self, ClassFile, Options, PackageInfo};
use crate::backend::ir::{self, At, Nest};
use crate::backend::javac_order::Traces;
use crate::backend::javac_order::stale_position::StalePositions;
use crate::base::diagnostic::{Diagnostic, Log, Phase, problems};
use crate::base::source::SourceFile;
use crate::model::declare::Unit;
use crate::model::symbols::{Annotation, Class, Package, Retention, Symbols};
use crate::model::types::Types;
use crate::semantics::typed::{Tables, TopLevelClass};
use classes::accessor::Accessors;
use classes::helper::{Helpers, package_info};
use classes::layout::Layouts;
use clinit_grammar::ast;
use context::Context;
use variables::Variables;

/// No file system takes the name of a deeper one, and the sizes of their files are cubic.
const DEEPEST_CLASS: usize = 256;

problems! {
    enum LoweringProblem {
        NoEnclosingInstance(class: &'static Class) =>
            "no enclosing instance of type {class} is in scope",
        NestedTooDeep => "classes nested more than {DEEPEST_CLASS} deep",
    }
}

/// What the classes of one top-level class share.
struct NestLowerer<'a> {
    cx: Context<'a>,
    finished: Vec<ir::Class>,
    variables: Variables<'a>,
    layouts: Layouts<'a>,
    accessors: Accessors,
    helpers: Helpers,
    traces: Traces,
    stale: StalePositions,
    log: Log,
}

/// A top-level class and all classes within it, ready for `emit`.
pub fn lower(
    unit: &'static Unit,
    top: TopLevelClass,
    options: &Options,
) -> Result<Nest, Vec<Diagnostic>> {
    let types = Types::new(unit.symbols);
    let cx = Context::new(&top, &types, options);
    let mut nest = NestLowerer {
        cx,
        finished: Vec::new(),
        variables: Variables::new(cx),
        layouts: Layouts::new(cx.tables),
        accessors: Accessors::default(),
        helpers: Helpers::default(),
        traces: Traces::default(),
        stale: StalePositions::default(),
        log: Log::new(top.file, Phase::Emit),
    };
    nest.lower_class(&top.class, None);
    nest.stale.end_waiting_constructors(&mut nest.finished);
    nest.add_accessors();
    nest.helpers.finish(cx, &mut nest.variables, &mut nest.finished);
    if !nest.log.diagnostics.is_empty() {
        return Err(nest.log.diagnostics);
    }
    let NestLowerer { finished: classes, variables, traces, .. } = nest;
    Ok(Nest { file: top.file, classes, variables: variables.all, traces })
}

/// The class file of a `package-info.java`, if it is to have one.
pub fn compile_package(
    package: &'static Package,
    file: &'static SourceFile,
    syntax: &'static ast::PackageDeclaration,
    tables: &Tables,
    options: &Options,
) -> Result<Vec<ClassFile>, Vec<Diagnostic>> {
    let annotations = annotations::annotations(tables, syntax.annotations, None);
    let is_retained =
        |each: &Annotation| each.class.meta_annotations().retention != Retention::Source;
    let is_wanted = match options.package_info {
        PackageInfo::Always => true,
        PackageInfo::IfAnnotated => !annotations.is_empty(),
        PackageInfo::IfRetained => annotations.iter().any(is_retained),
    };
    if !is_wanted {
        return Ok(Vec::new());
    }
    let mut class = package_info(package, At(syntax.span.start));
    class.metadata.annotations = annotations;
    let nest =
        Nest { file, classes: vec![class], variables: Vec::new(), traces: Traces::default() };
    emit::write_nest(package.symbols, &nest, options)
}

pub fn compile_module(
    symbols: &'static Symbols,
    (file, syntax): (&'static SourceFile, &ast::ModuleDeclaration),
    module: &crate::semantics::typed::Module,
    tables: &Tables,
    options: &Options,
) -> Result<Vec<ClassFile>, Vec<Diagnostic>> {
    let annotations = annotations::annotations(tables, syntax.annotations, None);
    emit::write_module(symbols, (file, syntax.span.start), module, &annotations, options)
}
