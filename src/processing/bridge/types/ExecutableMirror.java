package bridge.types;

import bridge.model.Sequence;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeVisitor;

/** The type of a method or a constructor. */
public final class ExecutableMirror extends Mirror implements ExecutableType {
    private final List<VariableMirror> variables;
    private final List<Mirror> parameters;
    private final Mirror result;
    private final Mirror receiver;
    private final List<Mirror> thrown;

    public ExecutableMirror(
            List<VariableMirror> variables, List<Mirror> parameters, Mirror result, Mirror receiver,
                    List<Mirror> thrown) {
        this.variables = Sequence.of(variables);
        this.parameters = Sequence.of(parameters);
        this.result = result;
        this.receiver = receiver;
        this.thrown = Sequence.of(thrown);
    }

    @Override
    public Mirror map(UnaryOperator<Mirror> change) {
        return map(variables, change);
    }

    public Mirror map(List<VariableMirror> newVariables, UnaryOperator<Mirror> change) {
        List<Mirror> newParameters = mapAll(parameters, change);
        List<Mirror> newThrown = mapAll(thrown, change);
        Mirror newResult = change.apply(result);
        if (newVariables == variables && newParameters == parameters && newThrown == thrown && newResult == result) {
            return this;
        }
        return new ExecutableMirror(newVariables, newParameters, newResult, NoMirror.NONE, newThrown);
    }

    @Override
    public List<VariableMirror> getTypeVariables() {
        return variables;
    }

    @Override
    public Mirror getReturnType() {
        return result;
    }

    @Override
    public List<Mirror> getParameterTypes() {
        return parameters;
    }

    @Override
    public Mirror getReceiverType() {
        return receiver;
    }

    @Override
    public List<Mirror> getThrownTypes() {
        return thrown;
    }

    @Override
    public TypeKind getKind() {
        return TypeKind.EXECUTABLE;
    }

    @Override
    public <R, P> R accept(TypeVisitor<R, P> visitor, P parameter) {
        return visitor.visitExecutable(this, parameter);
    }

    @Override
    public String toString() {
        return (variables.isEmpty() ? "" : "<" + variables + ">") + "(" + parameters + ")" + result;
    }
}
