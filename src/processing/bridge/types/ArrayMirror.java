package bridge.types;

import java.util.function.UnaryOperator;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeVisitor;

/** An array type. */
public final class ArrayMirror extends Mirror implements ArrayType {
    private final Mirror component;

    public ArrayMirror(Mirror component) {
        this.component = component;
    }

    @Override
    public Mirror map(UnaryOperator<Mirror> change) {
        Mirror other = change.apply(component);
        return other == component ? this : new ArrayMirror(other).annotated(getAnnotationMirrors());
    }

    @Override
    public Mirror getComponentType() {
        return component;
    }

    @Override
    public TypeKind getKind() {
        return TypeKind.ARRAY;
    }

    @Override
    public <R, P> R accept(TypeVisitor<R, P> visitor, P parameter) {
        return visitor.visitArray(this, parameter);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ArrayMirror array && component.equals(array.component);
    }

    @Override
    public int hashCode() {
        return component.hashCode() + 1;
    }

    @Override
    public String toString() {
        var brackets = new StringBuilder();
        Mirror element = this;
        while (element instanceof ArrayMirror array) {
            brackets.append(array.getAnnotationMirrors().isEmpty() ? "" : " " + array.prefix()).append("[]");
            element = array.component;
        }
        return element + brackets.toString();
    }
}
