package bridge.types;

import bridge.elements.ClassSymbol;
import java.util.List;
import java.util.Locale;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeVisitor;

/** A primitive type. */
public final class PrimitiveMirror extends Mirror implements PrimitiveType {
    /** In the order of {@link TypeKind}, as are the boxes. */
    private static final String DESCRIPTORS = "ZBSIJCFD";
    private static final List<String> BOXES =
            List.of("Boolean", "Byte", "Short", "Integer", "Long", "Character", "Float", "Double");
    private static final PrimitiveMirror[] ALL = new PrimitiveMirror[DESCRIPTORS.length()];

    static {
        for (int index = 0; index < ALL.length; index++) {
            ALL[index] = new PrimitiveMirror(TypeKind.values()[index]);
        }
    }

    private final TypeKind kind;

    private PrimitiveMirror(TypeKind kind) {
        this.kind = kind;
    }

    public static PrimitiveMirror of(TypeKind kind) {
        return ALL[kind.ordinal()];
    }

    public static PrimitiveMirror withDescriptor(char letter) {
        return ALL[DESCRIPTORS.indexOf(letter)];
    }

    /** Null if the class is no box. */
    public static PrimitiveMirror boxedBy(ClassSymbol box) {
        int index = BOXES.indexOf(box.name());
        return index >= 0 && ALL[index].box().equals(box.binaryName()) ? ALL[index] : null;
    }

    public char descriptor() {
        return DESCRIPTORS.charAt(kind.ordinal());
    }

    public String box() {
        return "java.lang." + BOXES.get(kind.ordinal());
    }

    @Override
    public TypeKind getKind() {
        return kind;
    }

    @Override
    public <R, P> R accept(TypeVisitor<R, P> visitor, P parameter) {
        return visitor.visitPrimitive(this, parameter);
    }

    @Override
    public String toString() {
        return prefix() + kind.name().toLowerCase(Locale.ROOT);
    }
}
