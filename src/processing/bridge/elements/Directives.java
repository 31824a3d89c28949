package bridge.elements;

import bridge.channel.Reply;
import bridge.model.Model;
import bridge.model.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import javax.lang.model.element.ModuleElement;

/** The directives of a module. */
public final class Directives {
    private Directives() {
    }

    static List<ModuleElement.Directive> read(Model model, Reply reply) {
        List<ModuleElement.Directive> all = new ArrayList<>();
        for (int count = reply.number(); count > 0; count--) {
            all.add(switch (reply.tag()) {
                case 'r' -> new Requires(model.moduleNamed(reply.text()), reply.flag(), reply.flag(), reply.flag());
                case 'e' -> new Exports(model.packageNamed(reply.text()), friends(model, reply));
                case 'o' -> new Opens(model.packageNamed(reply.text()), friends(model, reply));
                case 'u' -> new Uses(model.readClass(reply));
                default -> new Provides(model.readClass(reply), Sequence.of(model.readClasses(reply)));
            });
        }
        return Sequence.of(all);
    }

    /** Null stands for all modules. */
    private static List<ModuleSymbol> friends(Model model, Reply reply) {
        List<ModuleSymbol> all = new ArrayList<>();
        for (String name : reply.texts()) {
            all.add(model.moduleNamed(name));
        }
        return all.isEmpty() ? null : Sequence.of(all);
    }

    private static String describe(String verb, PackageSymbol offered, List<ModuleSymbol> friends) {
        return verb + "[" + offered + (friends == null ? "" : ":" + friends) + "]";
    }

    /** {@code isMandated} is for a {@code java.base} that is not written. */
    public record Requires(ModuleSymbol getDependency, boolean isTransitive, boolean isStatic, boolean isMandated)
            implements ModuleElement.RequiresDirective {
        @Override
        public ModuleElement.DirectiveKind getKind() {
            return ModuleElement.DirectiveKind.REQUIRES;
        }

        @Override
        public <R, P> R accept(ModuleElement.DirectiveVisitor<R, P> visitor, P parameter) {
            return visitor.visitRequires(this, parameter);
        }

        @Override
        public String toString() {
            var flags = new StringJoiner(", ", "[", "]");
            if (isTransitive) {
                flags.add("ACC_TRANSITIVE (0x0020)");
            }
            if (isStatic) {
                flags.add("ACC_STATIC_PHASE (0x0040)");
            }
            if (isMandated) {
                flags.add("ACC_MANDATED (0x8000)");
            }
            return "Requires[" + flags + "," + getDependency + "]";
        }
    }

    private record Exports(PackageSymbol getPackage, List<ModuleSymbol> getTargetModules)
            implements ModuleElement.ExportsDirective {
        @Override
        public ModuleElement.DirectiveKind getKind() {
            return ModuleElement.DirectiveKind.EXPORTS;
        }

        @Override
        public <R, P> R accept(ModuleElement.DirectiveVisitor<R, P> visitor, P parameter) {
            return visitor.visitExports(this, parameter);
        }

        @Override
        public String toString() {
            return describe("Exports", getPackage, getTargetModules);
        }
    }

    private record Opens(PackageSymbol getPackage, List<ModuleSymbol> getTargetModules)
            implements ModuleElement.OpensDirective {
        @Override
        public ModuleElement.DirectiveKind getKind() {
            return ModuleElement.DirectiveKind.OPENS;
        }

        @Override
        public <R, P> R accept(ModuleElement.DirectiveVisitor<R, P> visitor, P parameter) {
            return visitor.visitOpens(this, parameter);
        }

        @Override
        public String toString() {
            return describe("Opens", getPackage, getTargetModules);
        }
    }

    private record Uses(ClassSymbol getService) implements ModuleElement.UsesDirective {
        @Override
        public ModuleElement.DirectiveKind getKind() {
            return ModuleElement.DirectiveKind.USES;
        }

        @Override
        public <R, P> R accept(ModuleElement.DirectiveVisitor<R, P> visitor, P parameter) {
            return visitor.visitUses(this, parameter);
        }

        @Override
        public String toString() {
            return "Uses[" + getService + "]";
        }
    }

    private record Provides(ClassSymbol getService, List<ClassSymbol> getImplementations)
            implements ModuleElement.ProvidesDirective {
        @Override
        public ModuleElement.DirectiveKind getKind() {
            return ModuleElement.DirectiveKind.PROVIDES;
        }

        @Override
        public <R, P> R accept(ModuleElement.DirectiveVisitor<R, P> visitor, P parameter) {
            return visitor.visitProvides(this, parameter);
        }

        @Override
        public String toString() {
            return "Provides[" + getService + "," + getImplementations + "]";
        }
    }
}
