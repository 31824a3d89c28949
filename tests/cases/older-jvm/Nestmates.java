import java.io.*;
import java.util.function.*;

/** Uses of private members across a nest, which each release reaches in its own way. */
public class Nestmates {
    interface Saved extends Supplier<String>, Serializable {}

    interface Greeter {
        default Supplier<String> greeting() { return () -> "hello " + this.equals(this); }
    }

    private static boolean flag;
    private static int bits = 1;
    private String text = "text";
    private Integer count = 0;

    private Nestmates() {}

    private static String staticName() { return "static"; }

    private String instanceName() { return "instance"; }

    static class Member {
        static void run() throws Exception {
            Supplier<Nestmates> constructor = Nestmates::new;
            Nestmates outer = constructor.get();
            Supplier<String> bound = outer::instanceName;
            Function<Nestmates, String> unbound = Nestmates::instanceName;
            System.out.println(bound.get() + " " + unbound.apply(outer));
            System.out.println(copy(Nestmates::staticName).get());

            flag |= true;
            bits <<= 33L;
            outer.text += outer.count++;
            System.out.println(flag + " " + bits + " " + outer.text + " " + outer.count);
        }
    }

    static Saved copy(Saved original) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(original);
        }
        return (Saved) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    private void ownMembers() {
        Supplier<String> reference = this::instanceName;
        Supplier<String> lambda = () -> text;
        System.out.println(reference.get() + " " + lambda.get());
    }

    public static void main(String[] args) throws Exception {
        Member.run();
        new Nestmates().ownMembers();
        System.out.println(new Greeter() {}.greeting().get());
    }
}
