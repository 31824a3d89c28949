//! Files as people save them.

use crate::support::*;

const CLEAN: &str = "class A {\n  // 注\n  String text = \"\"\"\n    é\n    \"\"\";\n  \
    int size() {\n    return text.length();\n  }\n}\n";

fn utf16(to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{CLEAN}").encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn every_form_gives_the_clean_files_class() {
    let forms: [(&str, Vec<u8>, &str); 10] = [
        ("clean", CLEAN.into(), "UTF-8"),
        ("crlf", CLEAN.replace('\n', "\r\n").into(), "UTF-8"),
        ("cr", CLEAN.replace('\n', "\r").into(), "UTF-8"),
        ("no final newline", CLEAN.trim_end().into(), "UTF-8"),
        ("ctrl-z", format!("{CLEAN}\x1a").into(), "UTF-8"),
        ("字节序 mark", format!("\u{feff}{CLEAN}").into(), "UTF-8"),
        ("utf-16le", utf16(u16::to_le_bytes), "UTF-8"),
        ("utf-16be", utf16(u16::to_be_bytes), "UTF-8"),
        ("gbk", encoding_rs::GBK.encode(CLEAN).0.into(), "GBK"),
        ("latin-1", CLEAN.chars().map(|letter| letter as u8).collect(), "ISO8859_1"),
    ];
    let sandbox = Sandbox::new();
    for (folder, bytes, encoding) in forms {
        let file = format!("{folder}/A.java");
        sandbox.write(&file, bytes);
        sandbox.clinit_javac(&["-encoding", encoding, &file]).succeeded();
        assert!(
            sandbox.classes(folder)["A.class"] == sandbox.classes("clean")["A.class"],
            "{folder}"
        );
    }
}

#[test]
fn errors_name_the_cause() {
    let mistakes: [(Vec<u8>, &str); 4] = [
        (encoding_rs::GBK.encode(CLEAN).0.into(), "-encoding"),
        ("class A { int\u{a0}x; }".into(), "no-break space"),
        ("class A { int x； }".into(), "full-width semicolon"),
        ("class A { String s = “a”; }".into(), "curly quote"),
    ];
    let sandbox = Sandbox::new();
    for (bytes, cause) in mistakes {
        sandbox.write("A.java", bytes);
        sandbox.clinit_javac(&["A.java"]).failed_with(1, cause);
        sandbox.clinit(&["compile", "A.java"]).failed_with(1, cause);
    }
}

#[test]
fn source_text_cannot_drive_the_terminal() {
    let sandbox = Sandbox::with(&[("A.java", "class A {\r int x = /* \x1b[2J */ ;\r}")]);
    let annotated = sandbox.clinit(&["compile", "A.java"]).failed_with(1, "A.java:2:");
    let as_javac = sandbox.clinit_javac(&["A.java"]).failed_with(1, "A.java:2: error");
    assert!(!annotated.stderr.contains('\x1b') && !as_javac.stderr.contains('\x1b'));
}
