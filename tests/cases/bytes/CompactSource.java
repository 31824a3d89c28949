String greeting = "hello";
static int count;
record Point(int x) {}
void main() {
    IO.println(greeting + List.of(new Point(count)));
    Runnable r = new Runnable() { public void run() { assert greeting != null; } };
}
// since: 25
