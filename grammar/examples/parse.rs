//! Parses the files named on standard input, and prints their syntax errors and the time taken.

use clinit_grammar::{Name, parse};
use std::time::{Duration, Instant};

fn main() -> std::io::Result<()> {
    let mut parsing = Duration::ZERO;
    for path in std::io::stdin().lines() {
        let path = path?;
        let text = std::fs::read_to_string(&path)?;
        let start = Instant::now();
        let parsed = parse(&text, Name::new("Main"), 25);
        parsing += start.elapsed();
        for error in parsed.errors {
            let before = &text.as_bytes()[..text.len().min(error.span.start as usize)];
            let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
            println!("{path}:{line}: error: {}", error.message);
        }
    }
    eprintln!("parsed in {parsing:.2?}");
    Ok(())
}
