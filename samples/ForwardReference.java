// This does not compile: a field may be assigned above its declaration, but not read.
public class ForwardReference {
    static {
        level = 10;
        System.out.println(level);
    }

    static int level = 1;
}
