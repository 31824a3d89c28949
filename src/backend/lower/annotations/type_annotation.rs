//! Type annotations, each with the path to the part of the type that it is on (JVMS 4.7.20).

use super::{annotations, applicable};
use crate::backend::ir::{Annotated, AnnotatedSubject, At, Expr, ExprKind, TypeAnnotation};
use crate::backend::lower::Lowerer;
use crate::model::declare::{SourceClass, read_annotations};
use crate::model::lookup::Scope;
use crate::model::symbols::{Class, Flags, Method, Symbol, Targets, Type, TypeVariable, Wildcard};
use crate::model::types::parts;
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{
    self, ClassBody, Local, LocalId, LocalKind, MethodBody, Receiver, Tables,
};
use clinit_grammar::ast::{self, MethodKind, TypeRef, TypeRefKind, WildcardBound};
use clinit_grammar::{arena, names};
use ristretto_classfile::attributes::{TargetPath, TargetType};

/// The values of `target_type`.
mod target {
    pub const CLASS_TYPE_PARAMETER: u8 = 0x00;
    pub const METHOD_TYPE_PARAMETER: u8 = 0x01;
    pub const SUPERTYPE: u8 = 0x10;
    pub const CLASS_BOUND: u8 = 0x11;
    pub const METHOD_BOUND: u8 = 0x12;
    pub const FIELD: u8 = 0x13;
    pub const RESULT: u8 = 0x14;
    pub const RECEIVER: u8 = 0x15;
    pub const PARAMETER: u8 = 0x16;
    pub const THROWS: u8 = 0x17;
    pub const LOCAL_VARIABLE: u8 = 0x40;
    pub const RESOURCE: u8 = 0x41;
    pub const CATCH_PARAMETER: u8 = 0x42;
    pub const INSTANCE_OF: u8 = 0x43;
    pub const NEW: u8 = 0x44;
    pub const CONSTRUCTOR_REFERENCE: u8 = 0x45;
    pub const METHOD_REFERENCE: u8 = 0x46;
    pub const CAST: u8 = 0x47;
    pub const CONSTRUCTOR_TYPE_ARGUMENT: u8 = 0x48;
    pub const METHOD_TYPE_ARGUMENT: u8 = 0x49;
    pub const CONSTRUCTOR_REFERENCE_TYPE_ARGUMENT: u8 = 0x4a;
    pub const METHOD_REFERENCE_TYPE_ARGUMENT: u8 = 0x4b;
}

/// The values of `type_path_kind`.
#[derive(Clone, Copy)]
enum Step {
    Array,
    Inner,
    Bound,
    Argument,
}

type Written = ast::List<ast::Annotation>;

/// Gathers the annotations for one attribute.
pub struct Collector<'a> {
    tables: &'a Tables,
    /// That of a method's header, which may be in another class than those of `tables`.
    header: Option<&'static Scope>,
    target: TargetType,
    path: Vec<TargetPath>,
    found: Vec<TypeAnnotation>,
}

/// How many instances enclose one of this type.
fn depth(ty: Type) -> usize {
    std::iter::successors(outer_of(ty), |&outer| outer_of(outer)).count()
}

fn outer_of(ty: Type) -> Option<Type> {
    let Type::Class(ty) = ty else { return None };
    let outline = ty.class.outline();
    let declared = outline.enclosing_class.filter(|_| outline.has_enclosing_instance);
    ty.outer.or(declared.map(Class::raw)).map(Type::Class)
}

impl<'a> Collector<'a> {
    fn new(tables: &'a Tables) -> Self {
        let target = empty(target::FIELD);
        Collector { tables, header: None, target, path: Vec::new(), found: Vec::new() }
    }
    fn at(&mut self, target: TargetType) -> &mut Self {
        self.target = target;
        self
    }

    fn below(&mut self, step: Step, count: usize, index: usize, collect: impl FnOnce(&mut Self)) {
        let length = self.path.len();
        let step = TargetPath { type_path_kind: step as u8, type_argument_index: index as u8 };
        self.path.extend(std::iter::repeat_n(step, count));
        collect(self);
        self.path.truncate(length);
    }

    fn add(&mut self, written: Written, targets: Targets) {
        let all = match self.header {
            Some(scope) => applicable(&read_annotations(scope, written), Some(targets)),
            None => annotations(self.tables, written, Some(targets)),
        };
        for annotation in all {
            let (target, path) = (self.target.clone(), self.path.clone());
            self.found.push(TypeAnnotation {
                annotation,
                target,
                path,
                position: written[0].span.start,
            });
        }
    }

    fn on(&mut self, written: Written, ty: Type) {
        self.below(Step::Inner, depth(ty), 0, |this| this.add(written, Targets::TYPE_USE));
    }

    /// Those within a written type.
    fn within(&mut self, syntax: &TypeRef, ty: Type) {
        match (syntax.kind, ty) {
            (TypeRefKind::Annotated(written, inner), _) => {
                self.on(written, ty);
                self.within(inner, ty);
            }
            (TypeRefKind::Array(inner), Type::Array(component)) => {
                self.below(Step::Array, 1, 0, |this| this.within(inner, *component));
            }
            (
                TypeRefKind::Wildcard(WildcardBound::Extends(inner) | WildcardBound::Super(inner)),
                Type::Wildcard(Wildcard::Extends(bound) | Wildcard::Super(bound)),
            ) => self.below(Step::Bound, 1, 0, |this| this.within(inner, *bound)),
            (TypeRefKind::Qualified(qualifier, _), _) => {
                outer_of(ty).into_iter().for_each(|outer| self.within(qualifier, outer));
            }
            (TypeRefKind::Parameterized(name, written), Type::Class(class)) => {
                self.within(name, ty);
                self.below(Step::Inner, depth(ty), 0, |this| {
                    for (index, (syntax, &argument)) in
                        written.iter().zip(class.arguments).enumerate()
                    {
                        this.below(Step::Argument, 1, index, |this| this.within(syntax, argument));
                    }
                });
            }
            _ => {}
        }
    }

    /// Those among the modifiers of a declaration, which go to the closest type (JLS 9.7.4).
    fn before(&mut self, written: Written, syntax: &TypeRef, ty: Type) {
        match (syntax.kind, ty, outer_of(ty)) {
            (TypeRefKind::Void | TypeRefKind::Inferred, ..) => {}
            (TypeRefKind::Annotated(_, inner) | TypeRefKind::Parameterized(inner, _), ..) => {
                self.before(written, inner, ty);
            }
            (TypeRefKind::Array(inner), Type::Array(component), _) => {
                self.below(Step::Array, 1, 0, |this| this.before(written, inner, *component));
            }
            (TypeRefKind::Qualified(qualifier, _), _, Some(outer)) => {
                self.before(written, qualifier, outer)
            }
            _ => self.on(written, ty),
        }
    }

    fn variable(&mut self, variable: &ast::Variable, ty: Type) {
        self.within(variable.ty, ty);
        self.before(variable.modifiers.annotations, variable.ty, ty);
    }

    /// `kinds` has the targets for the parameters and for their bounds.
    fn type_parameters(
        &mut self,
        written: &[ast::TypeParameter],
        variables: &[&TypeVariable],
        kinds: [u8; 2],
    ) {
        for (index, (parameter, variable)) in written.iter().zip(variables).enumerate() {
            let type_parameter_index = index as u8;
            self.at(TargetType::TypeParameter { target_type: kinds[0], type_parameter_index })
                .add(parameter.annotations, Targets::TYPE_PARAMETER | Targets::TYPE_USE);
            // Index 0 is kept for a class.
            let first = u8::from(variable.bounds()[0].class().is_some_and(Class::is_interface));
            for (place, (syntax, &bound)) in
                parameter.bounds.iter().zip(variable.bounds()).enumerate()
            {
                let (target_type, bound_index) = (kinds[1], first.wrapping_add(place as u8));
                self.at(TargetType::TypeParameterBound {
                    target_type,
                    type_parameter_index,
                    bound_index,
                })
                .within(syntax, bound);
            }
        }
    }

    fn at_parameter(&mut self, index: usize) -> &mut Self {
        let formal_parameter_index = index as u8;
        self.at(TargetType::FormalParameter {
            target_type: target::PARAMETER,
            formal_parameter_index,
        })
    }

    fn lambda_parameters(&mut self, parameters: &[LocalId]) {
        for (index, parameter) in parameters.iter().enumerate() {
            if let Some(&Local { syntax: Some(syntax), ty, .. }) =
                self.tables.locals.get(parameter.0 as usize)
            {
                self.at_parameter(index).before(syntax.modifiers.annotations, syntax.ty, ty);
                self.within(syntax.ty, ty);
            }
        }
    }

    /// `parameters` are the components for a compact or implicit constructor.
    fn method(&mut self, method: &Method, parameters: &[&ast::Variable]) {
        let this_type = Type::Class(method.owner.declared());
        let receiver_type =
            if method.is_constructor() { outer_of(this_type) } else { Some(this_type) };
        let receiver = method.syntax.and_then(|syntax| syntax.receiver).zip(receiver_type);
        if let Some(syntax) = method.syntax {
            self.method_header(method, syntax);
        }
        let parameters = parameters.iter().zip(method.parameters).enumerate();
        if let Some((written, ty)) = receiver {
            self.at(empty(target::RECEIVER)).before(written.modifiers.annotations, written.ty, ty);
        }
        for (index, (written, &ty)) in parameters.clone() {
            self.at_parameter(index).before(written.modifiers.annotations, written.ty, ty);
        }
        if let Some((written, ty)) = receiver {
            self.at(empty(target::RECEIVER)).within(written.ty, ty);
        }
        for (index, (written, &ty)) in parameters {
            self.at_parameter(index);
            // For these, javac keeps the target that they have on the component's field.
            if method.flags.contains(Flags::COMPACT_CONSTRUCTOR) {
                self.at(empty(target::FIELD));
            }
            self.within(written.ty, ty);
        }
    }

    fn method_header(&mut self, method: &Method, syntax: &ast::MethodDeclaration) {
        let result =
            if let MethodKind::Method { result } = syntax.kind { Some(result) } else { None };
        if let Some(written) = result {
            self.at(empty(target::RESULT)).within(written, method.result);
        }
        let kinds = [target::METHOD_TYPE_PARAMETER, target::METHOD_BOUND];
        self.type_parameters(syntax.type_parameters, method.type_parameters, kinds);
        for (index, (thrown, &ty)) in syntax.throws.iter().zip(method.throws).enumerate() {
            let throws_type_index = index as u16;
            self.at(TargetType::Throws { target_type: target::THROWS, throws_type_index })
                .within(thrown, ty);
        }
        self.at(empty(target::RESULT));
        match result {
            Some(written) => self.before(syntax.modifiers.annotations, written, method.result),
            None => self.on(syntax.modifiers.annotations, Type::Class(method.owner.declared())),
        }
    }

    fn type_arguments(&mut self, written: &[TypeRef], target_type: u8) {
        for (index, syntax) in written.iter().enumerate() {
            let ty = self.tables.type_arguments.get(&syntax.span.start).copied();
            self.at(type_argument(target_type, index)).within(syntax, ty.unwrap_or(Type::ERROR));
        }
    }

    /// Only the annotations on the name count. They go to the anonymous class, as if it were an
    /// inner class even where it is not.
    fn anonymous_class(&mut self, syntax: &TypeRef, class: &'static Class) {
        match syntax.kind {
            TypeRefKind::Parameterized(name, _) => self.anonymous_class(name, class),
            TypeRefKind::Annotated(written, _) => {
                let depth = depth(class.erasure()).max(1);
                self.below(Step::Inner, depth, 0, |this| this.add(written, Targets::TYPE_USE));
            }
            _ => {}
        }
    }

    fn new_array(&mut self, dimensions: &[ast::Dimension], element: &TypeRef, ty: Type) {
        match (dimensions, ty) {
            ([first, rest @ ..], Type::Array(component)) => {
                self.on(first.annotations, ty);
                self.below(Step::Array, 1, 0, |this| this.new_array(rest, element, *component));
            }
            _ => self.within(element, ty),
        }
    }

    fn method_reference(&mut self, reference: &typed::MethodReference) {
        let [qualifier, argument] = match reference.syntax.name.name {
            names::INIT => {
                [target::CONSTRUCTOR_REFERENCE, target::CONSTRUCTOR_REFERENCE_TYPE_ARGUMENT]
            }
            _ => [target::METHOD_REFERENCE, target::METHOD_REFERENCE_TYPE_ARGUMENT],
        };
        if let (ast::ExprKind::Type(syntax), Receiver::Type(ty)) =
            (reference.syntax.qualifier.kind, &reference.receiver)
        {
            self.at(offset(qualifier)).within(syntax, *ty);
        }
        self.type_arguments(reference.syntax.type_arguments, argument);
    }

    /// Those that refer to the first instruction of an expression.
    fn expression(&mut self, expr: &typed::Expr) {
        match &expr.kind {
            typed::ExprKind::Call(call) => {
                self.type_arguments(call.invocation.type_arguments, target::METHOD_TYPE_ARGUMENT);
            }
            typed::ExprKind::ConstructorCall(call) => {
                self.type_arguments(
                    call.invocation.type_arguments,
                    target::CONSTRUCTOR_TYPE_ARGUMENT,
                );
            }
            typed::ExprKind::New(new) => {
                self.type_arguments(
                    new.invocation.type_arguments,
                    target::CONSTRUCTOR_TYPE_ARGUMENT,
                );
                self.at(offset(target::NEW));
                match (new.syntax, &new.body) {
                    (Some(syntax), Some(body)) => self.anonymous_class(syntax.class, body.symbol),
                    (Some(syntax), None) => self.within(syntax.class, expr.ty),
                    (None, _) => {}
                }
            }
            typed::ExprKind::NewArray(array) => {
                if let Some(syntax) = array.syntax {
                    self.at(offset(target::NEW)).new_array(
                        syntax.dimensions,
                        syntax.element,
                        expr.ty,
                    );
                }
            }
            typed::ExprKind::MethodReference(reference) => self.method_reference(reference),
            _ => {}
        }
    }
}

fn empty(target_type: u8) -> TargetType {
    TargetType::Empty { target_type }
}

/// `emit` fills in the offset, here and below.
fn offset(target_type: u8) -> TargetType {
    TargetType::Offset { target_type, offset: 0 }
}

fn type_argument(target_type: u8, index: usize) -> TargetType {
    TargetType::TypeArgument { target_type, offset: 0, type_argument_index: index as u8 }
}

fn catch_parameter(index: usize) -> TargetType {
    TargetType::Catch { target_type: target::CATCH_PARAMETER, exception_table_index: index as u16 }
}

/// Finds a method, and collects from its header and from its lambdas.
struct LambdaSearch<'a, 'b> {
    target: &'static Method,
    is_inside: bool,
    collector: &'b mut Collector<'a>,
}

impl<'a> Visitor<'a> for LambdaSearch<'a, '_> {
    fn class(&mut self, class: &'a ClassBody) {
        if !self.is_inside {
            walk::class(self, class);
        }
    }

    fn method(&mut self, method: &'a MethodBody) {
        self.is_inside = std::ptr::eq(method.symbol, self.target);
        if self.is_inside {
            self.collector.found.extend(of_header(self.collector.tables, self.target));
        }
        walk::method(self, method);
        self.is_inside = false;
    }

    fn expr(&mut self, expr: &'a typed::Expr) {
        if let (typed::ExprKind::Lambda(lambda), true) = (&expr.kind, self.is_inside) {
            self.collector.lambda_parameters(&lambda.parameters);
        }
        walk::expr(self, expr);
    }
}

/// Those of a method that is declared in source.
pub fn of_header(tables: &Tables, method: &'static Method) -> Vec<TypeAnnotation> {
    let parameters: Vec<_> = method.syntax.iter().flat_map(|syntax| syntax.parameters).collect();
    let header = SourceClass::of(method.owner).map(|class| class.scope_of(Symbol::Method(method)));
    let mut collector = Collector { header, ..Collector::new(tables) };
    collector.method(method, &parameters);
    collector.found
}

/// Most classes have none, and are spared the search.
pub fn may_have_type_annotations(tables: &Tables) -> bool {
    let on_types = Targets::TYPE_USE | Targets::TYPE_PARAMETER;
    tables.annotations.values().any(|it| it.class.meta_annotations().targets.intersects(on_types))
}

impl<'a> Lowerer<'a> {
    #[inline]
    fn collect(&self, collect: impl FnOnce(&mut Collector<'a>)) -> Vec<TypeAnnotation> {
        if !self.has_type_annotations {
            return Vec::new();
        }
        let mut collector = Collector::new(self.tables);
        collect(&mut collector);
        collector.found
    }

    /// `created_as` is what follows the `new` of an anonymous class.
    pub fn class_type_annotations(
        &self,
        class: &ClassBody,
        created_as: Option<&TypeRef>,
    ) -> Vec<TypeAnnotation> {
        self.collect(|collector| {
            let (syntax, supertypes) = (class.syntax, class.symbol.supertypes());
            let supertype = |supertype_index| TargetType::SuperType {
                target_type: target::SUPERTYPE,
                supertype_index,
            };
            let superclass =
                syntax.superclass.or(created_as.filter(|_| supertypes.interfaces.is_empty()));
            if let Some((written, ty)) = superclass.zip(supertypes.superclass) {
                collector.at(supertype(u16::MAX)).within(written, Type::Class(ty));
            }
            let interfaces = syntax.interfaces.iter().chain(created_as).zip(supertypes.interfaces);
            for (index, (written, ty)) in interfaces.enumerate() {
                collector.at(supertype(index as u16)).within(written, Type::Class(ty));
            }
            let kinds = [target::CLASS_TYPE_PARAMETER, target::CLASS_BOUND];
            collector.type_parameters(
                syntax.type_parameters,
                class.symbol.type_parameters(),
                kinds,
            );
        })
    }

    /// Also for a record component.
    pub fn field_type_annotations(&self, field: &ast::Variable, ty: Type) -> Vec<TypeAnnotation> {
        self.collect(|collector| collector.variable(field, ty))
    }

    pub fn accessor_type_annotations(
        &self,
        component: &ast::Variable,
        ty: Type,
    ) -> Vec<TypeAnnotation> {
        self.collect(|collector| collector.at(empty(target::RESULT)).variable(component, ty))
    }

    pub fn method_type_annotations(&self, method: &MethodBody) -> Vec<TypeAnnotation> {
        self.collect(|collector| {
            let written = method.parameters.iter().filter_map(|&id| self.tables[id].syntax);
            collector.method(method.symbol, &written.collect::<Vec<_>>());
        })
    }

    /// What a bridge repeats of a method in this nest: also those of its lambdas' parameters.
    pub fn repeated_type_annotations(&self, target: &'static Method) -> Vec<TypeAnnotation> {
        self.collect(|collector| {
            let mut search = LambdaSearch { target, is_inside: false, collector };
            search.class(&self.top.class);
        })
    }

    pub fn lambda_type_annotations(&self, parameters: &[LocalId]) -> Vec<TypeAnnotation> {
        self.collect(|collector| collector.lambda_parameters(parameters))
    }

    pub fn annotate_local_variables(&mut self) {
        for (index, local) in self.tables.locals.iter().enumerate() {
            let target_type = match local.kind {
                LocalKind::Variable | LocalKind::Binding => target::LOCAL_VARIABLE,
                LocalKind::Resource => target::RESOURCE,
                _ => continue,
            };
            self.variables[index].annotations = arena::collect(self.collect(|collector| {
                collector
                    .at(TargetType::LocalVar { target_type, local_variable_targets: Vec::new() });
                if let Some(syntax) = local.syntax {
                    // Only here does javac put them on the type that `var` stands for.
                    if matches!(syntax.ty.kind, TypeRefKind::Inferred)
                        && local.kind != LocalKind::Variable
                    {
                        collector.on(syntax.modifiers.annotations, local.ty);
                    }
                    collector.before(syntax.modifiers.annotations, syntax.ty, local.ty);
                    collector.within(syntax.ty, local.ty);
                }
            }));
        }
    }

    /// For the alternative at `index`. Until `emit` fills it in, a target's index counts back from
    /// that alternative: javac gives the annotations on a qualifier to the first one.
    pub fn catch_type_annotations(
        &self,
        catch: &typed::Catch,
        index: usize,
    ) -> &'static [TypeAnnotation] {
        arena::collect(self.collect(|collector| {
            let (ty, syntax) = catch.types[index];
            collector.at(catch_parameter(0));
            if let (0, Some(parameter)) = (index, self.tables[catch.parameter].syntax) {
                collector.before(parameter.modifiers.annotations, syntax, ty);
            }
            collector.within(syntax, ty);
            for annotation in
                collector.found.iter_mut().filter(|found| found.path.len() < depth(ty))
            {
                annotation.target = catch_parameter(index);
            }
        }))
    }

    #[inline]
    pub fn annotate_expression(&self, mut value: Expr, source: &typed::Expr) -> Expr {
        let found = self.collect(|collector| collector.expression(source));
        if found.is_empty() {
            return value;
        }
        let subject = match &source.kind {
            // javac loses these.
            typed::ExprKind::New(new) if new.body.is_some() && self.body.is_lambda => return value,
            typed::ExprKind::New(new) if new.body.is_some() => AnnotatedSubject::AnonymousClass,
            _ => AnnotatedSubject::Value,
        };
        let Some(array) = empty_varargs(&mut value) else {
            return annotated(value, found, subject);
        };
        *array = annotated(array.clone(), found, subject);
        value
    }

    /// Those of a cast or an `instanceof` refer to the instruction after its operand.
    pub fn annotate_operand(
        &self,
        operand: Expr,
        operation: &typed::TypeOperation,
        is_cast: bool,
    ) -> Expr {
        let found = self.collect(|collector| {
            let written = match operation.syntax.kind {
                TypeRefKind::Intersection(all) => all,
                _ => std::slice::from_ref(operation.syntax),
            };
            for (index, (syntax, &ty)) in written.iter().zip(parts(&operation.target)).enumerate() {
                let target = if is_cast {
                    type_argument(target::CAST, index)
                } else {
                    offset(target::INSTANCE_OF)
                };
                collector.at(target).within(syntax, ty);
            }
        });
        annotated(operand, found, AnnotatedSubject::Operation)
    }
}

/// The array for a `new` that has no variable arguments. It shares the position of that `new`,
/// and so javac gives it the annotations.
fn empty_varargs(creation: &mut Expr) -> Option<&mut Expr> {
    let ExprKind::New(_, arguments) = &mut creation.kind else { return None };
    arguments.iter_mut().find(|argument| {
        matches!(&argument.kind, ExprKind::ArrayLiteral(elements) if elements.is_empty())
            && argument.position == creation.position
    })
}

#[inline]
fn annotated(value: Expr, annotations: Vec<TypeAnnotation>, subject: AnnotatedSubject) -> Expr {
    if annotations.is_empty() {
        return value;
    }
    let (at, ty, annotations) = (At(value.position), value.ty, arena::collect(annotations));
    at.expr(ExprKind::Annotated(Box::new(Annotated { value, annotations, subject })), ty)
}
