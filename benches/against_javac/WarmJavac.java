import java.util.Arrays;
import java.util.spi.ToolProvider;

/** Runs javac again and again in one JVM, and prints the seconds of its fastest run. */
final class WarmJavac {
    public static void main(String[] args) {
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        String[] arguments = Arrays.copyOfRange(args, 1, args.length);
        long fastest = Long.MAX_VALUE;
        for (int run = 0; run < Integer.parseInt(args[0]); run++) {
            long start = System.nanoTime();
            if (javac.run(System.err, System.err, arguments) != 0) {
                System.exit(1);
            }
            fastest = Math.min(fastest, System.nanoTime() - start);
        }
        System.out.println(fastest / 1e9);
    }
}
