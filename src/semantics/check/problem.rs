//! Every error that the checker reports, in javac's words.

use crate::base::diagnostic::problems;
use crate::model::symbols::{Class, Commas, Method, Type};
use clinit_grammar::Name;

type Word = &'static str;
type ClassName = &'static Class;
type MethodName = &'static Method;

problems! {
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

        ForwardReference => "illegal forward reference",
        SelfReference => "self-reference in initializer",
        EnumStaticInInitializer => "illegal reference to static field from initializer",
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
        BadBinaryOperands(operator: Word) => "bad operand types for binary operator '{operator}'",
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
        ArgumentOutOfBounds(ty: Type, variable: Type) =>
            "type argument {ty} is not within bounds of type-variable {variable}",
    }
}

problems! {
    pub enum CallProblem {
        Inapplicable(kind: Word, name: String, owner: String) =>
            "{kind} {name} in {owner} cannot be applied to given types;",
        NoneApplicable(kind: Word, name: String, arguments: String) =>
            "no suitable {kind} found for {name}({arguments})",
        AmbiguousCall(name: String) => "reference to {name} is ambiguous",
        AbstractSuperMethod(method: MethodName, owner: ClassName) =>
            "abstract method {method} in {owner} cannot be accessed directly",
        StaticInterfaceCall => "illegal static interface method call",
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
        CannotInferLocal(name: Name) => "cannot infer type for local variable {name}",
        NotIterable => "for-each not applicable to expression type",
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
        RelatedAlternatives =>
            "Alternatives in a multi-catch statement cannot be related by subclassing",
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
        ComponentCount => "incorrect number of nested patterns",
        RedefinedBinding => "illegal attempt to redefine an existing match binding",
    }
}

problems! {
    pub enum ClassProblem {
        MissingBody => "missing method body, or declare abstract",
        AbstractWithBody => "abstract methods cannot have a body",
        InterfaceMethodWithBody => "interface abstract methods cannot have body",
        NativeWithBody => "native methods cannot have a body",
        Unimplemented(class: ClassName, method: String, owner: ClassName) =>
            "{class} is not abstract and does not override abstract method {method} in {owner}",
        BadOverride(method: MethodName, owner: ClassName, verb: Word, other: MethodName, of: ClassName) =>
            "{method} in {owner} cannot {verb} {other} in {of}",
        ClashingInterfaceMethod(method: MethodName, owner: ClassName, other: MethodName, of: ClassName) =>
            "{method} in {owner} clashes with {other} in {of}",
        NameClash(method: MethodName, owner: ClassName, other: MethodName, of: ClassName, verb: Word) =>
            "name clash: {method} in {owner} and {other} in {of} have the same erasure, yet \
             neither {verb} the other",
        IncompatibleSupertypes(first: Type, second: Type) =>
            "types {first} and {second} are incompatible;",
        ConcreteConflict(first: MethodName, from: Type, second: MethodName, and_from: Type) =>
            "methods {first} from {from} and {second} from {and_from} are inherited with the \
             same signature",
        DifferentArguments(class: ClassName, first: String, second: String) =>
            "{class} cannot be inherited with different arguments: <{first}> and <{second}>",
        DefaultOverridesObject(name: Name, owner: String) =>
            "default method {name} in {owner} overrides a member of java.lang.Object",
        GenericThrowable => "a generic class may not extend java.lang.Throwable",
        ExtendsEnum => "classes cannot directly extend java.lang.Enum",
        ExtendsEnumClass => "enum classes are not extensible",
        ExtendsRecord(class: ClassName) => "classes cannot directly extend {class}",
        EnumFinalizer => "enums cannot have finalize methods",
        SealedWithoutSubclasses => "sealed class must have subclasses",
        InvalidPermits => "invalid permits clause",
        NotPermitted(class: ClassName) =>
            "class is not allowed to extend sealed class: {class} \
             (as it is not listed in its 'permits' clause)",
        SealedInOtherPackage(class: ClassName) =>
            "class {class} in unnamed module cannot extend a sealed class in a different package",
        LocalExtendsSealed(kind: Word) => "{kind} classes must not extend sealed classes",
        SealingExpected => "sealed, non-sealed or final modifiers expected",
        InterfaceSealingExpected => "sealed or non-sealed modifiers expected",
        NonSealedAlone => "non-sealed modifier not allowed here",
        InvalidAccessor(class: ClassName) => "invalid accessor method in record {class}",
        InvalidCanonical(kind: Word, class: Name) => "invalid {kind} constructor in record {class}",
        NonCanonicalWithoutThis(class: ClassName) =>
            "constructor is not canonical, so it must invoke another constructor of class {class}",
        NoMainMethod =>
            "compact source file does not have main method in the form of void main() or void \
             main(String[] args)",
        ReceiverNotApplicable =>
            "receiver parameter not applicable for constructor of top-level class",
        ReceiverType(outer: Word) =>
            "the receiver type does not match the enclosing {outer}class type",
        ReceiverName(outer: Word) =>
            "the receiver name does not match the enclosing {outer}class type",
        ClashWithin(class: ClassName) =>
            "name clash: class {class} has two methods with the same erasure, yet neither \
             overrides the other",
    }
}

problems! {
    pub enum AnnotationProblem {
        NotAnAnnotation(ty: Type) => "incompatible types: {ty} cannot be converted to Annotation",
        OutsidePackageInfo => "package annotations should be in file package-info.java",
        Misplaced => "annotation interface not applicable to this kind of declaration",
        OnScope(name: String) => "type annotation {name} is not expected here",
        SeveralOnScope(names: String) => "type annotations {names} are not expected here",
        NotAValue => "expression not allowed as annotation value",
        CreationAsValue => "'new' not allowed in an annotation",
        UnnamedValue => "annotation values must be of the form 'name=value'",
        LocalInterface => "annotation interface declaration not allowed here",
        SafeVarargsOnComponent(name: Name) =>
            "Invalid SafeVarargs annotation. Accessor {name}() is not a varargs method.",
        MisplacedOnType(class: ClassName) =>
            "annotation @{class} not applicable in this type context",
        MissingElement(class: ClassName, name: Name) =>
            "annotation @{class} is missing a default value for the element '{name}'",
        MissingElements(class: ClassName, names: String) =>
            "annotation @{class} is missing default values for elements {names}",
        DuplicateElement(name: Name, class: ClassName) =>
            "duplicate element '{name}' in annotation @{class}.",
        NotRepeatable(class: ClassName) => "{class} is not a repeatable annotation interface",
        RepeatedBesideContainer(container: ClassName) =>
            "container {container} must not be present at the same time as the element it contains",
        ContainerMisplaced(container: ClassName, element: String) =>
            "container {container} is not applicable to element {element}",
        InvalidContainer(container: ClassName) =>
            "{container} is not a valid @Repeatable, no value element method declared",
        ContainerOfOtherType(container: ClassName, class: ClassName) =>
            "containing annotation interface ({container}) must declare an element named 'value' \
             of type {class}[]",
        ContainerRetention(container: ClassName, class: ClassName) =>
            "retention of containing annotation interface ({container}) is shorter than the \
             retention of repeatable annotation interface ({class})",
        ContainerLacks(container: ClassName, class: ClassName, annotation: Word) =>
            "repeatable annotation interface ({class}) is @{annotation} while containing \
             annotation interface ({container}) is not",
        ContainerTargets(container: ClassName, class: ClassName) =>
            "containing annotation interface ({container}) is applicable to more targets than \
             repeatable annotation interface ({class})",
        ContainerElement(container: ClassName, element: MethodName) =>
            "containing annotation interface ({container}) does not have a default value for \
             element {element}",
        NotConstant => "element value must be a constant expression",
        NotClassLiteral => "annotation value must be a class literal",
        NotEnumConstant => "an enum annotation value must be an enum constant",
        NotAnnotationValue => "annotation value must be an annotation",
        AnnotationNotValid(ty: Type) => "annotation not valid for an element of type {ty}",
        NotAllowableType => "annotation value not of an allowable type",
        RepeatedTarget => "repeated annotation target",
        NothingOverridden => "method does not override or implement a method from a supertype",
        StaticOverride => "static methods cannot be annotated with @Override",
        NotFunctional => "Unexpected @FunctionalInterface annotation",
        SafeVarargsWithoutVarargs(method: MethodName) =>
            "Invalid SafeVarargs annotation. Method {method} is not a varargs method.",
        OverridableSafeVarargs(method: MethodName) =>
            "Invalid SafeVarargs annotation. Instance method {method} is neither final nor \
             private.",
        ElementWithParameters =>
            "elements in annotation interface declarations cannot declare formal parameters",
        ElementWithTypeParameters =>
            "elements in annotation interface declarations cannot be generic methods",
        ElementWithThrows => "throws clause not allowed in @interface members",
        ElementType => "invalid type for annotation interface element",
        CyclicElement(class: ClassName) => "type of element {class} is cyclic",
        ElementClash(method: MethodName, owner: ClassName) =>
            "annotation interface {owner} declares an element with the same name as method \
             {method}",
        DefaultOutsideAnnotation =>
            "default value only allowed in an annotation interface declaration",
        WithTypeParameters(class: ClassName) => "annotation interface {class} cannot be generic",
        WithSupertype => "'extends' not allowed for @interfaces",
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
