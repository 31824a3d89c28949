//! The lexer and the parser, with their recovery from errors.
#![no_main]

use clinit_grammar::{Name, parse};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let release = 8 + (bytes.len() % 18) as u8;
    for error in parse(&text, Name::new("A"), release).errors {
        assert!(error.span.start as usize <= text.len());
    }
});
