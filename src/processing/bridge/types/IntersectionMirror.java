package bridge.types;

import bridge.elements.ClassSymbol;
import bridge.elements.Flags;
import bridge.model.Model;
import bridge.model.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeVisitor;

/** An intersection. As in javac, it is also the type of a nameless class below all its bounds. */
public final class IntersectionMirror extends DeclaredMirror implements IntersectionType {
    private final List<Mirror> bounds;

    private IntersectionMirror(ClassSymbol element, List<Mirror> bounds) {
        super(element, NoMirror.NONE, List.of());
        this.bounds = Sequence.of(bounds);
    }

    /** A single bound stands for itself. */
    public static Mirror of(Model model, List<Mirror> bounds) {
        if (bounds.size() == 1) {
            return bounds.get(0);
        }
        boolean hasClass = !(bounds.get(0) instanceof DeclaredMirror first && first.asElement().is(Flags.INTERFACE));
        int flags = Flags.PUBLIC | Flags.ABSTRACT | (hasClass ? 0 : Flags.INTERFACE);
        Mirror superclass = hasClass ? bounds.get(0) : model.object();
        List<Mirror> interfaces = Sequence.of(bounds.subList(hasClass ? 1 : 0, bounds.size()));
        return new IntersectionMirror(
                ClassSymbol.undeclared(model.packageNamed(""), "", flags, superclass, interfaces), bounds);
    }

    /** The bounds, after {@code Object} if all are interfaces. */
    private List<Mirror> withClass() {
        List<Mirror> all = new ArrayList<>(asElement().getInterfaces());
        all.add(0, asElement().getSuperclass());
        return Sequence.of(all);
    }

    @Override
    public Mirror map(UnaryOperator<Mirror> change) {
        List<Mirror> others = mapAll(bounds, change);
        return others == bounds ? this : of(asElement().model(), others);
    }

    @Override
    public List<Mirror> getBounds() {
        return bounds;
    }

    @Override
    public TypeKind getKind() {
        return TypeKind.INTERSECTION;
    }

    @Override
    public <R, P> R accept(TypeVisitor<R, P> visitor, P parameter) {
        return visitor.visitIntersection(this, parameter);
    }

    @Override
    public String toString() {
        return Sequence.join("&", withClass());
    }
}
