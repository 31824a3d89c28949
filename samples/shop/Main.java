// Which uses of Book initialize it, which only its superclass, and which nothing at all.
import shop.Book;

public class Main {
    public static void main(String[] args) {
        System.out.println("at most " + Book.TOTAL);
        System.out.println("in stock " + Book.stock);
        Book[] shelf = new Book[1];
        System.out.println("a shelf of " + Book.class.getSimpleName());
        shelf[0] = new Book();
        System.out.println("labelled " + Book.LABEL);
    }
}
