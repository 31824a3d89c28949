package bridge.model;

import bridge.channel.Channel;
import bridge.channel.Reply;
import bridge.channel.Request;
import bridge.channel.Topic;
import bridge.elements.ClassSymbol;
import bridge.elements.ModuleSymbol;
import bridge.elements.PackageSymbol;
import bridge.elements.Symbol;
import bridge.types.DeclaredMirror;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The elements of the program. Each is asked of clinit when it is first needed. */
public final class Model {
    private final Channel channel;
    private final String currentModule;
    private final Map<String, ClassSymbol> classes = new HashMap<>();
    private final Map<String, PackageSymbol> packages = new HashMap<>();
    private final Map<String, ModuleSymbol> modules = new LinkedHashMap<>();
    /** In this round, by canonical name; null for those not found. */
    private final Map<String, ClassSymbol> sought = new HashMap<>();
    /** Those that clinit has mentioned in this round, by their numbers. */
    private final List<ClassSymbol> mentioned = new ArrayList<>();
    /** The roots of all rounds so far. */
    private final Set<Symbol> given = new HashSet<>();
    private List<String> moduleGraph;

    /** {@code currentModule} is null in a release without modules. */
    public Model(Channel channel, String currentModule) {
        this.channel = channel;
        this.currentModule = currentModule;
    }

    public Channel channel() {
        return channel;
    }

    /** As in javac, a class stays the same object from round to round, and its members do not. */
    public synchronized void beginRound() {
        mentioned.clear();
        sought.clear();
        for (ClassSymbol each : classes.values()) {
            each.beginRound();
        }
        for (PackageSymbol each : packages.values()) {
            each.beginRound();
        }
        for (ModuleSymbol each : modules.values()) {
            each.beginRound();
        }
    }

    public synchronized void addGiven(List<Symbol> roots) {
        given.addAll(roots);
    }

    /** Whether it is on the command line or was generated, as opposed to found on a path. */
    public synchronized boolean isGiven(ClassSymbol type) {
        return given.contains(type) || type.getEnclosingElement() instanceof ClassSymbol outer && isGiven(outer);
    }

    /** The first mention in a round brings the class's outline. */
    public synchronized ClassSymbol readClass(Reply reply) {
        int number = reply.number();
        if (number < mentioned.size()) {
            return mentioned.get(number);
        }
        String binaryName = reply.text();
        ClassSymbol found = classes.get(binaryName);
        if (found == null) {
            found = new ClassSymbol(this, binaryName);
            classes.put(binaryName, found);
        }
        mentioned.add(found);
        found.define(ClassReader.outline(this, reply));
        return found;
    }

    public synchronized List<ClassSymbol> readClasses(Reply reply) {
        List<ClassSymbol> all = new ArrayList<>();
        for (int count = reply.number(); count > 0; count--) {
            all.add(readClass(reply));
        }
        return all;
    }

    public synchronized void describe(List<ClassSymbol> batch, Depth depth) {
        Request request = new Request(Topic.DESCRIBE_CLASSES).tag(depth.ordinal()).number(batch.size());
        for (ClassSymbol each : batch) {
            request.text(each.binaryName());
        }
        Reply reply = channel.ask(request);
        for (int count = reply.number(); count > 0; count--) {
            new ClassReader(this, reply, readClass(reply)).read();
        }
    }

    /** Null if there is none. */
    public synchronized ClassSymbol findClass(String canonicalName) {
        if (!sought.containsKey(canonicalName)) {
            Reply reply = channel.ask(new Request(Topic.FIND_CLASS).text(canonicalName));
            sought.put(canonicalName, reply.flag() ? readClass(reply) : null);
        }
        return sought.get(canonicalName);
    }

    public DeclaredMirror object() {
        return findClass("java.lang.Object").rawType();
    }

    /** It need not exist. */
    public synchronized PackageSymbol packageNamed(String name) {
        PackageSymbol found = packages.get(name);
        if (found == null) {
            found = new PackageSymbol(this, name);
            packages.put(name, found);
        }
        return found;
    }

    /** It need not exist. Null in a release without modules. */
    public synchronized ModuleSymbol moduleNamed(String name) {
        if (currentModule != null && !modules.containsKey(name)) {
            modules.put(name, new ModuleSymbol(this, name));
        }
        return modules.get(name);
    }

    public ModuleSymbol currentModule() {
        return moduleNamed(currentModule);
    }

    /** The names of its modules. */
    public synchronized List<String> moduleGraph() {
        if (moduleGraph == null) {
            moduleGraph = currentModule == null ? List.of() : channel.ask(new Request(Topic.LIST_MODULES)).texts();
        }
        return moduleGraph;
    }

    /** How much of a class is asked for. */
    public enum Depth {
        HEADER,
        MEMBERS,
        /** Also all of its member classes. */
        NEST
    }
}
