// A constant is computed by the compiler and copied into its readers.
public class ConstantPropagation {
    public static void main(String[] args) {
        System.out.println(Timeouts.DAY);
        if (Timeouts.VERBOSE) {
            System.out.println("this line is not in the class file");
        }
        System.out.println(Timeouts.GRACE);
    }
}

class Timeouts {
    static final int HOUR = 60 * 60;
    static final int DAY = 24 * HOUR;
    static final boolean VERBOSE = false;
    static final int GRACE = Math.max(5, HOUR / 100);

    static {
        System.out.println("Timeouts initialized");
    }
}
