package bridge.rounds;

import bridge.annotations.AnnotationUse;
import bridge.annotations.Value;
import bridge.channel.Channel;
import bridge.channel.Place;
import bridge.channel.Request;
import bridge.channel.Topic;
import bridge.elements.Symbol;
import java.util.Collection;
import javax.annotation.processing.Messager;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;

/** Passes messages to clinit, which prints them with its own. */
public final class Reporter implements Messager {
    private final Channel channel;
    private int errors;

    Reporter(Channel channel) {
        this.channel = channel;
    }

    int errors() {
        return errors;
    }

    private void send(char level, boolean isOwn, CharSequence text, Place place) {
        errors += level == 'e' ? 1 : 0;
        channel.tell(new Request(Topic.MESSAGE).tag(level).flag(isOwn).text(text).place(place));
    }

    /** This and the next two are for what the compiler itself has to say. */
    public void error(String text) {
        send('e', true, text, null);
    }

    public void warn(String text) {
        send('w', true, text, null);
    }

    /** Shown with {@code -Xlint:processing}. */
    public void lint(String text) {
        send('l', true, text, null);
    }

    @Override
    public void printMessage(Diagnostic.Kind kind, CharSequence text) {
        printMessage(kind, text, null, null, null);
    }

    @Override
    public void printMessage(Diagnostic.Kind kind, CharSequence text, Element element) {
        printMessage(kind, text, element, null, null);
    }

    @Override
    public void printMessage(Diagnostic.Kind kind, CharSequence text, Element element, AnnotationMirror annotation) {
        printMessage(kind, text, element, annotation, null);
    }

    @Override
    public void printMessage(
            Diagnostic.Kind kind, CharSequence text, Element element, AnnotationMirror annotation,
                    AnnotationValue value) {
        char level = switch (kind) {
            case ERROR -> 'e';
            case WARNING -> 'w';
            case MANDATORY_WARNING -> 'm';
            default -> 'n';
        };
        send(level, false, text, element == null ? null : placeOf((Symbol) element, annotation, value));
    }

    /** The most exact one among those that are written on the element. */
    private static Place placeOf(Symbol element, AnnotationMirror annotation, AnnotationValue value) {
        Place found = element.declaration().place();
        if (found != null && annotation instanceof AnnotationUse use && isAmong(use, element.getAnnotationMirrors())) {
            boolean hasValue = value instanceof Value part && isAmong(part, use.values().values());
            return hasValue ? ((Value) value).place() : use.place();
        }
        return found;
    }

    private static boolean isAmong(Value sought, Collection<? extends Value> written) {
        for (Value each : written) {
            Collection<Value> inside = each instanceof AnnotationUse use ? use.values().values() : each.parts();
            if (each.place() != null && (each == sought || isAmong(sought, inside))) {
                return true;
            }
        }
        return false;
    }
}
