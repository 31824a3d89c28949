//! The reader of descriptors and generic signatures.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| clinit::fuzzing::read_signature(text));
