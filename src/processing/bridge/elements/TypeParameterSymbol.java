package bridge.elements;

import bridge.model.Sequence;
import bridge.types.Mirror;
import bridge.types.VariableMirror;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ElementVisitor;
import javax.lang.model.element.TypeParameterElement;

/** A type parameter of a class or a method. */
public final class TypeParameterSymbol extends Symbol implements TypeParameterElement {
    private final Symbol owner;
    private final String name;
    private final VariableMirror type;
    private final Supplier<Details> details;

    private TypeParameterSymbol(Symbol owner, String name, int index) {
        this.owner = owner;
        this.name = name;
        type = new VariableMirror(this);
        details = new Supplier<>() {
            @Override
            public Details get() {
                return owner instanceof ClassSymbol generic ? generic.header().typeParameters().get(index)
                        : ((MethodSymbol) owner).signature().typeParameters().get(index);
            }
        };
    }

    /** That of a type variable which no source declares. */
    public TypeParameterSymbol(Symbol owner, String name, VariableMirror type) {
        this.owner = owner;
        this.name = name;
        this.type = type;
        details = new Supplier<>() {
            @Override
            public Details get() {
                return new Details(Declaration.NONE, type.bounds());
            }
        };
    }

    static List<TypeParameterSymbol> allOf(Symbol owner, List<String> names) {
        List<TypeParameterSymbol> all = new ArrayList<>();
        for (String name : names) {
            all.add(new TypeParameterSymbol(owner, name, all.size()));
        }
        return Sequence.of(all);
    }

    @Override
    public Declaration declaration() {
        return details.get().declaration;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Symbol getEnclosingElement() {
        return owner;
    }

    @Override
    public Symbol getGenericElement() {
        return owner;
    }

    @Override
    public VariableMirror asType() {
        return type;
    }

    @Override
    public ElementKind getKind() {
        return ElementKind.TYPE_PARAMETER;
    }

    @Override
    public List<Mirror> getBounds() {
        return details.get().bounds;
    }

    @Override
    public <R, P> R accept(ElementVisitor<R, P> visitor, P parameter) {
        return visitor.visitTypeParameter(this, parameter);
    }

    /** What takes names to be resolved. */
    public record Details(Declaration declaration, List<Mirror> bounds) {
    }
}
