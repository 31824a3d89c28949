//! Class declarations, and the members that the source does not show.

pub mod accessor;
mod accessor_method;
mod bridge;
pub mod capture;
mod constructor;
pub mod enum_class;
pub mod helper;
pub mod layout;
mod method;
mod record;

use super::closures::Closures;
use super::closures::serializable::deserializer;
use super::code::CodeLowerer;
use super::code::call::Selection;
use super::context::Context;
use super::initializers::constructors::InitialConstructor;
use super::{DEEPEST_CLASS, LoweringProblem, NestLowerer};
use crate::backend::ir::{self, At, Expr, ExprKind, MemberRef, Metadata, Stmt};
use crate::backend::javac_order::initializer_spans;
use crate::backend::javac_order::pruned::Pruned;
use crate::model::symbols::{Class, Field, FieldSyntax, Targets};
use crate::semantics::typed::{self, ClassBody, Member, Receiver};
use clinit_grammar::ast;
use layout::{Layout, outer_field};
use ristretto_classfile::FieldAccessFlags;

/// Lowers the members of one class.
pub struct ClassLowerer<'a, 'n> {
    pub cx: Context<'a>,
    pub(super) nest: &'n mut NestLowerer<'a>,
    pub body: &'a ClassBody,
    pub class: OpenClass,
    pub lowered: ir::Class,
    /// The initializers so far.
    pub static_code: Vec<Stmt>,
    pub instance_code: Vec<Stmt>,
    pub initial_constructors: Vec<InitialConstructor>,
}

/// What code knows of its class, and what it leaves there.
pub struct OpenClass {
    pub symbol: &'static Class,
    /// Its start, where generated members are said to be.
    pub at: At,
    pub layout: Layout,
    pub closures: Closures,
    pub local_classes: Vec<&'static Class>,
    /// `$assertionsDisabled`, if this class is to initialize it.
    pub assertion_flag: Option<MemberRef>,
    pub pruned: Pruned,
}

impl OpenClass {
    pub fn this(&self, at: At) -> Expr {
        at.expr(ExprKind::This, self.symbol.erasure())
    }

    /// The classes through which a constant expression names constant variables.
    pub fn named_classes(&mut self, expr: &typed::Expr, cx: Context) -> Vec<&'static Class> {
        self.pruned.named_by(expr, &|field, receiver, site| {
            let is_in_scope = match receiver {
                Receiver::Imported(class) => self.symbol.is_subclass_of(class),
                Receiver::Implicit(class) => *class == self.symbol,
                _ => true,
            };
            let selection = Selection::plain(None, site.erasure());
            is_in_scope
                && selection.accessor_host(self.symbol, field.owner, field.flags, cx).is_none()
        })
    }
}

impl<'a> NestLowerer<'a> {
    /// `created_as` is the type after the `new` of an anonymous class.
    pub fn lower_class(
        &mut self,
        body: &'a ClassBody,
        created_as: Option<&ast::TypeRef>,
    ) -> Option<&mut ir::Class> {
        let (cx, symbol) = (self.cx, body.symbol);
        if symbol.enclosing_classes().nth(DEEPEST_CLASS + 1).is_some() {
            self.log.error(body.syntax.position, LoweringProblem::NestedTooDeep);
            return None;
        }
        self.accessors.enter(symbol);
        self.layouts.lay_out_member(symbol);
        if cx.has_type_annotations {
            self.traces.initializers.insert(symbol, initializer_spans(body));
        }
        let (at, layout) = (At(body.syntax.span.start), self.layouts.of(symbol));
        let (closures, local_classes, assertion_flag, pruned) = Default::default();
        let mut lowerer = ClassLowerer {
            cx,
            nest: self,
            body,
            class: OpenClass {
                symbol,
                at,
                layout,
                closures,
                local_classes,
                assertion_flag,
                pruned,
            },
            lowered: At(body.syntax.position).class(symbol),
            static_code: Vec::new(),
            instance_code: Vec::new(),
            initial_constructors: Vec::new(),
        };
        lowerer.add_declared_members();
        lowerer.add_generated_members();
        let lowered = lowerer.finish(created_as);
        Some(self.finished.push_mut(lowered))
    }
}

impl<'a> ClassLowerer<'a, '_> {
    pub fn code(&mut self) -> CodeLowerer<'a, '_> {
        CodeLowerer::new(self.nest, &mut self.class)
    }

    fn add_declared_members(&mut self) {
        self.add_component_fields();
        for member in &self.body.members {
            match member {
                Member::Field(field, _) if matches!(field.syntax, FieldSyntax::Component(_)) => {}
                Member::Field(field, value) => {
                    self.declare_field(field);
                    match value {
                        Some(value) if field.flags.is_static() => {
                            self.initialize_static_field(field, value)
                        }
                        Some(value) => self.initialize_instance_field(field, value),
                        None => {}
                    }
                }
                Member::Initializer(syntax, block) if syntax.is_static => {
                    self.add_static_block(syntax, block)
                }
                Member::Initializer(syntax, block) => self.add_instance_block(syntax, block),
                Member::Method(method) => self.lower_method(method),
                Member::Class(member) => _ = self.nest.lower_class(member, None),
            }
        }
    }

    fn declare_field(&mut self, field: &'static Field) {
        let metadata = match field.syntax {
            FieldSyntax::Variable(syntax) | FieldSyntax::Component(syntax) => Metadata {
                type_annotations: self
                    .cx
                    .type_annotations(|found| found.variable(syntax, field.ty)),
                ..self.cx.metadata(field.flags, syntax.modifiers.annotations, Some(Targets::FIELD))
            },
            // It has no written type, so its type annotations become its own.
            FieldSyntax::EnumConstant(syntax) => {
                self.cx.metadata(field.flags, syntax.modifiers.annotations, None)
            }
            FieldSyntax::None => Metadata::default(),
        };
        self.lowered.fields.push(ir::Field {
            flags: FieldAccessFlags::from_bits_truncate(field.flags.bits() as u16),
            name: field.name,
            ty: field.ty,
            constant: field.constant(),
            metadata,
            position: field.identifier().map_or(self.lowered.position, |name| name.span.start),
        });
    }

    fn add_generated_members(&mut self) {
        let OpenClass { symbol, layout, at, .. } = self.class;
        if symbol.is_record() {
            self.add_record_methods();
        }
        self.add_bridges();
        // A serializable class keeps even an unused field, which is part of its serialized form.
        let keeps_outer = self.nest.layouts.outer_field_users.contains(symbol)
            || self.cx.options.target < 18
            || symbol.is_subclass_of(self.cx.types.known.serializable);
        let outer = layout.outer.filter(|_| keeps_outer);
        let outer = outer.map(|outer| (outer_field(symbol, outer), outer.erasure()));
        self.complete_constructors(outer.map(|(field, _)| field));
        self.lowered.permitted = symbol.permitted_subclasses().to_vec();
        self.add_clinit();
        for (field, ty) in
            layout.captures.iter().map(|capture| (capture.field, capture.ty)).chain(outer)
        {
            self.lowered.fields.push(at.synthetic_field(FieldAccessFlags::empty(), field.name, ty));
        }
        let Closures { methods, serializable, .. } = std::mem::take(&mut self.class.closures);
        let variables = &mut self.nest.variables;
        self.lowered.methods.extend(deserializer(&serializable, self.cx, variables, at));
        self.lowered.methods.extend(methods.into_iter().rev());
    }

    fn finish(self, created_as: Option<&ast::TypeRef>) -> ir::Class {
        let ClassLowerer { cx, nest, body, class, mut lowered, .. } = self;
        lowered.metadata = Metadata {
            type_annotations: cx.type_annotations(|found| found.class(body, created_as)),
            ..cx.metadata(class.symbol.flags(), body.syntax.modifiers.annotations, None)
        };
        lowered.enclosing_method =
            body.enclosing_method.map(|method| (method.name, nest.layouts.descriptor(method)));
        let members = class.symbol.outline().member_classes.iter().rev().map(|member| member.1);
        lowered.nested = members.chain(class.local_classes.into_iter().rev()).collect();
        nest.traces.pruned.insert(class.symbol, class.pruned.in_pool_order());
        lowered
    }
}
