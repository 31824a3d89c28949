/** Prints "Hello, null": the constructor calls a method that reads a field of the subclass. */
public class ThisEscape {
    public ThisEscape() {
        start();
    }

    private void start() {
        greet();
    }

    protected void greet() {}

    public static void main(String[] arguments) {
        new Greeter("Ada");
    }
}

class Greeter extends ThisEscape {
    private final String name;

    Greeter(String name) {
        this.name = name;
    }

    @Override
    protected void greet() {
        System.out.println("Hello, " + name);
    }
}
