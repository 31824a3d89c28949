package bridge.rounds;

import java.io.File;
import java.lang.module.Configuration;
import java.lang.module.FindException;
import java.lang.module.ModuleFinder;
import java.lang.module.ResolutionException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import javax.annotation.processing.Processor;

/** Finds the processors, and is the parent of their class loader. It hides javac's own classes. */
final class ProcessorLoader extends ClassLoader {
    private static final String JAVAC = "com.sun.tools.javac.";
    private static final String TREES = "com.sun.source.";

    private final Settings settings;
    private final Iterator<String> names;
    private ClassLoader processors;
    /** Null without a processor module path. */
    private ModuleLayer layer;
    private Iterator<ServiceLoader.Provider<Processor>> providers;
    private boolean hasFailed;
    private volatile boolean wasAskedForJavac;

    ProcessorLoader(Settings settings) {
        super(getSystemClassLoader());
        this.settings = settings;
        names = settings.processors().iterator();
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
        if (name.startsWith(JAVAC) || name.startsWith(TREES)) {
            wasAskedForJavac = true;
        }
        // The interfaces of the trees stay: a processor that can do without them expects to be refused, not
        // to miss them.
        if (name.startsWith(JAVAC)) {
            throw new ClassNotFoundException(name);
        }
        return super.loadClass(name, resolves);
    }

    boolean wasAskedForJavac() {
        return wasAskedForJavac;
    }

    /** Whether a processor failed because this is not javac. */
    boolean showsNeedOfJavac(Throwable thrown) {
        Set<Throwable> seen = new HashSet<>();
        for (Throwable cause = thrown; cause != null && seen.add(cause); cause = cause.getCause()) {
            StackTraceElement[] frames = cause.getStackTrace();
            String message = String.valueOf(cause.getMessage()).replace('/', '.');
            boolean isOfLinking = cause instanceof LinkageError || cause instanceof ClassNotFoundException
                    || cause instanceof ClassCastException;
            if (frames.length > 0 && frames[0].getClassName().startsWith(TREES)
                    || isOfLinking && (message.contains(JAVAC) || message.contains(TREES))) {
                return true;
            }
        }
        return false;
    }

    /** Null after the last, and after one that cannot be made. */
    Processor next(Environment environment) {
        String problem;
        try {
            return hasFailed ? null : find(environment);
        } catch (ServiceConfigurationError | FindException | ResolutionException | MalformedURLException cause) {
            stopIfJavacIsNeeded(cause, environment);
            problem = "Bad service configuration file, or exception thrown while constructing Processor object: "
                    + cause.getMessage();
        } catch (Unusable unusable) {
            stopIfJavacIsNeeded(unusable.getCause(), environment);
            problem = unusable.getMessage();
        }
        hasFailed = true;
        environment.getMessager().error(problem);
        return null;
    }

    private void stopIfJavacIsNeeded(Throwable thrown, Environment environment) {
        if (showsNeedOfJavac(thrown)) {
            environment.stopForLackOfJavac();
        }
    }

    private Processor find(Environment environment) throws MalformedURLException, Unusable {
        if (processors == null) {
            open();
        }
        if (names.hasNext()) {
            String name = names.next();
            environment.nowRunning(name);
            return named(name);
        } else if (!settings.processors().isEmpty() || !providers.hasNext()) {
            return null;
        }
        ServiceLoader.Provider<Processor> provider = providers.next();
        environment.nowRunning(provider.type().getName());
        return provider.get();
    }

    private void open() throws MalformedURLException {
        if (settings.processorModulePath().isEmpty()) {
            URL[] urls = new URL[settings.processorPath().size()];
            for (int index = 0; index < urls.length; index++) {
                urls[index] = new File(settings.processorPath().get(index)).toURI().toURL();
            }
            processors = new URLClassLoader(urls, this);
            providers = ServiceLoader.load(Processor.class, processors).stream().iterator();
            return;
        }
        var finder = ModuleFinder.of(settings.processorModulePath().stream().map(Path::of).toArray(Path[]::new));
        Configuration graph = ModuleLayer.boot().configuration().resolveAndBind(ModuleFinder.of(), finder, Set.of());
        processors = this;
        layer = ModuleLayer.boot().defineModulesWithOneLoader(graph, this);
        providers = ServiceLoader.load(layer, Processor.class).stream().iterator();
    }

    private Processor named(String name) throws Unusable {
        try {
            if (layer != null) {
                return ServiceLoader.load(layer, Processor.class).stream()
                        .filter(each -> each.type().getName().equals(name))
                        .findFirst().orElseThrow(ClassNotFoundException::new).get();
            }
            return (Processor) processors.loadClass(name).getConstructor().newInstance();
        } catch (ClassNotFoundException cause) {
            throw new Unusable("Annotation processor '" + name + "' not found", cause);
        } catch (ClassCastException cause) {
            throw new Unusable("Annotation processor '" + name
                    + "' does not implement javax.annotation.processing.Processor", cause);
        } catch (ReflectiveOperationException cause) {
            throw new Unusable("Could not instantiate an instance of processor '" + name + "'", cause);
        }
    }

    /** A processor that is named and cannot be had. */
    private static final class Unusable extends Exception {
        private static final long serialVersionUID = 1;

        Unusable(String message, Throwable cause) {
            super(message, cause);
        }
    }
}
