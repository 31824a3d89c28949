//! The methods that have several equal entries in a constant pool.
//!
//! Each use of a method of `Object` through an interface has an entry of its own. So have
//! signature-polymorphic calls (JLS 15.12.3) that differ in the type variables among their
//! arguments, and method references that differ in the variable that is their result.

use crate::backend::ir::{MemberRef, PoolEntry};
use crate::model::symbols::{Flags, Method, Type, VariableOrigin};
use crate::semantics::typed::{Expr, ExprKind, Invocation, MethodReference};
use clinit_grammar::{Name, Position, arena};
use rustc_hash::FxHashMap;

#[derive(PartialEq, Eq, Hash)]
struct Signature {
    name: Name,
    descriptor: Name,
    /// For each argument, the variable that its type is or is an array of.
    variables: Vec<Option<Type>>,
    result_variable: Option<Type>,
}

impl Signature {
    fn of(call: &Invocation) -> Signature {
        let variables =
            call.arguments.iter().map(|argument| type_variable_in(argument.ty)).collect();
        let (name, descriptor) = (call.method.name, call.method.descriptor());
        Signature { name, descriptor, variables, result_variable: None }
    }
}

fn type_variable_in(ty: Type) -> Option<Type> {
    match ty {
        Type::Array(component) => type_variable_in(*component),
        Type::Variable(variable) => {
            matches!(variable.origin, VariableOrigin::Class(..) | VariableOrigin::Method)
                .then_some(ty)
        }
        _ => None,
    }
}

/// An entry goes by the position of its first use.
#[derive(Default)]
pub struct Duplicates {
    by_use: FxHashMap<(Position, MemberRef), Position>,
    by_signature: FxHashMap<Signature, Position>,
}

impl Duplicates {
    /// `shared` names `method`. Returns the entry for its use at `position`.
    pub fn entry(&self, shared: PoolEntry, method: MemberRef, position: Position) -> PoolEntry {
        match self.by_use.get(&(position, method)) {
            Some(&first_use) => PoolEntry::Duplicate(arena::alloc(shared), first_use),
            None => shared,
        }
    }

    pub fn set_apart(&mut self, method: MemberRef, position: Position) {
        self.by_use.insert((position, method), position);
    }

    pub fn note_call(&mut self, call: &Invocation, method: MemberRef, position: Position) {
        if is_polymorphic(call.method) {
            self.note(Signature::of(call), method, position);
        }
    }

    pub fn note_reference(
        &mut self,
        reference: &MethodReference,
        target: MemberRef,
        position: Position,
    ) {
        let Some(method) = reference.method.filter(|method| is_polymorphic(method)) else { return };
        if reference.is_result_inferred {
            return self.set_apart(target, position);
        }
        let passed = reference.function.parameters;
        let passed = &passed[passed.len().saturating_sub(method.parameters.len())..];
        let signature = Signature {
            name: method.name,
            descriptor: method.descriptor(),
            variables: passed.iter().copied().map(type_variable_in).collect(),
            result_variable: type_variable_in(reference.result),
        };
        self.note(signature, target, position);
    }

    /// Where a statement drops the `boolean` of such a call, a new entry starts.
    pub fn note_statement(&mut self, expr: &Expr) {
        if let ExprKind::Call(call) = &expr.kind
            && is_polymorphic(call.invocation.method)
            && call.invocation.method.result == Type::Boolean
        {
            self.by_signature.insert(Signature::of(&call.invocation), expr.position);
        }
    }

    fn note(&mut self, signature: Signature, method: MemberRef, position: Position) {
        let has_variables =
            signature.variables.iter().chain([&signature.result_variable]).any(Option::is_some);
        let first_use = if has_variables {
            Some(*self.by_signature.entry(signature).or_insert(position))
        } else {
            self.by_signature.get(&signature).copied()
        };
        self.by_use.extend(first_use.map(|first_use| ((position, method), first_use)));
    }
}

fn is_polymorphic(method: &Method) -> bool {
    let known = || method.owner.package.symbols.known();
    method.flags.contains(Flags::NATIVE)
        && [known().method_handle, known().var_handle].contains(&method.owner)
}
