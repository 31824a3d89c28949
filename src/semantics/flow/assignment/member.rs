//! Definite assignment of blank final fields (JLS 16.5 to 16.9).

use super::{Assignment, Destination, Variable, name_of};
use crate::model::symbols::{Field, Flags, Nesting};
use crate::semantics::flow::FlowProblem::{NotInitialized, NotInitializedByDefault};
use crate::semantics::typed::walk::{self, Visitor};
use crate::semantics::typed::{Block, ClassBody, Expr, ExprKind, Member, MethodBody, StmtKind};

impl<'a> Assignment<'a> {
    pub(super) fn members(&mut self, class: &'a ClassBody) {
        if class.symbol.outline().nesting != Nesting::Anonymous {
            self.trust_fields();
        }
        let statics = self.declare_blank_finals(class, true);
        walk::initializers(self, class, true);
        for field in statics {
            self.require_assigned(Variable::Field(field), name_of(field), NotInitialized);
        }
        for method in class.methods() {
            let Some(body) = &method.body else { continue };
            self.deferred(|this| {
                if method.symbol.is_constructor() {
                    return this.constructor(class, method, body);
                }
                this.trust_fields();
                this.statements(&body.statements);
            });
        }
        class.member_classes().for_each(|member| self.class(member));
    }

    /// For code that takes no part in initializing the fields in scope (JLS 16.2.2).
    fn trust_fields(&mut self) {
        for number in self.state.maybe_unassigned.clone().iter() {
            if let Some(Some(Variable::Field(_))) = self.scope.get(number) {
                self.state.maybe_unassigned.remove(number);
            }
        }
    }

    fn declare_blank_finals(&mut self, class: &ClassBody, is_static: bool) -> Vec<&'static Field> {
        let declared = class.initializers(is_static).filter_map(|member| match member {
            Member::Field(field, None) if field.flags.is_final() => Some(*field),
            _ => None,
        });
        let declared = declared.filter(|field| !field.flags.contains(Flags::RECORD));
        let components = class.symbol.members().components.iter().copied().filter(|_| !is_static);
        components.chain(declared).inspect(|field| self.declare(Variable::Field(field))).collect()
    }

    /// The initializers run after `super(...)`, and `this(...)` assigns every field.
    fn constructor(&mut self, class: &'a ClassBody, method: &MethodBody, body: &'a Block) {
        let (fields, first_jump) = (self.declare_blank_finals(class, false), self.jumps.len());
        if class.symbol.superclass().is_none() {
            walk::initializers(self, class, false);
        }
        for statement in &body.statements {
            self.statement(statement);
            if let StmtKind::Expression(expr @ Expr { kind: ExprKind::ConstructorCall(call), .. }) =
                &statement.kind
            {
                if call.is_super {
                    walk::initializers(self, class, false);
                } else {
                    fields
                        .iter()
                        .for_each(|field| self.assign(Variable::Field(field), expr.into()));
                }
            }
        }
        if method.is_implicit_constructor() {
            for field in fields.into_iter().filter(|_| !class.symbol.is_record()) {
                let variable = Variable::Field(field);
                self.require_assigned(variable, name_of(field), NotInitializedByDefault);
            }
        } else if !method.symbol.flags.contains(Flags::COMPACT_CONSTRUCTOR) {
            let end = (Destination::Caller(body.span.end - 1), self.state.clone());
            for (destination, state) in [end].into_iter().chain(self.jumps.split_off(first_jump)) {
                let Destination::Caller(exit) = destination else { continue };
                self.state = state;
                for field in &fields {
                    self.require_assigned(Variable::Field(field), exit, NotInitialized);
                }
            }
        }
    }
}
