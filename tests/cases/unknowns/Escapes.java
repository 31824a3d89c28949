// Unknown code may call back, and may change what it was given.
// certain: Escapes Circle Square Last
import java.util.*;

public class Escapes {
    interface Shape { int sides(); }
    static class Circle implements Shape { public int sides() { return Round.n; } }
    static class Square implements Shape { public int sides() { return Angular.n; } }
    static class Round { static int n = 0; }
    static class Angular { static int n = 4; }
    static class CalledBack { static int n = 1; }
    static class Changed { static int n = 2; }
    static class Aliased { static int n = 3; }
    static class OnThread { static int n = 4; }
    static class Last { static int n = 5; }
    static boolean flag;

    public static void main(String[] args) throws Exception {
        Shape circle = new Circle(), square = new Square();
        (args.length == 0 ? square : circle).sides();

        System.getProperties().forEach((key, value) -> flag = CalledBack.n > 0);
        if (flag) Changed.n++;

        int[] first = {0}, second = {0};
        (args.length == 0 ? first : second)[0] = 1;
        if (first[0] == 1) Aliased.n++;

        Thread thread = new Thread(() -> OnThread.n++);
        thread.start();
        thread.join();
        Last.n++;
    }
}
