//! The kinds of warning that `-Xlint` and `@SuppressWarnings` name.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lint {
    Deprecation,
    Removal,
    Unchecked,
}

impl Lint {
    pub const ALL: [Lint; 3] = [Lint::Deprecation, Lint::Removal, Lint::Unchecked];

    pub fn key(self) -> &'static str {
        match self {
            Lint::Deprecation => "deprecation",
            Lint::Removal => "removal",
            Lint::Unchecked => "unchecked",
        }
    }

    pub fn from_key(key: &[u8]) -> Option<Lint> {
        Lint::ALL.into_iter().find(|lint| lint.key().as_bytes() == key)
    }

    /// javac's two notes, which stand in for the warnings of this kind in `files`.
    pub fn summary(self, files: &[&std::path::Path]) -> Vec<String> {
        let deed = |ending: &str| match self {
            Lint::Deprecation => format!("use{ending} or override{ending} a deprecated API"),
            Lint::Removal => format!(
                "use{ending} or override{ending} a deprecated API that is marked for removal"
            ),
            Lint::Unchecked => format!("use{ending} unchecked or unsafe operations"),
        };
        let finding = match files {
            [] => return Vec::new(),
            [only] => format!("{} {}.", only.display(), deed("s")),
            _ => format!("Some input files {}.", deed("")),
        };
        vec![finding, format!("Recompile with -Xlint:{} for details.", self.key())]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LintSet(u8);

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
