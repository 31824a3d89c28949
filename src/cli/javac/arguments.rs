//! Expands `JDK_JAVAC_OPTIONS` and `@files` into one list of arguments.

use super::Stop;
use crate::base::source::Encoding;
use std::iter::Peekable;
use std::str::Chars;

pub(super) fn expand(given: Vec<String>) -> Result<Vec<String>, Stop> {
    let mut all = Vec::with_capacity(given.len());
    let from_environment = split(&std::env::var("JDK_JAVAC_OPTIONS").unwrap_or_default());
    for argument in from_environment.into_iter().chain(given) {
        match argument.strip_prefix('@') {
            Some(escaped) if escaped.starts_with('@') => all.push(escaped.to_owned()),
            Some(path) if !path.is_empty() => {
                let file = std::fs::read(path).and_then(|bytes| Encoding::Utf8.decode(bytes));
                let file =
                    file.map_err(|cause| Stop::System(format!("cannot read {path}: {cause}")))?;
                all.extend(split(&file.text));
            }
            _ => all.push(argument),
        }
    }
    Ok(all)
}

/// So that it is not expanded a second time.
pub(super) fn escape(argument: String) -> String {
    if argument.starts_with('@') { format!("@{argument}") } else { argument }
}

/// White space separates, quotes group, and `#` begins a comment. A backslash escapes only inside
/// quotes, so that Windows paths need none.
fn split(text: &str) -> Vec<String> {
    let mut arguments = Vec::new();
    let mut rest = text.chars().peekable();
    while let Some(&first) = rest.peek() {
        if first == '#' {
            rest.find(|&next| next == '\n' || next == '\r');
        } else if first.is_ascii_whitespace() {
            rest.next();
        } else {
            arguments.push(argument(&mut rest));
        }
    }
    arguments
}

fn argument(rest: &mut Peekable<Chars>) -> String {
    let mut argument = String::new();
    let mut quote = None;
    while let Some(next) = rest.next() {
        match (next, quote) {
            ('\n' | '\r', _) | (' ' | '\t' | '\x0c', None) => break,
            ('"' | '\'', None) => quote = Some(next),
            _ if Some(next) == quote => quote = None,
            ('\\', Some(_)) => match rest.next() {
                Some('\n' | '\r') => while rest.next_if(char::is_ascii_whitespace).is_some() {},
                Some('n') => argument.push('\n'),
                Some('r') => argument.push('\r'),
                Some('t') => argument.push('\t'),
                Some('f') => argument.push('\x0c'),
                other => argument.extend(other),
            },
            _ => argument.push(next),
        }
    }
    argument
}

#[cfg(test)]
mod tests {
    #[test]
    fn quotes_group_and_escape() {
        let text = "-d \"out dir\" # a comment\r\n'a\\\\b' c\\d \"\" \"x\\\n   y\"";
        assert_eq!(super::split(text), ["-d", "out dir", "a\\b", "c\\d", "", "xy"]);
    }
}
