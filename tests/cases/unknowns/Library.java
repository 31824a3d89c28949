// The JDK's collections, strings and streams are followed, so these conditions are known.
// certain: Library Point Colour Collected Streamed Matched Mapped Big Hashed
import java.math.BigInteger;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.*;

public class Library {
    record Point(int x, String name) {}
    enum Colour { RED, GREEN }
    static class Collected { static int n; }
    static class Streamed { static int n; }
    static class Matched { static int n; }
    static class Mapped { static int n; }
    static class Big { static int n; }
    static class Hashed { static int n; }

    public static void main(String[] args) {
        Map<Point, String> names = new HashMap<>(Collections.singletonMap(new Point(1, "é漢"), "one"));
        Map<Colour, Integer> counts = new EnumMap<>(Colour.class);
        counts.merge(Colour.valueOf("GREEN"), 2, Integer::sum);
        List<String> sorted = new ArrayList<>(new TreeSet<>(Arrays.asList("b", "a", "c")));
        if (String.join("-", sorted).equals("a-b-c") && counts.toString().equals("{GREEN=2}")) Collected.n++;
        String squares = IntStream.range(0, 4).mapToObj(n -> "" + n * n).collect(Collectors.joining());
        if (squares.equals("0149") && Long.toString(-1234567890123L).length() == 14) Streamed.n++;
        if ("a1b22".replaceAll("[0-9]+", "").toUpperCase(Locale.ROOT).equals("AB")) Matched.n++;
        Map<String, Double> shared = new ConcurrentHashMap<>();
        if (shared.computeIfAbsent("k", key -> 0.5) == 0.5 && Set.of(1, 2, 3).contains(2)) Mapped.n++;
        if (BigInteger.TWO.pow(70).toString().endsWith("3424") && Double.parseDouble("1.5") == 1.5) Big.n++;
        if ("one".equals(names.get(new Point(1, "é漢")))) Hashed.n++;
    }
}
