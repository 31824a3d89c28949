package bridge.elements;

import bridge.annotations.Value;
import bridge.channel.Request;
import bridge.model.Sequence;
import bridge.types.ArrayMirror;
import bridge.types.ExecutableMirror;
import bridge.types.Mirror;
import bridge.types.NoMirror;
import bridge.types.NullMirror;
import bridge.types.VariableMirror;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ElementVisitor;
import javax.lang.model.element.ExecutableElement;

/** A method, a constructor, or an element of an annotation interface. */
public final class MethodSymbol extends Symbol implements ExecutableElement {
    private final ClassSymbol owner;
    private final int index;
    private final String name;
    private final int flags;
    private final Declaration declaration;
    private final List<TypeParameterSymbol> typeParameters;
    private Signature signature;
    private ExecutableMirror type;

    public MethodSymbol(
            ClassSymbol owner, int index, String name, int flags, Declaration declaration, List<String> variables) {
        this.owner = owner;
        this.index = index;
        this.name = name;
        this.flags = flags;
        this.declaration = declaration;
        typeParameters = TypeParameterSymbol.allOf(this, variables);
    }

    /** An element that a class file names, and that its annotation interface lacks or is not there to tell. */
    public static MethodSymbol undeclared(ClassSymbol owner, String name) {
        var made = new MethodSymbol(owner, -1, name, Flags.PUBLIC | Flags.ABSTRACT, Declaration.NONE, List.of());
        made.complete(
                new Signature(List.of(), Sequence.empty(), NullMirror.NULL, NoMirror.NONE, Sequence.empty(), null));
        return made;
    }

    public void complete(Signature read) {
        signature = read;
    }

    Signature signature() {
        return signature;
    }

    /** Tells clinit which method it is. */
    public void writeTo(Request request) {
        request.text(owner.binaryName()).number(index);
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
    public ClassSymbol getEnclosingElement() {
        return owner;
    }

    @Override
    public ElementKind getKind() {
        return switch (name) {
            case "<init>" -> ElementKind.CONSTRUCTOR;
            case "<clinit>" -> ElementKind.STATIC_INIT;
            default -> ElementKind.METHOD;
        };
    }

    @Override
    public ExecutableMirror asType() {
        if (type == null) {
            List<VariableMirror> variables = new ArrayList<>();
            for (TypeParameterSymbol parameter : typeParameters) {
                variables.add(parameter.asType());
            }
            List<Mirror> parameters = new ArrayList<>();
            for (VariableSymbol parameter : signature.parameters) {
                parameters.add(parameter.asType());
            }
            type = new ExecutableMirror(variables, parameters, signature.result, signature.receiver, signature.thrown);
        }
        return type;
    }

    @Override
    public List<TypeParameterSymbol> getTypeParameters() {
        return typeParameters;
    }

    @Override
    public Mirror getReturnType() {
        return signature.result;
    }

    @Override
    public List<VariableSymbol> getParameters() {
        return signature.parameters;
    }

    @Override
    public Mirror getReceiverType() {
        return signature.receiver;
    }

    @Override
    public boolean isVarArgs() {
        return is(Flags.VARARGS);
    }

    @Override
    public boolean isDefault() {
        return is(Flags.DEFAULT);
    }

    @Override
    public List<Mirror> getThrownTypes() {
        return signature.thrown;
    }

    @Override
    public Value getDefaultValue() {
        return signature.defaultValue;
    }

    @Override
    public <R, P> R accept(ElementVisitor<R, P> visitor, P parameter) {
        return visitor.visitExecutable(this, parameter);
    }

    @Override
    public String toString() {
        List<Object> parameters = new ArrayList<>(asType().getParameterTypes());
        int last = parameters.size() - 1;
        if (isVarArgs() && parameters.get(last) instanceof ArrayMirror array) {
            parameters.set(last, array.getComponentType() + array.getAnnotationMirrors().toString() + "...");
        }
        String variables = typeParameters.isEmpty() ? "" : "<" + typeParameters + ">";
        String shown = getKind() == ElementKind.CONSTRUCTOR ? owner.name() : name;
        return variables + shown + "(" + Sequence.join(",", parameters) + ")";
    }

    /** The parts that may name the method's type parameters. {@code receiver} is none unless it is written. */
    public record Signature(List<TypeParameterSymbol.Details> typeParameters, List<VariableSymbol> parameters,
            Mirror result, Mirror receiver, List<Mirror> thrown, Value defaultValue) {
    }
}
