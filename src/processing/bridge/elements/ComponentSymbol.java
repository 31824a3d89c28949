package bridge.elements;

import bridge.types.Mirror;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ElementVisitor;
import javax.lang.model.element.RecordComponentElement;

/** A component of a record. As in javac, it is a variable too. */
public final class ComponentSymbol extends VariableSymbol implements RecordComponentElement {
    public ComponentSymbol(ClassSymbol owner, String name, Declaration declaration, Mirror type) {
        super(owner, name, Flags.PUBLIC, declaration, type);
    }

    @Override
    public ElementKind getKind() {
        return ElementKind.RECORD_COMPONENT;
    }

    @Override
    public MethodSymbol getAccessor() {
        return ((ClassSymbol) getEnclosingElement()).methodWithoutParameters(name());
    }

    @Override
    public <R, P> R accept(ElementVisitor<R, P> visitor, P parameter) {
        return visitor.visitRecordComponent(this, parameter);
    }
}
