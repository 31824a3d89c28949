//! The syntax that only later releases of Java have.

use crate::lexer::{Kind, Token};
use crate::{Position, SyntaxError, names};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Modules,
    PrivateInterfaceMethods,
    ResourceVariables,
    VarInLambdas,
    SwitchExpressions,
    SwitchRules,
    MultipleCaseLabels,
    TextBlocks,
    InstanceOfPatterns,
    ReifiableInstanceOf,
    Records,
    SealedClasses,
    SwitchPatterns,
    NullCases,
    RecordPatterns,
    UnconditionalPatterns,
    UnnamedVariables,
    CompactSourceFiles,
    ModuleImports,
    FlexibleConstructors,
}

impl Feature {
    /// The release that made it final, and what javac calls it, with the verb that follows.
    fn describe(self) -> (u8, &'static str, &'static str) {
        match self {
            Feature::Modules => (9, "modules", "are"),
            Feature::PrivateInterfaceMethods => (9, "private interface methods", "are"),
            Feature::ResourceVariables => (9, "variables in try-with-resources", "are"),
            Feature::VarInLambdas => (11, "var syntax in implicit lambdas", "are"),
            Feature::SwitchExpressions => (14, "switch expressions", "are"),
            Feature::SwitchRules => (14, "switch rules", "are"),
            Feature::MultipleCaseLabels => (14, "multiple case labels", "are"),
            Feature::TextBlocks => (15, "text blocks", "are"),
            Feature::InstanceOfPatterns => (16, "pattern matching in instanceof", "is"),
            Feature::ReifiableInstanceOf => (16, "reifiable types in instanceof", "are"),
            Feature::Records => (16, "records", "are"),
            Feature::SealedClasses => (17, "sealed classes", "are"),
            Feature::SwitchPatterns => (21, "patterns in switch statements", "are"),
            Feature::NullCases => (21, "null in switch cases", "is"),
            Feature::RecordPatterns => (21, "deconstruction patterns", "are"),
            Feature::UnconditionalPatterns => (21, "unconditional patterns in instanceof", "are"),
            Feature::UnnamedVariables => (22, "unnamed variables", "are"),
            Feature::CompactSourceFiles => (25, "implicitly declared classes", "are"),
            Feature::ModuleImports => (25, "module imports", "are"),
            Feature::FlexibleConstructors => (25, "flexible constructors", "is"),
        }
    }

    #[inline]
    pub fn is_in(self, release: u8) -> bool {
        release >= self.describe().0
    }

    /// javac's headline for a use in an earlier release.
    pub fn refusal(self, release: u8) -> String {
        let (_, name, verb) = self.describe();
        format!("{name} {verb} not supported in -source {release}")
    }

    pub fn remedy(self) -> String {
        let (since, name, _) = self.describe();
        format!("(use -source {since} or higher to enable {name})")
    }
}

/// The uses in one file of features that its release lacks.
pub(crate) struct NewerFeatures {
    pub release: u8,
    uses: Vec<(Position, Feature)>,
}

impl NewerFeatures {
    pub fn new(release: u8) -> NewerFeatures {
        NewerFeatures { release, uses: Vec::new() }
    }

    #[inline]
    pub fn note(&mut self, feature: Feature, position: Position) {
        if !feature.is_in(self.release) {
            self.uses.push((position, feature));
        }
    }

    /// Those that one marked token gives away.
    pub fn among(text: &str, tokens: &[Token], release: u8) -> NewerFeatures {
        let mut features = NewerFeatures::new(release);
        features.scan(text, tokens);
        features
    }

    fn scan(&mut self, text: &str, tokens: &[Token]) {
        if Feature::ModuleImports.is_in(self.release) {
            return;
        }
        let lacks_text_blocks = !Feature::TextBlocks.is_in(self.release);
        for (index, token) in tokens.iter().enumerate() {
            let feature = match token.kind {
                Kind::Identifier if token.is_word(names::UNDERSCORE) && self.release > 8 => {
                    Feature::UnnamedVariables
                }
                Kind::Literal if lacks_text_blocks => {
                    self.scan_literal(text, token);
                    continue;
                }
                Kind::Switch => Feature::SwitchExpressions,
                Kind::CaseArrow => Feature::SwitchRules,
                Kind::Record => Feature::Records,
                Kind::Sealed | Kind::Non => Feature::SealedClasses,
                Kind::Module if index > 0 && tokens[index - 1].kind == Kind::Import => {
                    Feature::ModuleImports
                }
                Kind::Module => Feature::Modules,
                _ => continue,
            };
            self.note(feature, token.span.start);
        }
    }

    /// The escape `\s` came with text blocks.
    fn scan_literal(&mut self, text: &str, token: &Token) {
        let literal = text.as_bytes().get(token.span.range()).unwrap_or_default();
        if literal.starts_with(b"\"\"\"") {
            return self.note(Feature::TextBlocks, token.span.start);
        }
        let mut rest = literal.iter().zip(token.span.start..);
        while rest.any(|(&byte, _)| byte == b'\\') {
            if let Some((b's', position)) = rest.next() {
                self.note(Feature::TextBlocks, position);
            }
        }
    }

    /// One error for each feature, at its first use.
    pub fn add_errors(mut self, errors: &mut Vec<SyntaxError>) {
        self.uses.sort_by_key(|found| found.0);
        let mut reported = Vec::new();
        for (position, feature) in self.uses {
            if !reported.contains(&feature) {
                reported.push(feature);
                if errors.iter().all(|error| error.span.start != position) {
                    let error = SyntaxError::at(position, feature.refusal(self.release));
                    errors.push(error.with_detail(feature.remedy()));
                }
            }
        }
    }
}
