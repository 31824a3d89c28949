package printer;

import java.io.PrintWriter;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

/** Indented answers. An exception is an answer too. */
final class Lines {
    /** javac numbers captured types by their addresses. */
    private static final Pattern CAPTURE = Pattern.compile("capture#\\d+");

    private final PrintWriter out;
    private int depth;

    Lines(PrintWriter out) {
        this.out = out;
    }

    void say(String question, Callable<Object> answer) {
        String text = ask(answer).replace("\n", "\\n").replace("\r", "\\r");
        out.println(" ".repeat(depth) + CAPTURE.matcher(question + ": " + text).replaceAll("capture"));
    }

    static String ask(Callable<Object> answer) {
        try {
            return String.valueOf(answer.call());
        } catch (InvocationTargetException wrapper) {
            return "throws " + wrapper.getCause().getClass().getName();
        } catch (Exception | AssertionError thrown) {
            return "throws " + thrown.getClass().getName();
        }
    }

    /** Asks a method that older JDKs lack. */
    void sayIfKnown(Class<?> api, Object receiver, String name, Object argument) {
        for (Method method : api.getMethods()) {
            if (method.getName().equals(name)) {
                say(name, () -> method.invoke(receiver, argument));
            }
        }
    }

    void inside(String title, Runnable body) {
        say(title, () -> "");
        depth++;
        body.run();
        depth--;
    }
}
