//! From the syntax of bodies to the typed tree, with the errors of JLS chapters 6, 14 and 15.
//!
//! Each expression, and each lambda's body, is checked exactly once. One whose type depends on its
//! target waits as a `Poly` until the target is known.

mod declaration;
mod environment;
mod expression;
mod invocation;
mod numbering;
mod problem;
mod statement;

pub use declaration::check_annotations;
pub use problem::ExpressionProblem;

use crate::base::diagnostic::{Diagnostic, Log, Phase, Place, Problem, Turn};
use crate::model::declare::{SourceClass, Unit};
use crate::model::symbols::{Class, Field, LARGEST_TYPE, Targets, Type};
use crate::model::types::{Excess, Types};
use crate::semantics::lint::{Linter, Lints, TypeRole};
use crate::semantics::rules::{AnnotationProblem, Host, Rules};
use crate::semantics::typed::{Expr, Tables, TopLevelClass};
use clinit_grammar::{Position, ast};
use environment::Environment;
use rustc_hash::{FxHashMap, FxHashSet};

struct Checker {
    unit: &'static Unit,
    /// The bodies that the outline of `unit` leaves empty, in the order of the text.
    bodies: ast::List<ast::Block>,
    types: Types,
    log: Log,
    lints: Lints,
    tables: Tables,
    env: Environment,
    body: statement::BodyState,
    /// For each local variable, the class in whose code it is declared.
    local_owners: Vec<&'static Class>,
    /// How many pattern variables were declared so far.
    binding_count: usize,
    /// Where the loop conditions are that are constant and true.
    endless_conditions: FxHashSet<Position>,
    numbering: numbering::Numbering,
    /// For final fields that are no constants, when each was first read.
    first_reads: FxHashMap<&'static Field, Turn>,
    /// How many lambdas, switches, resources and local classes were met so far.
    nested_code_count: usize,
    /// What is being finished is the result of a function that is an argument. Its unchecked
    /// conversion counts as one of the call.
    is_in_functional_argument: bool,
}

pub struct CheckedClass {
    pub tree: Option<TopLevelClass>,
    pub errors: Vec<Diagnostic>,
    pub lints: Lints,
}

/// `class` must be one of `unit.classes`.
pub fn check_class(
    unit: &'static Unit,
    class: &'static Class,
    bodies: ast::List<ast::Block>,
    lints: Lints,
) -> CheckedClass {
    let mut checker = Checker { bodies, ..Checker::new(unit, class, lints) };
    checker.lint().before_top_level(class);
    let body = checker.class_body(class);
    if let Some(body) = &body {
        let Checker { types, log, lints, tables, .. } = &mut checker;
        Linter { types, log, lints }.after_top_level(body, tables);
    }
    if let Some(excess) = checker.types.take_excess() {
        let place = SourceClass::of(class).map(|source| Place::from(source.syntax));
        checker.error(place.unwrap_or_default(), excess);
    }
    checker.numbering.name_all();
    let tree = body.map(|class| TopLevelClass { file: unit.file, class, tables: checker.tables });
    CheckedClass { tree, errors: checker.log.in_turn(), lints: checker.lints }
}

/// Checks what lies outside the classes: the annotations of a package or a module.
pub fn check_unit(unit: &'static Unit, lints: Lints) -> (Tables, Vec<Diagnostic>, Lints) {
    let mut checker = Checker::new(unit, unit.symbols.known().object, lints);
    checker.lint().on_file();
    if let Some(package) = unit.syntax.package {
        checker.annotations().on_declaration(package.annotations, Targets::PACKAGE);
        if let Some(first) = package.annotations.first()
            && unit.file.file_name() != "package-info.java"
        {
            checker.error(first.span, AnnotationProblem::OutsidePackageInfo).phase = Phase::Enter;
        }
        let modifiers = ast::Modifiers { annotations: package.annotations, ..Default::default() };
        if checker.has_deprecated(modifiers) {
            checker.lint().on_deprecated_package(package);
        }
    }
    if let Some(module) = unit.syntax.module {
        checker.annotations().on_declaration(module.annotations, Targets::MODULE);
    }
    (checker.tables, checker.log.diagnostics, checker.lints)
}

impl Host for Checker {
    #[inline]
    fn rules(&mut self) -> Rules<'_> {
        let Checker { types, log, lints, tables, env, .. } = self;
        let (annotations, scope) = (&mut tables.annotations, env.scope);
        Rules { types, log, lints, annotations, scope, declaration: env.declaration() }
    }

    fn is_assignable(&mut self, value: &'static ast::Expr, ty: Type) -> bool {
        let errors_before = self.log.diagnostics.len();
        !self.expression_as(value, ty).ty.is_error() && self.log.diagnostics.len() == errors_before
    }
}

impl Checker {
    fn new(unit: &'static Unit, class: &'static Class, lints: Lints) -> Checker {
        Checker {
            unit,
            bodies: &[],
            types: Types::new(unit.symbols),
            log: Log::new(unit.file, Phase::Check),
            lints,
            tables: Tables::default(),
            env: Environment::new(unit.scope, class),
            body: statement::BodyState::default(),
            local_owners: Vec::new(),
            binding_count: 0,
            endless_conditions: FxHashSet::default(),
            numbering: numbering::Numbering::default(),
            first_reads: FxHashMap::default(),
            nested_code_count: 0,
            is_in_functional_argument: false,
        }
    }

    fn error(&mut self, place: impl Into<Place>, problem: impl Problem) -> &mut Diagnostic {
        self.log.error(place, problem)
    }

    #[inline]
    fn lint(&mut self) -> Linter<'_> {
        Linter { types: &self.types, log: &mut self.log, lints: &mut self.lints }
    }

    /// Shows a finished expression to the lints.
    #[inline]
    fn linted(&mut self, expr: Expr) -> Expr {
        let Checker { types, log, lints, tables, .. } = self;
        Linter { types, log, lints }.on_expression(&expr, tables);
        expr
    }

    fn has_deprecated(&mut self, modifiers: ast::Modifiers) -> bool {
        let deprecated = self.types.known.deprecated;
        self.rules().find_annotation(modifiers, deprecated).is_some()
    }

    /// Like `value_type`, for one that is not a variable's.
    fn type_as(&mut self, written: &'static ast::TypeRef, role: TypeRole) -> Type {
        let ty = self.value_type(written);
        self.lint().on_type(written, ty, role);
        ty
    }

    /// Reports an error, and gives the type that silences its consequences.
    fn fail(&mut self, place: impl Into<Place>, problem: impl Problem) -> Type {
        self.error(place, problem);
        Type::ERROR
    }

    /// For a value whose type is about to be looked at part by part.
    #[inline]
    fn limit_size(&mut self, value: &mut Expr) {
        if value.ty.size() > LARGEST_TYPE {
            value.ty = self.fail(&*value, Excess::TypeTooLarge(LARGEST_TYPE));
        }
    }

    /// Resolves and checks a type that is not `void`.
    fn value_type(&mut self, written: &'static ast::TypeRef) -> Type {
        self.written_types().value_type(written)
    }

    fn require(&mut self, place: impl Into<Place>, feature: clinit_grammar::Feature) {
        self.rules().require(place, feature);
    }

    fn release(&self) -> u8 {
        self.unit.symbols.release
    }
}
