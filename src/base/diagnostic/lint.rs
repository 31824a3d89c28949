//! The keys that `-Xlint` and `@SuppressWarnings` take. The help and the docs come from this table.

use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ByDefault {
    On,
    Off,
}

macro_rules! lints {
    ($($variant:ident $key:literal $default:ident $subject:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Lint {
            $($variant,)*
        }

        impl Lint {
            pub const ALL: [Lint; KEYS.len()] = [$(Lint::$variant,)*];
        }

        const KEYS: &[(&str, ByDefault, &str)] = &[$(($key, ByDefault::$default, $subject),)*];
    };
}

lints! {
    AuxiliaryClass "auxiliaryclass" Off
        "a use, from another file, of a top-level class that is not named as its file",
    Cast "cast" Off "a cast to the type that the value has already",
    ClassFile "classfile" Off
        "an annotation in a class file whose interface or element is missing",
    DanglingDocComments "dangling-doc-comments" Off
        "a documentation comment that belongs to no declaration",
    DepAnn "dep-ann" On "a `@deprecated` tag without `@Deprecated`",
    Deprecation "deprecation" Off "a use or override of something that is deprecated",
    DivZero "divzero" Off "an integer division by the constant zero",
    Empty "empty" Off "a lone `;` as the only branch of an `if`",
    Exports "exports" Off "an exported API that names a class its users cannot reach",
    Fallthrough "fallthrough" Off "a case that can run on into the next",
    Finally "finally" Off "a `finally` block that cannot complete normally",
    Identity "identity" On "locking on a value-based class, or using one where identity matters",
    Incubating "incubating" On "a use of an incubator module",
    LossyConversions "lossy-conversions" Off
        "a compound assignment whose implicit cast can lose bits",
    MissingExplicitCtor "missing-explicit-ctor" Off "a default constructor in an exported package",
    Module "module" On "a doubtful module name, or a target module that is not found",
    Opens "opens" On "an opened package that is empty",
    Options "options" On "flags that are obsolete or do not go together",
    OutputFileClash "output-file-clash" Off "one file written twice",
    Overloads "overloads" Off "overloads that an implicit lambda cannot tell apart",
    Overrides "overrides" Off "`equals` without `hashCode`; an override that adds or drops `...`",
    Path "path" Off "an entry of a path that is missing or is no archive",
    Preview "preview" On "a use of a reflective preview API",
    Processing "processing" Off
        "annotations that no processor claims, and other slips in processing",
    RawTypes "rawtypes" Off "a generic class without its type arguments",
    Removal "removal" On "a use or override of something marked `@Deprecated(forRemoval = true)`",
    RequiresAutomatic "requires-automatic" Off "`requires` of an automatic module",
    RequiresTransitiveAutomatic "requires-transitive-automatic" On
        "`requires transitive` of an automatic module",
    Restricted "restricted" Off "a call of a restricted method of the JDK",
    Serial "serial" Off "a serializable class whose fields or methods will not work as meant",
    Static "static" Off "a static member reached through an instance",
    Strictfp "strictfp" On "`strictfp`, which means nothing from release 17",
    TextBlocks "text-blocks" Off "a text block with mixed indentation or trailing white space",
    ThisEscape "this-escape" Off "a constructor that lets a subclass see `this` too early",
    Try "try" Off "a resource that is unused, closed twice, or whose `close` can be interrupted",
    Unchecked "unchecked" Off
        "an unchecked conversion, cast, call, assignment or override; generic varargs",
    Varargs "varargs" Off "`@SafeVarargs` that is needless, or on a method that hands its array on",
}

impl Lint {
    pub fn key(self) -> &'static str {
        KEYS[self as usize].0
    }

    /// The first JDK whose javac has the key, where that is later than 17.
    fn since(self) -> u8 {
        match self {
            Lint::LossyConversions => 20,
            Lint::OutputFileClash | Lint::ThisEscape => 21,
            Lint::Restricted => 22,
            Lint::DanglingDocComments => 23,
            _ => 0,
        }
    }

    fn is_on_by_default(self) -> bool {
        KEYS[self as usize].1 == ByDefault::On
    }

    /// A line for each key, with what it is given for.
    pub fn help() -> String {
        let row = |&(key, default, subject): &(&str, ByDefault, &str)| {
            let mark = if default == ByDefault::On { '*' } else { ' ' };
            format!("  {mark} {key:30} {subject}\n")
        };
        let rows: String = KEYS.iter().map(row).collect();
        format!("The keys, beside all and none. Those with a * are on by default.\n{rows}")
    }

    pub fn from_key(key: &str) -> Option<Lint> {
        let key = if key == "synchronization" { "identity" } else { key };
        Lint::ALL.into_iter().find(|lint| lint.key() == key)
    }

    /// The JLS demands these. `-nowarn` does not hide them, and a note stands in for them when
    /// their key is off.
    pub fn is_mandatory(self) -> bool {
        matches!(self, Lint::Deprecation | Lint::Preview | Lint::Removal | Lint::Unchecked)
    }

    /// javac's note about warnings of a mandatory kind in `files` that are not shown.
    /// `are_more` is true if others of the kind were.
    pub fn summary(self, files: &[&Path], are_more: bool) -> Option<String> {
        let removal = if self == Lint::Removal { " that is marked for removal" } else { "" };
        let (verbs, noun, object) = match self {
            Lint::Deprecation | Lint::Removal => {
                ("use~ or override~", "uses or overrides of ", "a deprecated API")
            }
            Lint::Unchecked => ("use~", "", "unchecked or unsafe operations"),
            _ => ("use~", "uses of ", "preview features of Java SE 25"),
        };
        let subject = match (files, are_more) {
            ([], _) => return None,
            ([only], false) => format!("{} {} ", only.display(), verbs.replace('~', "s")),
            ([only], true) => format!("{} has additional {noun}", only.display()),
            (_, false) => format!("Some input files {} ", verbs.replace('~', "")),
            (_, true) => format!("Some input files additionally {} ", verbs.replace('~', "")),
        };
        Some(format!("{subject}{object}{removal}."))
    }
}

/// Which warnings are given, and what follows from them.
#[derive(Clone, Copy)]
pub struct WarningPolicy {
    pub shown: LintSet,
    /// A warning that is shown fails the compilation.
    pub are_errors: bool,
    /// `-nowarn`. It hides those that have no key, and leaves only mandatory ones in `shown`.
    pub is_quiet: bool,
    /// No warning is given for the JDK's internal classes.
    pub allows_internals: bool,
    /// The version of the JDK. A build that passes its javac is not to fail on a newer kind of warning.
    pub jdk: u8,
}

impl WarningPolicy {
    /// Whether `key` may follow `-Xlint:`.
    pub fn is_key(key: &str) -> bool {
        matches!(key, "all" | "none")
            || Lint::from_key(key.strip_prefix('-').unwrap_or(key)).is_some()
    }

    /// The order of `keys` does not count: a key beats its negation, which beats `all`, and that
    /// `none`. `release` is that of the language.
    pub fn new(keys: &[String], release: u8, jdk: u8) -> WarningPolicy {
        let has = |word: &str| keys.iter().any(|key| key == word);
        let named = LintSet::from_iter(keys.iter().filter_map(|key| Lint::from_key(key)));
        let negated = keys.iter().filter_map(|key| Lint::from_key(key.strip_prefix('-')?));
        let negated = LintSet::from_iter(negated);
        let is_usual =
            |lint: Lint| lint.is_on_by_default() && (lint != Lint::DepAnn || release >= 9);
        let is_implied =
            |lint: Lint| lint.since() <= jdk && (has("all") || !has("none") && is_usual(lint));
        let is_on =
            |&lint: &Lint| named.contains(lint) || !negated.contains(lint) && is_implied(lint);
        let shown = Lint::ALL.into_iter().filter(is_on).collect();
        WarningPolicy { shown, are_errors: false, is_quiet: false, allows_internals: false, jdk }
    }

    pub fn quieted(self) -> WarningPolicy {
        let kept =
            Lint::ALL.into_iter().filter(|&lint| lint.is_mandatory() && self.shown.contains(lint));
        WarningPolicy { shown: kept.collect(), is_quiet: true, ..self }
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
