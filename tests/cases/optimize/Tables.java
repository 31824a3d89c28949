import java.util.*;

// The comment above a class says what --optimize-init does to it.

// precomputed
class Sieve {
    static final int COUNT;
    static {
        boolean[] composite = new boolean[20_000];
        int count = 0;
        for (int i = 2; i < composite.length; i++) {
            if (composite[i]) continue;
            count++;
            for (int j = 2 * i; j < composite.length; j += i) composite[j] = true;
        }
        COUNT = count;
    }
}

// precomputed
class Identities {
    static final int[] ROW = {Work.on(1), 2};
    static final int[][] GRID = {ROW, ROW, ROW.clone(), null};
    static final Object[] SELF = {null, GRID, new Object(), 7, 7, 700, 700, 'c', 1.5f, true, 9L};
    static final String LITERAL = "a" + 1, FRESH = "a" + ROW[1] / 2, ALIAS = FRESH;
    static final String INTERNED = ("a" + ROW[1]).intern(), ODD = "\0\ud800é€" + ROW[1];
    static final long[] SPARSE = new long[100_000];
    static double negativeZero = -0.0 * ROW[1];
    static int untouched;
    static { SELF[0] = SELF; SPARSE[99_999] = -1; }
    private static class Work {
        static int on(int seed) {
            for (int i = 0; i < 20_000; i++) seed = seed * 31 + i;
            return seed;
        }
    }
}

// precomputed
interface Interface {
    char[] DIGITS = digits();
    private static char[] digits() {
        List<Integer> list = new ArrayList<>();
        for (int i = 0; i < 500; i++) list.add(i * 7919 % 1000);
        Collections.sort(list);
        return list.subList(0, 5).toString().toCharArray();
    }
}

// precomputed
class Asserts {
    static int sum;
    static { for (int i = 0; i < 999; i++) { assert i >= 0; sum += i; } }
    static void check() { assert sum < 0; }
}

// not precomputed: its result depends on whether assertions are enabled
class AssertsWithEffect {
    static int sum;
    static { for (int i = 0; i < 999; i++) { assert ++sum > 0; sum += i; } }
}

// loops reach TABLE through a local
class Chars {
    static final char[] TABLE = new char[65536];
    static { for (int i = 0; i < TABLE.length; i++) TABLE[i] = (char) (i * 31); }
}

// loops reach grid through a local
class Noisy {
    static int[][] grid = new int[9][9];
    static {
        for (int i = 1; i < 9; i++) for (int j = 0; j < 9; j++) grid[i][j] = grid[i - 1][j] + j;
        System.out.println("noisy");
    }
}

// not precomputed: it reads java.lang.System.out
class Swapped {
    static int[] cells = new int[4], first = cells;
    static { for (int i = 0; i < 4; i++) { cells[i] = i + 1; swap(); } System.out.println(); }
    static void swap() { cells = cells.clone(); }
}

// not precomputed: the initializer of Throws throws
class Throws {
    static final int[][] ROWS = new int[2][];
    static { for (int i = 0; i < 2; i++) ROWS[i][0] = 1; }
}

class Parent {
    static { Child.count = 5; }
}

// not precomputed: it reads Child.count, which a supertype may have set
class Child extends Parent {
    static int count;
    static { for (int i = 0; i < 999; i++) count += i; }
}

// not precomputed: it calls Other.limit
class CallsOther {
    static int sum;
    static { for (int i = 0; i < Other.limit(); i++) sum += i; }
}

class Other {
    static int limit() { return 999; }
}

// not precomputed: it relies on java.util.HashMap$HashIterator
class HashOrder {
    static final String FIRST;
    static {
        Set<String> all = new HashSet<>();
        for (int i = 0; i < 99; i++) all.add("k" + i);
        FIRST = all.iterator().next();
    }
}

// not precomputed: it leaves a String that cannot be written as data
class Interns {
    static final String MADE = "x".repeat(99), INTERNED = MADE.intern();
}

// not precomputed: it depends on whether the JVM reuses an object
class ComparesBoxes {
    static final int ORDER = Objects.compare(Integer.valueOf(1000), Integer.valueOf(1000), (a, b) -> 7);
}

// not precomputed: it depends on the class of a collection of the JDK
class TestsList {
    static final boolean IS_ARRAY = Collections.nCopies(1, "a") instanceof RandomAccess;
}

// not precomputed: it calls java.lang.Math.sin
class Sines {
    static double sum;
    static { for (int i = 0; i < 999; i++) sum += Math.sin(i); }
}

// not precomputed: NAMES has a type that cannot be written as data
class Collection {
    static final List<String> NAMES = List.of("a");
}
