package shop;

import java.util.*;

public sealed interface Shapes {
    /** A record. */
    record Circle<T>(@Tag("r") @Use.OnComponent @Use.OnMethod @Use double radius, @Use.Both List<T> marks, String... names)
            implements Shapes {
        static int count;

        /** Compact. */
        public Circle {}

        Circle() { this(0, null); }

        @Deprecated public List<T> marks() { return marks; }

        public int hashCode() { return 0; }

        enum Empty {}
    }

    record Point(@Tag("x") @Use int x, @Deprecated int y) implements Shapes {}

    record Explicit(@Tag("x") int x) {
        public Explicit(@Tag("own") int x) { this.x = x; }
    }

    enum Colour implements Shapes {
        /** Red. */
        @Tag("red") @Use RED(1) { int shade() { return 1; } },
        @Deprecated GREEN(2) { int shade() { return 2; } };

        Colour(int number) {}

        abstract int shade();
    }

    enum Plain { A, B; static int other; class Inside {} }

    non-sealed interface Open extends Shapes {}

    sealed abstract class Closed implements Shapes permits Closed.Second, Closed.First {
        static final class First extends Closed {}
        static final class Second extends Closed {}
    }

    @FunctionalInterface interface Maker<T> { T make(); }
}
