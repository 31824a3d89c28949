//! Turns closures into call sites of `LambdaMetafactory`, and lambda bodies into methods.
//!
//! This runs on the lowered body of a member, where every capture has become a plain variable.

pub mod lambda;
pub mod serializable;
pub mod shape;

use super::Lowerer;
use super::classes::layout::Capture;
use super::classes::method::{Rank, synthetic_method};
use crate::backend::ir::{
    self, At, Block, Bootstrap, Closure, ClosureBody, Dynamic, Expr, ExprKind, HandleKind, Listing,
    MemberRef, Metadata, Parameter, PoolEntry, Rewriter, Stmt, StmtKind, method_descriptor,
    walk_block, walk_expr, walk_statement,
};
use crate::base::constant::Constant;
use crate::model::symbols::{Class, Field, Flags, Method, Type};
use crate::model::types::{erase_all, parts};
use crate::semantics::typed::LocalId;
use clinit_grammar::{Name, Position, arena};
use ristretto_classfile::MethodAccessFlags;
use rustc_hash::{FxHashMap, FxHashSet};
use serializable::SerializableSite;
use shape::Shape;

/// The member that a closure is written in.
#[derive(Clone, Copy)]
pub enum Origin {
    Method(&'static Method),
    Field(&'static Field),
    Initializer { is_static: bool },
}

impl Origin {
    /// As part of the name of a lambda's method.
    fn name(self) -> &'static str {
        match self {
            Origin::Method(method) if !method.is_constructor() => method.name.as_str(),
            Origin::Field(field) if field.flags.is_static() => "static",
            Origin::Initializer { is_static: true } => "static",
            _ => "new",
        }
    }
}

/// Those of one class.
#[derive(Default)]
pub struct Closures {
    /// In the order in which they were completed.
    methods: Vec<ir::Method>,
    /// How many names have each prefix.
    counts: FxHashMap<String, u32>,
    by_shape: FxHashMap<Shape, MemberRef>,
    pub serializable: Vec<SerializableSite>,
}

const IS_SERIALIZABLE: i32 = 1;
const HAS_MARKERS: i32 = 2;
const HAS_BRIDGES: i32 = 4;

impl Lowerer<'_> {
    pub fn convert_closures(&mut self, block: &mut Block, origin: Origin) {
        if self.body.has_closures {
            let variable = if let Origin::Field(field) = origin { Some(field.name) } else { None };
            walk_block(&mut Converter { lowerer: self, origin, variable, depth: 0 }, block);
        }
    }

    /// In a constructor, a variable that the class captures goes by the name of its field.
    fn lambda_parameter(&self, variable: LocalId) -> Parameter {
        let mut parameter = self.as_parameter(variable);
        let mut captures = self.class.layout.captures.iter();
        if let Some(capture) = captures.find(|it| it.variable == variable)
            && self.body.constructor.is_some()
        {
            parameter.name = capture.field.name;
        }
        if parameter.listing == Listing::Generic {
            parameter.listing = Listing::Erased;
        }
        parameter
    }

    pub fn add_closure_methods(&mut self) {
        let deserializer = self.deserializer();
        let methods = std::mem::take(&mut self.class.closures.methods);
        self.class
            .lowered
            .methods
            .extend(deserializer.into_iter().chain(methods.into_iter().rev()));
    }
}

struct Converter<'a, 'b> {
    lowerer: &'b mut Lowerer<'a>,
    origin: Origin,
    /// The variable whose initializer this is.
    variable: Option<Name>,
    /// How many lambdas are around.
    depth: usize,
}

impl Rewriter for Converter<'_, '_> {
    fn statement(&mut self, statement: &mut Stmt) {
        let outer = self.variable;
        if let StmtKind::Variable(variable, _) = statement.kind {
            let hidden = || self.lowerer.hidden_names.get(&variable).copied();
            self.variable =
                self.lowerer.variables[variable.0 as usize].name.or_else(hidden).or(outer);
        }
        walk_statement(self, statement);
        self.variable = outer;
    }

    fn expr(&mut self, expr: &mut Expr) {
        if !matches!(expr.kind, ExprKind::Closure(_)) {
            return walk_expr(self, expr);
        }
        if let ExprKind::Closure(closure) = std::mem::replace(&mut expr.kind, ExprKind::Null) {
            expr.kind = self.call_site(*closure, expr.ty, At(expr.position));
        }
    }
}

impl Converter<'_, '_> {
    fn call_site(&mut self, mut closure: Closure, interface: Type, at: At) -> ExprKind {
        let is_serializable =
            self.lowerer.types.has_supertype(closure.target, self.lowerer.types.known.serializable);
        let (kind, target, captured): (_, _, Vec<Expr>) = match &mut closure.body {
            ClosureBody::Handle(kind, target, receiver) => {
                receiver.iter_mut().for_each(|receiver| self.expr(receiver));
                (*kind, *target, receiver.take().into_iter().collect())
            }
            ClosureBody::Lambda(parameters, body) => {
                let lambda = (std::mem::take(parameters), std::mem::take(body));
                self.lambda_method(
                    lambda,
                    &closure,
                    is_serializable.then(|| closure.function.method.owner.erasure()),
                    at,
                )
            }
        };
        let handle = PoolEntry::MethodHandle(kind, target);

        let site = arena::alloc(Dynamic {
            bootstrap: self.bootstrap(&closure, interface, handle, is_serializable),
            name: closure.function.method.name,
            descriptor: method_descriptor(captured.iter().map(|value| value.ty), interface),
        });
        if is_serializable {
            let method = closure.function.method;
            let site = SerializableSite {
                site,
                kind,
                target,
                interface,
                method,
                captured: captured.clone(),
            };
            self.lowerer.class.closures.serializable.push(site);
        }
        ExprKind::InvokeDynamic(site, captured)
    }

    /// Returns the handle to the new method, and the values that it captures.
    fn lambda_method(
        &mut self,
        (declared, mut body): (Vec<LocalId>, Block),
        closure: &Closure,
        serializable_as: Option<Type>,
        at: At,
    ) -> (HandleKind, MemberRef, Vec<Expr>) {
        let mut free = FreeVariables {
            fields: self.lowerer.class.layout.captures,
            bound_receivers: &self.lowerer.bound_receivers,
            constants_of_this: &self.lowerer.constants_of_this,
            seen: declared.iter().copied().collect(),
            captured: Vec::new(),
            uses_this: false,
        };
        walk_block(&mut free, &mut body);
        let FreeVariables { captured: captures, uses_this, .. } = free;
        let captured = || captures.iter().map(|capture| capture.0);
        let name = self.method_name(closure, serializable_as, &captured().collect::<Vec<_>>());
        self.depth += 1;
        walk_block(self, &mut body);
        self.depth -= 1;

        let lowerer = &mut *self.lowerer;
        let type_annotations = lowerer.lambda_type_annotations(&declared);
        let parameters =
            captured().chain(declared).map(|it| lowerer.lambda_parameter(it)).collect();
        let flags = if uses_this { Flags::PRIVATE } else { Flags::PRIVATE | Flags::STATIC };
        let outer_flags =
            if let Origin::Method(it) = self.origin { it.flags } else { Flags::empty() };
        let access = MethodAccessFlags::from_bits_truncate(flags.bits() as u16)
            | lowerer.strictness(outer_flags);
        let mut method = ir::Method {
            throws: erase_all(closure.function.throws).to_vec(),
            body: Some(body),
            metadata: Metadata { type_annotations, ..Metadata::default() },
            rank: Rank::Lambda as i32,
            ..synthetic_method(name, access, parameters, closure.function.result.erasure(), at)
        };
        let mut target = MemberRef::method(lowerer.class.symbol(), name, method.descriptor());
        let debug = lowerer.options.debug;
        let may_share = !debug.lines && !debug.variables && serializable_as.is_none();
        let closures = &mut lowerer.class.closures;
        if let Some(shape) = may_share.then(|| Shape::of(&mut method)).flatten() {
            target = *closures.by_shape.entry(shape).or_insert(target);
        }
        if target.name == name {
            closures.methods.push(method);
        }
        let this = uses_this.then(|| lowerer.this(at));
        let values = this.into_iter().chain(captures.into_iter().map(|capture| capture.1));
        (lowerer.handle_kind(target, flags), target, values.collect())
    }

    fn method_name(
        &mut self,
        closure: &Closure,
        serializable_as: Option<Type>,
        captured: &[LocalId],
    ) -> Name {
        let is_reference = closure.is_method_reference && self.depth == 0;
        let mut prefix = match self.origin {
            Origin::Field(field) if is_reference => {
                format!("lambda${}$", field.name)
            }
            origin => format!("lambda${}$", origin.name()),
        };
        if let Some(interface) = serializable_as {
            let hash = self.lowerer.stable_hash(
                self.origin,
                is_reference,
                interface,
                self.variable,
                captured,
            );
            prefix += &format!("{hash:x}$");
        }
        let count = self.lowerer.class.closures.counts.entry(prefix.clone()).or_default();
        *count += 1;
        Name::new(&format!("{prefix}{}", *count - u32::from(serializable_as.is_none())))
    }

    /// The default methods to which type arguments give the signature of the function.
    fn replaced_defaults(&self, class: &'static Class, closure: &Closure) -> Vec<&'static Method> {
        let (types, function) = (&self.lowerer.types, closure.function);
        let named = [&class]
            .into_iter()
            .chain(class.ancestors())
            .flat_map(|class| class.members().methods_named(function.method.name));
        let is_replaced = |method: &&'static Method| {
            method.flags.contains(Flags::DEFAULT)
                && !types.overrides(function.method, method, class)
                && types.is_subsignature(
                    &types.method_type(closure.target, function.method),
                    &types.method_type(closure.target, method),
                )
        };
        named.copied().filter(is_replaced).collect()
    }

    fn bootstrap(
        &self,
        closure: &Closure,
        interface: Type,
        handle: PoolEntry,
        is_serializable: bool,
    ) -> Bootstrap {
        let (function, known) = (closure.function, self.lowerer.types.known);
        let instantiated = method_descriptor(function.parameters.iter().copied(), function.result);
        let erased = function.method.descriptor();
        let mut arguments =
            vec![PoolEntry::MethodType(erased), handle, PoolEntry::MethodType(instantiated)];
        let classes = parts(&closure.target).iter().filter_map(|part| part.erasure().class());
        let is_marker = |it: &&'static Class| {
            !interface.is_class(it) && ![known.object, known.serializable].contains(it)
        };
        let markers: Vec<_> =
            classes.clone().filter(is_marker).map(|it| PoolEntry::class(it.erasure())).collect();
        let mut bridges = Vec::new();
        let abstracts = classes
            .clone()
            .flat_map(|class| self.lowerer.types.function_methods(class))
            .flatten()
            .copied();
        for method in
            abstracts.chain(classes.flat_map(|class| self.replaced_defaults(class, closure)))
        {
            let bridge = PoolEntry::MethodType(method.descriptor());
            if method.descriptor() != erased && !bridges.contains(&bridge) {
                bridges.push(bridge);
            }
        }
        let is_intersection = matches!(closure.target, Type::Intersection(_));
        let (name, descriptor) = if is_serializable || is_intersection || !bridges.is_empty() {
            let flags = if is_serializable { IS_SERIALIZABLE } else { 0 }
                | if markers.is_empty() { 0 } else { HAS_MARKERS };
            arguments.push(PoolEntry::Integer(flags | HAS_BRIDGES));
            for list in Some(markers).filter(|it| !it.is_empty()).into_iter().chain([bridges]) {
                arguments.push(PoolEntry::Integer(list.len() as i32));
                arguments.extend(list);
            }
            ("altMetafactory", ALTERNATIVE_FACTORY)
        } else {
            ("metafactory", STANDARD_FACTORY)
        };
        let method = MemberRef::library("java/lang/invoke/LambdaMetafactory", name, descriptor);
        Bootstrap { method, arguments: arena::copy(&arguments) }
    }
}

const STANDARD_FACTORY: &str = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;\
    Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;\
    Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;";
const ALTERNATIVE_FACTORY: &str = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;\
    Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;";

/// Finds what a lambda captures. A variable that its class has captured is passed by value too,
/// so that the lambda need not hold on to `this`.
struct FreeVariables<'a> {
    fields: &'static [Capture],
    bound_receivers: &'a FxHashMap<LocalId, Option<Constant>>,
    constants_of_this: &'a FxHashSet<Position>,
    /// Declared within the lambda, or already captured.
    seen: FxHashSet<LocalId>,
    /// Each with its value where the lambda is created.
    captured: Vec<(LocalId, Expr)>,
    uses_this: bool,
}

impl Rewriter for FreeVariables<'_> {
    fn declaration(&mut self, variable: LocalId) {
        self.seen.insert(variable);
    }

    fn expr(&mut self, expr: &mut Expr) {
        let variable = match &expr.kind {
            ExprKind::Local(variable) => Some(*variable),
            ExprKind::Field(_, field) => {
                self.fields.iter().find(|it| it.field == *field).map(|it| it.variable)
            }
            _ => None,
        };
        let Some(variable) = variable else {
            self.uses_this |= match expr.kind {
                ExprKind::Constant(..) => self.constants_of_this.contains(&expr.position),
                ref other => matches!(other, ExprKind::This),
            };
            return walk_expr(self, expr);
        };
        let at = At(expr.position);
        let mut value = std::mem::replace(expr, at.local(variable, expr.ty));
        if self.seen.insert(variable) {
            // A constant receiver is inlined on both sides, and passed all the same.
            if let Some(&Some(constant)) = self.bound_receivers.get(&variable) {
                value = at.constant(constant, expr.ty);
                *expr = value.clone();
            }
            self.captured.push((variable, value));
        }
    }
}
