// What only one side of an unknown branch does is uncertain; what both do, or what follows, is not.
// certain: Branches Both After Agreed
public class Branches {
    static class OneSide { static int n = 1; }
    static class OtherSide { static int n = 2; }
    static class Both { static int n = 3; }
    static class After { static int n = 4; }
    static class Agreed { static int n = 5; }
    static class Disputed { static int n = 6; }
    static int same, different;

    public static void main(String[] args) {
        if (System.nanoTime() > 0) {
            same = 7;
            different = OneSide.n + Both.n;
        } else {
            different = OtherSide.n + Both.n;
            same = 7;
        }
        After.n++;
        OneSide.n++;
        if (same == 7) Agreed.n++;
        if (different == 4) Disputed.n++;
    }
}
