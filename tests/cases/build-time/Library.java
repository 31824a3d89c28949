import java.math.*;
import java.nio.charset.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.regex.*;
import java.util.stream.*;

// What the JDK's code computes, and where it looks outside.
class SafeSorted {
    static final String TEXT;
    static {
        TreeMap<String, List<Integer>> map = new TreeMap<>(Comparator.reverseOrder());
        for (int i = 0; i < 40; i++) map.computeIfAbsent("k" + i % 7, k -> new LinkedList<>()).add(i);
        Deque<Long> deque = new ArrayDeque<>(new PriorityQueue<>(List.of(3L, 1L, 200L)));
        TEXT = map + " " + deque + new LinkedHashSet<>(Arrays.asList('b', 'a')) + BitSet.valueOf(new long[] {5});
    }
}

class SafeHashed {
    static final Map<String, Integer> MAP = new HashMap<>();
    static { for (int i = 0; i < 100; i++) MAP.merge("w" + i % 33, 1, Integer::sum); }
    static final String TEXT = MAP + " " + new ConcurrentHashMap<>(MAP) + new Hashtable<>(MAP).size();
}

class SafeImmutable {
    static final Map<String, Integer> MAP = Map.of("a", 1, "b", 2, "c", 3);
    static final Set<String> SET = Set.of("x", "y", "z");
    static final boolean HAS = SET.contains("y") && MAP.get("b") == 2;
    static final List<Integer> LIST = Collections.unmodifiableList(List.copyOf(Arrays.asList(1, 2)));
}

class SafeEnumCollections {
    enum Day { MON, TUE, WED }
    static final String TEXT = EnumSet.range(Day.TUE, Day.WED) + " " + Day.valueOf("MON").ordinal()
            + new EnumMap<>(Collections.singletonMap(Day.TUE, 2));
}

class SafeStreams {
    static final int[] SQUARES = IntStream.range(0, 20).filter(n -> n % 2 == 1).map(n -> n * n).toArray();
    static final String TEXT = Stream.of("bb", "a", "ccc").sorted().map(String::length).toList() + ""
            + Stream.of("bb", "a", "cc").collect(Collectors.groupingBy(String::length));
}

class SafeStrings {
    static final String[] PARTS = " a,b;c ".strip().replace(';', ',').split(",");
    static final String TEXT = String.join("-", PARTS).toUpperCase(Locale.ROOT).repeat(2) + 1.5 + 'é';
    static final byte[] BYTES = "é€".getBytes(StandardCharsets.UTF_8);
    static final String BACK = new String(BYTES, StandardCharsets.UTF_8) + Long.toHexString(-2);
    static final double PARSED = Double.parseDouble("1.25e3") + Integer.parseInt("-12");
    static final boolean LETTER = Character.isLetter('ж');
    static final boolean MATCHES = Pattern.compile("[a-c]+\\d?").matcher("abc1").matches();
    static final String ENCODED = Base64.getEncoder().encodeToString(BYTES);
}

class SafeNumbers {
    static final String BIG = BigInteger.TWO.pow(100).add(BigInteger.ONE) + " " + new BigDecimal("1.50");
    static final long SEEDED = new Random(42).nextLong();
    static final int COUNTED = new AtomicInteger(1).incrementAndGet();
    static final double STRICT = StrictMath.sin(1) + Math.floor(2.5) + Math.round(2.5) + Math.pow(2, 10);
    static final long SECONDS = TimeUnit.HOURS.toSeconds(2) + java.time.Duration.ofDays(1).toSeconds();
}

class SafeAsserts {
    static int limit = 3;
    static { assert limit > 0; }
}

class UnsafeAssertionStatus {
    static boolean enabled;
    static { assert enabled = true; }
}

class UnsafeSetOrder { static final String TEXT = Set.of("a", "b", "c").toString(); }

class UnsafeEnumKeys {
    enum Key { A, B }
    static final String TEXT = new HashSet<>(List.of(Key.A, Key.B)).toString();
}

class UnsafeDefaultCharset { static final byte[] BYTES = "é".getBytes(); }

class UnsafeFormat { static final String TEXT = String.format("%.2f", 1.5); }

class UnsafeLowerCase { static final String TEXT = "TITLE".toLowerCase(); }

class UnsafeShuffle {
    static final List<Integer> ORDER = Arrays.asList(1, 2, 3);
    static { Collections.shuffle(ORDER); }
}

class UnsafeUnseeded { static final Random RANDOM = new Random(); }

class UnsafeSplittable { static final int DRAWN = new SplittableRandom().nextInt(); }

class UnsafeUuid { static final UUID ID = UUID.randomUUID(); }

class UnsafeDate { static final Date NOW = new Date(); }

class UnsafeToday { static final java.time.LocalDate TODAY = java.time.LocalDate.now(); }

class UnsafeFlag { static final boolean ON = Boolean.getBoolean("on"); }

class UnsafeProcessors { static final int COUNT = Runtime.getRuntime().availableProcessors(); }

class UnsafeSeparator { static final char SLASH = java.io.File.separatorChar; }

class UnsafeLines { static final String TEXT = "a" + System.lineSeparator(); }

class UnsafeCaller { static final int DEPTH = new Throwable().getStackTrace().length; }

class UnsafeIdentityMap {
    static final Map<String, Integer> MAP = new IdentityHashMap<>();
    static { MAP.put("a", 1); }
}

class UnsafeArrayText { static final String TEXT = "" + new int[0]; }

class UnsafeClassHash { static final int HASH = String.class.hashCode(); }

class UnsafeSetsLocale { static { Locale.setDefault(Locale.ROOT); } }

class UnsafeParallel { static final int SUM = IntStream.range(0, 9).parallel().sum(); }

class UnsafeInternedFirst {
    static final String MADE = "in".concat("terned");
    static final boolean IS_FIRST = MADE.intern() == MADE;
}

class SafeRegistry {
    static final List<String> NAMES = new ArrayList<>();
    static final AtomicInteger IDS = new AtomicInteger();
}

class UnsafeRegisters { static { SafeRegistry.NAMES.add("a"); } }

class UnsafeTakesId { static final int ID = SafeRegistry.IDS.incrementAndGet(); }

class UnsafeCopiesRegistry { static final Object[] NAMES = SafeRegistry.NAMES.toArray(); }

// Only if the other class is first does this one see a default.
class UnsafeInCycle {
    static final int SEEN = UnsafeStartsCycle.LATE;
    static void touch() {}
}

class UnsafeStartsCycle {
    static { UnsafeInCycle.touch(); }
    static final int LATE = Integer.parseInt("1");
}
