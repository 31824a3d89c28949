// A call that cannot be followed may throw where the program is ready for it.
// certain: Handlers Before Finally After
import java.io.*;

public class Handlers {
    static class Before { static int n = 1; }
    static class Skipped { static int n = 2; }
    static class Caught { static int n = 3; }
    static class Finally { static int n = 4; }
    static class After { static int n = 5; }

    public static void main(String[] args) {
        try {
            Before.n++;
            new FileReader("no such file").read();
            Skipped.n++;
        } catch (IOException expected) {
            Caught.n++;
        } finally {
            Finally.n++;
        }
        After.n++;
    }
}
