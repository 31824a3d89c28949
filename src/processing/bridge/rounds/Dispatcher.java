package bridge.rounds;

import bridge.elements.ClassSymbol;
import bridge.elements.ModuleSymbol;
import bridge.model.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.annotation.processing.Processor;
import javax.lang.model.element.TypeElement;

/** Offers a round's annotations to the processors in their order, until all are claimed. */
final class Dispatcher {
    /** These want no processor. */
    private static final Pattern OF_THE_PLATFORM = Pattern.compile("(java.base/)?java\\.(io\\.Serial|lang\\.("
            + "Deprecated|FunctionalInterface|Override|SafeVarargs|SuppressWarnings|annotation\\.\\w+))");

    private final Environment environment;
    private final ProcessorLoader loader;
    private final List<Registration> started = new ArrayList<>();
    private Processor next;

    Dispatcher(Environment environment, ProcessorLoader loader) {
        this.environment = environment;
        this.loader = loader;
    }

    /** Loads the first processor, while clinit is still busy with the sources. */
    void prepare() {
        next = loader.next(environment);
    }

    /** Null after the last. A processor is not started before it is needed. */
    private Registration processor(int index) {
        if (index == started.size()) {
            Processor processor = index == 0 ? next : loader.next(environment);
            if (processor == null) {
                return null;
            }
            int errors = environment.getMessager().errors();
            environment.nowRunning(processor.getClass().getName());
            processor.init(environment);
            if (loader.wasAskedForJavac() && environment.getMessager().errors() > errors) {
                environment.stopForLackOfJavac();
            }
            started.add(new Registration(processor, environment));
        }
        return started.get(index);
    }

    void run(Round round, int number) {
        if (environment.settings().printsRounds()) {
            System.err.printf("Round %d:%n\tinput files: {%s}%n\tannotations: %s%n\tlast round: %b%n", number,
                    Sequence.join(", ", round.getRootElements()), round.annotations(), round.processingOver());
        }
        int offered = round.processingOver() ? 0 : offer(round);
        for (Registration other : started.subList(offered, started.size())) {
            if (other.wasCalled()) {
                other.process(Set.of(), round);
            }
        }
    }

    /** Returns how many processors had their turn. */
    private int offer(Round round) {
        // This map's order is the one in which javac hands annotations over.
        Map<String, ClassSymbol> unclaimed = new HashMap<>(round.annotations().size());
        for (ClassSymbol annotation : round.annotations()) {
            ModuleSymbol module = annotation.nearest(ModuleSymbol.class);
            unclaimed.put((module == null ? "" : module.getQualifiedName() + "/") + annotation, annotation);
        }
        // Without annotations, there is still a round for those that support all.
        if (unclaimed.isEmpty()) {
            unclaimed.put("", null);
        }
        int index = 0;
        while (!unclaimed.isEmpty() && processor(index) != null) {
            offer(started.get(index++), unclaimed, round);
        }
        List<String> left = new ArrayList<>();
        for (String name : unclaimed.keySet()) {
            if (!name.isEmpty() && !OF_THE_PLATFORM.matcher(name).matches()) {
                left.add(name);
            }
        }
        if (!left.isEmpty()) {
            environment.getMessager().lint("No processor claimed any of these annotations: " + String.join(",", left));
        }
        return index;
    }

    private void offer(Registration processor, Map<String, ClassSymbol> unclaimed, Round round) {
        Map<String, ClassSymbol> matched = new LinkedHashMap<>();
        for (Map.Entry<String, ClassSymbol> each : unclaimed.entrySet()) {
            if (processor.supports(each.getKey())) {
                matched.put(each.getKey(), each.getValue());
            }
        }
        if (matched.isEmpty() && !processor.wasCalled()) {
            return;
        }
        Set<TypeElement> annotations = new LinkedHashSet<>(matched.values());
        annotations.remove(null);
        boolean claims = processor.process(annotations, round);
        if (environment.settings().printsProcessorInfo()) {
            System.err.printf("Processor %s matches %s and returns %b.%n", processor.name(), matched.keySet(), claims);
        }
        if (claims) {
            unclaimed.keySet().removeAll(matched.keySet());
        }
    }

    void warnOfUnknownOptions() {
        Set<String> unknown = new HashSet<>(environment.getOptions().keySet());
        for (Registration processor : started) {
            if (processor.wasCalled()) {
                unknown.removeAll(processor.options());
            }
        }
        if (!unknown.isEmpty()) {
            environment.getMessager().warn(
                    "The following options were not recognized by any processor: '" + unknown + "'");
        }
    }
}
