package bridge.types;

import bridge.elements.ClassSymbol;
import java.util.List;
import javax.lang.model.type.ErrorType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeVisitor;

/** The type of a name that means nothing, which a later round may still declare. */
public final class ErrorMirror extends DeclaredMirror implements ErrorType {
    ErrorMirror(ClassSymbol element, List<Mirror> arguments) {
        super(element, NoMirror.NONE, arguments);
    }

    @Override
    public TypeKind getKind() {
        return TypeKind.ERROR;
    }

    @Override
    public <R, P> R accept(TypeVisitor<R, P> visitor, P parameter) {
        return visitor.visitError(this, parameter);
    }
}
