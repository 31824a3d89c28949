import static shapes.Circle.*;
import static shapes.Shape.*;
import static shapes.Square.*;

public class Main {
    static <T extends Number & Comparable<T>> int largest(T[] all) {
        int larger = 0;
        for (Comparable<T> each : all) {
            larger += each.compareTo(all[0]);
        }
        return larger;
    }

    public static void main(String[] args) {
        System.out.println(describe() + count + largest(new Integer[] {1, 2}));
    }
}
