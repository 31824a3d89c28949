package bridge.utilities;

import bridge.elements.ClassSymbol;
import bridge.elements.Flags;
import bridge.elements.Symbol;
import bridge.model.Model;
import bridge.model.Sequence;
import bridge.types.ArrayMirror;
import bridge.types.DeclaredMirror;
import bridge.types.ErrorMirror;
import bridge.types.ExecutableMirror;
import bridge.types.IntersectionMirror;
import bridge.types.Mirror;
import bridge.types.NoMirror;
import bridge.types.NullMirror;
import bridge.types.PrimitiveMirror;
import bridge.types.VariableMirror;
import bridge.types.WildcardMirror;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.NoType;
import javax.lang.model.type.NullType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;

/** What builds types is done here, where their annotations and unresolved names are. Relations go to clinit. */
public final class TypeUtilities implements Types {
    private static final Set<TypeKind> NO_VALUES = EnumSet.of(TypeKind.EXECUTABLE, TypeKind.PACKAGE, TypeKind.MODULE);
    private static final Set<TypeKind> REFERENCES =
            EnumSet.of(TypeKind.DECLARED, TypeKind.ERROR, TypeKind.ARRAY, TypeKind.TYPEVAR);
    private static final UnaryOperator<Mirror> WITHOUT_ANNOTATIONS = new UnaryOperator<>() {
        @Override
        public Mirror apply(Mirror type) {
            return type instanceof IntersectionMirror ? type : type.plain().map(this);
        }
    };

    private final Model model;

    public TypeUtilities(Model model) {
        this.model = model;
    }

    private static Mirror require(boolean isFit, TypeMirror type) {
        if (!isFit) {
            throw new IllegalArgumentException("Unexpected type: " + type);
        }
        return (Mirror) type;
    }

    private static Mirror ofValue(TypeMirror type) {
        return require(!NO_VALUES.contains(type.getKind()), type);
    }

    private static Mirror reference(TypeMirror type) {
        return require(REFERENCES.contains(type.getKind()), type);
    }

    private boolean holds(Relation relation, Mirror first, Mirror second) {
        if (first == NoMirror.NONE || second == NoMirror.NONE) {
            return first == second || first instanceof ErrorMirror || second instanceof ErrorMirror;
        }
        return relation.holds(model, first.plain(), second.plain());
    }

    /** What is unknown fits everywhere. A wildcard is no type, so it is below no other. */
    private boolean isBelow(Relation relation, Mirror first, Mirror second) {
        if (second instanceof ErrorMirror
                || first instanceof ArrayMirror && second instanceof ArrayMirror array
                        && array.getComponentType() instanceof ErrorMirror) {
            return true;
        } else if (first instanceof WildcardMirror wildcard && wildcard.getSuperBound() == null) {
            Mirror bound = wildcard.getExtendsBound();
            return first == second && (bound == null || WITHOUT_ANNOTATIONS.apply(bound) == bound);
        } else if (first instanceof WildcardMirror) {
            return first == second;
        } else if (second instanceof WildcardMirror wildcard && wildcard.getSuperBound() != null) {
            return holds(Relation.SUBTYPE, first, wildcard.getSuperBound());
        }
        return Erasure.INSTANCE.apply(first) instanceof ErrorMirror || holds(relation, first, second);
    }

    @Override
    public Element asElement(TypeMirror type) {
        if (type instanceof DeclaredMirror declared) {
            return declared.asElement();
        } else if (type instanceof VariableMirror variable) {
            return variable.asElement();
        }
        return type instanceof NoMirror none ? none.element() : null;
    }

    @Override
    public boolean isSameType(TypeMirror first, TypeMirror second) {
        TypeKind kind = first.getKind();
        if (kind == TypeKind.WILDCARD || second.getKind() == TypeKind.WILDCARD) {
            return false;
        } else if (kind == TypeKind.EXECUTABLE && second.getKind() == kind) {
            return holds(Relation.SAME_METHOD, (Mirror) first, (Mirror) second);
        } else if (NO_VALUES.contains(kind) || NO_VALUES.contains(second.getKind())) {
            return first == second || kind == TypeKind.ERROR;
        }
        boolean areOtherClasses = kind == TypeKind.DECLARED && second.getKind() == kind
                && asElement(first) != asElement(second);
        return !areOtherClasses && holds(Relation.SAME, (Mirror) first, (Mirror) second);
    }

    @Override
    public boolean isSubtype(TypeMirror first, TypeMirror second) {
        return isBelow(Relation.SUBTYPE, ofValue(first), ofValue(second));
    }

    @Override
    public boolean isAssignable(TypeMirror first, TypeMirror second) {
        return isBelow(Relation.ASSIGNABLE, ofValue(first), ofValue(second));
    }

    @Override
    public boolean contains(TypeMirror first, TypeMirror second) {
        return holds(Relation.CONTAINS, ofValue(first), ofValue(second));
    }

    @Override
    public boolean isSubsignature(ExecutableType first, ExecutableType second) {
        return first.getParameterTypes().size() == second.getParameterTypes().size()
                && holds(Relation.SUBSIGNATURE, (Mirror) first, (Mirror) second);
    }

    @Override
    public List<? extends TypeMirror> directSupertypes(TypeMirror type) {
        List<Mirror> all = new ArrayList<>(Supertypes.direct(model, ofValue(type)));
        if (type instanceof DeclaredMirror declared) {
            // As in javac, only a supertype that stays as it is declared keeps its annotations.
            ClassSymbol element = declared.asElement();
            all.replaceAll(above -> above == element.getSuperclass() || element.getInterfaces().contains(above)
                    ? above : WITHOUT_ANNOTATIONS.apply(above));
        }
        return Collections.unmodifiableList(all);
    }

    @Override
    public TypeMirror erasure(TypeMirror type) {
        return Erasure.INSTANCE.apply(
                require(type.getKind() != TypeKind.PACKAGE && type.getKind() != TypeKind.MODULE, type));
    }

    @Override
    public TypeElement boxedClass(PrimitiveType type) {
        return model.findClass(((PrimitiveMirror) type).box());
    }

    @Override
    public PrimitiveType unboxedType(TypeMirror type) {
        PrimitiveMirror unboxed = type.getKind() == TypeKind.DECLARED
                ? PrimitiveMirror.boxedBy(((DeclaredMirror) type).asElement()) : null;
        require(unboxed != null, type);
        return unboxed;
    }

    @Override
    public TypeMirror capture(TypeMirror type) {
        return WITHOUT_ANNOTATIONS.apply(Capture.of(ofValue(type)));
    }

    @Override
    public PrimitiveType getPrimitiveType(TypeKind kind) {
        if (!kind.isPrimitive()) {
            throw new IllegalArgumentException("Not a primitive type: " + kind);
        }
        return PrimitiveMirror.of(kind);
    }

    @Override
    public NullType getNullType() {
        return NullMirror.NULL;
    }

    @Override
    public NoType getNoType(TypeKind kind) {
        return switch (kind) {
            case VOID -> NoMirror.VOID;
            case NONE -> NoMirror.NONE;
            default -> throw new IllegalArgumentException(kind.toString());
        };
    }

    @Override
    public ArrayType getArrayType(TypeMirror component) {
        return new ArrayMirror(component.getKind().isPrimitive() ? (Mirror) component : reference(component));
    }

    @Override
    public WildcardType getWildcardType(TypeMirror extendsBound, TypeMirror superBound) {
        if (extendsBound != null && superBound != null) {
            throw new IllegalArgumentException("Extends and super bounds cannot both be provided");
        }
        return new WildcardMirror(model,
                extendsBound == null ? null : reference(extendsBound),
                superBound == null ? null : reference(superBound));
    }

    @Override
    public DeclaredType getDeclaredType(TypeElement element, TypeMirror... arguments) {
        var symbol = (ClassSymbol) element;
        if (arguments.length == 0) {
            return symbol.rawType();
        }
        Mirror outer = symbol.asType().getEnclosingType();
        require(!(outer instanceof DeclaredMirror around) || around.allArguments().isEmpty(), symbol.asType());
        return apply(outer, symbol, arguments);
    }

    @Override
    public DeclaredType getDeclaredType(DeclaredType containing, TypeElement element, TypeMirror... arguments) {
        if (containing == null) {
            return getDeclaredType(element, arguments);
        }
        require(containing.asElement() == element.getEnclosingElement(), containing);
        var outer = (DeclaredMirror) containing;
        return outer.allArguments().isEmpty()
                ? getDeclaredType(element, arguments) : apply(outer, (ClassSymbol) element, arguments);
    }

    private static DeclaredMirror apply(Mirror outer, ClassSymbol element, TypeMirror[] written) {
        if (written.length != element.getTypeParameters().size()) {
            throw new IllegalArgumentException("Incorrect number of type arguments");
        }
        List<Mirror> arguments = new ArrayList<>();
        for (TypeMirror argument : written) {
            arguments.add(
                    require(!argument.getKind().isPrimitive() && !(argument instanceof NoType), ofValue(argument)));
        }
        return DeclaredMirror.of(element, outer, arguments);
    }

    @Override
    public TypeMirror asMemberOf(DeclaredType containing, Element element) {
        var member = (Symbol) element;
        if (containing instanceof ErrorMirror) {
            return containing;
        }
        DeclaredMirror site = member.getEnclosingElement() instanceof ClassSymbol owner
                ? Supertypes.asSuper((Mirror) containing, owner) : null;
        if (site == null) {
            throw new IllegalArgumentException(element + "@" + containing);
        }
        boolean isAsDeclared = member.is(Flags.STATIC) || site.asElement().asType().allArguments().isEmpty();
        return isAsDeclared ? member.asType() : Substitution.of(site).apply(member.asType());
    }

    /** From JDK 24. */
    @SuppressWarnings("unchecked")
    public <T extends TypeMirror> T stripAnnotations(T type) {
        // javac leaves out the type variables of a method.
        return (T) (type instanceof ExecutableMirror method
                ? method.map(Sequence.empty(), WITHOUT_ANNOTATIONS) : WITHOUT_ANNOTATIONS.apply((Mirror) type));
    }
}
