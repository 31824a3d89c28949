//! How the value of each kind of expression leads to the object that is being constructed.

use super::reference::Reference;
use super::tracer::Tracer;
use crate::model::symbols::{Access, Class};
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{
    Call, Expr, ExprKind, Invocation, JumpTarget, Lambda, LambdaBody, MethodReference, New,
    Receiver,
};

impl<'a> Tracer<'a> {
    /// Follows the calls in it.
    pub fn value(&mut self, expr: &'a Expr) -> Reference {
        let value = self.evaluate(expr);
        if expr.ty.is_primitive() { Reference::empty() } else { value }
    }

    fn evaluate(&mut self, expr: &'a Expr) -> Reference {
        match &expr.kind {
            ExprKind::This => self.frame.this,
            ExprKind::QualifiedThis(class) => self.instance_of(class),
            ExprKind::Local(variable) => {
                self.frame.variables.get(variable).copied().unwrap_or_default()
            }
            ExprKind::Parenthesized(inner) => self.value(inner),
            ExprKind::Cast(cast) => self.value(&cast.operand),
            ExprKind::Conditional(parts) => {
                self.expr(&parts.condition);
                self.value(&parts.then) | self.value(&parts.otherwise)
            }
            ExprKind::Switch(_) => {
                walk::expr(self, expr);
                self.frame.yielded.remove(&JumpTarget(expr.span.start)).unwrap_or_default()
            }
            ExprKind::Assign(variable, value) => self.assignment(variable, value),
            ExprKind::Index(array, index) => {
                let array = self.value(array);
                self.expr(index);
                array.component()
            }
            ExprKind::NewArray(array) => {
                let elements = array.elements.iter().flatten();
                Reference::from_iter(elements.map(|element| self.value(element).exposed().held()))
            }
            ExprKind::Call(call) => {
                let method = self.frame.target_of(call);
                let receiver = self.receiver(&call.receiver);
                let is_lost = method.flags.is_static() || self.is_inherited_by_outer_class(call);
                let receiver = if is_lost { Reference::empty() } else { receiver };
                self.call(expr.into(), method, receiver, &call.invocation.arguments)
            }
            ExprKind::ConstructorCall(call) => {
                self.exprs(&call.outer);
                let Invocation { method, arguments, .. } = &call.invocation;
                // What a superclass does is reported for that class.
                if call.is_super {
                    self.initializers();
                } else {
                    self.call(expr.into(), method, self.frame.this, arguments);
                }
                Reference::empty()
            }
            ExprKind::New(new) => self.creation(expr, new),
            ExprKind::Lambda(lambda) => self.lambda(lambda),
            ExprKind::MethodReference(reference) => self.method_reference(expr, reference),
            _ => {
                walk::expr(self, expr);
                Reference::empty()
            }
        }
    }

    /// That of the innermost instance of `class` around the code at hand.
    fn instance_of(&self, class: &'static Class) -> Reference {
        if class == self.frame.class { self.frame.this } else { self.frame.this.enclosing() }
    }

    /// javac does not see which instance the simple name of such a method is called on.
    fn is_inherited_by_outer_class(&self, call: &Call) -> bool {
        let Receiver::Implicit(class) = call.receiver else { return false };
        class != self.frame.class && class != call.invocation.method.owner
    }

    fn receiver(&mut self, receiver: &'a Receiver) -> Reference {
        match receiver {
            Receiver::Implicit(class) => self.instance_of(class),
            Receiver::Super(receiver) => self.instance_of(receiver.of),
            Receiver::Value(value) => self.value(value),
            Receiver::Imported(_) | Receiver::Type(_) => Reference::empty(),
        }
    }

    /// What is stored in a field or an array is lost from view.
    fn assignment(&mut self, target: &'a Expr, value: &'a Expr) -> Reference {
        self.expr(target);
        let value = self.value(value);
        let ExprKind::Local(variable) = target.without_parentheses().kind else {
            return Reference::empty();
        };
        self.frame.assign(variable, value);
        value
    }

    /// That of a new instance of `class` whose enclosing instance is not written.
    fn implicitly_enclosed(&self, class: &'static Class) -> Reference {
        let outline = class.outline();
        match outline.enclosing_class.filter(|_| outline.has_enclosing_instance) {
            Some(outer) if self.frame.class.is_subclass_of(outer) => self.frame.this.enclosed(),
            _ => Reference::empty(),
        }
    }

    fn creation(&mut self, expr: &'a Expr, new: &'a New) -> Reference {
        let constructor = new.invocation.method;
        let written = new.outer.as_ref().map(|outer| self.value(outer).enclosed());
        let instance = written.unwrap_or_else(|| self.implicitly_enclosed(constructor.owner));
        // javac follows the constructor only if the enclosing instance is not written.
        let receiver = if written.is_some() { Reference::empty() } else { instance };
        self.call(expr.into(), constructor, receiver, &new.invocation.arguments);
        // Any code can call the methods of a public class.
        let is_public = constructor.owner.flags().access() == Access::Public;
        if is_public { instance | instance.held() } else { instance }
    }

    /// That of a function, which holds the object if running it would leak or give that.
    fn function(&mut self, run: impl FnOnce(&mut Self) -> Reference) -> Reference {
        let frame = &self.frame;
        let (known, variables, returned) =
            (frame.leaks.len(), frame.variables.clone(), frame.returned);
        let result = run(self);
        let frame = &mut self.frame;
        let would_leak = frame.leaks.len() > known;
        frame.leaks.truncate(known);
        (frame.variables, frame.returned) = (variables, returned);
        if would_leak { Reference::INDIRECT } else { result.exposed().held() }
    }

    fn lambda(&mut self, lambda: &'a Lambda) -> Reference {
        self.function(|tracer| match &lambda.body {
            LambdaBody::Expression(value) => tracer.value(value),
            LambdaBody::Block(body) => {
                tracer.statements(&body.statements);
                Reference::empty()
            }
        })
    }

    fn method_reference(&mut self, expr: &Expr, reference: &'a MethodReference) -> Reference {
        let receiver = self.receiver(&reference.receiver);
        match reference.method {
            Some(method) if method.is_constructor() => {
                self.implicitly_enclosed(method.owner).held()
            }
            Some(method) => self.function(|tracer| tracer.call(expr.into(), method, receiver, &[])),
            None => Reference::empty(),
        }
    }
}
