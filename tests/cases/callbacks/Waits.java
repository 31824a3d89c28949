import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

// Initializers that wait for other threads. A class without a comment is clean.

class Elsewhere {
    interface Wait { void run() throws Exception; }
    static void nothing() {}
    static int one() { return 1; }
    static int same(int n) { return n; }
    static void quietly(Wait wait) {
        try {
            wait.run();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}

// finding: init-deadlock JoinsSubclass
class JoinsSubclass {
    static int value;
    static {
        Thread worker = new Thread() { @Override public void run() { value = 1; } };
        worker.start();
        Elsewhere.quietly(worker::join);
    }
}

// finding: init-deadlock JoinsVirtual
class JoinsVirtual {
    static { Elsewhere.quietly(Thread.ofVirtual().name("v").start(() -> {})::join); }
}

// finding: init-deadlock GetsTask
class GetsTask {
    static {
        FutureTask<Integer> task = new FutureTask<>(() -> 1);
        new Thread(task).start();
        Elsewhere.quietly(task::get);
    }
}

// finding: init-deadlock InvokesAll
class InvokesAll {
    static {
        List<Callable<Integer>> tasks = List.of(Elsewhere::one, () -> 2);
        Elsewhere.quietly(() -> Executors.newCachedThreadPool().invokeAll(tasks));
    }
}

// finding: init-deadlock Chains
class Chains {
    static final int VALUE = CompletableFuture.supplyAsync(() -> 1, Executors.newCachedThreadPool())
            .thenApply(Elsewhere::same).join();
}

// finding: init-deadlock JoinsAll
class JoinsAll {
    static {
        Executor pool = Executors.newCachedThreadPool();
        CompletableFuture.allOf(CompletableFuture.runAsync(() -> {}, pool)).join();
    }
}

// finding: init-deadlock AwaitsLatch
class AwaitsLatch {
    static {
        CountDownLatch done = new CountDownLatch(1);
        new Thread(() -> done.countDown()).start();
        Elsewhere.quietly(done::await);
    }
}

// finding: init-deadlock Takes
class Takes {
    static {
        BlockingQueue<String> queue = new LinkedBlockingQueue<>();
        new Thread(() -> queue.add("a")).start();
        Elsewhere.quietly(queue::take);
    }
}

// finding: init-deadlock Closes
class Closes {
    static {
        try (ExecutorService pool = Executors.newSingleThreadExecutor()) {
            pool.execute(() -> {});
        }
    }
}

// finding: init-deadlock AwaitsTermination
class AwaitsTermination {
    static {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.submit(() -> {});
        pool.shutdown();
        Elsewhere.quietly(() -> pool.awaitTermination(1, TimeUnit.DAYS));
    }
}

// finding: init-deadlock SetsInParallel
class SetsInParallel {
    static final int[] SQUARES = new int[100_000];
    static { Arrays.parallelSetAll(SQUARES, n -> n * n); }
}

class ReleasedFirst {
    static int value;
    static {
        CountDownLatch started = new CountDownLatch(1);
        new Thread(new Runnable() {
            public void run() { started.countDown(); value = 1; }
        }).start();
        Elsewhere.quietly(started::await);
    }
}

class GivesUp {
    static {
        Thread worker = new Thread(() -> {});
        worker.start();
        Elsewhere.quietly(() -> worker.join(10));
    }
}

class JoinsAnother {
    static {
        Thread own = new Thread(() -> {}), foreign = new Thread(Elsewhere::nothing);
        own.start();
        foreign.start();
        Elsewhere.quietly(foreign::join);
    }
}

class RunsInPlace {
    static {
        new Thread(() -> {}).run();
        FutureTask<Integer> task = new FutureTask<>(() -> 1);
        task.run();
        Elsewhere.quietly(task::get);
        Executor direct = Runnable::run;
        CompletableFuture.supplyAsync(() -> 1, direct).join();
        CompletableFuture.completedFuture(1).thenApply(n -> n + 1).join();
    }
}

class ForeignFunctions {
    static final int SUM = IntStream.range(0, 1000).parallel().map(Elsewhere::same).sum();
    static final int AGAIN = IntStream.range(0, 1000).parallel().map(n -> n).sequential().sum();
}
