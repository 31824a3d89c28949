package bridge.types;

import bridge.annotations.Annotated;
import bridge.annotations.AnnotationUse;
import bridge.model.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.lang.model.type.TypeMirror;

/** A type. As in javac, most are equal only to themselves. */
public abstract class Mirror extends Annotated implements TypeMirror, Cloneable {
    private List<AnnotationUse> annotations = Sequence.empty();
    private Mirror plain = this;

    Mirror() {
    }

    public final Mirror annotated(List<AnnotationUse> others) {
        if (others.isEmpty()) {
            return plain;
        }
        try {
            var copy = (Mirror) clone();
            copy.annotations = others;
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** Without its own annotations. Those on its parts stay. */
    public final Mirror plain() {
        return plain;
    }

    /** With each part replaced. It is itself if no part changes. */
    public Mirror map(UnaryOperator<Mirror> change) {
        return this;
    }

    /** Returns the same list if no item changes. */
    static List<Mirror> mapAll(List<Mirror> types, UnaryOperator<Mirror> change) {
        List<Mirror> changed = new ArrayList<>(types.size());
        boolean isSame = true;
        for (Mirror type : types) {
            Mirror other = change.apply(type);
            isSame &= other == type;
            changed.add(other);
        }
        return isSame ? types : Sequence.of(changed);
    }

    @Override
    public final List<AnnotationUse> getAnnotationMirrors() {
        return annotations;
    }

    /** Its annotations, as they stand before a name. */
    final String prefix() {
        return annotations.isEmpty() ? "" : Sequence.join(" ", annotations) + " ";
    }
}
