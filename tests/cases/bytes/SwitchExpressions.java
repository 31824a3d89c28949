import java.util.concurrent.TimeUnit;
import java.util.function.*;

public class SwitchExpressions {
    enum Own { A, B }
    static long all(int n, String s, Own own, TimeUnit unit, Integer boxed) {
        long sum = 1 + switch (n) {
            case 1, 2 -> 3;
            case 3 -> {
                int local = n;
                yield local;
            }
            default -> throw new Error();
        };
        sum += switch (s) {
            case "a", "b" -> 1L;
            default -> 2;
        };
        Object o = switch (own) {
            case A -> 1;
            case B -> "b";
        };
        boxed = switch (unit) {
            case DAYS:
                n++;
            case HOURS:
                yield n;
            default:
                yield boxed;
        };
        if (switch (boxed) { case 1 -> true; case 2 -> n > 0; default -> false; }) n--;
        System.out.println(s + switch (n) {
            default -> {
                try {
                    yield Integer.parseInt(s);
                } catch (NumberFormatException e) {
                    yield -1;
                } finally {
                    n++;
                }
            }
        });
        IntFunction<Integer> f = m ->
            switch (m) {
                case 0 -> 1;
                default -> 2;
            };
        Function<String, Object> g = t ->
            switch (t) {
                case "" -> 1;
                default -> t;
            };
        switch (own) {
            case A -> n++;
            case B -> {
                n--;
            }
        }
        return sum;
    }
    static boolean assigns(String s) {
        int x;
        return switch (s) { case "a": yield (x = 1) == 1; default: yield false; } && x == 1;
    }
    static Object created(int n) {
        return new StringBuilder(switch (n) {
            default -> {
                synchronized (Own.A) { yield "a"; }
            }
        });
    }
}
// since: 17
