// Each has an early read below something that takes more than the budget.

// finding: early-read BelowLongLoop.late
class BelowLongLoop {
    static final int[] SQUARES = new int[400_000];
    static { for (int i = 0; i < SQUARES.length; i++) SQUARES[i] = i * i; }
    static int early = BelowLongLoop.late;
    static int late = 1;
}

// finding: early-read BelowNestedLoops.late
class BelowNestedLoops {
    static final long SUM = sum() + sum() + sum() + sum() + sum() + sum();
    static int early = BelowNestedLoops.late;
    static int late = 1;
    static long sum() {
        long sum = 0;
        for (int i = 0; i < 1000; i++) for (int j = 0; j < 1000; j++) sum += i ^ j;
        return sum;
    }
}

// finding: early-read BelowLibraryLoop.late
class BelowLibraryLoop {
    static final long[] ONES = new long[900_000];
    static final byte[] HUGE = new byte[40_000_000];
    static { java.util.Arrays.fill(ONES, 1); }
    static int early = BelowLibraryLoop.late;
    static int late = 1;
}

// finding: early-read BelowRecursion.late
class BelowRecursion {
    static final int RABBITS = fibonacci(30);
    static int early = BelowRecursion.late;
    static int late = 1;
    static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
}
