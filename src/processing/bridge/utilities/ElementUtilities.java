package bridge.utilities;

import bridge.annotations.AnnotationUse;
import bridge.annotations.Literals;
import bridge.channel.Request;
import bridge.channel.Topic;
import bridge.elements.ClassSymbol;
import bridge.elements.Directives;
import bridge.elements.Flags;
import bridge.elements.MethodSymbol;
import bridge.elements.ModuleSymbol;
import bridge.elements.PackageSymbol;
import bridge.elements.Symbol;
import bridge.elements.VariableSymbol;
import bridge.filer.InputFile;
import bridge.model.Identifier;
import bridge.model.Model;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.Elements;
import javax.tools.JavaFileObject;

/** The methods without {@code @Override} are those that JDK 17 lacks. */
public abstract class ElementUtilities implements Elements {
    private final Model model;

    ElementUtilities(Model model) {
        this.model = model;
    }

    private static Symbol symbol(Element element) {
        if (Objects.requireNonNull(element) instanceof Symbol own) {
            return own;
        }
        throw new IllegalArgumentException(element.toString());
    }

    private static <T> Set<T> setOf(T only) {
        return only == null ? Set.of() : Set.of(only);
    }

    private boolean isObservable(PackageSymbol candidate) {
        ModuleSymbol home = candidate.getEnclosingElement();
        return home == null || model.moduleGraph().contains(home.getQualifiedName().toString());
    }

    @Override
    public PackageSymbol getPackageElement(CharSequence name) {
        PackageSymbol found = name.length() == 0 || SourceVersion.isName(name, SourceVersion.RELEASE_8)
                ? model.packageNamed(name.toString()) : null;
        boolean exists = found != null && (found.isUnnamed() ? !found.getEnclosedElements().isEmpty() : found.exists());
        return exists && isObservable(found) ? found : null;
    }

    @Override
    public PackageElement getPackageElement(ModuleElement module, CharSequence name) {
        PackageSymbol found = name.length() == 0 ? model.packageNamed("") : getPackageElement(name);
        return found != null && ((ModuleSymbol) symbol(module)).sees(found) ? found : null;
    }

    @Override
    public Set<? extends PackageElement> getAllPackageElements(CharSequence name) {
        return setOf(getPackageElement(name));
    }

    @Override
    public ClassSymbol getTypeElement(CharSequence name) {
        ClassSymbol found = model.findClass(name.toString());
        return found != null && isObservable(found.nearest(PackageSymbol.class)) ? found : null;
    }

    @Override
    public TypeElement getTypeElement(ModuleElement module, CharSequence name) {
        ClassSymbol found = getTypeElement(name);
        return found != null && ((ModuleSymbol) symbol(module)).sees(getPackageOf(found)) ? found : null;
    }

    @Override
    public Set<? extends TypeElement> getAllTypeElements(CharSequence name) {
        return setOf(getTypeElement(name));
    }

    @Override
    public ModuleElement getModuleElement(CharSequence name) {
        return model.moduleGraph().contains(name.toString()) ? model.moduleNamed(name.toString()) : null;
    }

    @Override
    public Set<? extends ModuleElement> getAllModuleElements() {
        Set<ModuleElement> all = new LinkedHashSet<>();
        for (String name : model.moduleGraph()) {
            all.add(model.moduleNamed(name));
        }
        return Collections.unmodifiableSet(all);
    }

    @Override
    public Map<? extends ExecutableElement, ? extends AnnotationValue> getElementValuesWithDefaults(
            AnnotationMirror mirror) {
        return ((AnnotationUse) mirror).withDefaults();
    }

    @Override
    public String getDocComment(Element element) {
        DocComment comment = DocComment.of(symbol(element));
        return comment == null ? null : comment.text();
    }

    @Override
    public boolean isDeprecated(Element element) {
        return symbol(element).declaration().isDeprecated();
    }

    @Override
    public Origin getOrigin(Element element) {
        return symbol(element).is(Flags.IMPLICIT) ? Origin.MANDATED : Origin.EXPLICIT;
    }

    @Override
    public Origin getOrigin(AnnotatedConstruct construct, AnnotationMirror mirror) {
        return construct instanceof Element && ((AnnotationUse) mirror).isImplicitContainer()
                ? Origin.MANDATED : Origin.EXPLICIT;
    }

    @Override
    public Origin getOrigin(ModuleElement module, ModuleElement.Directive directive) {
        return directive instanceof Directives.Requires requires && requires.isMandated()
                ? Origin.MANDATED : Origin.EXPLICIT;
    }

    @Override
    public Name getBinaryName(TypeElement type) {
        return new Identifier(((ClassSymbol) symbol(type)).binaryName());
    }

    @Override
    public PackageSymbol getPackageOf(Element element) {
        return symbol(element).nearest(PackageSymbol.class);
    }

    @Override
    public ModuleElement getModuleOf(Element element) {
        return symbol(element).nearest(ModuleSymbol.class);
    }

    @Override
    public List<? extends Element> getAllMembers(TypeElement type) {
        return Members.all((ClassSymbol) symbol(type));
    }

    @Override
    public List<? extends AnnotationMirror> getAllAnnotationMirrors(Element element) {
        return Members.allAnnotations(symbol(element));
    }

    @Override
    public boolean hides(Element hider, Element hidden) {
        return Members.hides(symbol(hider), symbol(hidden));
    }

    @Override
    public boolean overrides(ExecutableElement overrider, ExecutableElement overridden, TypeElement type) {
        return Members.overrides((MethodSymbol) overrider, (MethodSymbol) overridden, (ClassSymbol) type);
    }

    @Override
    public String getConstantExpression(Object value) {
        return Literals.of(value);
    }

    @Override
    public void printElements(Writer writer, Element... elements) {
        var out = new PrintWriter(writer);
        for (Element element : elements) {
            out.print(new Outliner(this).outline(symbol(element)));
        }
        out.flush();
    }

    @Override
    public Name getName(CharSequence text) {
        return new Identifier(text.toString());
    }

    @Override
    public boolean isFunctionalInterface(TypeElement type) {
        return model.channel().ask(new Request(Topic.IS_FUNCTIONAL).text(getBinaryName(type))).flag();
    }

    @Override
    public boolean isAutomaticModule(ModuleElement module) {
        return ((ModuleSymbol) module).isAutomatic();
    }

    public TypeElement getEnumConstantBody(VariableElement constant) {
        if (constant.getKind() != ElementKind.ENUM_CONSTANT) {
            throw new IllegalArgumentException("Argument not an enum constant");
        }
        return ((VariableSymbol) constant).body();
    }

    public boolean isCanonicalConstructor(ExecutableElement executable) {
        return symbol(executable).is(Flags.RECORD);
    }

    public boolean isCompactConstructor(ExecutableElement executable) {
        return symbol(executable).is(Flags.COMPACT_CONSTRUCTOR);
    }

    public JavaFileObject getFileObjectOf(Element element) {
        String path;
        if (element instanceof ModuleSymbol module) {
            path = module.file();
        } else if (element instanceof PackageSymbol described) {
            path = described.file();
        } else {
            path = symbol(element).nearest(ClassSymbol.class).header().file();
        }
        return path == null ? null : InputFile.named(path, Charset.defaultCharset());
    }
}
