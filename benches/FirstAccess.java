/** Prints how many nanoseconds it takes to load and initialize the class that is named. */
public class FirstAccess {
    public static void main(String[] args) throws Exception {
        // The first class from a folder pays for setting up the loader.
        Class.forName("Warm");
        long start = System.nanoTime();
        Class.forName(args[0]);
        System.out.println(System.nanoTime() - start);
    }
}

class Warm {
    static int value = 1;
}

class Empty {
    static int value = 1;
}

class PrimeTable {
    static final int[] FIRST = new int[500];

    static {
        int count = 0;
        for (int n = 2; count < FIRST.length; n++) {
            boolean isPrime = true;
            for (int i = 0; i < count && isPrime; i++) isPrime = n % FIRST[i] != 0;
            if (isPrime) FIRST[count++] = n;
        }
    }
}

class Chars65536 {
    static final char[] TABLE = new char[65536];

    static {
        for (int i = 0; i < TABLE.length; i++) TABLE[i] = (char) (i * 31);
    }
}

class Ints100 {
    static final int[] TABLE = new int[100];

    static {
        for (int i = 0; i < TABLE.length; i++) TABLE[i] = i * i;
    }
}
