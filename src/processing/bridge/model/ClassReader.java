package bridge.model;

import bridge.channel.Reply;
import bridge.elements.ClassSymbol;
import bridge.elements.ComponentSymbol;
import bridge.elements.Declaration;
import bridge.elements.MethodSymbol;
import bridge.elements.Symbol;
import bridge.elements.TypeParameterSymbol;
import bridge.elements.VariableSymbol;
import bridge.types.Mirror;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.NestingKind;

/** Reads what describe/class.rs says of one class. */
final class ClassReader {
    private final Model model;
    private final Reply reply;
    private final ClassSymbol owner;
    private final MirrorReader mirrors;

    ClassReader(Model model, Reply reply, ClassSymbol owner) {
        this.model = model;
        this.reply = reply;
        this.owner = owner;
        mirrors = new MirrorReader(model, reply);
    }

    static ClassSymbol.Outline outline(Model model, Reply reply) {
        String simpleName = reply.text();
        NestingKind nesting = NestingKind.values()[reply.tag()];
        Symbol enclosing = reply.flag() ? model.readClass(reply) : model.packageNamed(reply.text());
        return new ClassSymbol.Outline(
                simpleName, nesting, enclosing, reply.number(), reply.flag(), reply.flag(), reply.texts());
    }

    void read() {
        Declaration declaration = mirrors.declaration();
        List<TypeParameterSymbol.Details> parameters = typeParameters(owner.getTypeParameters().size());
        Mirror superclass = mirrors.type();
        var header = new ClassSymbol.Header(
                declaration, parameters, superclass, mirrors.types(), mirrors.types(), reply.optionalText());
        owner.complete(header, reply.flag() ? members() : null);
    }

    private List<TypeParameterSymbol.Details> typeParameters(int count) {
        List<TypeParameterSymbol.Details> all = new ArrayList<>(count);
        for (int index = 0; index < count; index++) {
            all.add(new TypeParameterSymbol.Details(mirrors.declaration(), mirrors.types()));
        }
        return all;
    }

    private List<Symbol> members() {
        List<Symbol> all = new ArrayList<>();
        for (int count = reply.number(); count > 0; count--) {
            all.add(switch (reply.tag()) {
                case 'c' -> model.readClass(reply);
                case 'r' -> new ComponentSymbol(owner, reply.text(), mirrors.declaration(), mirrors.type());
                case 'f' -> field();
                default -> method();
            });
        }
        return new Sequence<>(all);
    }

    private VariableSymbol field() {
        VariableSymbol field = variable(owner);
        Object constant = reply.flag() ? reply.constant(reply.tag()) : null;
        field.initialize(constant, reply.flag() ? model.readClass(reply) : null);
        return field;
    }

    private VariableSymbol variable(Symbol enclosing) {
        return new VariableSymbol(enclosing, reply.text(), reply.number(), mirrors.declaration(), mirrors.type());
    }

    private MethodSymbol method() {
        var method = new MethodSymbol(
                owner, reply.number(), reply.text(), reply.number(), mirrors.declaration(), reply.texts());
        mirrors.enter(method);
        List<TypeParameterSymbol.Details> typeParameters = typeParameters(method.getTypeParameters().size());
        List<VariableSymbol> parameters = new ArrayList<>();
        for (int count = reply.number(); count > 0; count--) {
            parameters.add(variable(method));
        }
        method.complete(new MethodSymbol.Signature(typeParameters, new Sequence<>(parameters),
                mirrors.type(), mirrors.type(), mirrors.types(), reply.flag() ? mirrors.value() : null));
        return method;
    }
}
