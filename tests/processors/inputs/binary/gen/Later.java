package gen; public class Later { public static final int N = 4; }
