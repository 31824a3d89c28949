// Field initializers and static blocks run from top to bottom, before main.
public class InitializersInOrder {
    static int retries = 1;
    static final int LIMIT = 2;
    static int failures;
    static Object lock = new Object();

    static {
        retries = 10;
    }

    public static void main(String[] args) {
        System.out.println("retries " + retries + ", limit " + LIMIT + ", failures " + failures);
    }
}
