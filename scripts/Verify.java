/** Links, and so verifies, each class named on standard input, without initializing it. */
void main() throws ClassNotFoundException {
    for (String name; (name = IO.readln()) != null; ) {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        Class.forName(name.replace('/', '.'), false, loader).getDeclaredMethods();
    }
}
