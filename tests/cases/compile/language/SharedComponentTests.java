public class SharedComponentTests {
    record Point(int x, int y) {}
    record Wide(long value) {}
    record Pair<A, B>(A first, B second) {}

    static String describe(Object value) {
        return switch (value) {
            case Point(int x, int y) when x == 0 -> "on the y axis";
            case Point(int x, int y) when y == 0 -> "on the x axis";
            case Point(int x, int y) -> "at " + x + ", " + y;
            case Wide(long number) when number < 0 -> "negative";
            case Wide(long number) -> "wide";
            default -> "other";
        };
    }

    static int rank(Pair<Number, Number> pair) {
        return switch (pair) {
            case Pair(Long a, Long b) -> 1;
            case Pair(Long a, Integer b) when b > 0 -> 2;
            case Pair(Long _, Double _) -> 3;
            case Pair(Number a, Number b) -> 4;
        };
    }

    public static void main(String[] args) {
        Object[] values = {new Point(0, 1), new Point(1, 0), new Point(1, 2), new Wide(-1), new Wide(1), ""};
        for (Object value : values) {
            System.out.println(describe(value));
        }
        for (Number second : new Number[] {1L, 1, -1, 1.0, null}) {
            System.out.println(rank(new Pair<>(1L, second)));
        }
    }
}
// since: 25
