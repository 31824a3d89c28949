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
use crate::semantics::lint::{Lints, Warning};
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
}

pub struct CheckedClass {
    pub tree: Option<TopLevelClass>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Warning>,
}

/// `class` must be one of `unit.classes`.
pub fn check_class(
    unit: &'static Unit,
    class: &'static Class,
    bodies: ast::List<ast::Block>,
) -> CheckedClass {
    let mut checker = Checker { bodies, ..Checker::new(unit, class) };
    let body = checker.class_body(class);
    if let Some(excess) = checker.types.take_excess() {
        let place = SourceClass::of(class).map(|source| Place::from(source.syntax));
        checker.error(place.unwrap_or_default(), excess);
    }
    checker.numbering.name_all();
    let tree = body.map(|class| TopLevelClass { file: unit.file, class, tables: checker.tables });
    CheckedClass { tree, errors: checker.log.in_turn(), warnings: checker.lints.finish() }
}

/// Checks what lies outside the classes: the annotations of a package or a module.
pub fn check_unit(unit: &'static Unit) -> (Tables, Vec<Diagnostic>) {
    let mut checker = Checker::new(unit, unit.symbols.known().object);
    if let Some(package) = unit.syntax.package {
        checker.annotations().on_declaration(package.annotations, Targets::PACKAGE);
        if let Some(first) = package.annotations.first()
            && unit.file.file_name() != "package-info.java"
        {
            checker.error(first.span, AnnotationProblem::OutsidePackageInfo).phase = Phase::Enter;
        }
    }
    if let Some(module) = unit.syntax.module {
        checker.annotations().on_declaration(module.annotations, Targets::MODULE);
    }
    (checker.tables, checker.log.diagnostics)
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
    fn new(unit: &'static Unit, class: &'static Class) -> Checker {
        Checker {
            unit,
            bodies: &[],
            types: Types::new(unit.symbols),
            log: Log::new(unit.file, Phase::Check),
            lints: Lints::new(class),
            tables: Tables::default(),
            env: Environment::new(unit.scope, class),
            body: statement::BodyState::default(),
            local_owners: Vec::new(),
            binding_count: 0,
            endless_conditions: FxHashSet::default(),
            numbering: numbering::Numbering::default(),
            first_reads: FxHashMap::default(),
            nested_code_count: 0,
        }
    }

    fn error(&mut self, place: impl Into<Place>, problem: impl Problem) -> &mut Diagnostic {
        self.log.error(place, problem)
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
