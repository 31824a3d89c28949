//! Every error that the checker reports, in javac's words.

use crate::base::diagnostic::{problems, wordings};
use crate::model::symbols::{Class, Commas, Method, Type};
use clinit_grammar::Name;

type Word = &'static str;
type ClassName = &'static Class;
type MethodName = &'static Method;

wordings! {
    /// Why an expression does not fit its target. It follows "incompatible types: ".
    pub enum Reason {
        Inconvertible(from: Type, to: Type) => "{from} cannot be converted to {to}",
        Lossy(from: Type, to: Type) => "possible lossy conversion from {from} to {to}",
        NotFunctional(ty: Type) => "{ty} is not a functional interface",
        GenericFunction => "invalid functional descriptor for lambda expression",
        LambdaParameters => "incompatible parameter types in lambda expression",
        LambdaReturn => "bad return type in lambda expression",
        VoidLambda => "lambda body is not compatible with a void functional interface",
        UnexpectedReturnValue => "unexpected return value",
        MissingReturnValue => "missing return value",
        ConditionalOperand => "bad type in conditional expression",
        SwitchResult => "bad type in switch expression",
        InvalidReference(kind: Word) => "invalid {kind} reference",
        ReferenceReturn => "bad return type in method reference",
        IncompatibleBounds(variable: Type) =>
            "inference variable {variable} has incompatible bounds",
        IncompatibleEqualities(variable: Name, types: String) =>
            "inference variable {variable} has incompatible equality constraints {types}",
        IncompatibleUpperBounds(variable: Name, types: String) =>
            "inference variable {variable} has incompatible upper bounds {types}",
        OutsideUpperBounds => "inferred type does not conform to upper bound(s)",
        OutsideLowerBounds => "inferred type does not conform to lower bound(s)",
        OutsideEqualities => "inferred type does not conform to equality constraint(s)",
        NoInstance(variables: String, from: Type, to: Type) =>
            "no instance(s) of type variable(s) {variables} exist so that {from} conforms to {to}",
        CannotInfer(variables: String) => "cannot infer type-variable(s) {variables}",
        CannotInferDiamond(class: ClassName) => "cannot infer type arguments for {class}<>",
        ArgumentCount => "actual and formal argument lists differ in length",
        TypeArgumentCount(count: usize) => "wrong number of type arguments; required {count}",
        ExplicitArgumentOutOfBounds(ty: Type) =>
            "explicit type argument {ty} does not conform to declared bound(s)",
        InaccessibleVarargs(ty: Type, class: ClassName) =>
            "formal varargs element type {ty} is not accessible from class {class}",
        NoFunctionType(ty: Type) => "cannot infer functional interface descriptor for {ty}",
        BadIntersectionTarget => "bad intersection type target for lambda or method reference",
        Inaccessible(method: MethodName) => "{method} is not accessible here",
        NotAutoCloseable => "try-with-resources not applicable to variable type",
    }
}

problems! {
    pub enum ExpressionProblem {
        IncompatibleTypes(reason: Reason) => "incompatible types: {reason}",
        PrimitivePatterns =>
            "primitive patterns are a preview feature and are disabled by default.",
        BeforeSuper(name: String) =>
            "cannot reference {name} before supertype constructor has been called",
        InitializedBeforeSuper(name: Name) =>
            "cannot assign initialized field '{name}' before supertype constructor has been called",
        AssignmentToFinal(kind: Word, name: Name) =>
            "cannot assign a value to {kind} variable {name}",
        AssignmentToResource(name: Name) => "auto-closeable resource {name} may not be assigned",

        ParenthesizedType => "illegal parenthesized expression",
        AssignmentToThis => "cannot assign to 'this'",
        NotDereferenceable(ty: Type) => "{ty} cannot be dereferenced",
        NotAnEnclosingClass(class: ClassName) => "not an enclosing class: {class}",
        BadDefaultSuper(class: ClassName) => "bad type qualifier {class} in default super call",
        BadUnaryOperand(ty: Type, operator: Word) =>
            "bad operand type {ty} for unary operator '{operator}'",
        BadBinaryOperands(operator: Word, left: Type, right: Type) =>
            "bad operand types for binary operator '{operator}'"
            detail "first type:  {left}" detail "second type: {right}",
        IncomparableTypes(left: Type, right: Type) => "incomparable types: {left} and {right}",
        ArrayRequired(ty: Type) => "array required, but {ty} found",
        GenericArrayCreation => "generic array creation",
        IllegalInitializer(ty: Type) => "illegal initializer for {ty}",
        UnsafeInstanceOf(from: Type, to: Type) => "{from} cannot be safely cast to {to}",
        UnexpectedLambda => "lambda expression not expected here",
        UnexpectedReference => "method reference not expected here",
        NeitherValueNorVoid => "lambda body is neither value nor void compatible",
        InvalidReference(kind: Word) => "invalid {kind} reference",
        ThrownByReference(types: Commas<'static, Type>) =>
            "incompatible thrown types {types} in functional expression",
    }
}

problems! {
    pub enum CallProblem {
        Inapplicable(kind: Word, name: Name, owner: String, required: String, found: String) =>
            "{kind} {name} in {owner} cannot be applied to given types;"
            detail "required: {required}" detail "found:    {found}",
        NoneApplicable(kind: Word, name: String, arguments: String) =>
            "no suitable {kind} found for {name}({arguments})",
        AmbiguousCall(name: Name, first: String, second: String) =>
            "reference to {name} is ambiguous" detail "both {first} and {second} match",
        AbstractSuperMethod(method: MethodName, owner: ClassName) =>
            "abstract method {method} in {owner} cannot be accessed directly",
        StaticInterfaceCall(owner: ClassName) => "illegal static interface method call"
            detail "the receiver expression should be replaced with the type qualifier '{owner}'",
        AbstractInstantiation(class: ClassName) => "{class} is abstract; cannot be instantiated",
        EnumInstantiation => "enum classes may not be instantiated",
        QualifiedNewOfStatic => "qualified new of static class",
        EnclosingInstanceRequired(class: ClassName) =>
            "an enclosing instance that contains {class} is required",
        NoEnclosingInstance(class: ClassName) =>
            "no enclosing instance of type {class} is in scope",
        LocalClassInStaticContext(class: ClassName) =>
            "local class {class} cannot be instantiated from a static context",
        IllegalQualifier(class: ClassName) => "illegal qualifier; {class} is not an inner class",
        QualifiedInterface => "anonymous class implements interface; cannot have qualifier for new",
        UndenotableOuter(ty: Type) => "enclosing class type: {ty}",
        InterfaceArguments => "anonymous class implements interface; cannot have arguments",
        WildcardArgument => "illegal start of type",
        InterfaceTypeArguments =>
            "anonymous class implements interface; cannot have type arguments",
        DiamondFailure(class: String) => "cannot infer type arguments for {class}",
        NoSuperclass => "Object has no superclass.",
        SuperInEnum => "call to super not allowed in enum constructor",
        CallOutsideConstructor =>
            "explicit constructor invocation may only appear within a constructor body",
        MisplacedConstructorCall => "explicit constructor invocation not allowed here",
        RedundantConstructorCall => "redundant explicit constructor invocation",
        RecursiveConstructor => "recursive constructor invocation",
    }
}

problems! {
    pub enum StatementProblem {
        CannotInferLocal(name: Name, fault: VarFault) =>
            "cannot infer type for local variable {name}" detail "({fault})",
        NotIterable(ty: Type) => "for-each not applicable to expression type"
            detail "required: array or java.lang.Iterable" detail "found:    {ty}",
        TooManyResources(limit: usize) => "more than {limit} resources are open at once",
        LabelInUse(name: Name) => "label {name} already in use",
        UndefinedLabel(name: Name) => "undefined label: {name}",
        NotALoopLabel(name: Name) => "not a loop label: {name}",
        BreakOutside => "break outside switch or loop",
        ContinueOutside => "continue outside of loop",
        YieldOutside => "yield outside of switch expression",
        JumpOutOfSwitchExpression(keyword: Word) =>
            "attempt to {keyword} out of a switch expression",
        ReturnOutside => "return outside method",
        ReturnBeforeSuper => "'return' not allowed before explicit constructor invocation",
        RelatedAlternatives(narrow: Type, wide: Type) =>
            "Alternatives in a multi-catch statement cannot be related by subclassing"
            detail "Alternative {narrow} is a subclass of alternative {wide}",
        InaccessibleEnum => "Enum.ordinal() is defined in an inaccessible class or interface",
        MixedCaseKinds => "different case kinds used in the switch",
        DuplicateLabel => "duplicate case label",
        DuplicateDefault => "duplicate default label",
        DuplicateUnconditional => "duplicate unconditional pattern",
        UnconditionalAndDefault => "switch has both an unconditional pattern and a default label",
        DominatedLabel => "this case label is dominated by a preceding case label",
        LabelCombination => "invalid case label combination",
        FlowsFromPattern => "illegal fall-through from a pattern",
        FlowsToPattern => "illegal fall-through to a pattern",

        ConstantRequired => "constant expression required",
        ConstantStringRequired => "constant string expression required",
        PatternRequired => "pattern or enum constant required",
        EnumConstantRequired =>
            "an enum switch constant case label must be an enumeration constant",
        PatternExpected => "type pattern expected",
        LabelOfOtherType(label: Type, selector: Type) =>
            "constant label of type {label} is not compatible with switch selector type {selector}",
        FalseGuard =>
            "this case label has a guard that is a constant expression with value 'false'",
        EmptySwitchExpression => "switch expression does not have any case clauses",
        NoResults => "switch expression does not have any result expressions",
        NotARecord(ty: Type) =>
            "deconstruction patterns can only be applied to records, {ty} is not a record",
        ComponentCount(required: usize, found: usize) => "incorrect number of nested patterns"
            detail "required: {required}, found: {found}",
        RedefinedBinding => "illegal attempt to redefine an existing match binding",
    }
}

wordings! {
    pub enum VarFault {
        SelfReference => "cannot use 'var' on self-referencing variable",
        NoInitializer => "cannot use 'var' on variable without initializer",
        NeedsTarget(kind: Word) => "{kind} needs an explicit target-type",
        Typeless(keyword: Word) => "variable initializer is '{keyword}'",
    }
}

wordings! {
    /// Lines that follow a headline only in some of its cases.
    pub enum Detail {
        VariableRequired => "required: variable",
        ValueFound => "found:    value",
        Because(reason: Reason) => "reason: {reason}",
        Aside(reason: Reason) => "({reason})",
        Candidate(kind: Word, owner: ClassName, method: MethodName) =>
            "  {kind} {owner}.{method} is not applicable",
        CandidateReason(reason: Reason) => "    ({reason})",
        RedundantInterface(class: ClassName, other: ClassName) =>
            "redundant interface {class} is extended by {other}",
        OverriddenDefault(method: MethodName, other: ClassName) =>
            "method {method} is overridden in {other}",
        AnonymousDiamond => "reason: '<>' with anonymous inner classes is not supported in -source 8",
        AnonymousDiamondRemedy =>
            "(use -source 9 or higher to enable '<>' with anonymous inner classes)",
        MisplacedDiamond => "reason: '<>' needs a generic class and no explicit type arguments",
        UndenotableDiamond =>
            "reason: an anonymous class cannot extend a type that cannot be written",
        RawReference =>
            "cannot use raw constructor reference with explicit type parameters for constructor",
        ParameterizedQualifier => "parameterized qualifier on static method reference",
        SoughtMethod(name: Name, parameters: String) => "  symbol: method {name}({parameters})",
    }
}

impl Reason {
    /// The bounds of an inference variable contradict each other.
    pub fn is_conflict(&self) -> bool {
        use Reason::*;
        matches!(
            self,
            IncompatibleBounds(_)
                | IncompatibleEqualities(..)
                | IncompatibleUpperBounds(..)
                | OutsideUpperBounds
                | OutsideLowerBounds
                | OutsideEqualities
        )
    }
}
