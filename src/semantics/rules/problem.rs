//! Mistakes in declarations and annotations, in javac's words.

use crate::base::diagnostic::{problems, wordings};
use crate::model::symbols::{Class, Method, Type};
use clinit_grammar::Name;

type Word = &'static str;
type ClassName = &'static Class;
type MethodName = &'static Method;

problems! {
    pub enum ClassProblem {
        CannotAccess(name: Name, binary_name: String) => "cannot access {name}"
            detail "class file for {binary_name} not found"
            help "add the library that has it to the class path",
        IncompatibleTypes(from: Type, to: Type) =>
            "incompatible types: {from} cannot be converted to {to}",
        ArgumentOutOfBounds(ty: Type, variable: Type) =>
            "type argument {ty} is not within bounds of type-variable {variable}",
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
        IncompatibleSupertypes(first: Type, second: Type, clash: SupertypeClash) =>
            "types {first} and {second} are incompatible;" detail "{clash}",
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
        InvalidPermits(fault: PermitsFault) => "invalid permits clause" detail "({fault})",
        NotPermitted(class: ClassName) =>
            "class is not allowed to extend sealed class: {class} \
             (as it is not listed in its 'permits' clause)",
        SealedInOtherPackage(class: ClassName) =>
            "class {class} in unnamed module cannot extend a sealed class in a different package",
        LocalExtendsSealed(kind: Word) => "{kind} classes must not extend sealed classes",
        SealingExpected => "sealed, non-sealed or final modifiers expected",
        InterfaceSealingExpected => "sealed or non-sealed modifiers expected",
        NonSealedAlone(class: ClassName) => "non-sealed modifier not allowed here"
            detail "(class {class} does not have any sealed supertypes)",
        InvalidAccessor(class: ClassName, fault: RecordFault) =>
            "invalid accessor method in record {class}" detail "({fault})",
        InvalidCanonical(kind: Word, class: Name, fault: RecordFault) =>
            "invalid {kind} constructor in record {class}" detail "({fault})",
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
        OnScope(name: String) => "type annotation {name} is not expected here"
            help "put the annotation right before the class's own name, as in `Map.@A Entry`",
        SeveralOnScope(names: String) => "type annotations {names} are not expected here"
            help "put the annotation right before the class's own name, as in `Map.@A Entry`",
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
        NotFunctional(class: ClassName) => "Unexpected @FunctionalInterface annotation"
            detail "{class} is not a functional interface",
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

wordings! {
    pub enum OverrideFault {
        Static => "overriding method is static",
        OfFinal(also: Word) => "overridden method is {also}final",
        OfStatic => "overridden method is static",
        WeakerAccess(was: String) => "attempting to assign weaker access privileges; was {was}",
        Result(own: Type, other: Type) => "return type {own} is not compatible with {other}",
        Throws(ty: Type) => "overridden method does not throw {ty}",
        NotPublicInBound => "it must be public and not static",
        ThrowsInBound => "it throws more than the interface allows",
        ResultInBound => "its return type does not fit",
        InDiamond => "(with '<>', each method that is not private must override one)",
    }
}

wordings! {
    pub enum SupertypeClash {
        Results(method: MethodName) => "both define {method}, but with unrelated return types",
        Defaults(class: ClassName, method: MethodName) =>
            "{class} inherits unrelated methods for {method}, and one of them is a default",
        DefaultInBound(method: MethodName) => "both define {method}, and one as a default",
    }
}

wordings! {
    pub enum PermitsFault {
        TypeParameter => "must not include type parameters",
        NotSealed => "class is not sealed",
        Duplicate => "must not contain duplicates",
        NoSubclass => "a permitted class must extend the sealed class",
    }
}

wordings! {
    pub enum RecordFault {
        AccessorAccess => "an accessor must be public",
        AccessorResult => "its return type must be that of the component",
        AccessorThrows => "an accessor must not have a throws clause",
        GenericAccessor => "an accessor must not be generic",
        StaticAccessor => "an accessor must not be static",
        Delegation => "it must not call another constructor",
        Access => "it must be at least as accessible as the record",
        Generic => "it must not be generic",
        Throws => "it must not have a throws clause",
        ParameterNames => "its parameters must have the names of the components",
        ParameterTypes => "its parameters must have the types of the components",
        Return => "a compact constructor must not have return statements",
    }
}
