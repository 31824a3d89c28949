import java.io.Serializable;
import java.util.*;

/** What goes into the hash in the name of a serializable lambda. */
class SerializableNames {
    interface Saved extends Serializable { Object get(); }

    interface Format extends Serializable { Object apply(String argument); }

    <T extends Number> Object throughField(T number) {
        return new Object() { Saved saved = () -> number; };
    }

    void inTemporaries() {
        for (Saved each : new Saved[] { () -> 1 }) {}
        for (Saved each : Arrays.<Saved>asList(() -> 2)) {}
        switch (((Saved) () -> 3).toString()) { case "a": }
    }

    Object ofIntersection() {
        var mixed = List.of(1, "a");
        return (Saved) () -> mixed;
    }

    interface Sink<T> { Object add(T... values); }

    Saved boundToGeneric(Sink<String> sink) { return () -> (Format) sink::add; }

    Format boundToConstant() { return "<%s>"::formatted; }
}
// since: 17
