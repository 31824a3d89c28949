/** `C.super` is evaluated even for a static member. Before release 11, updates need accessors. */
class QualifiedSuper extends Thread {
    private boolean flag;
    private String text;

    class Inner {
        void run(java.util.List<Integer> numbers) {
            QualifiedSuper.super.yield();
            flag &= numbers.isEmpty();
            text += numbers.get(0);
        }
    }
}
