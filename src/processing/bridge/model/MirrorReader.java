package bridge.model;

import bridge.annotations.AnnotationUse;
import bridge.annotations.Value;
import bridge.channel.Place;
import bridge.channel.Reply;
import bridge.elements.ClassSymbol;
import bridge.elements.Declaration;
import bridge.elements.MethodSymbol;
import bridge.types.ArrayMirror;
import bridge.types.DeclaredMirror;
import bridge.types.Mirror;
import bridge.types.NoMirror;
import bridge.types.PrimitiveMirror;
import bridge.types.WildcardMirror;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads types and annotations. It asks nothing of clinit, whose replies must be read in their order. */
public final class MirrorReader {
    private final Model model;
    private final Reply reply;
    private MethodSymbol method;

    public MirrorReader(Model model, Reply reply) {
        this.model = model;
        this.reply = reply;
    }

    /** The types that follow may name its type parameters. */
    void enter(MethodSymbol generic) {
        method = generic;
    }

    public Declaration declaration() {
        Place place = reply.place();
        return new Declaration(place, place == null ? 0 : reply.number(), annotations(), reply.flag());
    }

    List<Mirror> types() {
        List<Mirror> all = new ArrayList<>();
        for (int count = reply.number(); count > 0; count--) {
            all.add(type());
        }
        return Sequence.of(all);
    }

    public Mirror type() {
        Mirror plain = unannotated(reply.tag());
        List<AnnotationUse> annotations = annotations();
        return annotations.isEmpty() ? plain : plain.annotated(annotations);
    }

    private Mirror unannotated(char tag) {
        return switch (tag) {
            case 'L' -> DeclaredMirror.of(model.readClass(reply), reply.flag() ? type() : NoMirror.NONE, types());
            case '?' -> unresolved();
            case '[' -> new ArrayMirror(type());
            case 'T' -> model.readClass(reply).getTypeParameters().get(reply.number()).asType();
            case 'M' -> method.getTypeParameters().get(reply.number()).asType();
            case '*' -> new WildcardMirror(model, null, null);
            case '+' -> new WildcardMirror(model, type(), null);
            case '-' -> new WildcardMirror(model, null, type());
            case 'V' -> NoMirror.VOID;
            case '0' -> NoMirror.NONE;
            default -> PrimitiveMirror.withDescriptor(tag);
        };
    }

    private Mirror unresolved() {
        ClassSymbol element = ClassSymbol.unresolved(model, reply.text(), reply.flag());
        return DeclaredMirror.of(element, NoMirror.NONE, types());
    }

    private List<AnnotationUse> annotations() {
        int count = reply.number();
        if (count == 0) {
            return Sequence.empty();
        }
        List<AnnotationUse> all = new ArrayList<>(count);
        for (; count > 0; count--) {
            all.add(annotation());
        }
        return new Sequence<>(all);
    }

    private AnnotationUse annotation() {
        var type = (DeclaredMirror) type();
        Place place = reply.place();
        boolean isContainer = reply.flag();
        Map<String, Value> values = new LinkedHashMap<>();
        for (int count = reply.number(); count > 0; count--) {
            values.put(reply.text(), value());
        }
        return new AnnotationUse(type, values, place, isContainer);
    }

    Value value() {
        Place place = reply.place();
        char tag = reply.tag();
        if (tag == '@') {
            return annotation();
        }
        return new Value(place, switch (tag) {
            case 'e' -> new Value.EnumConstant(model.readClass(reply), reply.text());
            case 'c' -> type();
            case '[' -> values();
            case '!' -> new Value.Erroneous(reply.flag() ? type() : null);
            default -> reply.constant(tag);
        });
    }

    private List<Value> values() {
        List<Value> all = new ArrayList<>();
        for (int count = reply.number(); count > 0; count--) {
            all.add(value());
        }
        return new Sequence<>(all);
    }
}
