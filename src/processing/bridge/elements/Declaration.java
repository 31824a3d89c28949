package bridge.elements;

import bridge.annotations.AnnotationUse;
import bridge.channel.Place;
import bridge.model.Sequence;
import java.util.List;

/**
 * What every kind of element has.
 *
 * @param place null outside sources, and for most of what is declared implicitly
 * @param start the position of the first token, which a doc comment precedes; negative if there can be none
 */
public record Declaration(Place place, int start, List<AnnotationUse> annotations, boolean isDeprecated) {
    public static final Declaration NONE = new Declaration(null, 0, Sequence.empty(), false);
}
