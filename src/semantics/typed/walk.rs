//! Visits the parts of a typed tree in source order.

use super::{
    CaseLabel, ClassBody, Expr, ExprKind, LambdaBody, LocalId, Member, MethodBody, Pattern,
    PatternKind, Receiver, Stmt, StmtKind, Switch,
};

/// A method that is overridden calls the function of the same name here to go deeper.
pub trait Visitor<'a>: Sized {
    fn expr(&mut self, node: &'a Expr) {
        expr(self, node);
    }

    fn statement(&mut self, node: &'a Stmt) {
        statement(self, node);
    }

    fn class(&mut self, node: &'a ClassBody) {
        class(self, node);
    }

    fn method(&mut self, node: &'a MethodBody) {
        method(self, node);
    }

    fn guard(&mut self, node: &'a Expr) {
        self.expr(node);
    }

    fn declaration(&mut self, _variable: LocalId) {}

    fn statements(&mut self, nodes: impl IntoIterator<Item = &'a Stmt>) {
        nodes.into_iter().for_each(|node| self.statement(node));
    }

    fn exprs(&mut self, nodes: impl IntoIterator<Item = &'a Expr>) {
        nodes.into_iter().for_each(|node| self.expr(node));
    }
}

pub fn class<'a>(visitor: &mut impl Visitor<'a>, node: &'a ClassBody) {
    for member in &node.members {
        match member {
            Member::Field(_, value) => visitor.exprs(value),
            Member::Method(method) => visitor.method(method),
            Member::Initializer(_, body) => visitor.statements(&body.statements),
            Member::Class(member) => visitor.class(member),
        }
    }
}

/// Visits what runs when the class, or else an instance of it, is initialized.
pub fn initializers<'a>(visitor: &mut impl Visitor<'a>, node: &'a ClassBody, is_static: bool) {
    for member in node.initializers(is_static) {
        match member {
            Member::Field(_, value) => visitor.exprs(value),
            Member::Initializer(_, body) => visitor.statements(&body.statements),
            _ => {}
        }
    }
}

pub fn method<'a>(visitor: &mut impl Visitor<'a>, node: &'a MethodBody) {
    node.parameters.iter().for_each(|&parameter| visitor.declaration(parameter));
    visitor.statements(node.body.iter().flat_map(|body| &body.statements));
}

pub fn statement<'a>(visitor: &mut impl Visitor<'a>, node: &'a Stmt) {
    match &node.kind {
        StmtKind::Empty | StmtKind::Break(_) | StmtKind::Continue(_) => {}
        StmtKind::Block(statements) => visitor.statements(statements),
        StmtKind::Variable(variable, value) => {
            visitor.declaration(*variable);
            visitor.exprs(value);
        }
        StmtKind::Class(local) => visitor.class(local),
        StmtKind::Expression(value) | StmtKind::Yield(_, value) | StmtKind::Throw(value) => {
            visitor.expr(value);
        }
        StmtKind::Return(value) => visitor.exprs(value),
        StmtKind::If(branch) => {
            visitor.expr(&branch.condition);
            visitor.statement(&branch.then);
            visitor.statements(&branch.otherwise);
        }
        StmtKind::While(repeated) => {
            visitor.expr(&repeated.condition);
            visitor.statement(&repeated.body);
        }
        StmtKind::Do(repeated) => {
            visitor.statement(&repeated.body);
            visitor.expr(&repeated.condition);
        }
        StmtKind::For(repeated) => {
            visitor.statements(&repeated.init);
            visitor.exprs(&repeated.condition);
            visitor.statements(&repeated.update);
            visitor.statement(&repeated.body);
        }
        StmtKind::ForEach(repeated) => {
            visitor.declaration(repeated.variable);
            visitor.expr(&repeated.iterable);
            visitor.statement(&repeated.body);
        }
        StmtKind::Labeled(body) => visitor.statement(body),
        StmtKind::Switch(node) => switch(visitor, node),
        StmtKind::Assert(condition, detail) => {
            visitor.expr(condition);
            visitor.exprs(detail.as_deref());
        }
        StmtKind::Synchronized(lock, body) => {
            visitor.expr(lock);
            visitor.statements(&body.statements);
        }
        StmtKind::Try(attempt) => {
            for resource in &attempt.resources {
                resource.variable.into_iter().for_each(|variable| visitor.declaration(variable));
                visitor.expr(&resource.value);
            }
            visitor.statements(&attempt.body.statements);
            for catch in &attempt.catches {
                visitor.declaration(catch.parameter);
                visitor.statements(&catch.body.statements);
            }
            visitor.statements(attempt.finally.iter().flat_map(|block| &block.statements));
        }
    }
}

pub fn expr<'a>(visitor: &mut impl Visitor<'a>, node: &'a Expr) {
    match &node.kind {
        ExprKind::Literal
        | ExprKind::Local(_)
        | ExprKind::This
        | ExprKind::QualifiedThis(_)
        | ExprKind::ClassLiteral(_)
        | ExprKind::Unresolved(_) => {}
        ExprKind::Field(_, from) => receiver(visitor, from),
        ExprKind::ArrayLength(operand)
        | ExprKind::Parenthesized(operand)
        | ExprKind::Unary(_, operand)
        | ExprKind::Increment(_, operand) => visitor.expr(operand),
        ExprKind::Index(first, second) | ExprKind::Assign(first, second) => {
            visitor.exprs([&**first, &**second]);
        }
        ExprKind::Call(call) => {
            receiver(visitor, &call.receiver);
            visitor.exprs(&call.invocation.arguments);
        }
        ExprKind::ConstructorCall(call) => {
            visitor.exprs(call.outer.iter().chain(&call.invocation.arguments));
        }
        ExprKind::New(new) => {
            visitor.exprs(new.outer.iter().chain(&new.invocation.arguments));
            new.body.iter().for_each(|body| visitor.class(body));
        }
        ExprKind::NewArray(array) => {
            visitor.exprs(array.lengths.iter().chain(array.elements.iter().flatten()));
        }
        ExprKind::Binary(binary) | ExprKind::CompoundAssign(binary) => {
            visitor.expr(&binary.left);
            visitor.expr(&binary.right);
        }
        ExprKind::Conditional(it) => visitor.exprs([&it.condition, &it.then, &it.otherwise]),
        ExprKind::Cast(operation) | ExprKind::InstanceOf(operation) => {
            visitor.expr(&operation.operand);
        }
        ExprKind::Matches(operand, matched) => {
            visitor.expr(operand);
            matched.for_each_binding(&mut |variable| visitor.declaration(variable));
        }
        ExprKind::Lambda(lambda) => {
            lambda.parameters.iter().for_each(|&parameter| visitor.declaration(parameter));
            match &lambda.body {
                LambdaBody::Expression(value) => visitor.expr(value),
                LambdaBody::Block(body) => visitor.statements(&body.statements),
            }
        }
        ExprKind::MethodReference(reference) => receiver(visitor, &reference.receiver),
        ExprKind::Switch(node) => switch(visitor, node),
    }
}

fn receiver<'a>(visitor: &mut impl Visitor<'a>, node: &'a Receiver) {
    if let Receiver::Value(value) = node {
        visitor.expr(value);
    }
}

fn switch<'a>(visitor: &mut impl Visitor<'a>, node: &'a Switch) {
    visitor.expr(&node.selector);
    for case in &node.cases {
        for label in &case.labels {
            if let CaseLabel::Pattern(matched) = label {
                matched.for_each_binding(&mut |variable| visitor.declaration(variable));
            }
        }
        case.guard.iter().for_each(|guard| visitor.guard(guard));
        visitor.statements(&case.body);
    }
}

impl ClassBody {
    /// The fields and the initializer blocks.
    pub fn initializers(&self, is_static: bool) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| match member {
            Member::Field(field, _) => field.flags.is_static() == is_static,
            Member::Initializer(syntax, _) => syntax.is_static == is_static,
            _ => false,
        })
    }
}

impl Pattern {
    pub fn for_each_binding(&self, visit: &mut impl FnMut(LocalId)) {
        match &self.kind {
            PatternKind::Type(variable) => visit(*variable),
            PatternKind::Record(components) => {
                components.iter().for_each(|component| component.pattern.for_each_binding(visit));
            }
            PatternKind::MatchAll => {}
        }
    }
}
