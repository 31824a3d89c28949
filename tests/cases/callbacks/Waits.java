import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

// Initializers that wait for other threads. A class without a comment is clean.

class Elsewhere {
    interface Wait { void run() throws Exception; }
    static void nothing() {}
    static int one() { return 1; }
    static int same(int n) { return n; }
    static int cores() { return Runtime.getRuntime().availableProcessors(); }
    static ExecutorService pool() { return Executors.newCachedThreadPool(); }
    static void nap() { quietly(() -> Thread.sleep(300)); }
    static void quietly(Wait wait) {
        try {
            wait.run();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}

class Pools {
    static final ExecutorService SHARED = Executors.newCachedThreadPool();
    static <T> T await(Callable<T> work) throws Exception { return SHARED.submit(work).get(); }
    static <T> Callable<T> waitingFor(Callable<T> work) { return () -> await(work); }
}

class Looper extends Thread {
    final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    @Override public void run() { Elsewhere.quietly(() -> { while (true) tasks.take().run(); }); }
}

class InPlace extends AbstractExecutorService {
    public void execute(Runnable task) { task.run(); }
    public void shutdown() {}
    public List<Runnable> shutdownNow() { return List.of(); }
    public boolean isShutdown() { return false; }
    public boolean isTerminated() { return false; }
    public boolean awaitTermination(long timeout, TimeUnit unit) { return true; }
}

class Flagged {
    volatile boolean isSet;
    boolean isSet() { return isSet; }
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

// finding: init-deadlock InvokesAny
class InvokesAny {
    static {
        Elsewhere.quietly(() -> {
            Elsewhere.pool().invokeAny(List.<Callable<Integer>>of(() -> 1, () -> 2));
        });
    }
}

// finding: init-deadlock SharedPool
class SharedPool {
    static {
        Elsewhere.quietly(() -> {
            Pools.SHARED.submit(() -> 1).get();
        });
    }
}

// finding: init-deadlock WrappedPool
class WrappedPool {
    static {
        Elsewhere.quietly(() -> {
            Pools.await(() -> 1);
        });
    }
}

// finding: init-deadlock OwnExecutor
class OwnExecutor {
    static {
        Elsewhere.quietly(() -> {
            Executor perTask = task -> new Thread(task).start();
            CompletableFuture.supplyAsync(() -> 1, perTask).join();
        });
    }
}

// finding: init-deadlock OwnWorker
class OwnWorker {
    static {
        Elsewhere.quietly(() -> {
            Looper looper = new Looper();
            looper.start();
            FutureTask<Integer> task = new FutureTask<>(() -> 1);
            looper.tasks.put(task);
            task.get();
        });
    }
}

// finding: init-deadlock OwnFactory
class OwnFactory {
    static {
        Elsewhere.quietly(() -> {
            ThreadFactory factory = task -> new Thread(() -> task.run());
            Executors.newSingleThreadExecutor(factory).submit(Elsewhere::one).get();
        });
    }
}

// finding: init-deadlock FactoryThread
class FactoryThread {
    static {
        Elsewhere.quietly(() -> {
            Thread worker = Executors.defaultThreadFactory().newThread(() -> {});
            worker.start();
            worker.join();
        });
    }
}

// finding: init-deadlock ListOfFutures
class ListOfFutures {
    static {
        Elsewhere.quietly(() -> {
            List<Future<?>> futures = new ArrayList<>();
            for (int i = 0; i < 3; i++) futures.add(Pools.SHARED.submit(() -> {}));
            for (Future<?> future : futures) future.get();
        });
    }
}

// finding: init-deadlock FuturePerCore
class FuturePerCore {
    static {
        Elsewhere.quietly(() -> {
            List<Future<?>> futures = new ArrayList<>();
            for (int i = 0; i < Elsewhere.cores(); i++) futures.add(Pools.SHARED.submit(() -> {}));
            for (Future<?> future : futures) future.get();
        });
    }
}

// finding: init-deadlock ThreadPerCore
class ThreadPerCore {
    static {
        Elsewhere.quietly(() -> {
            Thread[] threads = new Thread[Elsewhere.cores()];
            for (int i = 0; i < threads.length; i++) (threads[i] = new Thread(() -> {})).start();
            for (Thread thread : threads) thread.join();
        });
    }
}

// finding: init-deadlock TakesBoth
class TakesBoth {
    static {
        Elsewhere.quietly(() -> {
            var service = new ExecutorCompletionService<Integer>(Elsewhere.pool());
            service.submit(Elsewhere::one);
            service.submit(() -> 2);
            for (int i = 0; i < 2; i++) service.take().get();
        });
    }
}

// finding: init-deadlock Schedules
class Schedules {
    static {
        Elsewhere.quietly(() -> {
            Executors.newScheduledThreadPool(1).schedule(() -> 1, 1, TimeUnit.MILLISECONDS).get();
        });
    }
}

// finding: init-deadlock InvokesInPool
class InvokesInPool {
    static volatile int value;
    static {
        Elsewhere.quietly(() -> {
            new ForkJoinPool(2).invoke(new RecursiveAction() {
                protected void compute() { value = 1; }
            });
        });
    }
}

// finding: init-deadlock Forks
class Forks {
    static volatile int value;
    static {
        Elsewhere.quietly(() -> {
            var task = new RecursiveAction() { protected void compute() { value = 1; } }.fork();
            Thread.sleep(300);
            task.join();
        });
    }
}

// finding: init-deadlock Composes
class Composes {
    static {
        Elsewhere.quietly(() -> {
            CompletableFuture.completedFuture(1)
                    .thenCompose(n -> CompletableFuture.supplyAsync(() -> n, Elsewhere.pool())).join();
        });
    }
}

// finding: init-deadlock AsyncStage
class AsyncStage {
    static {
        Elsewhere.quietly(() -> {
            CompletableFuture.completedFuture(1).thenApplyAsync(n -> n, Elsewhere.pool()).get();
        });
    }
}

// finding: init-deadlock LateStage
class LateStage {
    static {
        Elsewhere.quietly(() -> {
            CompletableFuture.runAsync(Elsewhere::nap, Elsewhere.pool()).thenRun(() -> {}).join();
        });
    }
}

// finding: init-deadlock CompletedByWorker
class CompletedByWorker {
    static {
        Elsewhere.quietly(() -> {
            var future = new CompletableFuture<Integer>();
            new Thread(() -> future.complete(1)).start();
            future.thenApply(Elsewhere::same).join();
        });
    }
}

// finding: init-deadlock AllOfStream
class AllOfStream {
    static {
        Elsewhere.quietly(() -> {
            CompletableFuture.allOf(Stream.of(1, 2)
                    .map(n -> CompletableFuture.supplyAsync(() -> n, Pools.SHARED))
                    .toArray(CompletableFuture[]::new)).join();
        });
    }
}

// finding: init-deadlock AnyOf
class AnyOf {
    static {
        Elsewhere.quietly(() -> {
            CompletableFuture.anyOf(CompletableFuture.runAsync(() -> {}, Pools.SHARED),
                    CompletableFuture.runAsync(() -> {}, Pools.SHARED)).join();
        });
    }
}

// finding: init-deadlock CountsTwo
class CountsTwo {
    static {
        Elsewhere.quietly(() -> {
            CountDownLatch done = new CountDownLatch(2);
            new Thread(done::countDown).start();
            new Thread(() -> done.countDown()).start();
            done.await();
        });
    }
}

// finding: init-deadlock Acquires
class Acquires {
    static {
        Elsewhere.quietly(() -> {
            Semaphore ready = new Semaphore(0);
            new Thread(() -> ready.release()).start();
            ready.acquire();
        });
    }
}

// finding: init-deadlock Barrier
class Barrier {
    static {
        Elsewhere.quietly(() -> {
            CyclicBarrier both = new CyclicBarrier(2);
            Pools.SHARED.submit(() -> both.await());
            both.await();
        });
    }
}

// finding: init-deadlock Phases
class Phases {
    static {
        Elsewhere.quietly(() -> {
            Phaser phaser = new Phaser(1);
            phaser.register();
            new Thread(() -> phaser.arrive()).start();
            phaser.arriveAndAwaitAdvance();
        });
    }
}

// finding: init-deadlock Exchanges
class Exchanges {
    static {
        Elsewhere.quietly(() -> {
            Exchanger<Integer> swap = new Exchanger<>();
            Pools.SHARED.submit(() -> swap.exchange(1));
            swap.exchange(2);
        });
    }
}

// finding: init-deadlock WaitsOnMonitor
class WaitsOnMonitor {
    static {
        Elsewhere.quietly(() -> {
            Object lock = new Object();
            synchronized (lock) {
                new Thread(() -> { synchronized (lock) { lock.notify(); } }).start();
                lock.wait();
            }
        });
    }
}

// finding: init-deadlock AwaitsCondition
class AwaitsCondition {
    static {
        Elsewhere.quietly(() -> {
            Lock lock = new ReentrantLock();
            Condition ready = lock.newCondition();
            lock.lock();
            new Thread(() -> { lock.lock(); ready.signal(); lock.unlock(); }).start();
            ready.await();
        });
    }
}

// finding: init-deadlock Parks
class Parks {
    static {
        Elsewhere.quietly(() -> {
            Thread waiter = Thread.currentThread();
            new Thread(() -> LockSupport.unpark(waiter)).start();
            LockSupport.park();
        });
    }
}

// finding: init-deadlock Times
class Times {
    static volatile int value;
    static {
        Elsewhere.quietly(() -> {
            CountDownLatch done = new CountDownLatch(1);
            new Timer().schedule(new TimerTask() {
                public void run() { value = 1; done.countDown(); }
            }, 1);
            done.await();
        });
    }
}

// finding: init-deadlock EventThread
class EventThread {
    static {
        Elsewhere.quietly(() -> {
            javax.swing.SwingUtilities.invokeAndWait(() -> {});
        });
    }
}

// finding: init-deadlock WaitsInWorker
class WaitsInWorker {
    static {
        Elsewhere.quietly(() -> {
            Pools.SHARED.submit(Pools.waitingFor(() -> 1)).get();
        });
    }
}

// finding: init-deadlock Spins
class Spins {
    static volatile int value;
    static {
        Elsewhere.quietly(() -> {
            new Thread(() -> value = 1).start();
            while (value == 0) {}
        });
    }
}

// finding: init-deadlock SleepsOnFlag
class SleepsOnFlag {
    static volatile int value;
    static {
        Elsewhere.quietly(() -> {
            new Thread(() -> value = 1).start();
            Elsewhere.nothing();
            while (value == 0) Thread.sleep(60_000);
        });
    }
}

// finding: init-deadlock PollsGetter
class PollsGetter {
    static {
        Elsewhere.quietly(() -> {
            Flagged flagged = new Flagged();
            new Thread(() -> flagged.isSet = true).start();
            while (!flagged.isSet()) Thread.sleep(60_000);
        });
    }
}

// finding: init-deadlock PollsAtomic
class PollsAtomic {
    static {
        Elsewhere.quietly(() -> {
            AtomicBoolean done = new AtomicBoolean();
            new Thread(() -> done.set(true)).start();
            while (!done.get()) Thread.sleep(60_000);
        });
    }
}

// finding: init-deadlock PollsFuture
class PollsFuture {
    static {
        Elsewhere.quietly(() -> {
            Future<?> future = Pools.SHARED.submit(() -> {});
            while (!future.isDone()) Thread.sleep(60_000);
        });
    }
}

// finding: init-deadlock RepeatsTimeout
class RepeatsTimeout {
    static {
        Elsewhere.quietly(() -> {
            ExecutorService pool = Elsewhere.pool();
            pool.execute(() -> {});
            pool.shutdown();
            while (!pool.awaitTermination(1, TimeUnit.MINUTES)) System.out.println("still");
        });
    }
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

class OneOfAnyEnds {
    static {
        Elsewhere.quietly(() -> {
            Elsewhere.pool().invokeAny(List.<Callable<Integer>>of(() -> 1, Elsewhere::one));
            CompletableFuture.anyOf(CompletableFuture.runAsync(() -> {}, Pools.SHARED),
                    CompletableFuture.runAsync(Elsewhere::nothing, Pools.SHARED)).join();
        });
    }
}

class TakesOne {
    static {
        Elsewhere.quietly(() -> {
            var service = new ExecutorCompletionService<Integer>(Elsewhere.pool());
            service.submit(() -> 2);
            service.submit(Elsewhere::one);
            service.take().get();
        });
    }
}

class ClosesAnother {
    static {
        Elsewhere.quietly(() -> {
            Elsewhere.pool().execute(() -> {});
            try (ExecutorService other = Elsewhere.pool()) { other.execute(Elsewhere::nothing); }
        });
    }
}

class DirectService {
    static {
        Elsewhere.quietly(() -> {
            new InPlace().submit(() -> 1).get();
            new InPlace().invokeAll(List.<Callable<Integer>>of(() -> 1));
        });
    }
}

class FactoryOnThisThread {
    static {
        Elsewhere.quietly(() -> {
            Executors.newCachedThreadPool(task -> new Thread(task)).submit(Elsewhere::one).get();
        });
    }
}

class HasPermits {
    static {
        Elsewhere.quietly(() -> {
            Semaphore permits = new Semaphore(2);
            permits.acquire();
            new Thread(() -> permits.release()).start();
            permits.acquire();
        });
    }
}

class Bystander {
    static {
        Elsewhere.quietly(() -> {
            CountDownLatch done = new CountDownLatch(1);
            new Thread(() -> {}).start();
            CompletableFuture.delayedExecutor(1, TimeUnit.MILLISECONDS).execute(done::countDown);
            done.await();
        });
    }
}

class TimesOut {
    static {
        Elsewhere.quietly(() -> {
            CompletableFuture<Integer> future = CompletableFuture.supplyAsync(() -> 1, Pools.SHARED);
            future.completeOnTimeout(0, 10, TimeUnit.MILLISECONDS);
            future.join();
        });
    }
}

class StageAfterJoin {
    static {
        Elsewhere.quietly(() -> {
            var future = CompletableFuture.supplyAsync(Elsewhere::one, Pools.SHARED);
            future.join();
            future.thenApply(n -> n).exceptionallyAsync(failure -> 0).join();
        });
    }
}

class InvokesHere {
    static volatile int value;
    static {
        Elsewhere.quietly(() -> {
            new RecursiveAction() { protected void compute() { value = 1; } }.invoke();
        });
    }
}

class PollsForAWhile {
    static volatile int value;
    static {
        Elsewhere.quietly(() -> {
            Future<?> future = Pools.SHARED.submit(() -> {});
            for (int i = 0; i < 3 && !future.isDone(); i++) Thread.sleep(1);
            new Thread(() -> value = 1).start();
            for (int i = 0; i < 3 && value == 0; i++) Thread.sleep(1);
        });
    }
}

class FlagSetFirst {
    static volatile int value;
    static {
        Elsewhere.quietly(() -> {
            Flagged flagged = new Flagged();
            new Thread(new Runnable() { public void run() { flagged.isSet = true; value = 1; } }).start();
            while (!flagged.isSet) Thread.sleep(1);
        });
    }
}

class Drains {
    static {
        BlockingQueue<String> queue = new LinkedBlockingQueue<>();
        new Thread(() -> queue.add("a")).start();
        for (String item; (item = queue.poll()) != null; ) System.out.println(item);
    }
}

class InvokesLater {
    static {
        Elsewhere.quietly(() -> {
            javax.swing.SwingUtilities.invokeLater(() -> {});
        });
    }
}
