package other;

public class Root<R> {
    public int hidden;
    int local;
    private int secret;
    protected static class Nested {}
    public interface Visible {}

    public R value() { return null; }
    public void run(R r) {}
    void quick() {}
    protected static void still(long number) {}
    public <X> X generic(X x, R r) { return x; }
}
