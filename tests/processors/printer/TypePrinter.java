package printer;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;

/** Prints a type's parts and what {@link Types} says of it, alone and beside those before it. */
final class TypePrinter {
    private static final int PARTNERS = 12;

    private final Lines lines;
    private final Types types;
    private final AnnotationPrinter annotations;
    private final Set<String> seen = new HashSet<>();
    private final Deque<TypeMirror> recent = new ArrayDeque<>();

    TypePrinter(Lines lines, Types types, AnnotationPrinter annotations) {
        this.lines = lines;
        this.types = types;
        this.annotations = annotations;
    }

    void print(String role, TypeMirror type) {
        String text = type == null ? "null" : type.getKind() + " " + type;
        String bound = type instanceof TypeVariable variable ? variable.getUpperBound().toString() : "";
        if (type == null || !seen.add((text + bound).replaceAll("#\\d+", ""))) {
            lines.say(role, () -> text);
            return;
        }
        lines.inside(role + " " + text, () -> {
            annotations.printAll(type);
            operations(type);
            relations(type);
            parts(type);
        });
    }

    private void parts(TypeMirror type) {
        switch (type.getKind()) {
            case DECLARED, ERROR -> {
                var declared = (DeclaredType) type;
                lines.say("element", () -> declared.asElement().getKind() + " " + declared.asElement().getSimpleName()
                        + " in " + declared.asElement().getEnclosingElement().getSimpleName());
                print("enclosing", declared.getEnclosingType());
                declared.getTypeArguments().forEach(argument -> print("argument", argument));
                captures(declared);
            }
            case ARRAY -> print("component", ((ArrayType) type).getComponentType());
            case TYPEVAR -> {
                print("upper", ((TypeVariable) type).getUpperBound());
                print("lower", ((TypeVariable) type).getLowerBound());
            }
            case WILDCARD -> {
                print("extends", ((WildcardType) type).getExtendsBound());
                print("super", ((WildcardType) type).getSuperBound());
            }
            case INTERSECTION -> ((IntersectionType) type).getBounds().forEach(bound -> print("bound", bound));
            case EXECUTABLE -> {
                var executable = (ExecutableType) type;
                lines.say("variables", executable::getTypeVariables);
                lines.say("parameters", executable::getParameterTypes);
                lines.say("receiver", executable::getReceiverType);
                print("result", executable.getReturnType());
                executable.getThrownTypes().forEach(thrown -> print("thrown", thrown));
            }
            default -> lines.say("parts", () -> "none");
        }
    }

    private void captures(DeclaredType type) {
        if (type.getTypeArguments().stream().anyMatch(argument -> argument instanceof WildcardType)) {
            for (TypeMirror argument : ((DeclaredType) types.capture(type)).getTypeArguments()) {
                if (argument instanceof TypeVariable variable) {
                    lines.say("captured", () -> variable.getUpperBound() + " above " + variable.getLowerBound());
                }
            }
        }
    }

    private void operations(TypeMirror type) {
        lines.say("asElement", () -> types.asElement(type));
        lines.say("erasure", () -> types.erasure(type));
        lines.say("capture", () -> types.capture(type));
        lines.say("supertypes", () -> types.directSupertypes(type));
        lines.say("unboxed", () -> types.unboxedType(type));
        lines.say("array", () -> types.getArrayType(type));
        lines.say("wildcard", () -> List.of(types.getWildcardType(type, null), types.getWildcardType(null, type)));
        lines.sayIfKnown(Types.class, types, "stripAnnotations", type);
        if (type instanceof PrimitiveType primitive) {
            lines.say("boxed", () -> types.boxedClass(primitive));
        }
    }

    private void relations(TypeMirror type) {
        lines.say("to itself", () -> relation(type, type));
        lines.say("to its erasure", () -> both(type, types.erasure(type)));
        lines.say("to its supertypes", () -> types.directSupertypes(type).stream()
                .map(above -> both(type, above)).toList());
        // With what is no type, javac mostly crashes.
        for (TypeMirror other : type.getKind() == TypeKind.NONE ? List.<TypeMirror>of() : recent) {
            lines.say("to " + other, () -> both(type, other));
        }
        if (!(type instanceof ExecutableType) && type.getKind() != TypeKind.NONE) {
            recent.addLast(type);
        }
        if (recent.size() > PARTNERS) {
            recent.removeFirst();
        }
    }

    private String both(TypeMirror first, TypeMirror second) {
        return relation(first, second) + " / " + relation(second, first);
    }

    private String relation(TypeMirror first, TypeMirror second) {
        return String.join(" ",
                "same", Lines.ask(() -> types.isSameType(first, second)),
                "subtype", Lines.ask(() -> types.isSubtype(first, second)),
                "assignable", Lines.ask(() -> types.isAssignable(first, second)),
                "contains", Lines.ask(() -> types.contains(first, second)))
                .replace("throws java.lang.", "");
    }

    void compareSignatures(TypeMirror first, TypeMirror second) {
        lines.say("subsignature", () -> List.of(
                types.isSubsignature((ExecutableType) first, (ExecutableType) second),
                types.isSubsignature((ExecutableType) second, (ExecutableType) first),
                types.isSameType(first, second)));
    }
}
