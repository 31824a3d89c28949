//! Names, field accesses, `this` and `super` (JLS 6.5.2, 6.5.6, 15.8 and 15.11).

use super::assignment::is_blank;
use super::{erroneous, folded, parenthesized, typed};
use crate::base::diagnostic::Place;
use crate::model::lookup::{
    Miss, NameProblem, Qualifier, VariableName, Viewer, find_field, has_unknown_supertype,
    report_member, report_miss, suggest_in_scope,
};
use crate::model::symbols::{Class, Field, Package, Symbol, Type};
use crate::semantics::check::Checker;
use crate::semantics::check::problem::{Detail, ExpressionProblem, StatementProblem, VarFault};
use crate::semantics::lint::TypeRole;
use crate::semantics::typed::{Expr, ExprKind, Receiver, Super};
use clinit_grammar::ast::{self, ExprKind as Syntax, Identifier};
use clinit_grammar::{Name, names};
use std::fmt::Display;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Read,
    /// The left side of `=`.
    Write,
    /// Read and then written.
    Update,
}

/// What a name may stand for in its place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Allowed {
    Variable,
    VariableOrType,
    Anything,
}

pub enum Named {
    Value(Expr),
    Type(Type),
    Package(&'static Package),
}

impl Checker {
    pub(super) fn variable(&mut self, syntax: &'static ast::Expr, usage: Usage) -> Expr {
        match self.classify(syntax, Allowed::Variable, usage) {
            Named::Value(expr) => expr,
            _ => erroneous(syntax),
        }
    }

    pub fn value_or_type(&mut self, syntax: &'static ast::Expr) -> Named {
        self.classify(syntax, Allowed::VariableOrType, Usage::Read)
    }

    /// What stands before the dot of a call, or before `::`.
    pub fn receiver(&mut self, syntax: &'static ast::Expr) -> Receiver {
        match syntax.kind {
            Syntax::Super(qualifier) => self.super_receiver(syntax, qualifier),
            _ => match self.value_or_type(syntax) {
                Named::Value(value) => Receiver::Value(Box::new(value)),
                Named::Type(ty) => Receiver::Type(ty),
                Named::Package(_) => Receiver::Type(Type::ERROR),
            },
        }
    }

    /// The type whose members a receiver offers.
    pub fn site(&self, receiver: &Receiver) -> Type {
        match receiver {
            Receiver::Implicit(class) => Type::Class(class.declared()),
            Receiver::Imported(class) => class.erasure(),
            Receiver::Type(ty) => *ty,
            Receiver::Value(value) => match self.types.without_capture(value.ty) {
                array @ Type::Array(_) => array,
                _ => self.types.capture(value.ty),
            },
            Receiver::Super(receiver) => receiver.ty,
        }
    }

    pub fn viewer(&self, receiver: &Receiver) -> Viewer {
        Viewer { selects_super: matches!(receiver, Receiver::Super(_)), ..self.env.scope.viewer() }
    }

    fn classify(&mut self, syntax: &'static ast::Expr, allowed: Allowed, usage: Usage) -> Named {
        match syntax.kind {
            Syntax::Name(name) => self.simple_name(syntax, name, allowed, usage),
            Syntax::Select(qualifier, name) => self.select(syntax, qualifier, name, allowed, usage),
            Syntax::Type(written) => Named::Type(self.type_as(written, TypeRole::Qualifier)),
            Syntax::Parenthesized(inner)
                if allowed > Allowed::Variable
                    && matches!(inner.kind, Syntax::Name(_) | Syntax::Select(..)) =>
            {
                match self.classify(inner, Allowed::VariableOrType, usage) {
                    Named::Value(value) => Named::Value(parenthesized(syntax, value)),
                    _ => {
                        self.error(syntax, ExpressionProblem::ParenthesizedType);
                        Named::Value(erroneous(syntax))
                    }
                }
            }
            _ => Named::Value(self.expression(syntax)),
        }
    }

    fn simple_name(
        &mut self,
        syntax: &ast::Expr,
        name: Name,
        allowed: Allowed,
        usage: Usage,
    ) -> Named {
        let mut miss = match self.env.scope.find_variable(&self.types, name) {
            Ok(VariableName::Local(id, constant)) => {
                let mut ty = self.tables[id].ty;
                if ty == Type::Void {
                    let problem = StatementProblem::CannotInferLocal(name, VarFault::SelfReference);
                    ty = self.fail(syntax, problem);
                }
                let ty = self.used_as(ty, usage);
                return Named::Value(folded(syntax, ExprKind::Local(id), ty, constant));
            }
            Ok(VariableName::Member(field, class)) => {
                if !field.flags.is_static() {
                    self.check_early_field(syntax, class, field, usage);
                }
                let receiver = Receiver::Implicit(class);
                return Named::Value(self.field_access(syntax, field, receiver, usage));
            }
            Ok(VariableName::Imported(field, class)) => {
                let receiver = Receiver::Imported(class);
                return Named::Value(self.field_access(syntax, field, receiver, usage));
            }
            Err(miss) => miss,
        };
        if allowed >= Allowed::VariableOrType && !miss.hides_types() {
            match self.env.scope.find_type(name) {
                Ok(found) => {
                    if let crate::model::lookup::TypeName::Class(class, _) = found {
                        self.resolver().reject_preview(class, syntax.into());
                        self.lint().on_class_name(syntax, class);
                    }
                    return Named::Type(self.resolver().type_of_name(found));
                }
                // An inaccessible field is no member, so it does not obscure a package.
                Err(Miss::NotFound) if allowed == Allowed::Anything => {
                    return Named::Package(self.types.symbols.package(name));
                }
                Err(Miss::NotFound) => {}
                Err(other) => miss = other,
            }
        }
        self.report_unqualified(syntax.into(), miss, "variable", name, name);
        Named::Value(erroneous(syntax))
    }

    pub fn report_unqualified(
        &mut self,
        place: Place,
        miss: Miss,
        kind: &'static str,
        name: Name,
        shown: impl Display,
    ) {
        let scope = self.env.scope;
        let is_consequence =
            matches!(miss, Miss::NotFound) && has_unknown_supertype(self.env.class);
        let location = Some(Qualifier::Type(Type::Class(self.env.class.declared())));
        if let Some(error) = report_miss(&mut self.log, place, miss, kind, shown, location) {
            error.is_consequence = is_consequence;
            suggest_in_scope(error, scope, kind, name);
        }
    }

    pub fn report_field(&mut self, place: Place, miss: Miss, site: Type, name: Name) {
        report_member(&mut self.log, place, miss, site, ("variable", name), name);
    }

    fn used_as(&self, ty: Type, usage: Usage) -> Type {
        if usage == Usage::Read { self.types.capture(ty) } else { ty }
    }

    fn field_access(
        &mut self,
        syntax: &ast::Expr,
        field: &'static Field,
        receiver: Receiver,
        usage: Usage,
    ) -> Expr {
        self.check_initialization_order(syntax, field, usage);
        self.lint().on_selection(syntax.into(), &receiver, Symbol::Field(field));
        self.lint().on_use(syntax, Symbol::Field(field));
        let site = self.site(&receiver);
        self.check_member_of_intersection(syntax.into(), site, field.owner);
        if usage != Usage::Read {
            self.lint().on_assignment(syntax.into(), site, field);
        }
        let ty = self.used_as(self.types.field_type(site, field), usage);
        let is_name = !matches!(receiver, Receiver::Value(_) | Receiver::Super(_));
        let constant = if is_name { field.constant() } else { None };
        if field.constant().is_some() {
            self.tables.constant_reads.push((syntax.span, field, self.env.class));
        }
        if constant.is_none() && field.flags.is_final() && !is_blank(field) {
            self.first_reads.entry(field).or_insert_with(|| self.log.next_turn());
        }
        folded(syntax, ExprKind::Field(field, receiver), ty, constant)
    }

    /// Before `super(...)`, a constructor may only assign its own uninitialized fields.
    fn check_early_field(
        &mut self,
        syntax: &ast::Expr,
        class: &'static Class,
        field: &Field,
        usage: Usage,
    ) {
        if !self.env.under_construction.contains(&class) {
            return;
        }
        let is_direct = class == self.env.class && field.owner == class && !self.env.is_in_lambda;
        if usage != Usage::Write || !is_direct {
            self.error(syntax, ExpressionProblem::BeforeSuper(field.to_string()));
        } else if !is_blank(field) {
            self.error(syntax, ExpressionProblem::InitializedBeforeSuper(field.name));
        } else {
            self.require(syntax, clinit_grammar::Feature::FlexibleConstructors);
        }
    }

    fn select(
        &mut self,
        syntax: &ast::Expr,
        qualifier: &'static ast::Expr,
        name: Identifier,
        allowed: Allowed,
        usage: Usage,
    ) -> Named {
        let is_early_write = usage == Usage::Write
            && matches!(qualifier.kind, Syntax::This(None))
            && self.env.under_construction.contains(&self.env.class);
        let before =
            if allowed == Allowed::Variable { Allowed::VariableOrType } else { Allowed::Anything };
        let receiver = match qualifier.kind {
            Syntax::Super(class) => match self.super_receiver(qualifier, class) {
                // Only methods can be selected from an interface's `super` (JLS 15.11.2).
                Receiver::Super(found)
                    if let Some(interface) = found.ty.class().filter(|it| it.is_interface()) =>
                {
                    Receiver::Type(
                        self.fail(qualifier, ExpressionProblem::NotAnEnclosingClass(interface)),
                    )
                }
                other => other,
            },
            _ if is_early_write => {
                let this = Type::Class(self.env.class.declared());
                Receiver::Value(Box::new(typed(qualifier, ExprKind::This, this)))
            }
            _ => match self.classify(qualifier, before, Usage::Read) {
                Named::Value(value) => Receiver::Value(Box::new(value)),
                Named::Type(ty) => Receiver::Type(self.types.upper_bound(ty)),
                Named::Package(package) => {
                    let found =
                        self.select_type(syntax, Qualifier::Package(package), name.name, allowed);
                    if matches!(found, Named::Type(ty) if !ty.is_error()) {
                        self.resolver()
                            .check_visible(Qualifier::Package(package), qualifier.into());
                    }
                    return found;
                }
            },
        };
        let site = self.site(&receiver);
        if !self.check_dereferenceable(syntax.into(), site) {
            return Named::Value(erroneous(syntax));
        }
        let miss =
            match (find_field(&self.types, self.viewer(&receiver), site, name.name), receiver) {
                (Ok(field), Receiver::Type(_)) if !field.flags.is_static() => {
                    NameProblem::StaticContext("variable", field.to_string()).into()
                }
                (Ok(field), receiver) => {
                    if is_early_write {
                        self.check_early_field(syntax, self.env.class, field, usage);
                    }
                    return Named::Value(self.field_access(syntax, field, receiver, usage));
                }
                (Err(_), Receiver::Value(array))
                    if name.name == names::LENGTH
                        && self.types.upper_bound(site).component().is_some() =>
                {
                    return Named::Value(typed(syntax, ExprKind::ArrayLength(array), Type::Int));
                }
                (Err(miss), Receiver::Type(_))
                    if allowed > Allowed::Variable
                        && !matches!(
                            Qualifier::Type(site).select(self.env.scope.viewer(), name.name),
                            Err(Miss::NotFound)
                        )
                        && !miss.hides_types() =>
                {
                    return self.select_type(syntax, Qualifier::Type(site), name.name, allowed);
                }
                (Err(miss), _) => miss,
            };
        self.report_field(syntax.into(), miss, site, name.name);
        Named::Value(erroneous(syntax))
    }

    /// A member of a later part of an intersection is reached by a cast to the class that declares it.
    pub fn check_member_of_intersection(
        &mut self,
        place: Place,
        site: Type,
        owner: &'static Class,
    ) {
        if !matches!(site, Type::Class(_))
            && site.erasure().class().is_some_and(|first| !first.is_subclass_of(owner))
        {
            self.env.scope.viewer().require_access(owner, place, &mut self.log);
        }
    }

    /// False if `site` has no members.
    pub fn check_dereferenceable(&mut self, place: Place, site: Type) -> bool {
        if !site.is_error() && !site.is_reference() {
            self.error(place, ExpressionProblem::NotDereferenceable(site));
        }
        !site.is_error() && site.is_reference()
    }

    fn select_type(
        &mut self,
        syntax: &ast::Expr,
        qualifier: Qualifier,
        name: Name,
        allowed: Allowed,
    ) -> Named {
        let miss = match qualifier.select(self.env.scope.viewer(), name) {
            Ok(Qualifier::Type(ty)) => {
                if let Some(class) = ty.class() {
                    self.lint().on_class_name(syntax, class);
                }
                return Named::Type(ty);
            }
            Ok(Qualifier::Package(package)) if allowed == Allowed::Anything => {
                return Named::Package(package);
            }
            Ok(Qualifier::Package(_)) => Miss::NotFound,
            Err(miss) => miss,
        };
        let first = std::iter::successors(Some(syntax), |it| match it.kind {
            Syntax::Select(inner, _) => Some(inner),
            _ => None,
        })
        .last();
        if let (Some(first), Qualifier::Package(_)) = (first, qualifier)
            && let Syntax::Name(first_name) = first.kind
            && let Err(denied @ Miss::Wrong(_)) =
                self.env.scope.find_variable(&self.types, first_name)
        {
            self.report_unqualified(first.into(), denied, "variable", first_name, first_name);
        } else {
            report_miss(&mut self.log, syntax.into(), miss, "class", name, Some(qualifier));
        }
        Named::Type(Type::ERROR)
    }

    /// Whether the `this` of `class`, which must enclose this place, can be used here.
    pub fn check_this_available(
        &mut self,
        place: Place,
        class: &'static Class,
        keyword: &str,
    ) -> bool {
        match self.env.scope.enclosing_bodies().find(|body| body.0 == class) {
            None => self.error(place, ExpressionProblem::NotAnEnclosingClass(class)),
            Some((_, true)) => {
                self.error(place, NameProblem::StaticContext("variable", keyword.into()))
            }
            Some(_) if self.env.under_construction.contains(&class) => {
                self.error(place, ExpressionProblem::BeforeSuper(keyword.into()))
            }
            Some(_) => return true,
        };
        false
    }

    fn qualifying_class(&mut self, qualifier: Option<&ast::TypeRef>) -> Option<&'static Class> {
        let Some(written) = qualifier else { return Some(self.env.class) };
        match self.resolver().resolve(written) {
            Type::Class(ty) => return Some(ty.class),
            Type::Error(_) => Type::ERROR,
            _ => self.fail(written, NameProblem::SelectFromTypeVariable),
        };
        None
    }

    pub(super) fn this(&mut self, syntax: &ast::Expr, qualifier: Option<&ast::TypeRef>) -> Expr {
        match self.qualifying_class(qualifier) {
            Some(class) if self.check_this_available(syntax.into(), class, "this") => {
                let kind = if qualifier.is_some() {
                    ExprKind::QualifiedThis(class)
                } else {
                    ExprKind::This
                };
                typed(syntax, kind, Type::Class(class.declared()))
            }
            _ => erroneous(syntax),
        }
    }

    fn super_receiver(&mut self, syntax: &ast::Expr, qualifier: Option<&ast::TypeRef>) -> Receiver {
        let Some(class) = self.qualifying_class(qualifier) else {
            return Receiver::Type(Type::ERROR);
        };
        let interfaces = self.env.class.supertypes().interfaces;
        let (of, supertype) = match interfaces.iter().find(|it| it.class == class) {
            Some(&interface) => {
                let mut direct = self.env.class.direct_supertypes();
                if let Some(other) =
                    direct.find(|it| it.class != class && it.class.is_subclass_of(class))
                {
                    self.error(syntax, ExpressionProblem::BadDefaultSuper(class))
                        .detail(Detail::RedundantInterface(class, other.class));
                    return Receiver::Type(Type::ERROR);
                }
                (self.env.class, Some(interface))
            }
            None => (class, class.supertypes().superclass.filter(|_| !class.is_interface())),
        };
        if !self.check_this_available(syntax.into(), of, "super") || of.supertypes().is_erroneous {
            return Receiver::Type(Type::ERROR);
        }
        let Some(supertype) = supertype else {
            let name = names::SUPER;
            self.report_unqualified(syntax.into(), Miss::NotFound, "variable", name, name);
            return Receiver::Type(Type::ERROR);
        };
        Receiver::Super(Box::new(Super {
            of,
            ty: Type::Class(supertype),
            names_class: qualifier.is_some() && of == class,
        }))
    }
}
