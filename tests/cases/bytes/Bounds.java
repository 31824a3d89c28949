import java.util.List;

class Bounds {
    static class Base {
        static final int LIMIT = 3;
        static int count;

        static class Nested {}
    }

    static <E extends Enum<E>> E parse(Class<E> type, String name) {
        return E.valueOf(type, name);
    }

    static <B extends Base, L extends List<B>> Object members() {
        final int twice = 2 * B.LIMIT;
        B.count += twice;
        B.Nested nested = new B.Nested() {};
        return L.of(nested, B.Nested.class);
    }

    abstract static class Overloads<T> {
        abstract void accept(T value);

        void accept(String value) {}
    }

    // The second method implements the first, through a bridge.
    static class OfStrings extends Overloads<String> {}

    interface Two {
        void first();

        void second();
    }

    interface One extends Two {
        default void second() {}
    }

    Object narrowed = (Two & One) () -> {};

    @interface State {
        Thread.State value();
    }

    @State((Thread.State.NEW))
    int annotated;
}
// since: 11
