package bridge.utilities;

import bridge.model.Sequence;
import bridge.types.DeclaredMirror;
import bridge.types.ExecutableMirror;
import bridge.types.IntersectionMirror;
import bridge.types.Mirror;
import bridge.types.VariableMirror;
import bridge.types.WildcardMirror;
import java.util.function.UnaryOperator;

/** JLS 4.6. No annotation is left. */
final class Erasure implements UnaryOperator<Mirror> {
    static final Erasure INSTANCE = new Erasure();

    private Erasure() {
    }

    @Override
    public Mirror apply(Mirror type) {
        return switch (type.getKind()) {
            case DECLARED -> ((DeclaredMirror) type).asElement().rawType();
            case INTERSECTION -> apply(((IntersectionMirror) type).getBounds().get(0));
            case TYPEVAR -> apply(((VariableMirror) type).bounds().get(0));
            case WILDCARD -> apply(((WildcardMirror) type).upperBound());
            case EXECUTABLE -> ((ExecutableMirror) type).map(Sequence.empty(), this);
            case ARRAY -> type.plain().map(this);
            default -> type.plain();
        };
    }
}
