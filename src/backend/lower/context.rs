//! What every part of lowering reads, and none changes.

use crate::backend::emit::Options;
use crate::backend::ir::{self, At, Dispatch, Expr, ExprKind, MemberRef, Stmt};
use crate::model::symbols::{Class, Flags, Method, Targets, Type};
use crate::model::types::Types;
use crate::semantics::typed::{Tables, TopLevelClass};
use clinit_grammar::Name;
use ristretto_classfile::MethodAccessFlags;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub top: &'a TopLevelClass,
    pub tables: &'a Tables,
    pub types: &'a Types,
    pub options: &'a Options,
    /// Most classes have none, and are spared the search.
    pub has_type_annotations: bool,
}

impl<'a> Context<'a> {
    pub fn new(top: &'a TopLevelClass, types: &'a Types, options: &'a Options) -> Self {
        let mut interfaces = top.tables.annotations.values().map(|annotation| annotation.class);
        let on_types = Targets::TYPE_USE | Targets::TYPE_PARAMETER;
        let has_type_annotations =
            interfaces.any(|interface| interface.meta_annotations().targets.intersects(on_types));
        Context { top, tables: &top.tables, types, options, has_type_annotations }
    }

    pub fn library_type(&self, binary_name: &str) -> Type {
        self.types.symbols.class(binary_name).erasure()
    }

    pub fn string(&self, text: Name, at: At) -> Expr {
        at.constant(ir::text(text), self.types.string())
    }

    pub fn class_literal(&self, ty: Type, at: At) -> Expr {
        let class = self.types.known.class.erasure();
        let wrapper = match ty {
            Type::Void => Some(self.types.known.void),
            _ => self.types.boxed(ty).class().filter(|_| ty.is_primitive()),
        };
        match wrapper {
            Some(wrapper) => {
                at.read_static(MemberRef::field(wrapper, Name::new("TYPE"), class), class)
            }
            None => at.expr(ExprKind::ClassLiteral(ty), class),
        }
    }

    /// Throws a new instance of a class of the JDK.
    pub fn throw_new(&self, class: &str, descriptor: &str, arguments: Vec<Expr>, at: At) -> Stmt {
        let constructor = MemberRef::library(class, "<init>", descriptor);
        at.throw(at.expr(ExprKind::New(constructor, arguments), self.library_type(class)))
    }

    pub fn throw_match_exception(&self, message: Expr, cause: Expr, at: At) -> Stmt {
        let descriptor = "(Ljava/lang/String;Ljava/lang/Throwable;)V";
        self.throw_new("java/lang/MatchException", descriptor, vec![message, cause], at)
    }

    pub fn is_intersection(&self, ty: Type) -> bool {
        matches!(self.types.upper_bound(ty), Type::Intersection(_))
    }

    pub fn dispatch(&self, method: &Method, is_super: bool) -> Dispatch {
        if method.flags.is_static() {
            Dispatch::Static
        } else if is_super || method.flags.is_private() && !self.options.has_nestmates() {
            Dispatch::Special
        } else {
            Dispatch::Virtual
        }
    }

    /// For a method with these `flags`. Since Java 17 all arithmetic is strict, and the flag is gone.
    pub fn strictness(&self, class: &'static Class, flags: Flags) -> MethodAccessFlags {
        let mut around = class.enclosing_classes().map(|class| class.flags()).chain([flags]);
        let is_strict =
            self.options.target < 17 && around.any(|flags| flags.contains(Flags::STRICTFP));
        if is_strict { MethodAccessFlags::STRICT } else { MethodAccessFlags::empty() }
    }
}
