//! Cuts a `<clinit>` back into the declarations that it was gathered from.

use crate::analyses::sources::{FirstStore, SourceClass, Sources};
use crate::analyses::text::brief;
use crate::base::flags::Flags;
use crate::simulator::program::{Field, Instruction, JvmClass, Op, Program, Target};
use clinit_grammar::{Span, ast};
use std::ops::Range;

const STATIC_BLOCK: &str = "static { ... }";

pub(super) struct Step {
    pub instructions: Range<Target>,
    pub line: Option<u32>,
    pub label: String,
    /// The compiler supplied it.
    pub is_added: bool,
}

/// A member that contributes to `<clinit>`.
struct Declaration {
    span: Span,
    field: Option<&'static str>,
}

struct Splitter<'a> {
    program: &'a Program,
    class: &'static JvmClass,
    instructions: &'static [Instruction],
}

pub(super) fn split(program: &Program, sources: &Sources, class: &'static JvmClass) -> Vec<Step> {
    let Some(code) = class.initializer().and_then(|method| method.code()) else {
        return Vec::new();
    };
    let instructions = match code.instructions.split_last() {
        Some((Instruction { op: Op::Return(_), .. }, rest)) => rest,
        _ => &code.instructions,
    };
    let splitter = Splitter { program, class, instructions };
    match sources.class(class) {
        Some(source) => splitter.by_source(source),
        None => splitter.by_stores(sources),
    }
}

fn declarations(source: SourceClass) -> Vec<Declaration> {
    let runs_here =
        |name| source.field(name).is_some_and(|f| f.flags.is_static() && f.constant().is_none());
    let members = source.syntax.members.iter().filter_map(|member| match *member {
        ast::Member::EnumConstant(constant) => {
            let span = constant.name.span.to(constant.span);
            Some(Declaration { span, field: Some(constant.name.name.as_str()) })
        }
        ast::Member::Field(variable) if runs_here(variable.name.name.as_str()) => {
            let span = variable.name.span.to(variable.initializer?.span);
            Some(Declaration { span, field: Some(variable.name.name.as_str()) })
        }
        ast::Member::Initializer(block) if block.is_static => {
            Some(Declaration { span: block.span, field: None })
        }
        _ => None,
    });
    members.collect()
}

impl Splitter<'_> {
    fn stored_at(&self, index: Target) -> Option<&'static Field> {
        let Op::PutStatic(entry) = self.instructions.get(index)?.op else { return None };
        self.program.field_at(self.class, entry).filter(|field| field.owner == self.class)
    }

    fn line(&self, index: Target) -> Option<u32> {
        self.instructions.get(index).map(|each| each.line.into()).filter(|&line| line != 0)
    }

    /// Where the next store to a static of the class is, and to which.
    fn next_store(&self, start: Target) -> Option<(Target, &'static Field)> {
        (start..self.instructions.len()).find_map(|index| Some((index, self.stored_at(index)?)))
    }

    /// The compiler's own step, if one begins at `start`.
    fn added(&self, start: Target) -> Option<Step> {
        let (store, field) =
            self.next_store(start).filter(|each| each.1.flags.contains(Flags::SYNTHETIC))?;
        let (label, end) = match field.name {
            "$assertionsDisabled" => ("assertion status", store + 1),
            name if name.starts_with("$VALUES") => ("array for values()", store + 1),
            _ => ("table for a switch on an enum", self.instructions.len()),
        };
        Some(Step {
            instructions: start..end,
            line: self.line(start),
            label: label.into(),
            is_added: true,
        })
    }

    fn by_source(&self, source: SourceClass) -> Vec<Step> {
        let (mut steps, mut start) = (Vec::new(), 0);
        let declarations = declarations(source);
        for (position, declaration) in declarations.iter().enumerate() {
            while let Some(added) = self.added(start) {
                start = added.instructions.end;
                steps.push(added);
            }
            let lines = source.lines(declaration.span);
            let rest = start..self.instructions.len();
            let end = match declaration.field {
                Some(name) => {
                    let stores =
                        |&index: &Target| self.stored_at(index).is_some_and(|f| f.name == name);
                    rest.clone().find(stores).map_or(start, |store| store + 1)
                }
                None => {
                    let is_past =
                        |&index: &Target| self.line(index).is_some_and(|line| line > *lines.end());
                    let end = rest.clone().find(is_past).unwrap_or(rest.end);
                    let later = &declarations[position + 1..];
                    self.without_later_fields(start..end, later, source, *lines.end())
                }
            };
            let label = declaration
                .field
                .map_or(STATIC_BLOCK.into(), |_| brief(source.text(declaration.span)));
            steps.push(Step {
                instructions: start..end,
                line: Some(*lines.start()),
                label,
                is_added: false,
            });
            start = end;
        }
        steps.extend(self.added(start));
        steps
    }

    /// Lines cannot part a block from a field that is declared on its last line. The block then
    /// ends with the last store or call before that field's own store.
    fn without_later_fields(
        &self,
        block: Range<Target>,
        later: &[Declaration],
        source: SourceClass,
        last_line: u32,
    ) -> Target {
        let next = later.first().filter(|next| *source.lines(next.span).start() == last_line);
        let Some(name) = next.and_then(|next| next.field) else { return block.end };
        let store =
            block.clone().rfind(|&index| self.stored_at(index).is_some_and(|f| f.name == name));
        let ends_statement = |&index: &Target| match self.instructions[index].op {
            Op::Invoke(_, entry) => self.is_void_call(entry),
            ref op => {
                matches!(op, Op::PutStatic(_) | Op::Pop(_) | Op::EnterMonitor | Op::ExitMonitor)
            }
        };
        (block.start..store.unwrap_or(block.end))
            .rfind(ends_statement)
            .map_or(block.start, |last| last + 1)
    }

    /// A class file does not tell a field's initializer from its first assignment in a block.
    fn by_stores(&self, sources: &Sources) -> Vec<Step> {
        let statics = self.class.members().statics.iter();
        let stores = statics.filter_map(|field| {
            Some((FirstStore::find(self.program, sources, field)?.site.index, field))
        });
        let mut stores: Vec<_> = stores.collect();
        stores.sort_by_key(|store| store.0);
        let block = |instructions: Range<Target>| {
            let line = self.line(instructions.start);
            (!instructions.is_empty()).then(|| Step {
                instructions,
                line,
                label: STATIC_BLOCK.into(),
                is_added: false,
            })
        };
        let (mut steps, mut start) = (Vec::new(), 0);
        for (store, field) in stores {
            if store < start {
                continue;
            }
            let step = self.added(start).unwrap_or_else(|| {
                let begins = |&index: &Target| {
                    self.instructions[index].starts_line && self.line(index) <= self.line(store)
                };
                let first = (start..=store)
                    .rfind(|index| begins(index) && self.follows_statement(*index))
                    .unwrap_or(start);
                steps.extend(block(start..first));
                let label = format!("{} = ...", field.name);
                Step {
                    instructions: first..store + 1,
                    line: self.line(first),
                    label,
                    is_added: false,
                }
            });
            start = step.instructions.end;
            steps.push(step);
        }
        steps.extend(block(start..self.instructions.len()));
        steps
    }

    fn is_void_call(&self, entry: u16) -> bool {
        let callee = self.program.method_at(self.class, entry);
        callee.is_some_and(|method| method.result == "V" && method.name != "<init>")
    }

    fn follows_statement(&self, index: Target) -> bool {
        index.checked_sub(1).is_none_or(|before| match self.instructions[before].op {
            Op::Invoke(_, entry) => self.is_void_call(entry),
            ref op => matches!(
                op,
                Op::PutStatic(_)
                    | Op::Pop(_)
                    | Op::EnterMonitor
                    | Op::ExitMonitor
                    | Op::Store(..)
                    | Op::Goto(_)
            ),
        })
    }
}
