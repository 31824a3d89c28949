//! Events in expressions and statements.

use crate::base::diagnostic::{Lint, Place};
use crate::model::symbols::{Class, Field, Method, Symbol, Type};
use crate::semantics::lint::code::{
    cast, divzero, empty, fallthrough, finally, lossy_conversions, static_access, try_resources,
    unchecked, unreachable_catch, varargs,
};
use crate::semantics::lint::declarations::serial;
use crate::semantics::lint::text::reserved_words;
use crate::semantics::lint::uses::identity;
use crate::semantics::lint::{Linter, UncheckedCall, this_escape};
use crate::semantics::typed::{
    Block, Call, Case, Expr, ExprKind, If, Invocation, Local, Receiver, Tables, TopLevelClass,
};
use clinit_grammar::{Span, names};

impl Linter<'_> {
    /// For an operator, a cast, a call, a creation or a function, once it is checked.
    #[inline]
    pub fn on_expression(&mut self, expr: &Expr, tables: &Tables) {
        match &expr.kind {
            ExprKind::Binary(binary) if self.is_on(Lint::DivZero) => divzero::check(self, binary),
            ExprKind::CompoundAssign(binary) => {
                if self.is_on(Lint::DivZero) {
                    divzero::check(self, binary);
                }
                if self.is_on(Lint::LossyConversions) {
                    lossy_conversions::check(self, binary);
                }
            }
            ExprKind::Cast(operation) if self.is_on(Lint::Cast) => {
                cast::check(self, expr, operation)
            }
            ExprKind::Lambda(_) | ExprKind::MethodReference(_) if self.is_on(Lint::Serial) => {
                serial::check_function(self, expr)
            }
            ExprKind::Call(call) => self.on_method_call(call, expr.span, tables),
            ExprKind::ConstructorCall(call) => self.on_invocation(&call.invocation),
            ExprKind::New(new) => {
                if let Some(syntax) = new.syntax.filter(|_| self.is_on(Lint::Identity)) {
                    identity::check_creation(self, syntax.class.into(), expr.ty);
                }
                self.on_invocation(&new.invocation);
            }
            _ => {}
        }
    }

    fn on_method_call(&mut self, call: &Call, span: Span, tables: &Tables) {
        let (method, place) =
            (call.invocation.method, Place { position: call.name_position, span });

        if method.name == names::CLOSE && self.is_on(Lint::Try) {
            try_resources::check_explicit_close(self, place, call, tables);
        }
        let is_unqualified = matches!(call.receiver, Receiver::Implicit(_) | Receiver::Imported(_));
        if method.name == names::YIELD && is_unqualified {
            reserved_words::report_yield_call(self, place);
        }
        self.on_invocation(&call.invocation);
    }

    #[inline]
    fn on_invocation(&mut self, invocation: &Invocation) {
        if invocation.method.is_varargs() && invocation.varargs_element.is_none() {
            varargs::check_last_argument(self, invocation);
        }
        if self.is_on(Lint::Identity) {
            identity::check_arguments(self, invocation);
        }
    }

    /// `value` is known to fit `target`.
    #[inline]
    pub fn on_conversion(&mut self, value: &Expr, target: Type) {
        self.on_implied_conversion(value.without_parentheses(), value.ty, target);
        if !self.lints.safe_varargs.is_empty() {
            varargs::check_conversion(self, value, target);
        }
    }

    /// For a value that no expression stands for.
    #[inline]
    pub fn on_implied_conversion(&mut self, place: impl Into<Place>, from: Type, to: Type) {
        if self.types.needs_unchecked_conversion(from, to) {
            unchecked::report_conversion(self, place.into(), from, to);
        }
    }

    /// `operand` is known to be castable.
    pub fn on_cast(&mut self, operand: &Expr, target: Type) {
        unchecked::check_cast(self, operand, target);
        varargs::check_conversion(self, operand, target);
    }

    pub fn on_type_test(&mut self, operand: &Expr, target: Type) {
        varargs::check_conversion(self, operand, target);
    }

    pub fn on_assignment(&mut self, place: Place, site: Type, field: &'static Field) {
        unchecked::check_assignment(self, place, site, field);
    }

    /// For a method, or a constructor that is not called with a diamond.
    pub fn on_choice(&mut self, place: Place, site: Type, method: &'static Method) {
        unchecked::check_call(self, place, site, method);
    }

    #[inline]
    pub fn before_arguments(&mut self, method: &Method) {
        if !self.lints.safe_varargs.is_empty() {
            varargs::note_callee(self, method);
        }
    }

    #[inline]
    pub fn after_arguments(&mut self, place: Place, call: &Invocation) {
        unchecked::check_varargs_array(self, place, call);
    }

    pub fn on_unchecked_call(&mut self, call: UncheckedCall, owner: &'static Class) {
        unchecked::report_invocation(self, call, owner);
    }

    /// Before the use of the member itself.
    #[inline]
    pub fn on_selection(&mut self, place: Place, receiver: &Receiver, member: Symbol) {
        if self.is_on(Lint::Static) {
            static_access::check(self, place, receiver, member);
        }
    }

    pub fn on_if(&mut self, statement: &If) {
        if self.is_on(Lint::Empty) {
            empty::check(self, statement);
        }
    }

    pub fn on_synchronized(&mut self, statement: Span, lock: &Expr) {
        if self.is_on(Lint::Identity) {
            identity::check_lock(self, statement, lock);
        }
    }

    /// `thrown` is what its `close` throws.
    pub fn on_resource(&mut self, variable: &Local, thrown: &[Type]) {
        if self.is_on(Lint::Try) {
            try_resources::check_resource(self, variable, thrown);
        }
    }

    /// In a switch statement, control can run off the end of `from`.
    pub fn on_fall_through(&mut self, from: &Case, into: &Case) {
        if self.is_on(Lint::Fallthrough) {
            fallthrough::check(self, from, into);
        }
    }

    pub fn on_abrupt_finally(&mut self, block: &Block) {
        if self.is_on(Lint::Finally) {
            finally::report(self, block);
        }
    }

    /// All that the clause could catch is `caught` by those before it.
    pub fn on_unreachable_catch(&mut self, place: Place, caught: &[Type]) {
        unreachable_catch::report(self, place, caught);
    }

    pub fn after_assignments(&mut self, top: &TopLevelClass) {
        if self.is_on(Lint::Try) {
            try_resources::find_unused(self, top);
        }
    }

    /// For a class that has no errors.
    pub fn after_flow(&mut self, top: &TopLevelClass) {
        if self.is_on(Lint::ThisEscape) {
            this_escape::check(self, top);
        }
    }
}
