package bridge.filer;

import bridge.channel.Request;
import bridge.channel.Topic;
import bridge.elements.ClassSymbol;
import bridge.model.Model;
import bridge.rounds.Reporter;
import bridge.rounds.Settings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.Filer;
import javax.annotation.processing.FilerException;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.tools.FileObject;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** The filer. It writes at once, since processors read their files back by their paths. */
public final class FileMaker implements Filer {
    private final Settings settings;
    private final Model model;
    private final Reporter reporter;
    private final Charset charset;
    private final Journal journal = new Journal();
    private final Set<String> createdTypes = new HashSet<>();
    private final Set<Path> createdPaths = new HashSet<>();
    private final Set<String> openTypes = new LinkedHashSet<>();
    /** The sources and classes that were closed in this round, by the names of their types. */
    private final Map<String, OutputFile> finished = new LinkedHashMap<>();
    private boolean isLastRound;

    public FileMaker(Settings settings, Model model, Reporter reporter) {
        this.settings = settings;
        this.model = model;
        this.reporter = reporter;
        charset = settings.encoding() == null ? Charset.defaultCharset() : Charset.forName(settings.encoding());
    }

    public synchronized void beginRound(boolean isLast) {
        isLastRound = isLast;
    }

    /** The message that tells clinit of the new sources and classes. */
    public synchronized Request endRound() {
        var request = new Request(Topic.ROUND_DONE).number(finished.size());
        for (Map.Entry<String, OutputFile> each : finished.entrySet()) {
            OutputFile file = each.getValue();
            request.flag(file.getKind() == JavaFileObject.Kind.SOURCE).text(each.getKey()).text(file.getName());
        }
        finished.clear();
        return request;
    }

    public synchronized void warnOfUnclosedFiles() {
        if (!openTypes.isEmpty()) {
            reporter.warn("Unclosed files for the types '" + String.join(",", openTypes)
                    + "'; these types will not undergo annotation processing");
        }
    }

    /** Leaves the folders as they were. */
    public void takeBack() {
        journal.takeBack();
    }

    @Override
    public JavaFileObject createSourceFile(CharSequence name, Element... origins) throws IOException {
        return createType(withoutModule(name), StandardLocation.SOURCE_OUTPUT, JavaFileObject.Kind.SOURCE);
    }

    @Override
    public JavaFileObject createClassFile(CharSequence name, Element... origins) throws IOException {
        return createType(withoutModule(name), StandardLocation.CLASS_OUTPUT, JavaFileObject.Kind.CLASS);
    }

    private synchronized OutputFile createType(String name, StandardLocation location, JavaFileObject.Kind kind)
            throws FilerException {
        requireName(name.equals("package-info") ? "a" : name.replaceFirst("\\.package-info$", ""), name);
        ClassSymbol existing = model.findClass(name);
        if (createdTypes.contains(name) || existing != null && model.isGiven(existing)) {
            reporter.lint("Attempt to create a file for type '" + name + "' multiple times");
            throw new FilerException("Attempt to recreate a file for type " + name);
        } else if (existing != null) {
            reporter.lint("A file for type '" + name + "' already exists on the sourcepath or classpath");
        }
        Path path = requireNew(outputPath(location, name.replace('.', '/') + kind.extension));
        if (isLastRound) {
            reporter.warn("File for type '" + name
                    + "' created in the last round will not be subject to annotation processing.");
        }
        createdTypes.add(name);
        openTypes.add(name);
        return new OutputFile(path, charset, this, name);
    }

    @Override
    public synchronized FileObject createResource(
            JavaFileManager.Location location, CharSequence owner, CharSequence name, Element... origins)
                    throws IOException {
        if (!location.isOutputLocation()) {
            throw new IllegalArgumentException("Resource creation not supported in location " + location);
        }
        return new OutputFile(requireNew(outputPath(location, resourcePath(owner, name))), charset, this, null);
    }

    @Override
    public synchronized FileObject getResource(JavaFileManager.Location location, CharSequence owner, CharSequence name)
            throws IOException {
        String relative = resourcePath(owner, name);
        if (location.isOutputLocation()) {
            return new InputFile(requireNew(outputPath(location, relative)), charset);
        }
        for (String entry : entriesOf(location)) {
            InputFile found = InputFile.find(entry, relative, charset);
            if (found != null) {
                return found;
            }
        }
        throw new FileNotFoundException(relative);
    }

    /** Called before a file is first written. */
    synchronized void open(Path path) throws IOException {
        journal.prepare(path);
    }

    /** {@code type} is null for a resource. */
    synchronized void close(OutputFile file, String type) {
        createdPaths.add(file.path().toAbsolutePath().normalize());
        if (openTypes.remove(type)) {
            finished.put(type, file);
        }
    }

    private String withoutModule(CharSequence qualified) throws FilerException {
        String name = qualified.toString();
        int slash = name.indexOf('/');
        if (slash >= 0 && model.moduleNamed(name.substring(0, slash)) != model.currentModule()) {
            throw new FilerException("Module: " + name.substring(0, slash) + " does not exist.");
        }
        return name.substring(slash + 1);
    }

    private void requireName(String name, String given) throws FilerException {
        if (!SourceVersion.isName(name, SourceVersion.values()[settings.release()])) {
            reporter.lint("Cannot create file for illegal name '" + given + "'.");
            throw new FilerException("Illegal name " + given);
        }
    }

    private Path requireNew(Path path) throws FilerException {
        if (createdPaths.contains(path.toAbsolutePath().normalize())) {
            reporter.lint("Attempt to create a file for '" + path + "' multiple times");
            throw new FilerException("Attempt to reopen a file for path " + path);
        }
        return path;
    }

    private String resourcePath(CharSequence owner, CharSequence name) throws FilerException {
        String inPackage = withoutModule(owner);
        if (!inPackage.isEmpty()) {
            requireName(inPackage, inPackage);
        }
        if (!isRelative(name.toString())) {
            throw new IllegalArgumentException("Invalid relative name: " + name);
        }
        return inPackage.isEmpty() ? name.toString() : inPackage.replace('.', '/') + "/" + name;
    }

    /** As {@link JavaFileManager} defines that. */
    private static boolean isRelative(String name) {
        List<String> segments = Arrays.asList(name.split("/"));
        try {
            return !new URI(name).isAbsolute() && !segments.isEmpty()
                    && Collections.disjoint(segments, List.of("", ".", ".."));
        } catch (URISyntaxException malformed) {
            return false;
        }
    }

    private Path outputPath(JavaFileManager.Location location, String relative) {
        String folder = settings.classOutput();
        if (location == StandardLocation.SOURCE_OUTPUT && settings.sourceOutput() != null) {
            folder = settings.sourceOutput();
        } else if (location == StandardLocation.NATIVE_HEADER_OUTPUT && settings.headerOutput() != null) {
            folder = settings.headerOutput();
        }
        return folder == null ? Path.of(relative) : Path.of(folder, relative);
    }

    private List<String> entriesOf(JavaFileManager.Location location) {
        if (location == StandardLocation.CLASS_PATH) {
            return settings.classPath();
        } else if (location == StandardLocation.SOURCE_PATH) {
            return settings.sourcePath();
        }
        return location == StandardLocation.ANNOTATION_PROCESSOR_PATH ? settings.processorPath() : List.of();
    }
}
