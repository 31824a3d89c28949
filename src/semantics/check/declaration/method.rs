//! The bodies of methods and constructors, written or supplied by the compiler (JLS 8.4 and 8.8).

use crate::base::diagnostic::Place;
use crate::model::declare::SourceClass;
use crate::model::symbols::{Flags, Method, Symbol, Type};
use crate::semantics::check::Checker;
use crate::semantics::check::environment::Owner;
use crate::semantics::check::invocation::plain_invocation;
use crate::semantics::check::problem::CallProblem;
use crate::semantics::rules::{Host, explicit_constructor_call};
use crate::semantics::typed::{
    Block, ConstructorCall, Expr, ExprKind, Local, LocalId, LocalKind, Member, MethodBody, Stmt,
    StmtKind,
};
use clinit_grammar::ast::{self, MethodDeclaration, MethodKind};
use clinit_grammar::{Name, Span, arena, names};

fn as_statement(expr: Expr, span: Span) -> Stmt {
    Stmt { kind: StmtKind::Expression(expr), span }
}

impl Checker {
    pub(super) fn method(&mut self, syntax: &'static MethodDeclaration) -> Option<Member> {
        let name = if matches!(syntax.kind, MethodKind::Method { .. }) {
            syntax.name.name
        } else {
            names::INIT
        };
        let mut overloads = self.env.class.members().methods_named(name).iter();
        let &method = overloads.find(|it| it.syntax.is_some_and(|it| std::ptr::eq(it, syntax)))?;
        let mut env = self.member_environment(Owner::Method(method));
        env.scope = arena::transient(|| env.scope.with_type_parameters(method.type_parameters));
        Some(self.within(env, |this| {
            let before = this.lint().before_signature();
            this.headers().method(method, syntax);
            this.lint().after_signature(before, method.owner);
            let parameters = this.parameters(method, syntax.parameters);
            this.lint().on_method(method, syntax);
            this.annotations().default_value(method, syntax);
            let nested_before = this.nested_code_count;
            let body = syntax.body.as_ref().map(|outline| {
                let found =
                    this.bodies.binary_search_by_key(&outline.span.start, |body| body.span.start);
                let body = found.map_or(outline, |index| &this.bodies[index]);
                if method.is_constructor() { this.constructor_body(body) } else { this.block(body) }
            });
            let position = syntax.name.span.start;
            Member::Method(Box::new(MethodBody {
                symbol: method,
                parameters,
                body,
                has_nested_code: this.nested_code_count > nested_before,
                position,
            }))
        }))
    }

    fn parameters(&mut self, method: &Method, written: &'static [ast::Variable]) -> Vec<LocalId> {
        let is_derived = method.flags.intersects(Flags::COMPACT_CONSTRUCTOR | Flags::IMPLICIT);
        let components =
            SourceClass::of(method.owner).filter(|_| is_derived).map(|it| it.syntax.components);
        let pairs = components.unwrap_or(written).iter().zip(method.parameters);
        pairs.map(|(syntax, &ty)| self.declare_local(syntax, ty, LocalKind::Parameter)).collect()
    }

    /// Runs `check` in the early construction context (JLS 8.8.7).
    fn before_super<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.env.under_construction;
        self.env.under_construction = arena::copy(&[outer, &[self.env.class]].concat());
        let result = check(self);
        self.env.under_construction = outer;
        result
    }

    fn implicit_super(&mut self, place: Place) -> Option<Stmt> {
        self.env.class.supertypes().superclass?;
        Some(as_statement(self.before_super(|this| this.implicit_super_call(place)), place.span))
    }

    fn constructor_body(&mut self, body: &ast::Block) -> Block {
        let all = body.statements.iter().enumerate();
        let mut calls = all.filter_map(|(index, it)| Some((index, explicit_constructor_call(it)?)));
        let (mut statements, rest) = match calls.next() {
            None => (Vec::from_iter(self.implicit_super(body.span.start.into())), body.statements),
            Some((index, (syntax, call))) => {
                if index > 0 {
                    self.require(syntax, clinit_grammar::Feature::FlexibleConstructors);
                }
                let prologue = self.before_super(|this| {
                    let mut prologue = this.statements(&body.statements[..index]);
                    let checked = this.constructor_call(syntax, call, false);
                    prologue.push(as_statement(checked, body.statements[index].span));
                    prologue
                });
                (prologue, &body.statements[index + 1..])
            }
        };
        for (_, (syntax, _)) in calls {
            self.error(syntax, CallProblem::RedundantConstructorCall);
        }
        statements.extend(self.statements(rest));
        Block { statements, span: body.span }
    }

    fn supplied_constructor(
        &mut self,
        body: impl FnOnce(&mut Self, &'static Method, Place) -> (Vec<LocalId>, Option<Stmt>),
    ) -> Option<Member> {
        let mut constructors = self.env.class.members().methods_named(names::INIT).iter();
        let &symbol = constructors.find(|it| it.flags.contains(Flags::IMPLICIT))?;
        let syntax = SourceClass::of(symbol.owner)?.syntax;
        let position = if syntax.is_implicit { syntax.span.start } else { syntax.position };
        let env = self.member_environment(Owner::Method(symbol));
        let (parameters, call) = self.within(env, |this| body(this, symbol, position.into()));
        let body = Some(Block { statements: Vec::from_iter(call), span: Span::at(position) });
        Some(Member::Method(Box::new(MethodBody {
            symbol,
            parameters,
            body,
            has_nested_code: false,
            position,
        })))
    }

    /// The default constructor (JLS 8.8.9), or a record's implicit canonical one (8.10.4).
    pub(super) fn implicit_constructor(&mut self) -> Option<Member> {
        self.supplied_constructor(|this, symbol, place| {
            (this.parameters(symbol, &[]), this.implicit_super(place))
        })
    }

    /// It passes its parameters on to `inherited` (JLS 15.9.5.1).
    pub(super) fn anonymous_constructor_body(
        &mut self,
        inherited: &'static Method,
        has_outer: bool,
    ) -> Option<Member> {
        self.supplied_constructor(|this, symbol, Place { position, span }| {
            let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
            for (index, &ty) in symbol.parameters.iter().enumerate() {
                let (name, kind) = (Name::new(&format!("x{index}")), LocalKind::Parameter);
                let (is_final, constant, syntax) = (false, None, None);
                let id = this.add_local(Local { name, ty, kind, is_final, constant, span, syntax });
                parameters.push(id);
                arguments.push(Expr { kind: ExprKind::Local(id), ty, constant, position, span });
            }
            this.lint().on_use(position, Symbol::Method(inherited));
            let outer = has_outer.then(|| arguments.remove(0));
            let passed = &symbol.parameters[usize::from(has_outer)..];
            let mut invocation = plain_invocation(inherited, passed, arguments);
            invocation.thrown = symbol.throws;
            let call =
                ConstructorCall { is_super: true, outer, invocation, name_position: position };
            let kind = ExprKind::ConstructorCall(Box::new(call));
            let call = Expr { kind, ty: Type::Void, constant: None, position, span };
            (parameters, Some(as_statement(call, span)))
        })
    }

    /// JLS 8.8.7
    pub(super) fn check_constructor_cycles(&mut self, members: &[Member]) {
        let delegation = |member: &Member| {
            let Member::Method(body) = member else { return None };
            let statements =
                body.body.as_ref().filter(|_| body.symbol.is_constructor())?.statements.iter();
            statements.into_iter().find_map(|statement| match &statement.kind {
                StmtKind::Expression(Expr { kind: ExprKind::ConstructorCall(call), .. })
                    if !call.is_super =>
                {
                    Some((body.symbol, call.invocation.method, call.name_position))
                }
                _ => None,
            })
        };
        let calls: Vec<_> = members.iter().filter_map(delegation).collect();
        let next = |call: &&(&Method, &Method, u32)| calls.iter().find(|it| it.0 == call.1);
        for call in &calls {
            let mut chain = std::iter::successors(Some(call), next).take(calls.len());
            if let Some(closing) = chain.find(|it| it.1 == call.0) {
                self.error(closing.2, CallProblem::RecursiveConstructor);
                return;
            }
        }
    }
}
