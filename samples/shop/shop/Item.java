package shop;

public class Item {
    public static final int MAX = 123;
    public static final int TOTAL = MAX * 3;
    public static final String LABEL = new String("item");
    public static int stock = 7;

    static {
        System.out.println("Item initialized");
    }
}
