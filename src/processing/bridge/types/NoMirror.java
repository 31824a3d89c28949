package bridge.types;

import bridge.elements.Symbol;
import java.util.Locale;
import javax.lang.model.type.NoType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeVisitor;

/** {@code void}, the absence of a type, or what a package or a module has in place of one. */
public final class NoMirror extends Mirror implements NoType {
    public static final NoMirror VOID = new NoMirror(TypeKind.VOID, null);
    public static final NoMirror NONE = new NoMirror(TypeKind.NONE, null);

    private final TypeKind kind;
    private final Symbol element;

    public NoMirror(TypeKind kind, Symbol element) {
        this.kind = kind;
        this.element = element;
    }

    /** The package or the module, or null. */
    public Symbol element() {
        return element;
    }

    @Override
    public TypeKind getKind() {
        return kind;
    }

    @Override
    public <R, P> R accept(TypeVisitor<R, P> visitor, P parameter) {
        return visitor.visitNoType(this, parameter);
    }

    @Override
    public String toString() {
        if (element instanceof javax.lang.model.element.QualifiedNameable named) {
            return named.getQualifiedName().toString();
        }
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
