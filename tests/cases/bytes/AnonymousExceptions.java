import java.io.IOException;
import java.sql.SQLException;

/** The exceptions that an anonymous constructor declares, and their order. */
class AnonymousExceptions {
    static class Base {
        Base() throws InterruptedException {}
    }

    static int read() throws IOException { return 0; }

    static void query() throws SQLException {}

    void create() throws Exception {
        new Base() {
            int first = read();
            { query(); }
        };
        new Object() {
            { try { read(); } catch (IllegalStateException e) { throw e; } }
        };
        new Object() {
            { try { query(); } catch (Exception e) { throw e; } finally { read(); } }
        };
        new Object() {
            { try (AutoCloseable resource = null) { read(); } }
        };
    }
}
