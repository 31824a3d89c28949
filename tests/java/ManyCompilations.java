import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.spi.ToolProvider;

/**
 * Runs javac many times in one JVM. Each line of the input holds arguments, separated by tabs. The
 * answer is the exit code, a space, the messages and a zero byte.
 */
final class ManyCompilations {
    public static void main(String[] args) throws IOException {
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        var jobs = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String job; (job = jobs.readLine()) != null; ) {
            var messages = new StringWriter();
            var log = new PrintWriter(messages);
            int code = javac.run(log, log, job.split("\t"));
            String answer = code + " " + messages.toString().replace('\0', ' ') + '\0';
            System.out.write(answer.getBytes(StandardCharsets.UTF_8));
            System.out.flush();
        }
    }
}
