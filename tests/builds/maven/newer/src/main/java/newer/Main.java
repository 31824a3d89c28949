package newer;

public class Main {
    public static void main(String[] arguments) {
        var items = java.util.List.of(new beans.Item(new base.Price(5)));
        System.out.println(items.getFirst().getPrice());
    }
}
