import java.io.Closeable;
import java.util.*;

/** Loops, resources and closures whose types are intersections. */
class Intersections {
    interface Marker {}

    interface Task { void run(); }

    interface Job extends Task {}

    interface Names extends Iterable<String> {}

    static class Holder {
        <T extends Task> Holder(T task) {}
    }

    <A extends Names & Marker, B extends Marker & Names> void loops(A first, B second) {
        for (String name : first) {}
        for (String name : second) {}
    }

    <R extends Marker & Closeable> void resources(R resource) throws Exception {
        try (R own = resource) {
            own.hashCode();
        }
    }

    <T extends Marker & Job> void references(List<T> all) {
        Runnable bound = all.get(0)::run;
        bound = all.get(0)::toString;
        all.forEach(Object::toString);
        all.forEach(Job::run);
        all.forEach(Holder::new);
    }

    Object withoutMarkers() {
        return (Object & Task) () -> {};
    }
}
