package bridge.elements;

import bridge.model.Identifier;
import bridge.model.Model;
import bridge.model.Sequence;
import bridge.types.DeclaredMirror;
import bridge.types.Mirror;
import bridge.types.NoMirror;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ElementVisitor;
import javax.lang.model.element.Name;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** A class or an interface, completed in three layers: outline, header and members. */
public final class ClassSymbol extends Symbol implements TypeElement {
    private final Model model;
    private final String binaryName;
    private Outline outline;
    private volatile Header header;
    private volatile List<Symbol> members;
    private List<TypeParameterSymbol> typeParameters;
    private DeclaredMirror declaredType;
    private DeclaredMirror rawType;
    private Name qualifiedName;

    public ClassSymbol(Model model, String binaryName) {
        this.model = model;
        this.binaryName = binaryName;
    }

    /** Stands for a name that means nothing, at least in this round. */
    public static ClassSymbol unresolved(Model model, String name, boolean isInterface) {
        int dot = name.lastIndexOf('.');
        int flags = Flags.MISSING | Flags.PUBLIC | Flags.STATIC | (isInterface ? Flags.INTERFACE : 0);
        PackageSymbol around = model.packageNamed(name.substring(0, Math.max(dot, 0)));
        return undeclared(around, name.substring(dot + 1), flags, NoMirror.NONE, Sequence.empty());
    }

    /** One that clinit does not know. */
    public static ClassSymbol undeclared(
            PackageSymbol around, String name, int flags, Mirror superclass, List<Mirror> interfaces) {
        var made = new ClassSymbol(around.model(), around.qualify(name));
        made.define(new Outline(name, NestingKind.TOP_LEVEL, around, flags, false, false, List.of()));
        var header = new Header(Declaration.NONE, List.of(), superclass, interfaces, Sequence.empty(), null);
        made.complete(header, Sequence.empty());
        return made;
    }

    /** A source may now declare what was missing, or what came from a class file. */
    public void define(Outline now) {
        boolean isAsBefore = outline != null && outline.isInSource == now.isInSource && outline.flags == now.flags
                && outline.typeParameters.equals(now.typeParameters);
        outline = now;
        if (!isAsBefore) {
            header = null;
            members = null;
            declaredType = null;
            rawType = null;
            qualifiedName = null;
            typeParameters = TypeParameterSymbol.allOf(this, now.typeParameters);
        }
    }

    public void beginRound() {
        if (outline.isInSource || is(Flags.MISSING)) {
            header = null;
            members = null;
        }
    }

    /** What is known already stays, since processors may hold parts of it. */
    public void complete(Header newHeader, List<Symbol> newMembers) {
        header = header == null ? newHeader : header;
        members = members == null ? newMembers : members;
    }

    public boolean isComplete() {
        return members != null;
    }

    public Header header() {
        if (header == null) {
            model.describe(List.of(this), Model.Depth.HEADER);
        }
        return header;
    }

    @Override
    public List<Symbol> getEnclosedElements() {
        if (members == null) {
            model.describe(List.of(this), Model.Depth.MEMBERS);
        }
        return members;
    }

    @Override
    public Model model() {
        return model;
    }

    /** With dots. */
    public String binaryName() {
        return binaryName;
    }

    public boolean isInSource() {
        return outline.isInSource;
    }

    /** The class of its enclosing instance, or null. */
    public ClassSymbol outer() {
        return outline.isInner ? (ClassSymbol) outline.enclosing : null;
    }

    @Override
    int flags() {
        return outline.flags;
    }

    @Override
    public Declaration declaration() {
        return header().declaration;
    }

    @Override
    public String name() {
        return outline.name;
    }

    @Override
    public DeclaredMirror asType() {
        if (declaredType == null) {
            List<Mirror> arguments = new ArrayList<>();
            for (TypeParameterSymbol parameter : typeParameters) {
                arguments.add(parameter.asType());
            }
            declaredType = DeclaredMirror.of(this, outer() == null ? NoMirror.NONE : outer().asType(), arguments);
        }
        return declaredType;
    }

    public DeclaredMirror rawType() {
        if (rawType == null) {
            rawType = DeclaredMirror.raw(this);
        }
        return rawType;
    }

    @Override
    public ElementKind getKind() {
        if (is(Flags.INTERFACE)) {
            return is(Flags.ANNOTATION) ? ElementKind.ANNOTATION_TYPE : ElementKind.INTERFACE;
        } else if (is(Flags.ENUM)) {
            return ElementKind.ENUM;
        }
        return is(Flags.RECORD) ? ElementKind.RECORD : ElementKind.CLASS;
    }

    @Override
    public NestingKind getNestingKind() {
        return outline.nesting;
    }

    @Override
    public Symbol getEnclosingElement() {
        return outline.enclosing;
    }

    @Override
    public Name getQualifiedName() {
        if (qualifiedName == null) {
            qualifiedName = new Identifier(switch (outline.nesting) {
                case TOP_LEVEL -> binaryName;
                case MEMBER -> outline.enclosing + "." + outline.name;
                default -> outline.name;
            });
        }
        return qualifiedName;
    }

    @Override
    public Mirror getSuperclass() {
        return header().superclass;
    }

    @Override
    public ClassSymbol inheritsFrom() {
        return getSuperclass() instanceof DeclaredMirror above ? above.asElement() : null;
    }

    @Override
    public List<Mirror> getInterfaces() {
        return header().interfaces;
    }

    @Override
    public List<Mirror> getPermittedSubclasses() {
        return header().permitted;
    }

    @Override
    public List<TypeParameterSymbol> getTypeParameters() {
        return typeParameters;
    }

    @Override
    public List<RecordComponentElement> getRecordComponents() {
        return is(Flags.RECORD)
                ? Sequence.of(ElementFilter.recordComponentsIn(getEnclosedElements())) : Sequence.empty();
    }

    /** Null if it declares none of this name without parameters. */
    public MethodSymbol methodWithoutParameters(String name) {
        for (Symbol member : getEnclosedElements()) {
            if (member instanceof MethodSymbol method && method.name().equals(name)
                    && method.getParameters().isEmpty()) {
                return method;
            }
        }
        return null;
    }

    @Override
    public <R, P> R accept(ElementVisitor<R, P> visitor, P parameter) {
        return visitor.visitType(this, parameter);
    }

    @Override
    public String toString() {
        return outline.name.isEmpty() ? "<anonymous " + binaryName + ">" : getQualifiedName().toString();
    }

    /** What is known without resolving a name. */
    public record Outline(String name, NestingKind nesting, Symbol enclosing, int flags, boolean isInner,
            boolean isInSource, List<String> typeParameters) {
    }

    /** All that precedes the body. {@code file} is the path of its source or class file. */
    public record Header(Declaration declaration, List<TypeParameterSymbol.Details> typeParameters, Mirror superclass,
            List<Mirror> interfaces, List<Mirror> permitted, String file) {
    }
}
