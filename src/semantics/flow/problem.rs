//! The wording of the errors of flow analysis.

use crate::base::diagnostic::{problems, wordings};
use crate::model::symbols::Type;
use clinit_grammar::Name;

problems! {
    pub enum FlowProblem {
        UnreachableStatement => "unreachable statement" caption "control can never get here",
        MissingReturn => "missing return statement"
            caption "control can get here without a value"
            help "end every path with `return` or `throw`",
        InitializerCannotComplete => "initializer must be able to complete normally",
        RuleWithoutValue => "switch rule completes without providing a value"
            detail "(switch rules in switch expressions must either provide a value or throw)"
            help "end the block with `yield` or `throw`",
        SwitchWithoutValue => "switch expression completes without providing a value"
            detail "(switch expressions must either provide a value or throw for all possible \
                    input values)"
            help "end the last case with `yield` or `throw`",
        SwitchNotExhaustive(kind: &'static str) =>
            "the switch {kind} does not cover all possible input values"
            help "add the missing cases, or a `default`",

        NotInitialized(name: Name) => "variable {name} might not have been initialized"
            help "assign `{name}` where it is declared, or on every path to here",
        NotInitializedByDefault(name: Name) =>
            "variable {name} not initialized in the default constructor"
            help "assign `{name}` where it is declared, or on every path to here",
        AlreadyAssigned(name: Name) => "variable {name} might already have been assigned"
            note "a final variable is assigned exactly once",
        AssignedInLoop(name: Name) => "variable {name} might be assigned in loop"
            note "a final variable is assigned exactly once",
        FinalParameterAssigned(name: Name) => "final parameter {name} may not be assigned",
        MultiCatchParameterAssigned(name: Name) =>
            "multi-catch parameter {name} may not be assigned",

        UnreportedException(ty: Type) =>
            "unreported exception {ty}; must be caught or declared to be thrown"
            help "catch it, or add `throws {ty}` to the method",
        UnreportedByDefault(ty: Type) => "unreported exception {ty} in default constructor"
            help "declare a constructor with `throws {ty}`",
        AlreadyCaught(ty: Type) => "exception {ty} has already been caught"
            help "put the more specific `catch` first",
        NeverThrown(ty: Type) =>
            "exception {ty} is never thrown in body of corresponding try statement",

        CapturedVariableChanges(capturer: &'static str) =>
            "local variables referenced from {capturer} must be final or effectively final"
            help "copy the value into a variable that is never assigned again",
        AssignedInGuard(name: Name) =>
            "cannot assign to {name}, as it was not declared inside the guard",
        ResourceChanges(name: Name) =>
            "variable {name} used as a try-with-resources resource neither final nor effectively \
             final"
            help "copy the value into a variable that is never assigned again",
    }
}

wordings! {
    pub enum Remark {
        NotCovered(cases: String) => "not covered: {cases}",
        ThrownByClose(resource: Name) =>
            "exception thrown from implicit call to close() on resource variable '{resource}'",
    }
}
