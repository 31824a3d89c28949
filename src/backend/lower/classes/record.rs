//! The implicit members of a record class (JLS 8.10.3, 8.10.4).

use super::method::{Rank, plain_method};
use crate::backend::emit::signature::method_is_generic;
use crate::backend::ir::{
    self, At, Block, Bootstrap, Dynamic, ExprKind, HandleKind, MemberRef, ParameterFlags,
    PoolEntry, body_of, method_descriptor,
};
use crate::backend::lower::Lowerer;
use crate::model::symbols::{Field, FieldSyntax, Flags, Targets, Type};
use crate::semantics::typed::{ClassBody, Member, MethodBody};
use clinit_grammar::{Name, arena, ast, names};
use ristretto_classfile::{FieldAccessFlags, MethodAccessFlags};

fn syntax_of(component: &Field) -> Option<&'static ast::Variable> {
    if let FieldSyntax::Component(syntax) = component.syntax { Some(syntax) } else { None }
}

fn field_ref(component: &Field) -> MemberRef {
    MemberRef::field(component.owner, component.name, component.ty)
}

impl Lowerer<'_> {
    fn components(&self) -> &'static [&'static Field] {
        self.class.symbol().members().components
    }

    pub fn add_component_fields(&mut self) {
        for &component in self.components() {
            let Some(syntax) = syntax_of(component) else { continue };
            let written = syntax.modifiers.annotations;
            let mut metadata =
                self.metadata(Flags::empty(), written, Some(Targets::RECORD_COMPONENT));
            metadata.type_annotations = self.field_type_annotations(syntax, component.ty);
            self.declare_field(component, written);
            self.class.lowered.components.push(ir::Field {
                flags: FieldAccessFlags::empty(),
                name: component.name,
                ty: component.ty,
                constant: None,
                metadata,
                position: self.class.lowered.position,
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
            let field = at.field(self.this(at), field_ref(component), ty);
            body.statements.push(at.store(field, at.local(parameter, ty)));
        }
    }

    pub fn add_record_methods(&mut self, body: &ClassBody) {
        let declares = |name: Name, parameters: &[Type]| {
            body.members.iter().any(|member| {
                matches!(member, Member::Method(it)
                    if it.symbol.name == name && it.symbol.parameters == parameters)
            })
        };
        let (string, object) = (self.types.string(), self.types.object());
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
        for &component in self.components().iter().filter(|it| !declares(it.name, &[])) {
            self.add_accessor_method(component);
        }
    }

    /// In the class file, that is; and an implicit canonical one comes after the others.
    pub fn put_constructors_first(&mut self, body: &ClassBody) {
        let is_implicit = match body.members.first() {
            Some(Member::Method(first)) => first.symbol.flags.contains(Flags::IMPLICIT),
            _ => false,
        };
        let methods = &mut self.class.lowered.methods;
        for (method, index) in methods.iter_mut().zip(0..) {
            method.rank += if method.rank == Rank::Declared as i32 { index } else { 0 };
        }
        methods.sort_by_key(|it| {
            (it.name != names::INIT, is_implicit && it.rank == Rank::Declared as i32)
        });
    }

    fn add_object_method(&mut self, name: Name, parameter: Option<Type>, result: Type) {
        let at = self.class.at();
        let other = parameter.map(|ty| self.parameter(Name::new("o"), ty, ParameterFlags::empty()));
        let mut arguments = vec![self.this(at)];
        arguments.extend(other.map(|other| at.local(other.variable, other.ty)));
        let descriptor = method_descriptor(arguments.iter().map(|argument| argument.ty), result);
        let site = arena::alloc(Dynamic { bootstrap: self.object_methods(), name, descriptor });
        let flags = MethodAccessFlags::PUBLIC | MethodAccessFlags::FINAL;
        self.class.lowered.methods.push(ir::Method {
            body: body_of(
                at.finish_with(at.expr(ExprKind::InvokeDynamic(site, arguments), result)),
            ),
            parameter_table: self.parameter_table(&[]),
            rank: Rank::RecordMember as i32,
            ..plain_method(name, flags, other.into_iter().collect(), result, at)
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
            PoolEntry::class(self.class.symbol().erasure()),
            PoolEntry::string(&names.join(";")),
        ];
        arguments.extend(
            components.map(|it| PoolEntry::MethodHandle(HandleKind::GetField, field_ref(it))),
        );
        Bootstrap { method, arguments: arena::copy(&arguments) }
    }

    fn add_accessor_method(&mut self, component: &'static Field) {
        let (at, ty) = (self.class.at(), component.ty.erasure());
        let Some(syntax) = syntax_of(component) else { return };
        let mut metadata =
            self.metadata(Flags::empty(), syntax.modifiers.annotations, Some(Targets::METHOD));
        metadata.type_annotations = self.accessor_type_annotations(syntax, component.ty);
        let mut declared = component.owner.members().methods_named(component.name).iter().copied();
        self.class.lowered.methods.push(ir::Method {
            body: body_of(at.finish_with(at.field(self.this(at), field_ref(component), ty))),
            signature: declared.find(|it| it.parameters.is_empty() && method_is_generic(it)),
            metadata,
            rank: Rank::RecordAccessor as i32,
            ..plain_method(component.name, MethodAccessFlags::PUBLIC, Vec::new(), ty, at)
        });
    }
}
