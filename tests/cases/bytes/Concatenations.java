public class Concatenations {
    static final String A = "a";
    String field;
    static Object object;
    String[] array;
    <T extends String> void all(String s, char c, Object o, T t, Integer boxed, char[] chars) {
        s = (String) (Object) "a" + 1;
        s = (Object) "a" + s;
        s = (String) "a" + s + (String) null + null;
        s = (int) c + s + (char) 65 + (long) 1 + s;
        o += "x";
        object += s + 1;
        array[0] += c;
        field += boxed + s + chars;
        s += null;
        s += (s + 1) + (2 + s);
        s = t + s + t;
        s = 1 + 2 + s + 1 + 2 + "\u0001" + "\u0002";
        s = s.isEmpty()
            ? "a" + s + "b"
                + "c"
            : s
                + "d"
                + "e";
        s = "" + (s.isEmpty() ? 1 : 'c') + (s.isEmpty() ? null : "") + (true ? s : o);
        Comparable<String> comparable = s;
        comparable += "";
    }
    private String hidden;
    private byte small;
    class Inner {
        void all(long n) { hidden += n; hidden += small; hidden += hidden + 'c'; hidden += true; }
    }
}
