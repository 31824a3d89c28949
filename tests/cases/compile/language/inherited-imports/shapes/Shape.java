package shapes;

public class Shape {
    public static int count = 3;

    public static String describe() {
        return "shape";
    }
}
