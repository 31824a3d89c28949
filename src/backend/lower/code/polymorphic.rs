//! Which signature-polymorphic calls (JLS 15.12.3) share an entry of the constant pool.
//!
//! javac repeats an entry for calls that differ in the type variables among their arguments, and
//! for method references that differ in the variable that is their result.

use crate::backend::lower::Lowerer;
use crate::model::symbols::{Flags, Method, Type, VariableOrigin};
use crate::semantics::typed::{Expr, ExprKind, Invocation, MethodReference};
use clinit_grammar::{Name, Position};
use rustc_hash::FxHashMap;

#[derive(PartialEq, Eq, Hash)]
struct Signature {
    name: Name,
    descriptor: Name,
    /// For each argument, the variable that its type is or is an array of.
    variables: Vec<Option<Type>>,
    result_variable: Option<Type>,
}

/// The call whose entry each signature uses.
#[derive(Default)]
pub struct PolymorphicCalls(FxHashMap<Signature, Position>);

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

impl PolymorphicCalls {
    pub fn occurrence(&mut self, call: &Invocation, position: Position) -> Option<Position> {
        self.entry_of(Signature::of(call), position)
    }

    /// `None` is the entry that all uses without type variables share.
    fn entry_of(&mut self, signature: Signature, position: Position) -> Option<Position> {
        if signature.variables.iter().all(Option::is_none) && signature.result_variable.is_none() {
            return self.0.get(&signature).copied();
        }
        Some(*self.0.entry(signature).or_insert(position))
    }

    pub fn occurrence_of_reference(
        &mut self,
        reference: &MethodReference,
        method: &Method,
        position: Position,
    ) -> Option<Position> {
        if reference.is_result_inferred {
            return Some(position);
        }
        let passed = reference.function.parameters;
        let passed = &passed[passed.len().saturating_sub(method.parameters.len())..];
        let signature = Signature {
            name: method.name,
            descriptor: method.descriptor(),
            variables: passed.iter().copied().map(type_variable_in).collect(),
            result_variable: type_variable_in(reference.result),
        };
        self.entry_of(signature, position)
    }
}

impl Lowerer<'_> {
    pub fn is_polymorphic(&self, method: &Method) -> bool {
        let known = self.types.known;
        method.flags.contains(Flags::NATIVE)
            && [known.method_handle, known.var_handle].contains(&method.owner)
    }

    /// Where a statement drops the `boolean` of such a call, javac starts a new entry.
    pub fn note_dropped_result(&mut self, expr: &Expr) {
        if let ExprKind::Call(call) = &expr.kind
            && self.is_polymorphic(call.invocation.method)
            && call.invocation.method.result == Type::Boolean
        {
            self.polymorphic_calls.0.insert(Signature::of(&call.invocation), expr.position);
        }
    }
}
