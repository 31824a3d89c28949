//! The implicit members of a record class (JLS 8.10.3, 8.10.4).

use super::ClassLowerer;
use crate::backend::emit::signature::method_is_generic;
use crate::backend::ir::{
    self, At, Block, Bootstrap, Dynamic, ExprKind, HandleKind, MemberRef, ParameterFlags,
    PoolEntry, Role, method_descriptor,
};
use crate::model::symbols::{Field, FieldSyntax, Flags, Targets, Type};
use crate::semantics::typed::{Member, MethodBody};
use clinit_grammar::{Name, arena, ast, names};
use ristretto_classfile::{FieldAccessFlags, MethodAccessFlags};

fn syntax_of(component: &Field) -> Option<&'static ast::Variable> {
    if let FieldSyntax::Component(syntax) = component.syntax { Some(syntax) } else { None }
}

fn field_ref(component: &Field) -> MemberRef {
    MemberRef::field(component.owner, component.name, component.ty)
}

impl ClassLowerer<'_, '_> {
    fn components(&self) -> &'static [&'static Field] {
        self.class.symbol.members().components
    }

    pub fn add_component_fields(&mut self) {
        for &component in self.components() {
            let Some(syntax) = syntax_of(component) else { continue };
            let target = Some(Targets::RECORD_COMPONENT);
            let mut metadata =
                self.cx.metadata(Flags::empty(), syntax.modifiers.annotations, target);
            metadata.type_annotations =
                self.cx.type_annotations(|found| found.variable(syntax, component.ty));
            self.declare_field(component);
            self.lowered.components.push(ir::Field {
                flags: FieldAccessFlags::empty(),
                name: component.name,
                ty: component.ty,
                constant: None,
                metadata,
                position: self.lowered.position,
            });
        }
    }

    /// Ends a compact or an implicit canonical constructor.
    pub fn assign_components(&self, constructor: &MethodBody, body: &mut Block) {
        let flags = constructor.symbol.flags;
        if !flags.intersects(Flags::COMPACT_CONSTRUCTOR | Flags::IMPLICIT) {
            return;
        }
        let at = At(constructor.position);
        for (component, &parameter) in self.components().iter().zip(&constructor.parameters) {
            let ty = component.ty.erasure();
            let field = at.field(self.class.this(at), field_ref(component), ty);
            body.statements.push(at.store(field, at.local(parameter, ty)));
        }
    }

    pub fn add_record_methods(&mut self) {
        let body = self.body;
        let declares = |name: Name, parameters: &[Type]| {
            body.members.iter().any(|member| {
                matches!(member, Member::Method(it)
                    if it.symbol.name == name && it.symbol.parameters == parameters)
            })
        };
        let (string, object) = (self.cx.types.string(), self.cx.types.object());
        let object_methods = [
            (names::TO_STRING, None, string),
            (names::HASH_CODE, None, Type::Int),
            (names::EQUALS, Some(object), Type::Boolean),
        ];
        for (name, parameter, result) in object_methods {
            if !declares(name, parameter.as_slice()) {
                self.add_object_method(name, parameter, result);
            }
        }
        for &component in self.components().iter().filter(|field| !declares(field.name, &[])) {
            self.add_accessor_method(component);
        }
    }

    fn add_object_method(&mut self, name: Name, parameter: Option<Type>, result: Type) {
        let (at, variables) = (self.class.at, &mut self.nest.variables);
        let other =
            parameter.map(|ty| variables.parameter(Name::new("o"), ty, ParameterFlags::empty()));
        let mut arguments = vec![self.class.this(at)];
        arguments.extend(other.map(|other| at.parameter(&other)));
        let descriptor = method_descriptor(arguments.iter().map(|argument| argument.ty), result);
        let site = arena::alloc(Dynamic { bootstrap: self.object_methods(), name, descriptor });
        let flags = MethodAccessFlags::PUBLIC | MethodAccessFlags::FINAL;
        let method = at.method(Role::RecordMember, flags, name, Vec::from_iter(other), result);
        self.lowered.methods.push(ir::Method {
            parameter_table: self.parameter_table(&[]),
            ..method.returning(at.expr(ExprKind::InvokeDynamic(site, arguments), result))
        });
    }

    fn object_methods(&self) -> Bootstrap {
        let method = MemberRef::library(
            "java/lang/runtime/ObjectMethods",
            "bootstrap",
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;\
             Ljava/lang/invoke/TypeDescriptor;Ljava/lang/Class;Ljava/lang/String;\
             [Ljava/lang/invoke/MethodHandle;)Ljava/lang/Object;",
        );
        let components = self.components().iter();
        let names: Vec<_> = components.clone().map(|component| component.name.as_str()).collect();
        let mut arguments = vec![
            PoolEntry::class(self.class.symbol.erasure()),
            PoolEntry::string(&names.join(";")),
        ];
        arguments.extend(
            components.map(|field| PoolEntry::MethodHandle(HandleKind::GetField, field_ref(field))),
        );
        Bootstrap { method, arguments: arena::copy(&arguments) }
    }

    fn add_accessor_method(&mut self, component: &'static Field) {
        let (cx, at, ty) = (self.cx, self.class.at, component.ty.erasure());
        let Some(syntax) = syntax_of(component) else { return };
        let mut metadata =
            cx.metadata(Flags::empty(), syntax.modifiers.annotations, Some(Targets::METHOD));
        metadata.type_annotations =
            cx.type_annotations(|found| found.accessor(syntax, component.ty));
        let mut declared = component.owner.members().methods_named(component.name).iter().copied();
        let signature =
            declared.find(|method| method.parameters.is_empty() && method_is_generic(method));
        let method = at
            .method(Role::RecordAccessor, MethodAccessFlags::PUBLIC, component.name, Vec::new(), ty)
            .returning(at.field(self.class.this(at), field_ref(component), ty));
        self.lowered.methods.push(ir::Method { signature, metadata, ..method });
    }
}
