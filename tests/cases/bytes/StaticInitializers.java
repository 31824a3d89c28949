import java.util.*;
import java.util.concurrent.TimeUnit;
import java.util.function.*;

public class StaticInitializers {
    sealed interface Shape {}
    record Circle(double radius) implements Shape {}
    record Pair<A, B>(A first, B second) implements Shape {}
    enum Unit implements Shape { ONE, TWO }
    static Object source = new Pair<>(new Circle(1), "b");
    static final boolean DEBUG = false;

    static class Switches {
        static int number = switch (source) {
            case Pair(Circle(double r), String s) when r > 0 -> s.length();
            case Unit u -> switch (u) { case ONE -> 1; case TWO -> 2; };
            case null, default -> -1;
        };
        static String text = switch (source.toString()) { case "a", "b" -> "x"; default -> "y"; };
        static long saved = 1 + switch (TimeUnit.DAYS) {
            case DAYS -> {
                try { yield Integer.parseInt(text); } catch (RuntimeException e) { yield 0; }
            }
            default -> 2;
        };
        static {
            Shape shape = (Shape) source;
            switch (shape) {
                case Circle c -> number++;
                case Pair<?, ?>(Circle c, var b) -> number--;
                case Pair<?, ?> p -> {}
                case Unit.ONE, Unit.TWO -> {}
            }
        }
        static boolean last = source instanceof String s && s.isEmpty();
        static { if (!(source instanceof Pair<?, ?>(var a, var b))) throw new Error(); text += a; }
    }
    static class Updates {
        static Integer boxed = 1;
        static Character letter = 'a';
        static Byte small = 1;
        static Long[] wide = { 1L };
        static byte[][] grid = { {}, { 1, 2 }, null };
        static List<Integer> list = new ArrayList<>(List.of(1));
        static int a = boxed++ + ++boxed, b = (boxed += 2) << wide[0]--;
        static {
            letter++;
            small--;
            wide[a - a] <<= small;
            grid[1][0] >>>= 1L;
            grid[1][1] *= 1.5;
            a += DEBUG ? 1 : list.get(0);
            Object o = DEBUG ? 1 : a > 0 ? 2.0 : 'c';
            for (double d : list) b -= d;
            for (Object each : wide) o = each;
            if (DEBUG && a > 0 || !DEBUG && b > 0) a = 0;
            while (DEBUG || a > 0) a--;
            do { if (a == 0) continue; } while (DEBUG);
            block: { if (a > 0) break block; assert b < 0 : b; }
        }
    }
    static class Closures {
        static Supplier<Supplier<Object>> nested = () -> () -> new Object() { };
        static Function<Integer, int[]> array = int[]::new;
        static Function<String, List<String>> varargs = Arrays::asList;
        static IntSupplier bound = source::hashCode;
        static UnaryOperator<int[]> copy = int[]::clone;
        static {
            int captured = bound.getAsInt();
            class Local { int get() { return captured; } }
            Supplier<Local> made = Local::new;
            Runnable r = () -> { class Inner extends Local {} new Inner(); };
            synchronized (Closures.class) {
                try (Scanner in = new Scanner("")) { in.hasNext(); } finally { r.run(); }
            }
        }
        Runnable instance = () -> { record Here(int x) {} new Object() { }; };
        Closures() { this(() -> new Object() { }); }
        Closures(Supplier<Object> s) {}
    }
    interface Constants {
        Object FIRST = new Object() { { assert source != null; } };
        int SECOND = switch (Unit.ONE) { case ONE -> 1; default -> 2; };
        Runnable THIRD = () -> { assert SECOND > 0; };
        static void check() { assert FIRST != null; }
        private void hidden() { Runnable r = this::hidden; }
    }
    enum Operation implements IntBinaryOperator {
        ADD(x -> x) {
            static int uses = 1;
            public int applyAsInt(int a, int b) {
                return switch (ADD) { case ADD -> a; default -> b; };
            }
        },
        OTHER(source instanceof String s ? x -> s.length() : Math::abs),
        THIRD(switch (source) { case Circle(double r) -> null; default -> null; });
        static final Map<String, Operation> BY_NAME = new HashMap<>();
        static { for (Operation it : values()) BY_NAME.put(it.name(), it); assert DEBUG; }
        Operation(IntUnaryOperator f) {}
        public int applyAsInt(int a, int b) { return 0; }
    }
    @interface Marked { int[] NUMBERS = { 1 }; Class<?> TYPE = int[].class; }
}

interface AssertsFirst {
    static void outer(int n) { assert n > 0; }
    interface Inner { default void inner(int n) { assert n > 1; } }
}

interface AssertsLast {
    interface Inner { default void inner(int n) { assert n > 1; } }
    interface Sibling { Object FIELD = new Object(); static void sibling(int n) { assert n > 2; } }
    static void outer(int n) { assert n > 0; }
}
// since: 21
