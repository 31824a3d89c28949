package service;

import com.google.auto.service.AutoService;

public final class Providers {
    @AutoService({Runnable.class, AutoCloseable.class})
    public static class Both implements Runnable, AutoCloseable {
        public void run() {}

        public void close() {}
    }

    @AutoService(Runnable.class)
    public static class Second extends Both {}
}
