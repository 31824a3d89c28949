import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Calls that several inherited methods could answer. The class file shows which one javac names. */
class MemberChoice {
    interface First { Object value() throws IOException; }
    interface Second { Object value(); }
    interface Refined extends First { Object value(); }
    interface Generic<T> { T value(); }
    interface Plain { String value(); }
    abstract static class Abstract { public abstract Object value(); }
    abstract static class Both implements Generic<String>, Plain {}

    <A extends First & Second, B extends Second & First, C extends Abstract & Second>
    void intersections(A a, B b, C c) {
        a.value();
        b.value();
        c.value();
        Runnable reference = a::value;
    }

    <T extends First & Refined> void overridden(T value, Both both) {
        value.value();
        both.value();
    }

    static class Bag<T> {
        void add(T value) {}
        static Object of(List<?> values) { return null; }
    }

    static class Numbers<T extends Number> extends Bag<T> {
        @Override void add(Number value) {}
        static String of(List values) { return null; }
        void addOwn(T value) { add(value); }
    }

    void overriddenByErasure(Numbers<Integer> integers, Numbers<Number> numbers, Numbers<?> any) {
        integers.add(1);
        integers.add(1.0);
        numbers.add(1);
        any.add(null);
        Consumer<Integer> reference = integers::add;
        Numbers.of(List.of());
    }

    interface Fluent { Fluent with(); }

    abstract static class Builder<B extends Builder<B> & Fluent> {
        public B with() { return null; }
    }

    interface Task<E extends Exception> { void run() throws E; }

    <E extends Exception> void run(Task<E> task) throws E {}

    void anonymousDiamond() throws Exception {
        run(new Task<>() { public void run() {} });
    }

    abstract static class Pair<A, B extends A> { abstract B second(); }

    int arrayBounds(Pair<Exception[], ? extends Throwable[]> pair) {
        return pair.second().length;
    }
}
// since: 11
