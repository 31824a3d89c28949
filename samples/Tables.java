// Three initializers: one costly, one large, and one that differs from run to run.
class Primes {
    static final int COUNT = count(100_000);

    static int count(int limit) {
        boolean[] composite = new boolean[limit];
        int count = 0;
        for (int i = 2; i < limit; i++) {
            if (composite[i]) continue;
            count++;
            for (int j = 2 * i; j < limit; j += i) composite[j] = true;
        }
        return count;
    }
}

class Scramble {
    static final int[] TABLE = new int[65536];

    static {
        for (int i = 0; i < TABLE.length; i++) TABLE[i] = i * 31 & 0xffff;
    }
}

class Uptime {
    static final long START = now();

    static long now() {
        return System.nanoTime();
    }
}
