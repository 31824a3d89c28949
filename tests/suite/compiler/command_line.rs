//! `clinit compile` and `clinit run`.

use crate::support::*;

fn sample(name: &str) -> String {
    text(&project("samples").join(name))
}

#[test]
fn run_passes_on_arguments_and_the_exit_status() {
    let source =
        "void main(String[] words) { IO.println(String.join(\"+\", words)); System.exit(7); }";
    let finished =
        Sandbox::with(&[("A.java", source)]).clinit(&["run", "A.java", "--", "-cp", "b c"]);
    assert_eq!((finished.code, finished.stdout.as_str()), (7, "-cp+b c\n"), "{}", finished.stderr);
}

#[test]
fn several_main_classes_are_listed() {
    let (first, second) = (sample("PreparedValues.java"), sample("shop"));
    let sandbox = Sandbox::new();
    sandbox.clinit(&["run", &first, &second]).failed_with(2, "PreparedValues, Main");
    let chosen = sandbox.clinit(&["run", &first, &second, "--main", "PreparedValues"]).succeeded();
    assert_eq!(chosen.stdout, "early: 0 by 24\nlate: 80 by 24\n");
}

#[test]
fn errors_come_as_json() {
    let file = sample("ForwardReference.java");
    let finished = Sandbox::new().clinit(&["compile", "-d", "out", "--format", "json", &file]);
    let error = &finished.json()["diagnostics"][0];
    assert_eq!((finished.code, error["at"]["line"].as_u64()), (1, Some(5)));
    assert_eq!(error["labels"][0]["at"]["line"], 8);
}

#[test]
fn messages_do_not_depend_on_the_number_of_threads() {
    let folder = text(&project("tests/cases/compile/forward"));
    let [one, eight] = ["1", "8"].map(|threads| {
        Sandbox::new()
            .clinit(&["compile", "-d", "out", "-j", threads, &folder])
            .failed_with(1, "errors")
    });
    assert_eq!(one.stderr, eight.stderr);
}

#[test]
fn wrong_calls_say_what_to_do() {
    let sandbox = Sandbox::with(&[("A.java", "class A {}"), ("notes/a.txt", "")]);
    sandbox.clinit(&["compile", "B.java"]).failed_with(2, "file not found: B.java");
    sandbox.clinit(&["compile", "notes"]).failed_with(2, "no .java file at notes");
    sandbox.clinit(&["compile", "--jdk", "notes", "A.java"]).failed_with(2, "set JAVA_HOME");
    sandbox.clinit(&["compile", "--release", "7", "A.java"]).failed_with(2, "choose 8 to 25");
    sandbox.clinit(&["run", "A.java"]).failed_with(2, "no class has a main method");
}

#[test]
fn completions_and_man_pages_need_no_jdk() {
    let sandbox = Sandbox::new();
    let run = |line| finish(sandbox.command(CLINIT).env("JAVA_HOME", "nowhere").args(words(line)));
    sandbox.write("completions", run("completions bash").succeeded().stdout);
    let script = ". ./completions; COMP_WORDS=(clinit tra); COMP_CWORD=1; _clinit clinit tra clinit; \
        echo $COMPREPLY";
    assert_eq!(finish(sandbox.command("bash").args(["-c", script])).stdout, "trace\n");
    run("man pages").succeeded();
    let page = std::fs::read_to_string(sandbox.path("pages/clinit-compile.1")).unwrap();
    assert!(page.contains("Write the class files") && sandbox.path("pages/clinit.1").exists());
}
