// A loop or a recursion with an unknown bound ends in a fixed point that covers late iterations.
// certain: Loops After Last
public class Loops {
    static class Late { static int n = 1; }
    static class After { static int n = 2; }
    static class Deep { static int n = 3; }
    static class Counted { static int n = 4; }
    static class Last { static int n = 5; }

    static int descend(int depth, int limit) {
        if (depth == 40) Deep.n++;
        return depth < limit ? descend(depth + 1, limit) : depth;
    }

    public static void main(String[] args) {
        int[] count = new int[1];
        int limit = 50 + args.length;
        for (int i = 0; i < limit; i++) {
            if (count[0]++ == 30) Late.n++;
        }
        After.n++;
        descend(0, limit);
        if (count[0] == 50) Counted.n++;
        Last.n++;
    }
}
