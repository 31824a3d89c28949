package bridge.utilities;

import bridge.channel.Request;
import bridge.channel.Topic;
import bridge.model.Model;
import bridge.types.ArrayMirror;
import bridge.types.DeclaredMirror;
import bridge.types.ExecutableMirror;
import bridge.types.IntersectionMirror;
import bridge.types.Mirror;
import bridge.types.NoMirror;
import bridge.types.PrimitiveMirror;
import bridge.types.VariableMirror;
import bridge.types.WildcardMirror;
import java.util.ArrayList;
import java.util.List;

/** A question about two types, which clinit answers by the rules that it compiles with. */
enum Relation {
    SAME,
    SUBTYPE,
    ASSIGNABLE,
    CONTAINS,
    SAME_METHOD,
    SUBSIGNATURE;

    boolean holds(Model model, Mirror first, Mirror second) {
        if (first == second) {
            return true;
        }
        var writer = new Writer(new Request(Topic.RELATE).tag(ordinal()));
        writer.type(first);
        writer.type(second);
        return model.channel().ask(writer.request).flag();
    }

    /** Writes types for questions.rs. A variable is a number, followed by its bounds when it is new. */
    private static final class Writer {
        private final Request request;
        private final List<Mirror> variables = new ArrayList<>();

        Writer(Request request) {
            this.request = request;
        }

        void type(Mirror type) {
            switch (type.getKind()) {
                case DECLARED -> declared((DeclaredMirror) type);
                case ARRAY -> tagged('[', ((ArrayMirror) type).getComponentType());
                case TYPEVAR -> variable((VariableMirror) type.plain());
                case WILDCARD -> wildcard((WildcardMirror) type);
                case EXECUTABLE -> executable((ExecutableMirror) type);
                case INTERSECTION -> {
                    request.tag('&');
                    types(((IntersectionMirror) type).getBounds());
                }
                case ERROR -> request.tag('?');
                case NULL -> request.tag('N');
                case VOID -> request.tag('V');
                default -> request.tag(((PrimitiveMirror) type).descriptor());
            }
        }

        private void tagged(char tag, Mirror part) {
            request.tag(tag);
            type(part);
        }

        private void types(List<? extends Mirror> all) {
            request.number(all.size());
            for (Mirror each : all) {
                type(each);
            }
        }

        private void declared(DeclaredMirror type) {
            request.tag('L').text(type.asElement().binaryName());
            types(type.getTypeArguments());
            types(type.getEnclosingType() == NoMirror.NONE ? List.of() : List.of(type.getEnclosingType()));
        }

        private void variable(VariableMirror variable) {
            int known = variables.indexOf(variable);
            request.tag('T').number(known < 0 ? variables.size() : known);
            if (known < 0) {
                variables.add(variable);
                types(variable.bounds());
                type(variable.getLowerBound());
            }
        }

        private void wildcard(WildcardMirror wildcard) {
            if (wildcard.getExtendsBound() != null) {
                tagged('+', wildcard.getExtendsBound());
            } else if (wildcard.getSuperBound() != null) {
                tagged('-', wildcard.getSuperBound());
            } else {
                request.tag('*');
            }
        }

        private void executable(ExecutableMirror method) {
            types(method.getTypeVariables());
            types(method.getParameterTypes());
            type(method.getReturnType());
        }
    }
}
