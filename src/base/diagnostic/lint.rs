//! The keys that `-Xlint` and `@SuppressWarnings` take.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lint {
    Deprecation,
    Removal,
    Unchecked,
}

/// For each [`Lint`]: its key, and what javac's note says that files do. A `~` is a verb's ending.
const KEYS: [(&str, &str); Lint::ALL.len()] = [
    ("deprecation", "use~ or override~ a deprecated API"),
    ("removal", "use~ or override~ a deprecated API that is marked for removal"),
    ("unchecked", "use~ unchecked or unsafe operations"),
];

impl Lint {
    pub const ALL: [Lint; 3] = [Lint::Deprecation, Lint::Removal, Lint::Unchecked];

    pub fn key(self) -> &'static str {
        KEYS[self as usize].0
    }

    pub fn from_key(key: &str) -> Option<Lint> {
        Lint::ALL.into_iter().find(|lint| lint.key() == key)
    }

    /// javac's two notes, which stand in for the warnings of this kind in `files`.
    pub fn summary(self, files: &[&std::path::Path]) -> Vec<String> {
        let (key, deed) = KEYS[self as usize];
        let finding = match files {
            [] => return Vec::new(),
            [only] => format!("{} {}.", only.display(), deed.replace('~', "s")),
            _ => format!("Some input files {}.", deed.replace('~', "")),
        };
        vec![finding, format!("Recompile with -Xlint:{key} for details.")]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LintSet(u64);

impl LintSet {
    pub fn contains(self, lint: Lint) -> bool {
        self.0 & 1 << lint as u8 != 0
    }

    pub fn with(self, lint: Lint) -> LintSet {
        LintSet(self.0 | 1 << lint as u8)
    }
}

impl FromIterator<Lint> for LintSet {
    fn from_iter<I: IntoIterator<Item = Lint>>(lints: I) -> LintSet {
        lints.into_iter().fold(LintSet::default(), LintSet::with)
    }
}
