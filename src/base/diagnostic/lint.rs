//! The keys that `-Xlint` and `@SuppressWarnings` take. The help and the docs come from this table.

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
        "a class file on a path that names a missing annotation, element or constant",
    DanglingDocComments "dangling-doc-comments" Off
        "a documentation comment that belongs to no declaration",
    DepAnn "dep-ann" On "a `@deprecated` tag without `@Deprecated`",
    Deprecation "deprecation" Off "a use or override of something that is deprecated",
    DivZero "divzero" On "an integer division by the constant zero",
    Empty "empty" Off "a lone `;` as the branch of an `if`",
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
    Options "options" Off "flags that are obsolete or do not go together",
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

    pub fn is_on_by_default(self) -> bool {
        KEYS[self as usize].1 == ByDefault::On
    }

    /// What it is given for.
    pub fn subject(self) -> &'static str {
        KEYS[self as usize].2
    }

    pub fn from_key(key: &str) -> Option<Lint> {
        let key = if key == "synchronization" { "identity" } else { key };
        Lint::ALL.into_iter().find(|lint| lint.key() == key)
    }

    /// What javac's note says that files do, if the warnings of this kind are summed up when they
    /// are off. A `~` is a verb's ending.
    fn deed(self) -> Option<&'static str> {
        match self {
            Lint::Deprecation => Some("use~ or override~ a deprecated API"),
            Lint::Removal => Some("use~ or override~ a deprecated API that is marked for removal"),
            Lint::Unchecked => Some("use~ unchecked or unsafe operations"),
            _ => None,
        }
    }

    /// javac's two notes, which stand in for the warnings of this kind in `files`.
    pub fn summary(self, files: &[&std::path::Path]) -> Vec<String> {
        let finding = match (self.deed(), files) {
            (None, _) | (_, []) => return Vec::new(),
            (Some(deed), [only]) => format!("{} {}.", only.display(), deed.replace('~', "s")),
            (Some(deed), _) => format!("Some input files {}.", deed.replace('~', "")),
        };
        vec![finding, format!("Recompile with -Xlint:{} for details.", self.key())]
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
