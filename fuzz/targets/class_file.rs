//! The reader of class files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| clinit::fuzzing::read_class(bytes));
