package bridge.rounds;

import bridge.channel.Channel;
import bridge.channel.Request;
import bridge.channel.Topic;
import bridge.filer.FileMaker;
import bridge.model.Jdk;
import bridge.model.Model;
import bridge.utilities.Elements17;
import bridge.utilities.TypeUtilities;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** What a processor gets from the compiler. */
public final class Environment implements ProcessingEnvironment {
    private final Channel channel;
    private final Settings settings;
    private final Map<String, String> options = new LinkedHashMap<>();
    private final Reporter messager;
    private Model model;
    private Elements elements;
    private Types types;
    private FileMaker filer;

    Environment(Channel channel, Settings settings) {
        this.channel = channel;
        this.settings = settings;
        messager = new Reporter(channel);
        for (String option : settings.options()) {
            String[] parts = option.split("=", 2);
            options.put(parts[0], parts.length < 2 || parts[1].isEmpty() ? null : parts[1]);
        }
    }

    /** {@code module} is the one being compiled, which is known once the sources are parsed. */
    void begin(String module) throws ReflectiveOperationException {
        model = new Model(channel, module);
        types = new TypeUtilities(model);
        Class<?> utilities = Jdk.VERSION < 23 ? Elements17.class : Class.forName("bridge.utilities.Elements23");
        elements = (Elements) utilities.getConstructor(Model.class).newInstance(model);
        filer = new FileMaker(settings, model, messager);
    }

    /** Takes back what the processors wrote, and ends the JVM. */
    void stopForLackOfJavac() {
        if (filer != null) {
            filer.takeBack();
        }
        channel.tell(new Request(Topic.NEEDS_JAVAC));
        Runtime.getRuntime().halt(0);
    }

    /** Tells clinit whom to name if the JVM ends now. */
    void nowRunning(String processor) {
        channel.tell(new Request(Topic.RUNNING).text(processor));
    }

    Model model() {
        return model;
    }

    Settings settings() {
        return settings;
    }

    @Override
    public Map<String, String> getOptions() {
        return Collections.unmodifiableMap(options);
    }

    @Override
    public Reporter getMessager() {
        return messager;
    }

    @Override
    public FileMaker getFiler() {
        return filer;
    }

    @Override
    public Elements getElementUtils() {
        return elements;
    }

    @Override
    public Types getTypeUtils() {
        return types;
    }

    @Override
    public SourceVersion getSourceVersion() {
        return SourceVersion.values()[settings.release()];
    }

    @Override
    public Locale getLocale() {
        return Locale.getDefault();
    }
}
