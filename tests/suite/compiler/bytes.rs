//! Class files that one compilation of `tests/cases/bytes` cannot show.

use crate::support::*;

#[test]
fn a_bridge_repeats_the_annotations_of_a_class_file() {
    let mark = "import java.lang.annotation.*;
        @Retention(RetentionPolicy.RUNTIME) @Target({ElementType.METHOD, ElementType.TYPE_USE})
        @interface Mark";
    let sandbox = Sandbox::with(&[
        ("old/Mark.java", &format!("{mark} {{ int removed(); }}")),
        ("new/Mark.java", &format!("{mark} {{}}")),
        ("Base.java", "class Base { public @Mark(removed = 1) String name() { return null; } }"),
        ("Sub.java", "public class Sub extends Base {}"),
    ]);
    sandbox.compile("-d lib old/Mark.java Base.java");
    sandbox.assert_all_compile_alike("-cp lib Sub.java");
    sandbox.compile("-d lib new/Mark.java");
    sandbox.assert_all_compile_alike("-cp lib Sub.java");
}

/// javac's class skips the last statement if the condition is false.
#[test]
fn a_jump_to_a_dropped_goto_keeps_its_target() {
    let program = "void main(String[] words) {
            if (words.length > 0) { IO.print(1); } else { done: { int x; break done; } int y; }
            after();
        }
        void after() { IO.print(2); }";
    let sandbox = Sandbox::with(&[("Main.java", program)]);
    sandbox.compile("-d out Main.java");
    assert_eq!(sandbox.java("out", "Main").succeeded().stdout, "2");
}

/// The JVM refuses javac's class, whose frames list a variable that is out of scope.
#[test]
fn a_try_in_the_selector_of_a_switch_verifies() {
    let program = "record Box(Object content) {}
        void main() {
            Object box = new Box(1);
            IO.print(switch (switch (box) {
                case null, default -> { try { yield 3; } finally { box.hashCode(); } }
            }) {
                case 3 -> switch (box) { case Box(Integer n) when n > 1 -> 1; default -> 4; };
                default -> 0;
            });
        }";
    let sandbox = Sandbox::with(&[("Main.java", program)]);
    sandbox.compile("-d out Main.java");
    assert_eq!(sandbox.java("out", "Main").succeeded().stdout, "4");
}

#[test]
fn a_mismatch_names_the_class_and_shows_the_instruction() {
    let source = |n| format!("class Same {{}} class Other {{ int n = {n}; }}");
    let sandbox = Sandbox::with(&[("One.java", &source(1)), ("Two.java", &source(2))]);
    sandbox.compile("-g:none -d one One.java");
    sandbox.compile("-g:none -d two Two.java");
    let difference = sandbox.difference("two", "one").unwrap();
    assert!(difference.starts_with("[\"Other.class\"] differ"), "{difference}");
    assert!(difference.contains("-5: iconst_1\n+5: iconst_2\n"), "{difference}");
}
