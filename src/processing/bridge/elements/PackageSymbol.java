package bridge.elements;

import bridge.channel.Reply;
import bridge.channel.Request;
import bridge.channel.Topic;
import bridge.model.Identifier;
import bridge.model.MirrorReader;
import bridge.model.Model;
import bridge.model.Sequence;
import bridge.types.Mirror;
import bridge.types.NoMirror;
import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ElementVisitor;
import javax.lang.model.element.Name;
import javax.lang.model.element.PackageElement;
import javax.lang.model.type.TypeKind;

/** A package. It need not exist. */
public final class PackageSymbol extends Symbol implements PackageElement {
    private final Model model;
    private final String name;
    private final NoMirror type = new NoMirror(TypeKind.PACKAGE, this);
    private volatile Details details;
    private volatile List<ClassSymbol> classes;

    public PackageSymbol(Model model, String name) {
        this.model = model;
        this.name = name;
    }

    public void beginRound() {
        details = null;
        classes = null;
    }

    private Details details() {
        synchronized (model) {
            if (details == null) {
                Reply reply = model.channel().ask(new Request(Topic.DESCRIBE_PACKAGE).text(name));
                Declaration declaration = new MirrorReader(model, reply).declaration();
                details = new Details(declaration, reply.flag(), reply.text(), reply.optionalText());
            }
            return details;
        }
    }

    @Override
    public List<ClassSymbol> getEnclosedElements() {
        synchronized (model) {
            if (classes == null) {
                classes = Sequence.of(
                        model.readClasses(model.channel().ask(new Request(Topic.LIST_PACKAGE).text(name))));
            }
            return classes;
        }
    }

    public boolean exists() {
        return details().exists;
    }

    /** The path of its {@code package-info}, or null. */
    public String file() {
        return details().file;
    }

    String qualify(String member) {
        return name.isEmpty() ? member : name + "." + member;
    }

    @Override
    public Model model() {
        return model;
    }

    @Override
    public Declaration declaration() {
        return details().declaration;
    }

    @Override
    public String name() {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    @Override
    public Name getQualifiedName() {
        return new Identifier(name);
    }

    @Override
    public boolean isUnnamed() {
        return name.isEmpty();
    }

    @Override
    public ModuleSymbol getEnclosingElement() {
        return model.moduleNamed(details().module);
    }

    @Override
    public Mirror asType() {
        return type;
    }

    @Override
    public ElementKind getKind() {
        return ElementKind.PACKAGE;
    }

    @Override
    public <R, P> R accept(ElementVisitor<R, P> visitor, P parameter) {
        return visitor.visitPackage(this, parameter);
    }

    @Override
    public String toString() {
        return isUnnamed() ? "unnamed package" : name;
    }

    private record Details(Declaration declaration, boolean exists, String module, String file) {
    }
}
