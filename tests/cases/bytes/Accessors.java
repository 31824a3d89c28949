public class Accessors {
    static class Base {
        private int hidden;
        protected int shared;
        private String secret() { return ""; }
        String open() { return ""; }
    }
    static class Sub extends Base {
        private int a, b;
        private static Integer boxed;
        private Sub() {}
        int direct() { return super.hidden + super.secret().length() + Sub.super.shared++; }
        class Inner {
            void all() {
                a = b = a;
                (a) += (a) += 1;
                b--;
                b++;
                boxed++;
                Sub.super.shared += Sub.super.secret().length() + Sub.super.open().length();
            }
        }
    }
    strictfp static class Strict {
        static double value = Math.PI * System.nanoTime();
    }
    interface Takes<T> { void take(T value); }
    static class TakesText { public void take(String value) {} }
    abstract static class Undecided<T> extends TakesText implements Takes<T> {}
    static class Decided extends Undecided<String> {}
    Object make() {
        class Local { private Local() {} }
        return new Sub() == null ? null : new Local();
    }
}

class AroundEnum {
    int before(Level level) { return level.early; }
    enum Level {
        LOW { int own() { return Level.shared; } };
        private static int shared;
        private int early, late;
    }
    int after(Level level) { return level.late + level.early++; }
}
