package bridge.utilities;

import bridge.elements.Flags;
import bridge.elements.TypeParameterSymbol;
import bridge.model.Model;
import bridge.types.DeclaredMirror;
import bridge.types.Mirror;
import bridge.types.NullMirror;
import bridge.types.VariableMirror;
import bridge.types.WildcardMirror;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.lang.model.type.TypeKind;

/** Capture conversion (JLS 5.1.10). */
final class Capture {
    private Capture() {
    }

    static Mirror of(Mirror type) {
        if (type.getKind() != TypeKind.DECLARED) {
            return type;
        }
        var declared = (DeclaredMirror) type;
        List<TypeParameterSymbol> parameters = declared.asElement().getTypeParameters();
        List<Mirror> written = declared.getTypeArguments();
        List<Mirror> arguments = new ArrayList<>();
        for (Mirror argument : written) {
            TypeParameterSymbol parameter = parameters.get(arguments.size());
            arguments.add(argument instanceof WildcardMirror wildcard
                    ? new VariableMirror(parameter, wildcard) : argument);
        }
        Mirror outer = of(declared.getEnclosingType());
        if (arguments.equals(written) && outer == declared.getEnclosingType()) {
            return type;
        }
        DeclaredMirror captured = DeclaredMirror.of(declared.asElement(), outer, arguments);
        var substitution = new Substitution(declared.asElement().asType().allArguments(), captured.allArguments());
        List<VariableMirror> fresh = new ArrayList<>();
        for (int index = 0; index < written.size(); index++) {
            if (written.get(index) instanceof WildcardMirror wildcard) {
                List<Mirror> bounds = substitution.applyToAll(parameters.get(index).getBounds());
                var variable = (VariableMirror) arguments.get(index);
                if (wildcard.getExtendsBound() != null) {
                    bounds.add(0, wildcard.getExtendsBound());
                    fresh.add(variable);
                }
                variable.setBounds(bounds, wildcard.getSuperBound() == null
                        ? NullMirror.NULL : wildcard.getSuperBound());
            }
        }
        // Bounds may name any of the variables, so they are compared only once all have theirs.
        for (VariableMirror variable : fresh) {
            variable.setBounds(lowest(declared.asElement().model(), variable.bounds()), NullMirror.NULL);
        }
        return captured;
    }

    /** Those that no other implies, a class first. */
    private static List<Mirror> lowest(Model model, List<Mirror> bounds) {
        List<Mirror> kept = new ArrayList<>();
        for (Mirror bound : bounds) {
            if (kept.stream().noneMatch(other -> Relation.SUBTYPE.holds(model, other, bound))) {
                kept.removeIf(other -> Relation.SUBTYPE.holds(model, bound, other));
                kept.add(bound);
            }
        }
        kept.sort(Comparator.comparing(
                bound -> bound instanceof DeclaredMirror type && type.asElement().is(Flags.INTERFACE)));
        return kept;
    }
}
