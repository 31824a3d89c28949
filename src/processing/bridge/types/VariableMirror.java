package bridge.types;

import bridge.elements.TypeParameterSymbol;
import bridge.model.Sequence;
import java.util.List;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.TypeVisitor;

/** A type variable: a declared one, one whose bounds were substituted, or a captured wildcard. */
public final class VariableMirror extends Mirror implements TypeVariable {
    /** Captured types are told apart by a number below this. */
    private static final int CAPTURE_NUMBERS = 997;

    private final TypeParameterSymbol element;
    private final WildcardMirror captured;
    /** Null while they are those of the element. */
    private List<Mirror> bounds;
    private Mirror lowerBound = NullMirror.NULL;
    private List<Mirror> joined;
    private Mirror upperBound;

    public VariableMirror(TypeParameterSymbol element) {
        this.element = element;
        captured = null;
    }

    /** Stands for the wildcard, which is the argument for {@code parameter}. */
    public VariableMirror(TypeParameterSymbol parameter, WildcardMirror captured) {
        element = new TypeParameterSymbol(parameter.getGenericElement(), "<captured wildcard>", this);
        this.captured = captured;
    }

    public void setBounds(List<Mirror> upper, Mirror lower) {
        bounds = Sequence.of(upper);
        lowerBound = lower;
    }

    public List<Mirror> bounds() {
        var self = (VariableMirror) plain();
        return self.bounds == null ? element.getBounds() : self.bounds;
    }

    @Override
    public TypeParameterSymbol asElement() {
        return element;
    }

    @Override
    public Mirror getUpperBound() {
        if (plain() != this) {
            return ((VariableMirror) plain()).getUpperBound();
        }
        // The bounds of a class's variable are read again in each round.
        if (joined != bounds()) {
            joined = bounds();
            upperBound = IntersectionMirror.of(element.model(), joined);
        }
        return upperBound;
    }

    @Override
    public Mirror getLowerBound() {
        return lowerBound;
    }

    @Override
    public TypeKind getKind() {
        return TypeKind.TYPEVAR;
    }

    @Override
    public <R, P> R accept(TypeVisitor<R, P> visitor, P parameter) {
        return visitor.visitTypeVariable(this, parameter);
    }

    @Override
    public String toString() {
        if (captured != null) {
            return "capture#" + Math.floorMod(hashCode(), CAPTURE_NUMBERS) + " of " + captured;
        }
        return prefix() + element.name();
    }
}
