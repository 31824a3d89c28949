import java.util.function.*;

public class EarlyConstruction {
    int scale;
    static class Base { Base(Object o) {} }
    class Inner extends Base {
        final int early;
        int late = 1;
        Inner(int n) {
            int doubled = n * 2;
            this.early = doubled;
            class Local { int get() { return doubled + scale; } }
            super(new Local());
        }
        Inner(long n) {
            early = scale;
            super(new Object() { long get() { return n + scale; } });
        }
        Inner(String s) {
            if (s == null) throw new Error();
            this(s.length());
        }
        Inner(Object o) {
            early = o instanceof String s ? 1 : 0;
            super((Supplier<Object>) () -> new Inner(scale) { });
        }
    }
    static Object captures(int n) {
        class Local extends Base {
            Local() {
                int copy = n;
                super((IntSupplier) () -> n + copy);
            }
            Local(int m) { super(new Object() { int get() { return n; } }); }
            int get() { return n; }
        }
        class Sub extends Local { Sub() { super(n); } }
        Supplier<Sub> made = Sub::new;
        return new Local() { };
    }
}
// since: 25
