// The constructor counts two colours, and then the declaration sets the count back to 0.
public class LostWrite {
    static final LostWrite RED = new LostWrite();
    static final LostWrite BLUE = new LostWrite();
    static int count = 0;

    LostWrite() {
        count++;
    }

    public static void main(String[] args) {
        System.out.println(count + " colours");
    }
}
