package bridge.types;

import bridge.elements.ClassSymbol;
import bridge.elements.Flags;
import bridge.model.Jdk;
import bridge.model.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.lang.model.element.NestingKind;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeVisitor;

/** A class or interface type. */
public class DeclaredMirror extends Mirror implements DeclaredType {
    private final ClassSymbol element;
    private final Mirror outer;
    private final List<Mirror> arguments;

    DeclaredMirror(ClassSymbol element, Mirror outer, List<Mirror> arguments) {
        this.element = element;
        this.outer = outer;
        this.arguments = Sequence.of(arguments);
    }

    /** A type without arguments exists once: processors compare those with {@code equals}. */
    public static DeclaredMirror of(ClassSymbol element, Mirror outer, List<Mirror> arguments) {
        DeclaredMirror raw = element.rawType();
        if (arguments.isEmpty() && (outer == raw.outer || outer == NoMirror.NONE)) {
            return raw;
        }
        return make(element, outer == NoMirror.NONE ? raw.outer : outer, arguments);
    }

    public static DeclaredMirror raw(ClassSymbol element) {
        return make(element, element.outer() == null ? NoMirror.NONE : element.outer().rawType(), List.of());
    }

    private static DeclaredMirror make(ClassSymbol element, Mirror outer, List<Mirror> arguments) {
        return element.is(Flags.MISSING)
                ? new ErrorMirror(element, arguments) : new DeclaredMirror(element, outer, arguments);
    }

    /** Those of the enclosing types come first. */
    public final List<Mirror> allArguments() {
        if (!(outer instanceof DeclaredMirror around)) {
            return arguments;
        }
        List<Mirror> all = new ArrayList<>(around.allArguments());
        all.addAll(arguments);
        return all;
    }

    /** JLS 4.8 */
    public final boolean isRaw() {
        return allArguments().isEmpty() && !element.asType().allArguments().isEmpty();
    }

    @Override
    public Mirror map(UnaryOperator<Mirror> change) {
        Mirror newOuter = change.apply(outer);
        List<Mirror> newArguments = mapAll(arguments, change);
        if (newOuter == outer && newArguments == arguments) {
            return this;
        }
        return of(element, newOuter, newArguments).annotated(getAnnotationMirrors());
    }

    @Override
    public final ClassSymbol asElement() {
        return element;
    }

    @Override
    public final Mirror getEnclosingType() {
        return outer;
    }

    @Override
    public final List<Mirror> getTypeArguments() {
        return arguments;
    }

    @Override
    public TypeKind getKind() {
        return TypeKind.DECLARED;
    }

    @Override
    public <R, P> R accept(TypeVisitor<R, P> visitor, P parameter) {
        return visitor.visitDeclared(this, parameter);
    }

    @Override
    public String toString() {
        String name = element.getQualifiedName().toString();
        if (element.getNestingKind() == NestingKind.ANONYMOUS) {
            Mirror base = element.getInterfaces().isEmpty() ? element.getSuperclass() : element.getInterfaces().get(0);
            boolean isInner = !element.isInSource() && !element.is(Flags.STATIC);
            name = (isInner ? element.getEnclosingElement().asType() + "." : "") + "<anonymous " + base + ">";
        } else if (!Jdk.ANNOTATES_SIMPLE_NAMES && !getAnnotationMirrors().isEmpty()) {
            name = outer == NoMirror.NONE ? prefix() + name : outer + "." + prefix() + element.name();
        } else if (outer != NoMirror.NONE && element.getNestingKind() == NestingKind.MEMBER) {
            name = outer + "." + prefix() + element.name();
        } else if (!getAnnotationMirrors().isEmpty()) {
            name = name.substring(0, name.length() - element.name().length()) + prefix() + element.name();
        }
        return arguments.isEmpty() ? name : name + "<" + arguments + ">";
    }
}
