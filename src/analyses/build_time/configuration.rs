//! native-image's options for when to initialize a class, and the files that hold them.

use crate::classfile::{Entry, ReadError};
use crate::simulator::program::JvmClass;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum When {
    BuildTime,
    RunTime,
}

/// What one option asks for one class or package.
pub(super) struct Directive {
    /// With dots; empty for every class.
    name: String,
    pub when: When,
    origin: String,
}

#[derive(Default)]
pub struct Configuration {
    directives: BTreeMap<String, Directive>,
    /// Each pair of options that give one name both times.
    pub(super) contradictions: Vec<String>,
}

impl When {
    pub fn word(self) -> &'static str {
        match self {
            When::BuildTime => "build-time",
            When::RunTime => "run-time",
        }
    }
}

impl Display for Directive {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let equals = if self.name.is_empty() { "" } else { "=" };
        write!(out, "--initialize-at-{}{equals}{} in {}", self.when.word(), self.name, self.origin)
    }
}

impl Configuration {
    /// Takes one argument of native-image, and passes over those about other things.
    pub fn add(&mut self, argument: &str, origin: &str) -> Result<(), String> {
        let (option, value) = argument.split_once('=').unwrap_or((argument, ""));
        let items = value.split(',').map(str::trim);
        // A stray comma does not mean every class.
        for item in items.filter(|item| !item.is_empty() || value.is_empty()) {
            let (name, when) = match (option, item.rsplit_once(':')) {
                ("--initialize-at-build-time", _) => (item, When::BuildTime),
                ("--initialize-at-run-time", _) => (item, When::RunTime),
                ("-H:ClassInitialization", Some((name, "build_time"))) => (name, When::BuildTime),
                ("-H:ClassInitialization", Some((name, "run_time" | "rerun"))) => {
                    (name, When::RunTime)
                }
                ("-H:ClassInitialization", _) => {
                    return Err(format!(
                        "{option} takes NAME:build_time, NAME:run_time or NAME:rerun, not `{item}`"
                    ));
                }
                _ => break,
            };
            self.insert(Directive { name: name.to_owned(), when, origin: origin.to_owned() });
        }
        Ok(())
    }

    fn insert(&mut self, directive: Directive) {
        if let Some(earlier) = self.directives.get(&directive.name) {
            if earlier.when != directive.when {
                self.contradictions.push(format!("{directive} contradicts {earlier}"));
            }
            // Run time is the safe side.
            if earlier.when == When::RunTime || earlier.when == directive.when {
                return;
            }
        }
        self.directives.insert(directive.name.clone(), directive);
    }

    /// A `native-image.properties` file.
    pub fn add_file(&mut self, file: &Entry) -> Result<(), ReadError> {
        let arguments = property(file.bytes, "Args").unwrap_or_default();
        let origin = file.path.display().to_string();
        let added = arguments.split_whitespace().try_for_each(|each| self.add(each, &origin));
        added.map_err(|cause| ReadError::new(&file.path, cause))
    }

    /// The longest name wins: the class's own, then that of each package around it.
    pub(super) fn directive_for(&self, class: &JvmClass) -> Option<&Directive> {
        let name = class.to_string();
        let ends = name.rmatch_indices('.').map(|dot| dot.0);
        [name.len()]
            .into_iter()
            .chain(ends)
            .chain([0])
            .find_map(|end| self.directives.get(&name[..end]))
    }
}

/// The value of a key in the format of `java.util.Properties`; of several, the last.
fn property(latin1: &[u8], key: &str) -> Option<String> {
    let text: String = latin1.iter().copied().map(char::from).collect();
    let text = text.replace("\r\n", "\n");
    let mut lines = text.split(['\n', '\r']).map(str::trim_start);
    let mut value = None;
    while let Some(first) = lines.find(|line| !line.starts_with(['#', '!'])) {
        let mut line = first.to_owned();
        while (line.len() - line.trim_end_matches('\\').len()) % 2 == 1 {
            line.pop();
            line += lines.next().unwrap_or_default();
        }
        let end = line.find(['=', ':', ' ', '\t']).unwrap_or(line.len());
        if line[..end] == *key {
            let rest = line[end..].trim_start();
            value = Some(unescape(rest.strip_prefix(['=', ':']).unwrap_or(rest)));
        }
    }
    value
}

fn unescape(text: &str) -> String {
    let (mut units, mut letters) = (Vec::new(), text.chars());
    while let Some(letter) = letters.next() {
        units.push(match (letter == '\\').then(|| letters.next()).flatten() {
            Some('u') => {
                let digits: String = letters.by_ref().take(4).collect();
                u16::from_str_radix(&digits, 16).unwrap_or(char::REPLACEMENT_CHARACTER as u16)
            }
            Some('t' | 'n' | 'r' | 'f') => b' '.into(),
            escaped => escaped.unwrap_or(letter) as u16,
        });
    }
    String::from_utf16_lossy(&units)
}

/// Whether an option can name it, and would not be read as several arguments or names.
pub(super) fn is_listable(class: &JvmClass) -> bool {
    !class.name.contains(|letter: char| letter.is_whitespace() || letter == ',')
}

/// Spells a name so that `java.util.Properties` reads it back.
pub(super) fn escape(name: &str) -> String {
    let escaped = name.encode_utf16().map(|unit| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_graphic() && byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    });
    escaped.collect()
}
