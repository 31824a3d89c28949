//! Serializable lambdas: their stable names, and `$deserializeLambda$`, which makes them again.

use super::Origin;
use crate::backend::emit::signature;
use crate::backend::ir::{
    self, At, Block, Case, Dynamic, Expr, ExprKind, HandleKind, MemberRef, ParameterFlags, Stmt,
    StmtKind, class_name, java_hash, method_descriptor, modified_utf8, text,
};
use crate::backend::lower::Lowerer;
use crate::backend::lower::classes::method::{Rank, synthetic_method};
use crate::backend::lower::code::switch::{PreparedSwitch, SwitchSite};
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

impl Lowerer<'_> {
    /// Part of a method's name that stays the same when unrelated lambdas are added.
    pub fn stable_hash(
        &self,
        origin: Origin,
        is_reference: bool,
        interface: Type,
        variable: Option<Name>,
        captured: &[LocalId],
    ) -> i32 {
        let mut key = match origin {
            Origin::Method(method) => signature::text(|writer| writer.method(method)) + ":",
            Origin::Field(field) if is_reference => {
                signature::text(|writer| writer.ty(field.ty)) + ":"
            }
            _ => String::from("()V:"),
        };
        key += &class_name(interface).as_str().replace('/', ".");
        key.push(' ');
        key.extend(variable.map(|name| format!("{name}=")));
        for &variable in captured {
            let capture =
                self.class.layout.captures.iter().find(|capture| capture.variable == variable);
            let (name, ty) = match capture {
                Some(capture) => (capture.field.name, capture.ty),
                None => (self.as_parameter(variable).name, self.variables[variable.0 as usize].ty),
            };
            let ty = signature::text(|writer| writer.ty(ty));
            key += &format!("{ty} {name},");
        }
        hash_of(Name::new(&key))
    }

    pub fn deserializer(&mut self) -> Option<ir::Method> {
        let sites = std::mem::take(&mut self.class.closures.serializable);
        let names = in_hash_map_order(sites.iter().map(|site| site.target.name));
        if names.is_empty() {
            return None;
        }
        let at = self.class.at();
        let site = SwitchSite::new(Span::at(at.0), false);
        let ty = self.library_type(SERIALIZED_LAMBDA);
        let parameter = self.parameter(Name::new("lambda"), ty, ParameterFlags::empty());
        let lambda = at.local(parameter.variable, ty);
        let cases = names.iter().zip(0..).map(|(&name, index)| {
            let named = sites.iter().filter(|site| site.target.name == name);
            let mut body: Vec<_> = named.map(|site| self.recreate(site, &lambda, at)).collect();
            body.push(at.statement(StmtKind::Break(site.label)));
            Case { values: vec![index], is_default: false, body }
        });
        let cases = cases.collect();
        let (strings, mut setup): (Vec<_>, _) =
            (names.into_iter().map(text).zip(0..).collect(), Vec::new());
        let name = ask(&lambda, "getImplMethodName", None, self.types.string());
        let selector = self.index_of_string(name, &strings, site, &mut setup);
        let search = PreparedSwitch { setup, switch: site.switch(selector, cases) };

        let class = "java/lang/IllegalArgumentException";
        let constructor = MemberRef::library(class, "<init>", "(Ljava/lang/String;)V");
        let message = self.string(Name::new("Invalid lambda deserialization"), at);
        let error = at.expr(ExprKind::New(constructor, vec![message]), self.library_type(class));
        let statements = vec![search.into_statement(site), at.throw(error)];
        let flags = MethodAccessFlags::PRIVATE | MethodAccessFlags::STATIC;
        let name = Name::new("$deserializeLambda$");
        Some(ir::Method {
            body: Some(Block { statements, ..Block::default() }),
            rank: Rank::Lambda as i32,
            ..synthetic_method(name, flags, vec![parameter], self.types.object(), at)
        })
    }

    /// Returns a new instance if `lambda` describes this site.
    fn recreate(&self, site: &SerializableSite, lambda: &Expr, at: At) -> Stmt {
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
            let both =
                vec![ask(lambda, getter, None, self.types.string()), self.string(expected, at)];
            test = at.and(test, at.call(equals, both, Type::Boolean));
        }
        let captured = site.captured.iter().zip(0..).map(|(original, index)| {
            let ty = original.ty;
            if let Some(constant) = original.constant() {
                return at.constant(constant, ty);
            }
            let value = ask(lambda, "getCapturedArg", Some(at.int(index)), self.types.object());
            self.coerce(value, self.types.object(), ty, at)
        });
        let instance =
            at.expr(ExprKind::InvokeDynamic(site.site, captured.collect()), site.interface);
        at.branch(test, at.finish_with(instance), None)
    }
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
