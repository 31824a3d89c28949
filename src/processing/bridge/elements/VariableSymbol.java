package bridge.elements;

import bridge.types.Mirror;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ElementVisitor;
import javax.lang.model.element.VariableElement;

/** A field, an enum constant or a parameter. */
public class VariableSymbol extends Symbol implements VariableElement {
    private final Symbol owner;
    private final String name;
    private final int flags;
    private final Declaration declaration;
    private final Mirror type;
    private Object constant;
    private ClassSymbol body;

    public VariableSymbol(Symbol owner, String name, int flags, Declaration declaration, Mirror type) {
        this.owner = owner;
        this.name = name;
        this.flags = flags;
        this.declaration = declaration;
        this.type = type;
    }

    /** Sets the value of a constant variable, and the class body of an enum constant. Each may be null. */
    public void initialize(Object value, ClassSymbol classBody) {
        constant = value;
        body = classBody;
    }

    public ClassSymbol body() {
        return body;
    }

    @Override
    public Declaration declaration() {
        return declaration;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    int flags() {
        return flags;
    }

    @Override
    public Symbol getEnclosingElement() {
        return owner;
    }

    @Override
    public Mirror asType() {
        return type;
    }

    @Override
    public ElementKind getKind() {
        if (owner instanceof MethodSymbol) {
            return ElementKind.PARAMETER;
        }
        return is(Flags.ENUM) ? ElementKind.ENUM_CONSTANT : ElementKind.FIELD;
    }

    @Override
    public Object getConstantValue() {
        return constant;
    }

    @Override
    public <R, P> R accept(ElementVisitor<R, P> visitor, P parameter) {
        return visitor.visitVariable(this, parameter);
    }
}
