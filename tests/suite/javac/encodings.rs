//! The charsets that the JDK decodes.

use crate::support::*;

fn with_literal(class: &str, bytes: &[u8]) -> Vec<u8> {
    [format!("public class {class} {{\n static final String S = \"").as_bytes(), bytes, b"\"; }"]
        .concat()
}

#[test]
fn names_and_tables_are_javas() {
    let sandbox = Sandbox::new();
    let mut calls = String::new();
    // Other well-known tables have other characters for these bytes.
    for (charset, bytes) in [
        ("Shift_JIS", &b"\x81\x60\x81\x7c"[..]),
        ("ms_kanji", b"\x81\x60"),
        ("Big5", b"\xa1\x45\xa1\x4e"),
        ("GB2312", b"\xa1\xa4\xa1\xaa"),
        ("KOI8-U", b"\xae\xbe"),
        ("ISO-8859-9", b"\x80\x93"),
        ("IBM819", b"\x80\x93"),
        ("Cp437", b"\x80\xe1"),
    ] {
        sandbox.write(&format!("{charset}/A.java"), with_literal("A", bytes));
        calls += &format!("-encoding {charset} {charset}/A.java\n");
    }
    let wide =
        "\u{feff}class W { String s = \"𝄞\"; }".chars().flat_map(|c| u32::from(c).to_le_bytes());
    sandbox.write("W.java", Vec::from_iter(wide));
    sandbox.assert_all_compile_alike(&(calls + "-encoding UTF-32 W.java"));
    sandbox.assert_alike("1: -encoding macintosh W.java\n1: -encoding a/b W.java");
}

#[test]
fn both_binaries_decode_the_sources_on_a_path_too() {
    let sandbox = Sandbox::with(&[("A.java", "class A { String s = B.S; }")]);
    sandbox.write("lib/B.java", with_literal("B", b"\x81\x60"));
    sandbox.assert_all_compile_alike("-encoding Shift_JIS -cp lib A.java");
    sandbox.clinit(&words("compile --encoding Shift_JIS -cp lib -d out A.java")).succeeded();
    assert_eq!(sandbox.difference("out", "javac/0"), None);
    sandbox
        .clinit(&words("compile --encoding nothing A.java"))
        .failed_with(2, "unsupported encoding");
}

#[test]
fn a_byte_that_the_charset_lacks_is_an_error_on_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write("A.java", with_literal("A", b"\x81"));
    let job = words("-encoding Cp1252 A.java");
    let error = "A.java:2: error: unmappable character";
    assert!(sandbox.javac(&job).stderr.contains(error));
    sandbox.clinit_javac(&job).failed_with(1, &format!("{error} for encoding windows-1252"));
}
