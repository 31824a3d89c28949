//! The signatures of fields, methods and constructors, implicit ones included.

use super::hierarchy::{reject_duplicates, set_bounds};
use super::modifiers::{deprecation, field_flags, method_flags};
use super::{DeclarationProblem, SourceClass, check_local_modifiers, describe, type_variables};
use crate::model::lookup::TypeResolver;
use crate::model::symbols::{
    Field, FieldSyntax, Flags, Members, Method, Nesting, Symbol, Type, VariableOrigin,
};
use crate::model::types::{Signature, TypeList};
use clinit_grammar::ast::{ClassKind, Member, MethodDeclaration, MethodKind, Variable};
use clinit_grammar::{Name, arena, names};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::sync::OnceLock;

/// JLS 8.10.1
const RESERVED_COMPONENT_NAMES: [&str; 8] =
    ["clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"];

#[derive(Default)]
struct Declared {
    fields: Vec<&'static Field>,
    field_names: FxHashSet<Name>,
    methods: Vec<&'static Method>,
    overloads: FxHashMap<(Name, usize), SmallVec<[&'static Method; 2]>>,
}

impl Declared {
    fn add_field(&mut self, field: Field, resolver: &mut TypeResolver<'_>) {
        if self.field_names.insert(field.name) {
            self.fields.push(arena::alloc(field));
        } else if let Some(identifier) = field.identifier() {
            let is_component = matches!(field.syntax, FieldSyntax::Component(_));
            let kind = if is_component { "record component" } else { "variable" };
            let (name, owner) = (field.name.to_string(), describe(field.owner));
            resolver.log.error(identifier, DeclarationProblem::AlreadyDefined(kind, name, owner));
        }
    }

    fn add_method(&mut self, method: Method, resolver: &mut TypeResolver<'_>) {
        let method = arena::alloc(method);
        let overloads = self.overloads.entry((method.name, method.parameters.len())).or_default();
        let clashes = |other: &&&'static Method| {
            let mut pairs = method.parameters.iter().zip(other.parameters);
            // A variable's bound may be what is unknown.
            let is_known = |ty: &Type| !ty.erasure().is_error();
            pairs.all(|(a, b)| is_known(a) && a.erasure() == b.erasure())
                || !method.type_parameters.is_empty()
                    && method.parameters.iter().chain(other.parameters).all(is_known)
                    && resolver
                        .types
                        .has_same_signature(&Signature::of(method), &Signature::of(other))
        };
        let (Some(&other), Some(syntax)) = (overloads.iter().find(clashes), method.syntax) else {
            overloads.push(method);
            self.methods.push(method);
            return;
        };
        let problem = if method.is_varargs() != other.is_varargs() {
            DeclarationProblem::ArrayAndVarargs(method, other, method.owner)
        } else if resolver.types.has_same_signature(&Signature::of(method), &Signature::of(other)) {
            let kind = Symbol::Method(method).kind();
            DeclarationProblem::AlreadyDefined(kind, other.to_string(), describe(method.owner))
        } else {
            DeclarationProblem::SameErasure(method, other)
        };
        resolver.log.error(syntax.name, problem);
    }

    fn find(&self, name: Name, parameters: &[Type]) -> Option<&'static Method> {
        let overloads = self.overloads.get(&(name, parameters.len()))?;
        overloads.iter().copied().find(|method| has_erased_parameters(method, parameters))
    }
}

fn has_erased_parameters(method: &Method, parameters: &[Type]) -> bool {
    let erased = |types: &[Type]| types.iter().map(|it| it.erasure()).collect::<TypeList>();
    erased(method.parameters) == erased(parameters)
}

impl SourceClass {
    pub(super) fn declare_members(&self, resolver: &mut TypeResolver<'_>) -> Members {
        let mut declared = Declared::default();
        for component in self.syntax.components {
            declared.add_field(self.component(component, resolver), resolver);
        }
        let components = declared.fields.clone();
        let component_types = arena::collect(components.iter().map(|field| field.ty));
        if self.syntax.kind == ClassKind::Enum {
            let (own, string) = (self.class.erasure(), resolver.types.string());
            let flags = Flags::PUBLIC | Flags::STATIC;
            let values = self.implicit(names::VALUES, flags, &[], Type::array_of(own));
            declared.add_method(values, resolver);
            declared.add_method(self.implicit(names::VALUE_OF, flags, &[string], own), resolver);
        }
        let constructor_index = declared.methods.len();
        for member in self.syntax.members {
            match *member {
                Member::EnumConstant(constant) => {
                    let flags = Flags::PUBLIC | Flags::STATIC | Flags::FINAL | Flags::ENUM;
                    let field = Field {
                        owner: self.class,
                        name: constant.name.name,
                        flags: flags | deprecation(constant.modifiers),
                        ty: self.class.erasure(),
                        syntax: FieldSyntax::EnumConstant(constant),
                        value: OnceLock::from(None),
                    };
                    declared.add_field(field, resolver);
                }
                Member::Field(field) => declared.add_field(self.field(field, resolver), resolver),
                Member::Method(method) => {
                    declared.add_method(self.method(method, component_types, resolver), resolver);
                }
                Member::Initializer(_) | Member::Class(_) => {}
            }
        }
        if let Some(constructor) = self.implicit_constructor(&declared, component_types) {
            declared.methods.insert(constructor_index, constructor);
        }
        if self.syntax.kind == ClassKind::Record {
            self.add_record_methods(&mut declared, &components, resolver);
        }
        Members::new(&declared.fields, &declared.methods, &components)
    }

    fn implicit(&self, name: Name, flags: Flags, parameters: &[Type], result: Type) -> Method {
        Method::plain(self.class, name, flags | Flags::IMPLICIT, arena::copy(parameters), result)
    }

    fn has_varargs_component(&self) -> bool {
        self.syntax.components.last().is_some_and(|last| last.is_variable_arity)
    }

    /// JLS 8.8.9, 8.9.2, 8.10.4 and 15.9.5.1
    fn implicit_constructor(
        &self,
        declared: &Declared,
        components: &[Type],
    ) -> Option<&'static Method> {
        let mut flags = self.class.flags() & Flags::ACCESS;
        match self.syntax.kind {
            _ if self.placement.nesting == Nesting::Anonymous => {
                return self.anonymous_constructor.get().copied();
            }
            ClassKind::Interface | ClassKind::Annotation => return None,
            ClassKind::Record if declared.find(names::INIT, components).is_some() => return None,
            ClassKind::Record => flags |= Flags::RECORD,
            _ if declared.methods.iter().any(|method| method.is_constructor()) => return None,
            ClassKind::Enum => flags = Flags::PRIVATE,
            ClassKind::Class => {}
        }
        flags.set(Flags::VARARGS, self.has_varargs_component());
        Some(arena::alloc(self.implicit(names::INIT, flags, components, Type::Void)))
    }

    /// JLS 8.10.3
    fn add_record_methods(
        &self,
        declared: &mut Declared,
        components: &[&'static Field],
        resolver: &mut TypeResolver<'_>,
    ) {
        let (types, flags) = (resolver.types, Flags::PUBLIC | Flags::FINAL);
        let of_object = [
            self.implicit(names::TO_STRING, flags, &[], types.string()),
            self.implicit(names::HASH_CODE, flags, &[], Type::Int),
            self.implicit(names::EQUALS, flags, &[types.object()], Type::Boolean),
        ];
        let accessors = components.iter().map(|field| {
            let flags = Flags::PUBLIC | field.flags & Flags::NAMES_DEPRECATED;
            self.implicit(field.name, flags, &[], field.ty)
        });
        for method in of_object.into_iter().chain(accessors) {
            if declared.find(method.name, method.parameters).is_none() {
                declared.add_method(method, resolver);
            }
        }
    }

    fn component(&self, syntax: &'static Variable, resolver: &mut TypeResolver<'_>) -> Field {
        let (name, marks) = (syntax.name.name, deprecation(syntax.modifiers));
        if RESERVED_COMPONENT_NAMES.contains(&name.as_str()) {
            resolver.log.error(syntax.name, DeclarationProblem::IllegalComponentName(name));
        }
        Field {
            owner: self.class,
            name,
            flags: Flags::PRIVATE | Flags::FINAL | Flags::RECORD | marks & Flags::NAMES_DEPRECATED,
            ty: resolver.resolve_value_type(syntax.ty),
            syntax: FieldSyntax::Component(syntax),
            value: OnceLock::from(None),
        }
    }

    fn field(&self, syntax: &'static Variable, resolver: &mut TypeResolver<'_>) -> Field {
        let flags = field_flags(syntax, self.class, resolver.log);
        resolver.scope = self.body_scope.with_static(flags.is_static());
        let ty = resolver.resolve_value_type(syntax.ty);
        let may_be_constant = flags.is_final()
            && syntax.initializer.is_some()
            && (ty.is_primitive() || resolver.types.is_string(ty));
        Field {
            owner: self.class,
            name: syntax.name.name,
            flags,
            ty,
            syntax: FieldSyntax::Variable(syntax),
            value: if may_be_constant { OnceLock::new() } else { OnceLock::from(None) },
        }
    }

    fn method(
        &self,
        syntax: &'static MethodDeclaration,
        components: &'static [Type],
        resolver: &mut TypeResolver<'_>,
    ) -> Method {
        let mut flags = method_flags(syntax, self.class, resolver.log);
        let type_parameters = type_variables(syntax.type_parameters, |_| VariableOrigin::Method);
        let scope = self.body_scope.with_static(flags.is_static());
        resolver.scope = scope.with_type_parameters(type_parameters);
        let kind =
            if matches!(syntax.kind, MethodKind::Method { .. }) { "method" } else { "constructor" };
        let owner = || format!("{kind} {}", syntax.name.name);
        let written_names = syntax.type_parameters.iter().map(|it| it.name);
        reject_duplicates("type variable", written_names, owner, resolver.log);
        let written_names = syntax.parameters.iter().map(|it| it.name);
        reject_duplicates("variable", written_names, owner, resolver.log);
        set_bounds(resolver, type_parameters, syntax.type_parameters);
        let written = syntax.parameters.iter().map(|parameter| {
            check_local_modifiers(parameter, resolver.log);
            resolver.resolve_value_type(parameter.ty)
        });
        let mut parameters = arena::copy(&written.collect::<TypeList>());
        flags.set(Flags::VARARGS, syntax.parameters.last().is_some_and(|it| it.is_variable_arity));
        let (name, result) = match syntax.kind {
            MethodKind::Method { result } => (syntax.name.name, resolver.resolve(result)),
            MethodKind::Constructor => (names::INIT, Type::Void),
            MethodKind::CompactConstructor => {
                parameters = components;
                flags.set(Flags::VARARGS, self.has_varargs_component());
                (names::INIT, Type::Void)
            }
        };
        let throws: TypeList = syntax.throws.iter().map(|it| resolver.resolve(it)).collect();
        let mut method = Method {
            type_parameters,
            throws: arena::copy(&throws),
            syntax: Some(syntax),
            ..Method::plain(self.class, name, flags, parameters, result)
        };
        if self.class.is_record()
            && name == names::INIT
            && has_erased_parameters(&method, components)
        {
            method.flags |= Flags::RECORD;
        }
        method
    }
}
