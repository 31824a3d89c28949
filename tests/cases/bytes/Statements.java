import java.io.*;
import java.util.*;
import java.util.function.*;

public class Statements {
    static int strings(String s) {
        switch (s) {
            default:
            case "Aa": return 1;
            case "BB":
            case "c": break;
        }
        switch (s) { default: s = ""; }
        switch (s) { }
        return 0;
    }
    static void resources(Reader given, Closeable other) throws IOException {
        try (Reader r = given) {
        }
        try (Reader r = new StringReader("");
             Closeable c = other) {
        } finally {
            given = null;
        }
        try (Reader r = new StringReader("")) {
            if (given == null) return;
            throw new IOException();
        } catch (IOException | RuntimeException e) {
            throw e;
        }
    }
    static void handlers(Runnable r) {
        try {
            r.run();
        } catch (Error e) {
            Object inner = e;
            r.run();
        } catch (RuntimeException e) {
        } finally {
            int inFinally = 1;
        }
        try { } finally { r.run(); }
        try { ; } catch (Error e) { r.run(); } finally { r.run(); }
        try { int unused; } finally { }
    }
    static int loops(List<? extends Number> numbers, int[][] grid) {
        int late;
        outer:
        for (int[] row : grid) {
            for (long cell : row) {
                if (cell == 0) continue outer;
                if (cell == 1) break outer;
            }
        }
        for (Number n : numbers) late = 1;
        do { final int constant = 2; late = constant; } while (late < 0);
        while (true) {
            synchronized (numbers) {
                try { if (late > 3) break; late++; } finally { late--; }
            }
        }
        return late;
    }
    static void constantsInLambdas() {
        final String outer = "outer";
        Runnable r = () -> {
            final int inner = 3;
            final String text = "text";
            Supplier<String> s = () -> text + outer + inner;
            List<String> list = new ArrayList<>();
            list.forEach(each -> System.out.println(list + each));
            Function<List<String>, Object> f = (List<String> declared) -> declared;
            f = inferred -> inferred;
        };
    }
    static class Hidden { @Deprecated public void inherited(@Deprecated final int n) {} }
    public static class Published extends Hidden {}
    static class Generic implements Comparable<Generic>, Supplier<List<String>> {
        @Deprecated public int compareTo(@Deprecated final Generic other) { return 0; }
        public List<String> get() { return null; }
    }
}
