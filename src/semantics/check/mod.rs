//! From syntax to the typed tree, with every error of JLS chapters 6 to 15 that needs types.
//!
//! Each expression, and each lambda's body, is checked exactly once. One whose type depends on its
//! target waits as a `Poly` until the target is known.

mod declaration;
mod environment;
mod expression;
mod invocation;
mod missing_class;
mod module;
mod numbering;
mod problem;
mod release;
mod statement;
mod warning;

pub use warning::Warning;

pub use module::{check_module, missing_modules};

use crate::base::diagnostic::{Diagnostic, Log, Phase, Place, Problem};
use crate::model::declare::{SourceClass, Unit};
use crate::model::symbols::{Class, Field, Method, Targets, Type};
use crate::model::types::Types;
use crate::semantics::typed::{Tables, TopLevelClass};
use clinit_grammar::{Position, ast};
use environment::Environment;
use rustc_hash::{FxHashMap, FxHashSet};

struct Checker {
    unit: &'static Unit,
    types: Types,
    log: Log,
    warnings: warning::Warnings,
    tables: Tables,
    env: Environment,
    body: statement::BodyState,
    /// For each local variable, the class in whose code it is declared.
    local_owners: Vec<&'static Class>,
    /// How many pattern variables were declared so far.
    binding_count: usize,
    /// Where the loop conditions are that are constant and true.
    endless_conditions: FxHashSet<Position>,
    local_classes: Vec<numbering::LocalClass>,
    /// For final fields that are no constants, how many errors came before the first read.
    first_reads: FxHashMap<&'static Field, usize>,
    anonymous_counts: FxHashMap<&'static Class, u32>,
    /// How many lambdas, switches, resources and local classes were met so far.
    nested_code_count: usize,
}

pub struct CheckedClass {
    pub tree: Option<TopLevelClass>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Warning>,
}

/// `class` must be one of `unit.classes`.
pub fn check_class(unit: &'static Unit, class: &'static Class) -> CheckedClass {
    let mut checker = Checker::new(unit, class);
    let body = checker.class_body(class);
    numbering::name_local_classes(checker.local_classes);
    let tree = body.map(|class| TopLevelClass { file: unit.file, class, tables: checker.tables });
    CheckedClass { tree, errors: checker.log.diagnostics, warnings: checker.warnings.finish() }
}

/// Checks what lies outside the classes: the annotations of a package or a module.
pub fn check_unit(unit: &'static Unit) -> (Tables, Vec<Diagnostic>) {
    let mut checker = Checker::new(unit, unit.symbols.known().object);
    if let Some(package) = unit.syntax.package {
        checker.declaration_annotations(package.annotations, Targets::PACKAGE);
        if let Some(first) = package.annotations.first()
            && unit.file.file_name() != "package-info.java"
        {
            checker.error(first.span, problem::AnnotationProblem::OutsidePackageInfo).phase =
                Phase::Enter;
        }
    }
    if let Some(module) = unit.syntax.module {
        checker.declaration_annotations(module.annotations, Targets::MODULE);
    }
    (checker.tables, checker.log.diagnostics)
}

/// The annotations of an inherited method and of its parameters, for a bridge in `unit` to repeat.
/// Their errors are reported with the method's own class.
pub fn annotations_of(unit: &'static Unit, method: &Method) -> Tables {
    let (Some(source), Some(syntax)) = (SourceClass::of(method.owner), method.syntax) else {
        return Tables::default();
    };
    let mut checker = Checker::new(unit, method.owner);
    let scope = source.body_scope.with_type_parameters(method.type_parameters);
    checker.env = Environment::new(scope, method.owner);
    checker
        .declaration_annotations(syntax.modifiers.annotations, Targets::METHOD | Targets::TYPE_USE);
    checker.validate_type_parameters(syntax.type_parameters, method.type_parameters);
    let receiver = syntax.receiver.map(|receiver| (receiver, Type::Class(method.owner.declared())));
    let parameters = syntax.parameters.iter().zip(method.parameters.iter().copied());
    for (parameter, ty) in parameters.chain(receiver) {
        checker.variable_annotations(parameter, Targets::PARAMETER);
        checker.validate(parameter.ty, ty);
    }
    if let ast::MethodKind::Method { result } = syntax.kind {
        checker.validate(result, method.result);
    }
    for (written, &ty) in syntax.throws.iter().zip(method.throws) {
        checker.validate(written, ty);
    }
    checker.tables
}

impl Checker {
    fn new(unit: &'static Unit, class: &'static Class) -> Checker {
        Checker {
            unit,
            types: Types::new(unit.symbols),
            log: Log::new(unit.file, Phase::Check),
            warnings: warning::Warnings::default(),
            tables: Tables::default(),
            env: Environment::new(unit.scope, class),
            body: statement::BodyState::default(),
            local_owners: Vec::new(),
            binding_count: 0,
            endless_conditions: FxHashSet::default(),
            local_classes: Vec::new(),
            first_reads: FxHashMap::default(),
            anonymous_counts: FxHashMap::default(),
            nested_code_count: 0,
        }
    }

    fn error(&mut self, place: impl Into<Place>, problem: impl Problem) -> &mut Diagnostic {
        self.log.error(place, problem)
    }

    /// Reports an error, and gives the type that silences its consequences.
    fn fail(&mut self, place: impl Into<Place>, problem: impl Problem) -> Type {
        self.error(place, problem);
        Type::Error
    }

    fn release(&self) -> u8 {
        self.unit.symbols.release
    }
}
