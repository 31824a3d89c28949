package bridge.utilities;

import bridge.elements.ClassSymbol;
import bridge.elements.Flags;
import bridge.model.Model;
import bridge.types.ArrayMirror;
import bridge.types.DeclaredMirror;
import bridge.types.ErrorMirror;
import bridge.types.IntersectionMirror;
import bridge.types.Mirror;
import bridge.types.NoMirror;
import bridge.types.VariableMirror;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.type.TypeKind;

/** Walks up from a type (JLS 4.10). */
final class Supertypes {
    private Supertypes() {
    }

    static List<Mirror> direct(Model model, Mirror type) {
        if (type instanceof IntersectionMirror all) {
            return all.getBounds();
        } else if (type instanceof VariableMirror variable) {
            List<Mirror> all = new ArrayList<>(variable.bounds());
            if (all.get(0) instanceof DeclaredMirror first && first.asElement().is(Flags.INTERFACE)) {
                all.add(0, model.object());
            }
            return all;
        } else if (type instanceof ArrayMirror array) {
            return List.of(ofArray(model, array));
        }
        return type.getKind() == TypeKind.DECLARED ? ofClass((DeclaredMirror) type) : List.of();
    }

    private static List<Mirror> ofClass(DeclaredMirror type) {
        ClassSymbol element = type.asElement();
        List<Mirror> all = new ArrayList<>();
        if (element.is(Flags.INTERFACE)) {
            all.add(element.model().object());
        } else if (element.getSuperclass() != NoMirror.NONE) {
            all.add(element.getSuperclass() instanceof ErrorMirror error
                    ? error.asElement().rawType() : element.getSuperclass());
        }
        for (Mirror each : element.getInterfaces()) {
            if (each.getKind() != TypeKind.ERROR) {
                all.add(each);
            }
        }
        if (type != element.asType()) {
            all.replaceAll(Substitution.of(type));
        }
        return all;
    }

    private static Mirror ofArray(Model model, ArrayMirror array) {
        Mirror component = array.getComponentType();
        List<Mirror> above = direct(model, component);
        if (above.isEmpty()) {
            return IntersectionMirror.of(model, List.of(
                    model.findClass("java.io.Serializable").rawType(),
                            model.findClass("java.lang.Cloneable").rawType()));
        }
        return new ArrayMirror(above.get(0));
    }

    /** The supertype of {@code type} whose class is {@code wanted}, or null. */
    static DeclaredMirror asSuper(Mirror type, ClassSymbol wanted) {
        return asSuper(type, wanted, new HashSet<>());
    }

    private static DeclaredMirror asSuper(Mirror type, ClassSymbol wanted, Set<ClassSymbol> visited) {
        if (type instanceof DeclaredMirror declared) {
            if (declared.asElement() == wanted) {
                return declared;
            } else if (!visited.add(declared.asElement())) {
                return null;
            }
        }
        for (Mirror above : direct(wanted.model(), type)) {
            DeclaredMirror found = asSuper(above, wanted, visited);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    static boolean isSubclass(ClassSymbol below, ClassSymbol above) {
        return asSuper(below.rawType(), above) != null;
    }

    /** The class and all above it, each with the length of its longest path up to {@code Object}. */
    static Map<ClassSymbol, Integer> ranks(ClassSymbol start) {
        Map<ClassSymbol, Integer> ranks = new LinkedHashMap<>();
        rank(start, ranks);
        return ranks;
    }

    private static int rank(ClassSymbol start, Map<ClassSymbol, Integer> ranks) {
        if (ranks.putIfAbsent(start, 0) == null) {
            for (Mirror above : direct(start.model(), start.asType())) {
                ranks.put(start, Math.max(ranks.get(start), rank(((DeclaredMirror) above).asElement(), ranks) + 1));
            }
        }
        return ranks.get(start);
    }
}
