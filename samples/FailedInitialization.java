// An initializer runs once. If it throws, the class can never be used.
public class FailedInitialization {
    public static void main(String[] args) {
        for (int attempt = 1; attempt <= 2; attempt++) {
            try {
                System.out.println(Port.NUMBER);
            } catch (LinkageError error) {
                System.out.println(error.getClass().getSimpleName());
            }
        }
    }
}

class Port {
    static final int NUMBER = Integer.parseInt("eighty");
}
