import java.util.*;
import java.util.function.*;

public class Patterns {
    sealed interface Shape {}
    record Circle(double radius) implements Shape {}
    record Pair<A, B>(A first, B second) implements Shape {}
    record Empty() implements Shape {}
    enum Unit implements Shape { ONE, TWO }
    static Object source;
    static int inField = source instanceof Pair(String s, var b) ? s.length() : 0;
    int inSwitch = switch (source) {
        case Circle(var r) -> 1;
        default -> 2;
    };

    static int exhaustive(Shape shape) {
        return switch (shape) {
            case Circle(double r) when r > 1 -> 1;
            case Circle c -> 2;
            case Pair<?, ?>(Circle a, Circle b) -> 3;
            
            case Pair<?, ?>(Empty(), var b) -> 5;
            case Pair<?, ?> p -> 6;
            case Empty() -> 7;
            case Unit.ONE -> 8;
            case Unit.TWO -> 9;
        };
    }
    static void merged(Pair<Shape, Shape> pair) {
        switch (pair) {
            case Pair(Circle a, Circle b) -> System.out.println(a);
            case Pair(Circle a, Shape b) -> {
                System.out.println(b);
            }
            case Pair(Shape a, Shape b) -> {
                Runnable r = () -> System.out.println(a + "" + b);
            }
        }
    }
    static void oldStyle(Object o, String s, Integer i, Unit unit, Character c) {
        switch (o) {
            case String t:
                System.out.println(t);
                break;
            case Integer n when n > 0:
                System.out.println(n);
            case null, default:
                System.out.println();
        }
        switch (s) {
            case null -> {}
            case "a", "b" -> System.out.println();
            default -> {}
        }
        switch (s) {
            case "a" -> {}
            case String t when t.isEmpty() -> {}
            case String t -> {}
        }
        switch (i) {
            case 1, 2 -> {}
            case null -> {}
            default -> {}
        }
        switch (c) {
            case 'a' -> {}
            case Character d -> {}
        }
        switch (unit) {
            case ONE -> {}
            case TWO -> {}
            case null -> {}
        }
        switch (unit) {
            case ONE -> {}
            case Unit u when u.ordinal() > 0 -> {}
            case Unit u -> {}
        }
        switch (o) {
            default -> {}
        }
    }
    static int unnamed(Shape shape) {
        for (var _ : List.of()) { int _ = 1; }
        try (AutoCloseable _ = null) { shape = null; } catch (Exception _) {}
        BinaryOperator<String> f = (_, _) -> "";
        if (shape instanceof Pair(_, Circle _)) return 0;
        return switch (shape) {
            case Circle _, Empty _ when f != null -> 1;
            case Pair(Circle _, _), Pair(_, Circle _) -> 2;
            case Pair(_, _), Circle(_) -> 3;
            default -> 4;
        };
    }
    static boolean tests(Object o, List<Object> list, String known) {
        if (!(o instanceof String s)) return false;
        while (!(list.get(0) instanceof Integer n)) list.remove(0);
        for (; o instanceof Pair(var a, var b); o = a) System.out.println(b);
        boolean b = known instanceof String t && t.isEmpty() || o instanceof Empty();
        assert o instanceof Circle(double r) && r > 0 : s;
        try {
            if (o instanceof Pair(Pair(Long x, _), String y)) return x > n;
        } catch (RuntimeException e) {
            return o instanceof Circle(double r);
        } finally {
            b = false;
        }
        return o instanceof Integer i ? i > 0 : b;
    }
    static class Outer<T> {
        abstract class Inner<U> implements Supplier<U> {}
        boolean test(Supplier<T> supplier) { return supplier instanceof Inner<?> inner; }
    }
    static void inLambdas(List<Shape> shapes) {
        shapes.stream().map(shape ->
            switch (shape) {
                case Circle c ->
                    c.toString();
                default -> shape;
            }).forEach(each -> {
                switch (each) {
                    case Circle(double r) -> {
                        System.out.println(r);
                        shapes.forEach(other -> System.out.println(other));
                    }
                    default -> {
                        System.out.println();
                    }
                }
            });
        Predicate<Object> p = o -> o instanceof Circle(double r)
            && r > 0;
    }
}
// since: 25
