package bridge.elements;

import bridge.annotations.Annotated;
import bridge.annotations.AnnotationUse;
import bridge.model.Identifier;
import bridge.model.Model;
import bridge.model.Sequence;
import bridge.types.Mirror;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;

/** An element. */
public abstract class Symbol extends Annotated implements Element {
    private Set<Modifier> modifiers;
    private int flagsOfModifiers;

    Symbol() {
    }

    public abstract Declaration declaration();

    /** The simple name. */
    public abstract String name();

    @Override
    public abstract Symbol getEnclosingElement();

    @Override
    public abstract Mirror asType();

    public Model model() {
        return getEnclosingElement().model();
    }

    int flags() {
        return 0;
    }

    /** Whether it has any of these {@link Flags}. */
    public final boolean is(int some) {
        return (flags() & some) != 0;
    }

    /** The nearest element of a kind, starting with this one, or null. */
    public final <T extends Symbol> T nearest(Class<T> kind) {
        Symbol found = this;
        while (found != null && !kind.isInstance(found)) {
            found = found.getEnclosingElement();
        }
        return kind.cast(found);
    }

    @Override
    public final Set<Modifier> getModifiers() {
        if (modifiers == null || flagsOfModifiers != flags()) {
            flagsOfModifiers = flags();
            modifiers = Flags.modifiers(flagsOfModifiers);
        }
        return modifiers;
    }

    @Override
    public final Name getSimpleName() {
        return new Identifier(name());
    }

    @Override
    public List<? extends Symbol> getEnclosedElements() {
        return Sequence.empty();
    }

    @Override
    public final List<AnnotationUse> getAnnotationMirrors() {
        return declaration().annotations();
    }

    @Override
    public String toString() {
        return name();
    }
}
