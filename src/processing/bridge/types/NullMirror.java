package bridge.types;

import javax.lang.model.type.NullType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeVisitor;

/** The type of {@code null}. */
public final class NullMirror extends Mirror implements NullType {
    public static final NullMirror NULL = new NullMirror();

    private NullMirror() {
    }

    @Override
    public TypeKind getKind() {
        return TypeKind.NULL;
    }

    @Override
    public <R, P> R accept(TypeVisitor<R, P> visitor, P parameter) {
        return visitor.visitNull(this, parameter);
    }

    @Override
    public String toString() {
        return "<nulltype>";
    }
}
