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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ElementVisitor;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.Name;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** A module. It need not exist. */
public final class ModuleSymbol extends Symbol implements ModuleElement {
    private final Model model;
    private final String name;
    private final NoMirror type = new NoMirror(TypeKind.MODULE, this);
    private volatile Details details;

    public ModuleSymbol(Model model, String name) {
        this.model = model;
        this.name = name;
    }

    public void beginRound() {
        details = null;
    }

    private Details details() {
        synchronized (model) {
            if (details == null) {
                Reply reply = model.channel().ask(new Request(Topic.DESCRIBE_MODULE).text(name));
                Declaration declaration = new MirrorReader(model, reply).declaration();
                List<PackageSymbol> packages = new ArrayList<>();
                for (String each : reply.texts()) {
                    packages.add(model.packageNamed(each));
                }
                details = new Details(declaration, Sequence.of(packages), reply.flag(), reply.flag(),
                        Directives.read(model, reply), reply.optionalText());
            }
            return details;
        }
    }

    public boolean isAutomatic() {
        return details().isAutomatic;
    }

    /** The path of its {@code module-info}, or null. */
    public String file() {
        return details().file;
    }

    /** Whether code in this module may name the package (JLS 7.4.3). */
    public boolean sees(PackageSymbol other) {
        ModuleSymbol home = other.getEnclosingElement();
        return home == this || other.isUnnamed() || reads(home, new HashSet<>()) && home.exports(other, this);
    }

    private boolean reads(ModuleSymbol other, Set<ModuleSymbol> visited) {
        if (isUnnamed() || isAutomatic()) {
            return true;
        }
        boolean isDirect = visited.isEmpty();
        if (visited.add(this)) {
            for (RequiresDirective requires : ElementFilter.requiresIn(getDirectives())) {
                var required = (ModuleSymbol) requires.getDependency();
                if ((isDirect || requires.isTransitive()) && (required == other || required.reads(other, visited))) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean exports(PackageSymbol own, ModuleSymbol reader) {
        for (ExportsDirective exports : ElementFilter.exportsIn(getDirectives())) {
            if (exports.getPackage() == own) {
                return exports.getTargetModules() == null || exports.getTargetModules().contains(reader);
            }
        }
        return isUnnamed() || isAutomatic();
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
    public List<PackageSymbol> getEnclosedElements() {
        return details().packages;
    }

    @Override
    public boolean isOpen() {
        return details().isOpen;
    }

    @Override
    public boolean isUnnamed() {
        return name.isEmpty();
    }

    @Override
    public List<Directive> getDirectives() {
        return details().directives;
    }

    @Override
    public Symbol getEnclosingElement() {
        return null;
    }

    @Override
    public Mirror asType() {
        return type;
    }

    @Override
    public ElementKind getKind() {
        return ElementKind.MODULE;
    }

    @Override
    public <R, P> R accept(ElementVisitor<R, P> visitor, P parameter) {
        return visitor.visitModule(this, parameter);
    }

    @Override
    public String toString() {
        return isUnnamed() ? "unnamed module" : name;
    }

    private record Details(Declaration declaration, List<PackageSymbol> packages, boolean isOpen, boolean isAutomatic,
            List<Directive> directives, String file) {
    }
}
