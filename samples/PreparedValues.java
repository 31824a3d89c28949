// A static holds 0, false or null until its initializer runs. A constant never does.
public class PreparedValues {
    static String early = describe();
    static int width = 80;
    static final int HEIGHT = 24;
    static String late = describe();

    static String describe() {
        return width + " by " + HEIGHT;
    }

    public static void main(String[] args) {
        System.out.println("early: " + early);
        System.out.println("late: " + late);
    }
}
