//! Sources such as generators write. The tests compile them, and the benchmark times them.

pub struct Shape {
    pub name: &'static str,
    pub size: usize,
    /// The members of a class `T`, whose `int value()` returns the size.
    members: fn(usize) -> String,
}

impl Shape {
    pub fn source(&self, size: usize) -> String {
        let main = "public static void main(String[] args) { System.out.print(value()); }";
        format!("import java.util.*;\nclass T {{\n{main}\n{}\n}}\n", (self.members)(size))
    }
}

fn each(count: usize, separator: &str, text: impl Fn(usize) -> String) -> String {
    (1..=count).map(text).collect::<Vec<_>>().join(separator)
}

fn returning(expression: String) -> String {
    format!("static int value() {{ return {expression}; }}")
}

fn fields(count: usize) -> String {
    each(count, "\n", |n| format!("static final int f{n} = {n};")) + &returning(format!("f{count}"))
}

fn methods(count: usize) -> String {
    let all = each(count, "\n", |n| format!("static int m{n}() {{ return {n}; }}"));
    all + &returning(format!("m{count}()"))
}

fn chained_constants(count: usize) -> String {
    let all = each(count, "\n", |n| format!("static final int c{n} = T.c{} + 1;", n + 1));
    format!("{all} static final int c{} = 0; {}", count + 1, returning("c1".into()))
}

fn terms(count: usize) -> String {
    returning(each(count, " + ", |_| "1".into()))
}

fn literals(count: usize) -> String {
    returning(format!("({}).length()", each(count, " +\n", |_| "\"a\"".into())))
}

fn locals(count: usize) -> String {
    let all = each(count, "\n", |n| format!("int v{n} = x; if (v{n} >= 0) x++;"));
    format!("static int value() {{ int x = 0; {all} return x; }}")
}

fn else_ifs(count: usize) -> String {
    let all = each(count, " else\n", |n| format!("if (x == {n}) {{ y = {n}; }}"));
    format!("static int value() {{ int x = {count}, y = 0; {all} return y; }}")
}

fn entries(count: usize) -> String {
    let all = each(count, ",\n", |n| format!("Map.entry(\"k{n}\", {n})"));
    returning(format!("Map.ofEntries({all}).size()"))
}

fn nested_lambdas(count: usize) -> String {
    let opened = each(count, "\n", |n| format!("Optional.of({n}).flatMap(x{n} ->"));
    returning(format!("{opened} Optional.of(x{count}){}.get()", ")".repeat(count)))
}

pub const SHAPES: [Shape; 9] = [
    Shape { name: "fields", size: 15_000, members: fields },
    Shape { name: "methods", size: 10_000, members: methods },
    Shape { name: "chained constants", size: 10_000, members: chained_constants },
    Shape { name: "terms of a sum", size: 100_000, members: terms },
    Shape { name: "concatenated literals", size: 30_000, members: literals },
    Shape { name: "locals with branches", size: 1_500, members: locals },
    Shape { name: "`else if`s", size: 1_500, members: else_ifs },
    Shape { name: "entries of `Map.ofEntries`", size: 1_000, members: entries },
    Shape { name: "nested generic calls with lambdas", size: 30, members: nested_lambdas },
];
