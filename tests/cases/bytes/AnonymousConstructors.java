import java.util.*;

public class AnonymousConstructors {
    static class Base {
        Base(final int first, String second) throws IllegalStateException, java.io.IOException {}
        Base(List<String> list, int... rest) {}
        <T> Base(T generic) {}
        class Inner { Inner(final String name) {} }
    }
    enum Kind {
        PLAIN(1),
        WITH_BODY(2,
                3) {
            int field = 4;
        },
        WITH_BLOCK(
                5) {
            { System.out.println(); }
        },
        @Deprecated
        EMPTY
        {
        };
        Kind(final int... numbers) {}
    }
    Object field = new Base(
            new ArrayList<>(), 1, 2) {
        int a = 1;
        { a++;
        }
    };
    void all(Base base, int captured) throws Exception {
        new Base(1,
                "") { int get() { return captured; } };
        base.new Inner(
                "") { };
        new ArrayList<String>(4) { };
        new Base(1.5) { };
        new Thread("") { };
        new Runnable() {
            int x = captured;
            public void run() {}
        };
        new Object() {
            { if (captured > 0) throw new java.io.IOException(); }
        };
    }
    static class Implicit {
        int a = 1;
        { a++;
        }
    }
    static class BlockFirst {
        { System.out.println();
        }
        int a =
            1;
    }
    static class Explicit {
        int a = 1;
        Explicit()
        {
        }
    }
}
