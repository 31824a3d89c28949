import java.lang.annotation.*;
import java.util.List;
import java.util.function.*;

/** What a bridge repeats of its target, and where there is none. */
public class Bridges {
    @Target(ElementType.TYPE_USE)
    @Retention(RetentionPolicy.RUNTIME)
    @interface Checked {}

    static class Unlisted {
        public @Checked String name(List<@Checked String> parts) throws @Checked Error { return ""; }
    }

    public static class Listed extends Unlisted {}

    interface Copyable { Copyable copy(); }

    abstract static class HoldsAnonymous implements Copyable {
        public HoldsAnonymous copy() { return new RepeatsForAnonymous() {}; }
    }

    abstract static class RepeatsForAnonymous extends HoldsAnonymous {}

    static class HoldsMember implements Copyable {
        public HoldsMember copy() { return new RepeatsForMember(); }

        static class Member extends RepeatsForMember {}
    }

    static class RepeatsForMember extends HoldsMember {}

    static class OnlyNamesIt implements Copyable {
        public OnlyNamesIt copy() { return newPlain(); }

        Plain newPlain() { return new Plain(); }
    }

    static class Plain extends OnlyNamesIt {}

    static class Trimmer implements UnaryOperator<String> {
        public @Checked String apply(String text) {
            Function<String, String> trim = (@Checked String each) -> each.trim();
            return trim.apply(text);
        }
    }
}
