//! Serializable lambdas: their stable names, and `$deserializeLambda$`, which makes them again.

use super::{Converter, WrittenIn};
use crate::backend::emit::signature;
use crate::backend::ir::{
    self, At, Block, Case, Closure, Dynamic, Expr, ExprKind, HandleKind, MemberRef, ParameterFlags,
    Role, Stmt, StmtKind, class_name, java_hash, method_descriptor, modified_utf8,
};
use crate::backend::lower::code::switch::{PreparedSwitch, SwitchSite};
use crate::backend::lower::context::Context;
use crate::backend::lower::variables::Variables;
use crate::model::symbols::{Method, Type};
use crate::semantics::typed::LocalId;
use clinit_grammar::ast::BinaryOperator;
use clinit_grammar::{Name, Span};
use ristretto_classfile::MethodAccessFlags;

const SERIALIZED_LAMBDA: &str = "java/lang/invoke/SerializedLambda";

pub struct SerializableSite {
    pub site: &'static Dynamic,
    pub kind: HandleKind,
    pub target: MemberRef,
    pub interface: Type,
    /// The interface's abstract method.
    pub method: &'static Method,
    pub captured: Vec<Expr>,
}

impl Converter<'_, '_> {
    /// Part of a method's name that stays the same when unrelated lambdas are added.
    pub fn stable_hash(&self, closure: &Closure, is_reference: bool, captured: &[LocalId]) -> i32 {
        let mut key = match self.origin {
            WrittenIn::Method(method) => signature::text(|writer| writer.method(method)),
            WrittenIn::Field(field) if is_reference => {
                signature::text(|writer| writer.ty(field.ty))
            }
            _ => String::from("()V"),
        };
        key += &format!(":{} ", closure.function.method.owner.dotted_binary_name());
        key.extend(self.variable.map(|name| format!("{name}=")));
        for &variable in captured {
            let (name, ty) = match self.class.layout.capture(variable) {
                Some(capture) => (capture.field.name, capture.ty),
                None => (self.variables.as_parameter(variable).name, self.variables[variable].ty),
            };
            key += &format!("{} {name},", signature::text(|writer| writer.ty(ty)));
        }
        hash_of(Name::new(&key))
    }
}

pub fn deserializer(
    sites: &[SerializableSite],
    cx: Context,
    variables: &mut Variables,
    at: At,
) -> Option<ir::Method> {
    let names = in_hash_map_order(sites.iter().map(|site| site.target.name));
    if names.is_empty() {
        return None;
    }
    let switch = SwitchSite::new(Span::at(at.0), false);
    let ty = cx.library_type(SERIALIZED_LAMBDA);
    let parameter = variables.parameter(Name::new("lambda"), ty, ParameterFlags::empty());
    let lambda = at.parameter(&parameter);
    let cases = names.iter().zip(0..).map(|(&name, index)| {
        let named = sites.iter().filter(|site| site.target.name == name);
        let mut body = Vec::from_iter(named.map(|site| recreate(site, &lambda, cx, at)));
        body.push(at.statement(StmtKind::Break(switch.label)));
        Case { values: vec![index], is_default: false, body }
    });
    let strings = Vec::from_iter(names.iter().copied().map(ir::text).zip(0..));
    let name = ask(&lambda, "getImplMethodName", None, cx.types.string());
    let temporaries = [name.ty, Type::Int].map(|ty| variables.temporary(ty));
    let (setup, selector) = switch.index_of_string(name, &strings, temporaries, cx);
    let search = PreparedSwitch { setup, switch: switch.switch(selector, cases.collect()) };

    let message = vec![cx.string(Name::new("Invalid lambda deserialization"), at)];
    let fail =
        cx.throw_new("java/lang/IllegalArgumentException", "(Ljava/lang/String;)V", message, at);
    let flags = MethodAccessFlags::PRIVATE | MethodAccessFlags::STATIC;
    let name = Name::new("$deserializeLambda$");
    let method = at.method(Role::Lambda, flags, name, vec![parameter], cx.types.object());
    Some(ir::Method { body: Some(Block::of(vec![search.into_statement(switch), fail])), ..method })
}

/// Returns a new instance if `lambda` describes this site.
fn recreate(site: &SerializableSite, lambda: &Expr, cx: Context, at: At) -> Stmt {
    let kind = ask(lambda, "getImplMethodKind", None, Type::Int);
    let mut test = at.test(BinaryOperator::Equal, kind, at.int(site.kind as i32));
    let equals = MemberRef::library("java/lang/Object", "equals", "(Ljava/lang/Object;)Z");
    for (getter, expected) in [
        ("getFunctionalInterfaceClass", class_name(site.interface)),
        ("getFunctionalInterfaceMethodName", site.method.name),
        ("getFunctionalInterfaceMethodSignature", site.method.descriptor()),
        ("getImplClass", site.target.owner),
        ("getImplMethodSignature", site.target.descriptor),
    ] {
        let both = vec![ask(lambda, getter, None, cx.types.string()), cx.string(expected, at)];
        test = at.and(test, at.call(equals, both, Type::Boolean));
    }
    let captured = site.captured.iter().zip(0..).map(|(original, index)| {
        let ty = original.ty;
        if let Some(constant) = original.constant() {
            return at.constant(constant, ty);
        }
        let value = ask(lambda, "getCapturedArg", Some(at.int(index)), cx.types.object());
        cx.coerce(value, cx.types.object(), ty, at)
    });
    let instance = at.expr(ExprKind::InvokeDynamic(site.site, captured.collect()), site.interface);
    at.branch(test, at.finish_with(instance), None)
}

fn ask(lambda: &Expr, getter: &str, argument: Option<Expr>, result: Type) -> Expr {
    let descriptor = method_descriptor(argument.as_ref().map(|argument| argument.ty), result);
    let method = MemberRef::library(SERIALIZED_LAMBDA, getter, descriptor.as_str());
    At(lambda.position).call(method, [lambda.clone()].into_iter().chain(argument).collect(), result)
}

fn hash_of(name: Name) -> i32 {
    java_hash(modified_utf8(name.as_str()))
}

/// The distinct names as a `java.util.HashMap` would list them, which is javac's order of cases.
fn in_hash_map_order(names: impl Iterator<Item = Name>) -> Vec<Name> {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut names: Vec<_> = names.filter(|&name| seen.insert(name)).collect();
    let buckets = (names.len() * 4).div_ceil(3).next_power_of_two().max(16) as u32;
    names.sort_by_key(|&name| {
        let hash = hash_of(name) as u32;
        (hash ^ hash >> 16) % buckets
    });
    names
}
