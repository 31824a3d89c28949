package bridge.annotations;

import bridge.channel.Place;
import bridge.elements.MethodSymbol;
import bridge.elements.Symbol;
import bridge.model.Sequence;
import bridge.types.DeclaredMirror;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.AnnotationMirror;

/** An annotation where it stands. As in javac, one inside another is its own value: processors cast it so. */
public final class AnnotationUse extends Value implements AnnotationMirror {
    private final DeclaredMirror type;
    private final Map<String, Value> values;
    private final boolean isImplicitContainer;

    public AnnotationUse(DeclaredMirror type, Map<String, Value> values, Place place, boolean isImplicitContainer) {
        super(place, null);
        this.type = type;
        this.values = values;
        this.isImplicitContainer = isImplicitContainer;
    }

    @Override
    public Object content() {
        return this;
    }

    /** Whether it stands for annotations that are repeated in the source. */
    public boolean isImplicitContainer() {
        return isImplicitContainer;
    }

    /** Those that are written, by the names of their elements. */
    public Map<String, Value> values() {
        return values;
    }

    boolean isOf(Class<?> loaded) {
        return type.asElement().binaryName().equals(loaded.getName());
    }

    /** The annotations in its element {@code value}. */
    List<AnnotationUse> contained() {
        List<AnnotationUse> all = new ArrayList<>();
        for (Value part : values.containsKey("value") ? values.get("value").parts() : List.<Value>of()) {
            if (part instanceof AnnotationUse inner) {
                all.add(inner);
            }
        }
        return all;
    }

    @Override
    public DeclaredMirror getAnnotationType() {
        return type;
    }

    @Override
    public Map<MethodSymbol, Value> getElementValues() {
        Map<MethodSymbol, Value> written = new LinkedHashMap<>();
        for (Map.Entry<String, Value> pair : values.entrySet()) {
            MethodSymbol element = type.asElement().methodWithoutParameters(pair.getKey());
            if (element == null) {
                element = MethodSymbol.undeclared(type.asElement(), pair.getKey());
            }
            written.put(element, pair.getValue());
        }
        return written;
    }

    public Map<MethodSymbol, Value> withDefaults() {
        Map<MethodSymbol, Value> all = getElementValues();
        for (Symbol member : type.asElement().getEnclosedElements()) {
            if (member instanceof MethodSymbol element && element.getDefaultValue() != null) {
                all.putIfAbsent(element, element.getDefaultValue());
            }
        }
        return all;
    }

    /** The text between the parentheses. */
    static String spell(Map<String, Value> pairs) {
        if (pairs.size() == 1 && pairs.containsKey("value")) {
            return pairs.get("value").toString();
        }
        return Sequence.join(", ", pairs.entrySet());
    }

    @Override
    public String toString() {
        return "@" + type + (values.isEmpty() ? "" : "(" + spell(values) + ")");
    }
}
