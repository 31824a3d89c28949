import java.util.*;
import java.util.function.*;
import java.util.Observable;

class Old {
    @Deprecated static int field;
    @Deprecated static final int CONSTANT = 1;
    @Deprecated(forRemoval = true) static int doomed;
    @Deprecated Old() {}
    Old(int value) { this(); field = doomed; }
    @Deprecated void method() {}
    @Deprecated(since = "2", forRemoval = true) void leaving() {}
    @Deprecated static <T> T generic(T value) { return value; }
    @Deprecated static class Nested { static class Inside {} static int count; }
    enum Colour { RED, @Deprecated MAUVE }
    @Deprecated @interface Mark { @Deprecated int size() default 0; }
    interface Shape { @Deprecated void draw(); }
}

@Deprecated(forRemoval = true)
class Gone {}

class Deprecations extends Old {
    Observable inField;
    List<? extends Observer> inArgument;
    Old.Nested[] inArray;
    Old.Nested.Inside inQualifier;

    Deprecations() {}

    Deprecations(int value) {
        super();
    }

    @Override
    void method() {}

    @Override
    void leaving() {}

    @Old.Mark(size = 1)
    <T extends Gone> Gone inSignature(
            Observable parameter) {
        return null;
    }

    void inCode(Object value, Colour colour) {
        int sum = field;
        sum += Old.CONSTANT;
        Old.doomed++;
        sum += Old.Nested.count;
        sum += Nested.count;
        new Old();
        new Old() {};
        new Old(1).method();
        generic("text");
        Supplier<Old> create = Old::new;
        Consumer<Old> leave = Old::leaving;
        value = Gone.class;
        value = (Gone) value;
        value = new Gone();
        value = new Gone[0];
        value = value instanceof Gone;
        value = new Date(1, 2, 3).getYear();
        switch (colour) {
            case MAUVE -> sum++;
            default -> {}
        }
    }

    @Deprecated
    void deprecatedItself() {
        field++;
        doomed++;
    }

    @SuppressWarnings("deprecation")
    void suppressed(Observable parameter) {
        Runnable later = () -> field++;
        doomed++;
    }

    @SuppressWarnings({"removal", "deprec" + "ation"})
    class Quiet {
        Gone gone;
        int sum = field + doomed;
    }

    void locally() {
        @SuppressWarnings("deprecation")
        Observable quiet = new Observable();
        int loud = field;
    }

    static class Circle implements Shape {
        public void draw() {}
    }

    static class Watched extends Observable {}
}
