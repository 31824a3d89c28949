package bridge.utilities;

import bridge.types.DeclaredMirror;
import bridge.types.ExecutableMirror;
import bridge.types.Mirror;
import bridge.types.NullMirror;
import bridge.types.VariableMirror;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Replaces type variables (JLS 1.3), and keeps the annotations of all other parts. */
final class Substitution implements UnaryOperator<Mirror> {
    private final List<Mirror> variables;
    private final List<Mirror> arguments;

    Substitution(List<Mirror> variables, List<Mirror> arguments) {
        this.variables = variables;
        this.arguments = arguments;
    }

    /** How the members and the supertypes of its class look from {@code site}. */
    static UnaryOperator<Mirror> of(DeclaredMirror site) {
        return site.isRaw() ? Erasure.INSTANCE
                : new Substitution(site.asElement().asType().allArguments(), site.allArguments());
    }

    @Override
    public Mirror apply(Mirror type) {
        if (type instanceof VariableMirror) {
            // The types inside a generic class may lack the arguments of the classes around it.
            int index = variables.lastIndexOf(type.plain());
            int shifted = index + arguments.size() - variables.size();
            return index < 0 || shifted < 0 ? type : arguments.get(shifted);
        } else if (type instanceof ExecutableMirror method && !method.getTypeVariables().isEmpty()) {
            return generic(method);
        }
        return type.map(this);
    }

    List<Mirror> applyToAll(List<Mirror> types) {
        List<Mirror> all = new ArrayList<>();
        for (Mirror type : types) {
            all.add(apply(type));
        }
        return all;
    }

    /** The method gets new type variables if their bounds change. */
    private Mirror generic(ExecutableMirror method) {
        List<VariableMirror> own = method.getTypeVariables();
        List<VariableMirror> fresh = new ArrayList<>();
        boolean changesBounds = false;
        for (VariableMirror variable : own) {
            changesBounds |= !applyToAll(variable.bounds()).equals(variable.bounds());
            fresh.add(new VariableMirror(variable.asElement()));
        }
        if (!changesBounds) {
            return method.map(this);
        }
        var both = new Substitution(new ArrayList<>(variables), new ArrayList<>(arguments));
        both.variables.addAll(own);
        both.arguments.addAll(fresh);
        for (VariableMirror variable : fresh) {
            variable.setBounds(both.applyToAll(own.get(fresh.indexOf(variable)).bounds()), NullMirror.NULL);
        }
        return method.map(fresh, both);
    }
}
