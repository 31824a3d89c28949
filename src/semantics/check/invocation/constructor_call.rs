//! `this(...)` and `super(...)`, written or implied (JLS 8.8.7).

use crate::base::diagnostic::Place;
use crate::model::symbols::{ClassType, Method, Nesting, Type};
use crate::semantics::check::Checker;
use crate::semantics::check::expression::{erroneous, typed};
use crate::semantics::check::problem::{CallProblem, ExpressionProblem};
use crate::semantics::typed::{ConstructorCall, Expr, ExprKind, Invocation};
use clinit_grammar::{ast, names};

pub fn plain_invocation(
    method: &'static Method,
    parameters: &'static [Type],
    arguments: Vec<Expr>,
) -> Invocation {
    let (varargs_element, thrown, type_arguments) = Default::default();
    Invocation { method, parameters, varargs_element, arguments, thrown, type_arguments }
}

impl Checker {
    /// The `super()` that the compiler supplies.
    pub fn implicit_super_call(&mut self, place: Place) -> Expr {
        let Place { position, span } = place;
        let call = clinit_grammar::arena::alloc(ast::ConstructorCall {
            is_super: true,
            outer: None,
            type_arguments: &[],
            arguments: &[],
            name_position: position,
        });
        let syntax = ast::Expr { kind: ast::ExprKind::ConstructorCall(call), span, position };
        self.constructor_call(&syntax, call, true)
    }

    pub fn constructor_call(
        &mut self,
        syntax: &ast::Expr,
        call: &'static ast::ConstructorCall,
        is_implicit: bool,
    ) -> Expr {
        let class = self.env.class;
        let arguments = self.arguments(syntax.span.start, call.arguments);
        let type_arguments = self.type_arguments(call.type_arguments);
        let ty = if call.is_super {
            class.supertypes().superclass.filter(|_| !class.supertypes().is_erroneous)
        } else {
            Some(class.declared())
        };
        let Some(ty) = ty else {
            if class == self.types.known.object {
                self.error(syntax, CallProblem::NoSuperclass);
            }
            self.abandon(arguments);
            return erroneous(syntax);
        };
        let outer = self.outer_of_superclass(syntax, call, ty);
        let place = Place { position: call.name_position, span: syntax.span };
        let mut search =
            self.constructor_search(ty, if is_implicit { syntax.into() } else { place });
        search.type_arguments = type_arguments;
        search.viewer.selects_super = true;
        let invocation = if let (true, [constructor, ..]) =
            (call.is_super && class.is_enum(), search.candidates)
        {
            if !is_implicit {
                self.error(syntax, CallProblem::SuperInEnum);
            }
            plain_invocation(constructor, &[], Vec::new())
        } else {
            match self.choose(&search, &arguments) {
                Ok(choice) => {
                    self.lint_choice(&search, choice.method, syntax.into());
                    let applied = self.apply(&search, choice, arguments, syntax.into());
                    self.finish_invocation(applied, call.type_arguments).0
                }
                Err(failure) => {
                    let name = if ty.class.outline().nesting == Nesting::Anonymous {
                        names::INIT
                    } else {
                        ty.class.outline().simple_name
                    };
                    self.report_failure(failure, &search, name, &arguments);
                    self.abandon(arguments);
                    return erroneous(syntax);
                }
            }
        };
        let (is_super, name_position) = (call.is_super, call.name_position);
        let call = ConstructorCall { is_super, outer, invocation, name_position };
        self.linted(typed(syntax, ExprKind::ConstructorCall(Box::new(call)), Type::Void))
    }

    /// JLS 8.8.7.1
    fn outer_of_superclass(
        &mut self,
        syntax: &ast::Expr,
        call: &ast::ConstructorCall,
        ty: &'static ClassType,
    ) -> Option<Expr> {
        let outline = ty.class.outline();
        let owner = outline.enclosing_class.filter(|_| outline.has_enclosing_instance);
        match (call.outer, owner) {
            (Some(outer), _)
                if matches!(outer.kind, ast::ExprKind::Literal(ast::Literal::Null)) =>
            {
                self.resolver().unexpected(outer, "reference", Type::Null);
            }
            (Some(outer), Some(owner)) => {
                return Some(
                    self.expression_as(outer, Type::Class(ty.outer.unwrap_or(owner.raw()))),
                );
            }
            (Some(outer), None) => {
                self.error(outer, CallProblem::IllegalQualifier(ty.class));
            }
            (None, _) if call.is_super && outline.nesting == Nesting::Local => {
                self.check_enclosing_instance(syntax.into(), ty.class)
            }
            (None, Some(owner)) if call.is_super && outline.nesting == Nesting::Member => {
                let mut around = self.env.scope.enclosing_bodies().skip(1);
                match around.find(|body| body.0.is_subclass_of(owner)) {
                    Some((_, true)) => self.error(syntax, CallProblem::NoEnclosingInstance(owner)),
                    Some((holder, _)) if self.env.under_construction.contains(&holder) => {
                        self.error(syntax, ExpressionProblem::BeforeSuper("this".into()))
                    }
                    Some(_) => return None,
                    None => self.error(syntax, CallProblem::EnclosingInstanceRequired(ty.class)),
                };
            }
            _ => {}
        }
        None
    }
}
