//! What only sources tell: where declarations are, and which constants were copied.

use super::constants::uses::{self, Use};
use super::explore::folding::{self, Folding};
use crate::base::constant::Constant;
use crate::base::source::SourceFile;
use crate::model::declare;
use crate::model::lookup::Scope;
use crate::model::symbols::{self, Flags, Symbol};
use crate::semantics::typed::{ClassBody, Member, TopLevelClass};
use crate::simulator::Site;
use crate::simulator::program::{Field, JvmClass, Op, Target};
use clinit_grammar::{Span, ast};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

#[derive(Default)]
pub struct Sources {
    /// Top-level and member classes, by their names with slashes.
    classes: FxHashMap<&'static str, SourceClass>,
    reads: Vec<Read>,
    foldings: Vec<Folding>,
}

#[derive(Clone, Copy)]
pub struct SourceClass {
    pub symbol: &'static symbols::Class,
    pub file: &'static SourceFile,
    pub syntax: &'static ast::ClassDeclaration,
    /// That of its body.
    pub scope: &'static Scope,
}

/// A name of a constant field, which the compiler replaced by its value.
#[derive(Clone, Copy)]
pub struct Read {
    pub field: &'static symbols::Field,
    pub reader: &'static symbols::Class,
    pub file: &'static SourceFile,
    pub span: Span,
    pub usage: Use,
}

impl Sources {
    pub fn of(top_level: &TopLevelClass) -> Sources {
        Sources { reads: uses::reads(top_level), ..Sources::without_reads(top_level) }
    }

    pub fn with_foldings(top_level: &TopLevelClass) -> Sources {
        Sources { foldings: folding::foldings(top_level), ..Sources::of(top_level) }
    }

    pub fn without_reads(top_level: &TopLevelClass) -> Sources {
        let mut sources = Sources::default();
        sources.add_class(top_level.file, &top_level.class);
        sources
    }

    pub fn absorb(&mut self, other: Sources) {
        self.classes.extend(other.classes);
        self.reads.extend(other.reads);
        self.foldings.extend(other.foldings);
    }

    fn add_class(&mut self, file: &'static SourceFile, body: &ClassBody) {
        let ClassBody { symbol, syntax, .. } = *body;
        let Some(scope) = declare::SourceClass::of(symbol).map(|source| source.body_scope) else {
            return;
        };
        let source = SourceClass { symbol, file, syntax, scope };
        self.classes.insert(symbol.binary_name().as_str(), source);
        for member in &body.members {
            if let Member::Class(inner) = member {
                self.add_class(file, inner);
            }
        }
    }

    /// Call it after the last `absorb`, which threads make in any order.
    pub fn sort(&mut self) {
        self.reads.sort_by_key(|read| (&read.file.path, read.span.start, read.span.end));
        self.reads.dedup_by_key(|read| (&read.file.path, read.span, read.field));
        self.foldings.sort_by_key(|folding| (&folding.file.path, folding.span.start));
    }

    pub fn class(&self, class: &JvmClass) -> Option<SourceClass> {
        self.classes.get(class.name).copied()
    }

    pub fn declares(&self, class: &symbols::Class) -> bool {
        self.classes.contains_key(class.binary_name().as_str())
    }

    /// A class, or for a local one the innermost top-level or member class around it.
    fn nearest_class(&self, class: &JvmClass) -> Option<SourceClass> {
        let ends = class.name.rmatch_indices('$').map(|found| found.0);
        let mut ends = [class.name.len()].into_iter().chain(ends);
        ends.find_map(|end| self.classes.get(&class.name[..end]).copied())
    }

    /// The file that a class, of whatever nesting, was compiled from.
    pub fn file_of(&self, class: &JvmClass) -> Option<&'static SourceFile> {
        self.nearest_class(class).map(|source| source.file)
    }

    /// In the order of their paths.
    pub fn files(&self) -> Vec<&'static SourceFile> {
        let mut files: Vec<_> = self.classes.values().map(|class| class.file).collect();
        files.sort_by_key(|file| &file.path);
        files.dedup_by_key(|file| &file.path);
        files
    }

    pub fn foldings(&self) -> &[Folding] {
        &self.foldings
    }

    pub fn reads(&self) -> &[Read] {
        &self.reads
    }

    /// Whether `@SuppressWarnings` with this text is on a class around a line of `class`, or on the
    /// member that has the line.
    pub fn suppresses(&self, class: &JvmClass, line: Option<u32>, warning: &str) -> bool {
        let Some(source) = self.nearest_class(class) else { return false };
        let has_line = |span| line.is_some_and(|line| source.lines(span).contains(&line));
        let members = source.symbol.members();
        let fields = members.fields.iter().filter(|field| {
            source
                .variable(field.name.as_str())
                .is_some_and(|at| has_line(at.name.span.to(at.span)))
        });
        let methods = members.methods.iter();
        let methods = methods.filter(|method| method.syntax.is_some_and(|at| has_line(at.span)));
        let around = source.symbol.enclosing_classes().map(Symbol::Class);
        let all = around.chain(fields.copied().map(Symbol::Field));
        all.chain(methods.copied().map(Symbol::Method))
            .filter_map(|symbol| {
                symbol.annotation(source.scope.file.symbols.known().suppress_warnings)
            })
            .any(|annotation| annotation.keys().any(|key| key == warning))
    }
}

impl SourceClass {
    pub fn lines(&self, span: Span) -> RangeInclusive<u32> {
        self.file.line(span.start)..=self.file.line(span.end)
    }

    pub fn text(&self, span: Span) -> &'static str {
        &self.file.text()[span.range()]
    }

    /// The last place of a word on a line; without one, the line's text.
    pub fn find_on_line(&self, line: u16, word: &str) -> Option<Span> {
        let start = self.file.lines.start(line.into())? as usize;
        let text = self.file.text()[start..].split(['\n', '\r']).next()?;
        let is_part_of_name = |letter: char| letter.is_alphanumeric() || letter == '_';
        let declared = self.variable(word).map(|variable| variable.name.span.start as usize);
        let found = text.match_indices(word).map(|found| found.0).filter(|&at| {
            !word.is_empty()
                && declared != Some(start + at)
                && !text[..at].ends_with(is_part_of_name)
                && !text[at + word.len()..].starts_with(is_part_of_name)
        });
        let whole = (text.len() - text.trim_start().len(), text.trim().len());
        let (offset, length) = found.last().map_or(whole, |at| (at, word.len()));
        Some(Span { start: (start + offset) as u32, end: (start + offset + length) as u32 })
    }

    pub fn variable(&self, name: &str) -> Option<&'static ast::Variable> {
        self.syntax.members.iter().find_map(|member| match *member {
            ast::Member::Field(variable) if variable.name.name.as_str() == name => Some(variable),
            _ => None,
        })
    }

    pub fn field(&self, name: &str) -> Option<&'static symbols::Field> {
        self.symbol.members().field(clinit_grammar::Name::new(name))
    }
}

impl Read {
    /// Whether the value is copied here from the field itself, and code would have read that.
    pub fn is_direct_copy(&self) -> bool {
        !matches!(self.usage, Use::Dropped | Use::Local)
    }

    pub fn line(&self) -> u32 {
        self.file.line(self.span.start)
    }

    /// `Main.java:7`
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.file_name(), self.line())
    }

    /// `shop.Item.MAX`
    pub fn field_name(&self) -> String {
        format!("{}.{}", self.field.owner.dotted_binary_name(), self.field.name)
    }
}

/// The instruction of `<clinit>` that gives a static its first value.
#[derive(Clone, Copy)]
pub struct FirstStore {
    pub site: Site,
    /// As far as can be told, it is the field's own initializer and not part of a static block.
    pub is_declaration: bool,
    /// It stores 0, false or null, which the field holds anyway.
    pub is_default: bool,
}

impl FirstStore {
    pub fn find(
        program: &crate::simulator::program::Program,
        sources: &Sources,
        field: &'static Field,
    ) -> Option<FirstStore> {
        let method = field.owner.initializer()?;
        let instructions = &method.code()?.instructions;
        let names_field = |index| program.field_at(field.owner, index) == Some(field);
        let mut stores = method.ops().filter_map(|(index, op)| {
            matches!(*op, Op::PutStatic(entry) if names_field(entry)).then_some(index)
        });
        let is_update = |store: Target| {
            let statement = instructions[..store].iter().rev();
            let mut statement = statement.take_while(|each| !matches!(each.op, Op::PutStatic(_)));
            statement.any(|each| {
                each.line == instructions[store].line
                    && matches!(each.op, Op::GetStatic(entry) if names_field(entry))
            })
        };
        let source = sources.class(field.owner);
        let variable = source.and_then(|source| source.variable(field.name));
        let index = match source.zip(variable.filter(|variable| variable.initializer.is_some())) {
            Some((source, variable)) => {
                let lines = source.lines(variable.name.span.to(variable.span));
                stores.find(|&store| lines.contains(&instructions[store].line.into()))?
            }
            // `count++` on a field without an initializer means to start from its default.
            None => stores
                .next()
                .filter(|&first| field.flags.contains(Flags::FINAL) || !is_update(first))?,
        };
        let pushes_default =
            index.checked_sub(1).is_some_and(|before| match instructions[before].op {
                Op::PushNull | Op::Push(Constant::Int(0) | Constant::Long(0)) => true,
                Op::Push(Constant::Float(value)) => value == 0.0,
                Op::Push(Constant::Double(value)) => value == 0.0,
                _ => false,
            });
        let is_jumped_to = method.ops().any(|(_, op)| matches!(*op, Op::Goto(to) if to == index));
        Some(FirstStore {
            site: Site { method, index },
            is_declaration: variable.is_none_or(|variable| variable.initializer.is_some()),
            is_default: pushes_default && !is_jumped_to,
        })
    }
}
