//! How code reaches the enclosing instances and the captured variables of its class.

use super::CodeLowerer;
use crate::backend::ir::{At, Expr};
use crate::backend::lower::LoweringProblem;
use crate::backend::lower::classes::layout::{Layout, outer_field};
use crate::model::symbols::{Class, Nesting};
use crate::semantics::typed::{ClassBody, LocalId, LocalKind};
use clinit_grammar::ast;

impl<'a> CodeLowerer<'a, '_> {
    fn is_early(&self) -> bool {
        self.constructor.is_some_and(|constructor| constructor.is_early)
    }

    /// Decides the layout of a local or anonymous class that is declared here.
    pub fn lay_out(&mut self, class: &'a ClassBody, names_interface: bool) {
        let mut layout = Layout { names_interface, ..self.nest.layouts.of(class.symbol) };
        // Before `super(...)` there is no `this`, but there may be an instance around it.
        if self.is_early() && !class.symbol.flags().is_static() {
            layout.outer = self.class.layout.outer;
        }
        self.nest.layouts.lay_out(class, layout);
    }

    pub fn local_class(&mut self, body: &'a ClassBody, created_as: Option<&ast::TypeRef>) {
        self.class.local_classes.push(body.symbol);
        // javac gives no `EnclosingMethod` to a local class within a field's initializer.
        if let Some(class) = self.nest.lower_class(body, created_as)
            && self.is_field_initializer
            && body.symbol.outline().nesting == Nesting::Local
        {
            class.enclosing_class = None;
        }
    }

    /// In a constructor, a captured variable is a parameter; elsewhere it is a field.
    pub fn variable(&mut self, variable: LocalId, at: At) -> Expr {
        if self.cx.tables[variable].kind == LocalKind::Binding {
            self.nest.stale.pattern = at.0;
        }
        let ty = self.erased_type(variable);
        match self.class.layout.capture(variable) {
            Some(_) if self.constructor.is_some() => at.local(variable, ty),
            Some(capture) => at.field(self.class.this(at), capture.field, ty),
            None => at.local(self.nest.variables.resolve(variable), ty),
        }
    }

    /// A variable that a constructor takes. A member of a local class may have to ask a class
    /// around it.
    pub fn captured_argument(&mut self, variable: LocalId, at: At) -> Expr {
        let is_from_outside = self.cx.tables[variable].span.start < self.class.at.0;
        let mut around = self.class.symbol.enclosing_classes();
        match around.find_map(|class| Some((class, self.nest.layouts.of(class).capture(variable)?)))
        {
            Some((class, capture)) if is_from_outside && class != self.class.symbol => {
                at.field(self.instance_of_class(class, at), capture.field, capture.ty)
            }
            _ => self.variable(variable, at),
        }
    }

    /// `class.this`
    pub fn instance_of_class(&mut self, class: &'static Class, at: At) -> Expr {
        if class == self.class.symbol {
            return self.class.this(at);
        }
        self.outer_instance(class, at, |outer| outer == class)
    }

    /// The enclosing instance for a new instance of `class`, if it needs one (JLS 15.9.2).
    pub fn implicit_outer(&mut self, class: &'static Class, at: At) -> Option<Expr> {
        let wanted = self.nest.layouts.of(class).outer?;
        let is_member = class.outline().nesting == Nesting::Member;
        let fits =
            |outer: &'static Class| outer == wanted || is_member && outer.is_subclass_of(wanted);
        if !self.is_early() && fits(self.class.symbol) {
            return Some(self.class.this(at));
        }
        Some(self.outer_instance(wanted, at, fits))
    }

    /// The innermost enclosing instance that `fits`.
    fn outer_instance(
        &mut self,
        wanted: &'static Class,
        at: At,
        fits: impl Fn(&'static Class) -> bool,
    ) -> Expr {
        let (mut class, mut instance) = (self.class.symbol, self.class.this(at));
        let mut parameter = self.constructor.and_then(|constructor| constructor.outer);
        while let Some(outer) = self.nest.layouts.of(class).outer {
            instance =
                parameter.take().map(|parameter| at.parameter(&parameter)).unwrap_or_else(|| {
                    self.nest.layouts.outer_field_users.insert(class);
                    at.field(instance, outer_field(class, outer), outer.erasure())
                });
            if fits(outer) {
                return instance;
            }
            class = outer;
        }
        self.nest.log.error(at.0, LoweringProblem::NoEnclosingInstance(wanted));
        at.null()
    }
}
