import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;

/**
 * Runs javac many times in one JVM. Each line of the given file holds, separated by tabs, the file
 * for javac's messages and its arguments. Prints an exit code for each.
 */
final class ManyCompilations {
    public static void main(String[] args) throws IOException {
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        for (String job : Files.readAllLines(Path.of(args[0]))) {
            List<String> words = List.of(job.split("\t"));
            try (PrintWriter log = new PrintWriter(words.getFirst())) {
                String[] arguments = words.subList(1, words.size()).toArray(String[]::new);
                System.out.println(javac.run(log, log, arguments));
            }
        }
    }
}
