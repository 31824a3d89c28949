//! The wording of the errors of flow analysis.

use crate::base::diagnostic::{Diagnostic, problems};
use crate::model::symbols::Type;
use clinit_grammar::Name;

problems! {
    pub enum FlowProblem {
        UnreachableStatement => "unreachable statement",
        MissingReturn => "missing return statement",
        InitializerCannotComplete => "initializer must be able to complete normally",
        RuleWithoutValue => "switch rule completes without providing a value",
        SwitchWithoutValue => "switch expression completes without providing a value",
        SwitchNotExhaustive(kind: &'static str) =>
            "the switch {kind} does not cover all possible input values",

        NotInitialized(name: Name) => "variable {name} might not have been initialized",
        NotInitializedByDefault(name: Name) =>
            "variable {name} not initialized in the default constructor",
        AlreadyAssigned(name: Name) => "variable {name} might already have been assigned",
        AssignedInLoop(name: Name) => "variable {name} might be assigned in loop",
        FinalParameterAssigned(name: Name) => "final parameter {name} may not be assigned",
        MultiCatchParameterAssigned(name: Name) =>
            "multi-catch parameter {name} may not be assigned",


        UnreportedException(ty: Type) =>
            "unreported exception {ty}; must be caught or declared to be thrown",
        UnreportedByDefault(ty: Type) => "unreported exception {ty} in default constructor",
        AlreadyCaught(ty: Type) => "exception {ty} has already been caught",
        NeverThrown(ty: Type) =>
            "exception {ty} is never thrown in body of corresponding try statement",

        CapturedVariableChanges(capturer: &'static str) =>
            "local variables referenced from {capturer} must be final or effectively final",
        AssignedInGuard(name: Name) =>
            "cannot assign to {name}, as it was not declared inside the guard",
        ResourceChanges(name: Name) =>
            "variable {name} used as a try-with-resources resource neither final nor effectively \
             final",
    }
}

impl FlowProblem {
    /// Adds what can be said without knowing the place.
    pub fn explain(&self, error: &mut Diagnostic) {
        match self {
            Self::UnreachableStatement => error.caption("control can never get here"),
            Self::MissingReturn => error
                .caption("control can get here without a value")
                .help("end every path with `return` or `throw`"),
            Self::RuleWithoutValue => error
                .detail("(switch rules in switch expressions must either provide a value or throw)")
                .help("end the block with `yield` or `throw`"),
            Self::SwitchWithoutValue => error
                .detail(
                    "(switch expressions must either provide a value or throw for all possible \
                     input values)",
                )
                .help("end the last case with `yield` or `throw`"),
            Self::SwitchNotExhaustive(_) => error.help("add the missing cases, or a `default`"),
            Self::NotInitialized(name) | Self::NotInitializedByDefault(name) => error
                .help(format!("assign `{name}` where it is declared, or on every path to here")),
            Self::AlreadyAssigned(_) | Self::AssignedInLoop(_) => {
                error.note("a final variable is assigned exactly once")
            }
            Self::UnreportedException(ty) => {
                error.help(format!("catch it, or add `throws {ty}` to the method"))
            }
            Self::UnreportedByDefault(ty) => {
                error.help(format!("declare a constructor with `throws {ty}`"))
            }
            Self::AlreadyCaught(_) => error.help("put the more specific `catch` first"),
            Self::CapturedVariableChanges(_) | Self::ResourceChanges(_) => {
                error.help("copy the value into a variable that is never assigned again")
            }
            _ => error,
        };
    }
}
