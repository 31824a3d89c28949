//! Spells out everything that the JVM does not know, in the shapes that javac gives it.
//!
//! One pass turns the typed tree of a top-level class into the tree that `emit` takes: it erases
//! types, boxes, turns inner classes into plain ones, and gathers initializers into `<clinit>` and
//! the constructors. Lambdas become methods in a second pass over each member that has any.

mod annotations;
mod classes;
mod closures;
mod code;
mod patterns;

pub use classes::method::synthetic_method;

use crate::backend::emit::{self, ClassFile, Options, PackageInfo};
use crate::backend::ir::{self, Nest, Stmt, Variable};
use crate::base::constant::Constant;
use crate::base::diagnostic::{Diagnostic, Log, Phase, problems};
use crate::base::source::SourceFile;
use crate::model::declare::Unit;
use crate::model::symbols::{Annotation, Class, Package, Retention, Symbols, Type};
use crate::model::types::Types;
use crate::semantics::typed::{LocalId, Tables, TopLevelClass};
use annotations::type_annotation::may_have_type_annotations;
use classes::OpenClass;
use classes::accessor::Accessors;
use classes::constructor::ConstructorState;
use classes::helper::{SyntheticClasses, package_info};
use classes::layout::Layouts;
use classes::stale_position::StalePosition;
use clinit_grammar::{Name, Position, ast, names};
use code::polymorphic::PolymorphicCalls;
use patterns::PatternState;
use rustc_hash::{FxHashMap, FxHashSet};

/// No file system takes the name of a deeper one, and the sizes of their files are cubic.
const DEEPEST_CLASS: usize = 256;

problems! {
    enum LoweringProblem {
        NoEnclosingInstance(class: &'static Class) =>
            "no enclosing instance of type {class} is in scope",
        NestedTooDeep => "classes nested more than {DEEPEST_CLASS} deep",
    }
}

/// A top-level class and all classes within it, ready for `emit`.
pub fn lower(
    unit: &'static Unit,
    top_level: TopLevelClass,
    options: &Options,
) -> Result<Nest, Vec<Diagnostic>> {
    let mut lowerer = Lowerer::new(unit, &top_level, options);
    lowerer.annotate_local_variables();
    lowerer.lower_class(&top_level.class, None);
    lowerer.end_waiting_constructors();
    lowerer.add_accessors();
    lowerer.add_synthetic_classes();
    if !lowerer.log.diagnostics.is_empty() {
        return Err(lowerer.log.diagnostics);
    }
    Ok(Nest { file: top_level.file, classes: lowerer.finished, variables: lowerer.variables })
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
    let is_retained = |it: &Annotation| it.class.meta_annotations().retention != Retention::Source;
    let is_wanted = match options.package_info {
        PackageInfo::Always => true,
        PackageInfo::IfAnnotated => !annotations.is_empty(),
        PackageInfo::IfRetained => annotations.iter().any(is_retained),
    };
    if !is_wanted {
        return Ok(Vec::new());
    }
    let mut class = package_info(package, syntax.span.start);
    class.metadata.annotations = annotations;
    let nest = Nest { file, classes: vec![class], variables: Vec::new() };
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

struct Lowerer<'a> {
    types: Types,
    options: &'a Options,
    top: &'a TopLevelClass,
    tables: &'a Tables,
    has_type_annotations: bool,
    variables: Vec<Variable>,
    /// The class at hand.
    class: OpenClass,
    /// The classes around it, the outermost first.
    outer_classes: Vec<OpenClass>,
    /// The method, lambda or initializer at hand.
    body: Body,
    finished: Vec<ir::Class>,
    layouts: Layouts<'a>,
    accessors: Accessors,
    synthetic: SyntheticClasses,
    /// Pattern variables that live in the slot of an equal one from an earlier case.
    aliases: FxHashMap<LocalId, LocalId>,
    /// Those of the temporaries that no debugger sees.
    hidden_names: FxHashMap<LocalId, Name>,
    /// The last place where a pattern was at work. javac attributes a block's handler to it.
    last_pattern: Position,
    stale_position: StalePosition,
    /// The constant expressions that name an instance field, for which a lambda captures `this`.
    constants_of_this: FxHashSet<Position>,
    /// The temporaries that hold the receivers of method references, with those that are constant.
    bound_receivers: FxHashMap<LocalId, Option<Constant>>,
    polymorphic_calls: PolymorphicCalls,
    log: Log,
}

/// The state of lowering within one method, lambda or initializer.
#[derive(Default)]
struct Body {
    /// What `return` converts to, or `None` for `void`.
    result: Option<Type>,
    /// What the `yield` of the innermost switch expression converts to.
    yielded: Option<Type>,
    constructor: Option<ConstructorState>,
    patterns: PatternState,
    /// Declarations that are to precede the statement at hand in its block.
    preceding: Vec<Stmt>,
    /// How many statements with exception handlers have been lowered.
    handlers: usize,
    has_closures: bool,
    is_lambda: bool,
    is_field_initializer: bool,
    /// The constant variables that have a slot.
    constants: Vec<LocalId>,
    /// How many temporaries the switches on strings have used.
    string_temporaries: u32,
}

impl<'a> Lowerer<'a> {
    fn new(unit: &'static Unit, top: &'a TopLevelClass, options: &'a Options) -> Self {
        let variables = top.tables.locals.iter().map(|local| Variable {
            name: Some(local.name)
                .filter(|&name| name != names::UNDERSCORE || unit.symbols.release == 8),
            ty: local.ty,
            is_erased: false,
            annotations: &[],
        });
        Lowerer {
            types: Types::new(unit.symbols),
            options,
            top,
            tables: &top.tables,
            has_type_annotations: may_have_type_annotations(&top.tables),
            variables: variables.collect(),
            class: OpenClass::new(&top.class),
            outer_classes: Vec::new(),
            body: Body::default(),
            finished: Vec::new(),
            layouts: Default::default(),
            accessors: Default::default(),
            synthetic: Default::default(),
            aliases: FxHashMap::default(),
            hidden_names: FxHashMap::default(),
            last_pattern: 0,
            stale_position: Default::default(),
            constants_of_this: FxHashSet::default(),
            bound_receivers: FxHashMap::default(),
            polymorphic_calls: Default::default(),
            log: Log::new(top.file, Phase::Emit),
        }
    }

    fn new_variable(&mut self, name: Option<Name>, ty: Type) -> LocalId {
        self.variables.push(Variable { name, ty, is_erased: false, annotations: &[] });
        LocalId(self.variables.len() as u32 - 1)
    }

    fn temporary(&mut self, ty: Type) -> LocalId {
        self.new_variable(None, if ty == Type::Null { self.types.object() } else { ty })
    }

    /// javac shows its temporaries to debuggers, but only within a lambda. Their names also go into
    /// those of serializable lambdas in their initializers, which must have been lowered.
    fn named_temporary(&mut self, name: impl std::fmt::Display, ty: Type) -> LocalId {
        let variable = self.temporary(ty);
        if self.body.is_lambda && self.options.debug.variables {
            self.variables[variable.0 as usize].name = Some(Name::new(&name.to_string()));
        } else if self.body.has_closures {
            self.hidden_names.insert(variable, Name::new(&name.to_string()));
        }
        variable
    }

    fn erased_type(&self, variable: LocalId) -> Type {
        self.variables[variable.0 as usize].ty.erasure()
    }

    fn library_type(&self, binary_name: &str) -> Type {
        self.types.symbols.class(binary_name).erasure()
    }

    fn report(&mut self, position: Position, problem: LoweringProblem) {
        self.log.error(position, problem);
    }
}
