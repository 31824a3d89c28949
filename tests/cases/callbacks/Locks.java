import java.util.concurrent.locks.*;

// Deadlocks between a lock and a class's initialization. A class without a comment is clean.

class Starter {
    private static boolean done;
    static void start() {
        synchronized (Starter.class) {
            if (done) return;
            done = true;
            Terms.register();
        }
    }
}

// finding: init-deadlock Terms
class Terms {
    static { Starter.start(); }
    static void register() {}
}

class Drivers {
    static synchronized void add(Object driver) {}
    static void loadAll() { load(); }
    private static synchronized void load() {
        new PaperDriver();
    }
}

class Announcer {
    static { Drivers.add("announcer"); }
    static void announce() {}
}

// It takes the lock only through another class's initializer.
// finding: init-deadlock PaperDriver
class PaperDriver {
    static { Announcer.announce(); }
}

class Catalogue {
    static final Catalogue INSTANCE = new Catalogue();
    private final Lock lock = new ReentrantLock();
    void add() {
        lock.lock();
        lock.unlock();
    }
    Object standard() {
        lock.lock();
        try {
            return Volume.FIRST;
        } finally {
            lock.unlock();
        }
    }
}

// finding: init-deadlock Volume
class Volume {
    static final Object FIRST = new Object();
    static { Catalogue.INSTANCE.add(); }
}

class OnDemand {
    private static OnDemand instance;
    static OnDemand get() {
        if (instance == null) instance = new OnDemand();
        return instance;
    }
    synchronized void register() {}
    synchronized Object standard() {
        return new Standard();
    }
}

// finding: init-deadlock Standard
class Standard {
    static { OnDemand.get().register(); }
}

class Guard {
    static final Object MONITOR = new Object();
}

// Both threads are initializers here.
class HoldsGuard {
    static {
        synchronized (Guard.MONITOR) {
            NeedsGuard.use();
        }
    }
    static void use() {}
}

// finding: init-deadlock NeedsGuard
class NeedsGuard {
    static {
        synchronized (Guard.MONITOR) {}
    }
    static void use() {}
}

class ReleasesFirst {
    static void register() {
        synchronized (ReleasesFirst.class) {}
        Registered.use();
    }
}

class Registered {
    static { ReleasesFirst.register(); }
    static void use() {}
}

class OwnMonitor {
    static { count(); }
    static synchronized void count() {}
}

class Readers {
    static final ReadWriteLock LOCK = new ReentrantReadWriteLock();
    static void read() {
        LOCK.readLock().lock();
        ReadsToo.use();
        LOCK.readLock().unlock();
    }
}

class ReadsToo {
    static { Readers.read(); }
    static void use() {}
}

class Writers {
    static final ReadWriteLock LOCK = new ReentrantReadWriteLock();
    static void write() {
        LOCK.writeLock().lock();
        ReadsAfterWriter.use();
        LOCK.writeLock().unlock();
    }
}

// finding: init-deadlock ReadsAfterWriter
class ReadsAfterWriter {
    static { Writers.LOCK.readLock().lock(); Writers.LOCK.readLock().unlock(); }
    static void use() {}
}

// Whoever has an instance to pass has initialized its class.
class TakesInstance {
    static synchronized void use(Passed passed) { if (passed != null) Passed.use(); }
}

class Passed {
    static { TakesInstance.use(null); }
    static void use() {}
}

class FreshMonitor {
    static void run() {
        synchronized (new Object()) { UsesFreshMonitor.use(); }
    }
}

class UsesFreshMonitor {
    static { FreshMonitor.run(); }
    static void use() {}
}
