package bridge.types;

import bridge.model.Model;
import java.util.function.UnaryOperator;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeVisitor;
import javax.lang.model.type.WildcardType;

/** A wildcard. At most one of its bounds is not null. */
public final class WildcardMirror extends Mirror implements WildcardType {
    private final Model model;
    private final Mirror extendsBound;
    private final Mirror superBound;

    public WildcardMirror(Model model, Mirror extendsBound, Mirror superBound) {
        this.model = model;
        this.extendsBound = extendsBound;
        this.superBound = superBound;
    }

    public Mirror upperBound() {
        return extendsBound == null ? model.object() : extendsBound;
    }

    @Override
    public Mirror map(UnaryOperator<Mirror> change) {
        Mirror upper = extendsBound == null ? null : change.apply(extendsBound);
        Mirror lower = superBound == null ? null : change.apply(superBound);
        if (upper == extendsBound && lower == superBound) {
            return this;
        }
        // A substitution can put a wildcard in the place of a bound.
        if (upper instanceof WildcardMirror inner && inner.superBound == null) {
            upper = inner.upperBound();
        }
        return new WildcardMirror(model, upper, lower).annotated(getAnnotationMirrors());
    }

    @Override
    public Mirror getExtendsBound() {
        return extendsBound;
    }

    @Override
    public Mirror getSuperBound() {
        return superBound;
    }

    @Override
    public TypeKind getKind() {
        return TypeKind.WILDCARD;
    }

    @Override
    public <R, P> R accept(TypeVisitor<R, P> visitor, P parameter) {
        return visitor.visitWildcard(this, parameter);
    }

    @Override
    public String toString() {
        if (extendsBound != null) {
            return prefix() + "? extends " + extendsBound;
        }
        return prefix() + (superBound == null ? "?" : "? super " + superBound);
    }
}
