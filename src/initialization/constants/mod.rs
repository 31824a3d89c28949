//! `clinit constants`: which fields are constants, how they were folded, and who holds a copy.

mod evidence;
mod folding;
mod report;
pub(super) mod uses;

use super::program::{Class, Field, Op, Program, type_name};
use super::simulator::{Site, Value};
use super::sources::{Read, Sources};
use crate::constant::Constant;
use crate::symbols::Flags;
use evidence::{Evidence, Likelihood};
use rustc_hash::FxHashMap;
use uses::Use;

/// Fields of these types are often taken for constants.
const BOXES: [&str; 10] = [
    "Boolean",
    "Byte",
    "Short",
    "Character",
    "Integer",
    "Long",
    "Float",
    "Double",
    "Object",
    "CharSequence",
];

pub struct Constants {
    constants: Vec<ConstantField>,
    others: Vec<NotConstant>,
    /// `None` if no earlier build was given.
    stale: Option<Vec<Stale>>,
}

struct ConstantField {
    field: &'static Field,
    value: Constant,
    folding: Vec<String>,
    copies: Vec<Copy>,
}

#[derive(Clone)]
struct Copy {
    /// With dots.
    class: String,
    /// Only sources have it.
    read: Option<Read>,
    /// The constant by way of which the value got there.
    through: Option<String>,
    is_doubtful: bool,
}

struct NotConstant {
    field: &'static Field,
    reason: String,
    /// Where other classes read it, and so initialize its class.
    reads: Vec<Site>,
}

struct Stale {
    field: &'static Field,
    old: Constant,
    new: Option<Constant>,
    holders: Vec<Copy>,
}

struct Finder<'a> {
    sources: &'a Sources,
    /// By the name of the field that is read.
    reads: FxHashMap<String, Vec<Read>>,
    /// Of the input classes that have no source.
    evidence: Vec<Evidence>,
}

fn fields_of(class: &'static Class) -> impl Iterator<Item = &'static Field> {
    let members = class.members();
    members
        .statics
        .iter()
        .chain(members.layout.iter().copied().filter(move |field| field.owner == class))
}

impl Copy {
    fn in_class_file(class: &Class, likelihood: Likelihood) -> Copy {
        Copy {
            class: class.to_string(),
            read: None,
            through: None,
            is_doubtful: likelihood == Likelihood::Doubtful,
        }
    }
}

impl Constants {
    pub fn new(program: &Program, sources: &Sources, earlier: Option<&Program>) -> Constants {
        let mut reads: FxHashMap<_, Vec<Read>> = FxHashMap::default();
        for read in sources.reads().iter().filter(|read| read.usage != Use::Dropped) {
            reads.entry(read.field_name()).or_default().push(*read);
        }
        let binary = program.inputs().filter(|class| sources.file_of(class).is_none());
        let finder =
            Finder { sources, reads, evidence: binary.filter_map(Evidence::gather).collect() };
        let mut run_time_reads = run_time_reads(program);
        let (mut constants, mut others) = (Vec::new(), Vec::new());
        for field in program.inputs().flat_map(fields_of) {
            if let Some(value) = field.constant {
                constants.push(finder.constant(field, value));
            } else if let Some(reason) = finder.why_not_constant(field) {
                others.push(NotConstant {
                    field,
                    reason,
                    reads: run_time_reads.remove(field).unwrap_or_default(),
                });
            }
        }
        Constants {
            constants,
            others,
            stale: earlier.map(|earlier| finder.stale(program, earlier)),
        }
    }

    pub fn has_stale_classes(&self) -> bool {
        self.stale.iter().flatten().any(|stale| !stale.holders.is_empty())
    }
}

fn run_time_reads(program: &Program) -> FxHashMap<&'static Field, Vec<Site>> {
    let mut reads: FxHashMap<_, Vec<Site>> = FxHashMap::default();
    for method in program.inputs().flat_map(|class| &class.members().methods) {
        for (index, op) in method.ops() {
            if let Op::GetStatic(entry) = *op
                && let Some(field) = program.field_at(method.owner, entry)
                && field.owner != method.owner
            {
                reads.entry(field).or_default().push(Site { method, index });
            }
        }
    }
    reads
}

impl Finder<'_> {
    fn constant(&self, field: &'static Field, value: Constant) -> ConstantField {
        let source = self.sources.class(field.owner);
        let initializer = source.and_then(|source| source.variable(field.name)?.initializer);
        let folding = source
            .zip(initializer)
            .map(|(source, expr)| folding::steps(self.sources, source, expr, value));
        let mut copies = self.copies_in_sources(field);
        copies.extend(
            self.evidence.iter().filter_map(|each| {
                Some(Copy::in_class_file(each.class, each.of_copy(field, value)?))
            }),
        );
        ConstantField { field, value, folding: folding.unwrap_or_default(), copies }
    }

    /// Also those of the constants that were computed from it.
    fn copies_in_sources(&self, field: &Field) -> Vec<Copy> {
        let (mut copies, mut names, mut next) = (Vec::new(), vec![field.to_string()], 0);
        while let Some(name) = names.get(next).cloned() {
            for read in self.reads.get(&name).into_iter().flatten() {
                let (class, through) =
                    (read.reader.dotted_binary_name(), (next > 0).then(|| name.clone()));
                if let Use::OtherConstant(dependent) = read.usage {
                    let dependent = format!("{class}.{}", dependent.name);
                    names.extend(Some(dependent).filter(|dependent| !names.contains(dependent)));
                }
                copies.push(Copy { class, read: Some(*read), through, is_doubtful: false });
            }
            next += 1;
        }
        copies
    }

    /// `None` if it does not look like a constant in the first place.
    fn why_not_constant(&self, field: &'static Field) -> Option<String> {
        if !field.flags.contains(Flags::STATIC | Flags::FINAL)
            || field.flags.contains(Flags::SYNTHETIC)
        {
            return None;
        }
        let type_name = type_name(field.descriptor);
        if field.descriptor.len() > 1 && field.descriptor != "Ljava/lang/String;" {
            let is_box =
                field.descriptor.starts_with("Ljava/lang/") && BOXES.contains(&type_name.as_str());
            return is_box
                .then(|| format!("its type, {type_name}, is neither primitive nor String"));
        }
        let source = self.sources.class(field.owner);
        let Some((source, variable)) =
            source.and_then(|source| Some((source, source.variable(field.name)?)))
        else {
            return Some("<clinit> computes it".to_owned());
        };
        let reason = match variable.initializer {
            Some(expr) => folding::obstacle(self.sources, source, expr)
                .unwrap_or_else(|| folding::unfolded(source, expr)),
            None => "its declaration has no initializer".to_owned(),
        };
        Some(format!(
            "{reason} ({}:{})",
            source.file.file_name(),
            source.file.line(variable.name.span.start)
        ))
    }

    /// The holders are class files of the input, and classes of the earlier build that it lacks.
    /// Where the input is source, they are the earlier build's classes of that source.
    fn stale(&self, program: &Program, earlier: &Program) -> Vec<Stale> {
        let current = |class: &Class| Some(program.probe(class.name)).filter(|now| now.is_input());
        let left_over = earlier.inputs().filter(|class| current(class).is_none());
        let left_over: Vec<Evidence> = left_over.filter_map(Evidence::gather).collect();
        let is_same = |old: Constant, new: Constant| {
            Value::from_number(old) == Value::from_number(new) && old.to_string() == new.to_string()
        };
        let changed = earlier.inputs().flat_map(fields_of).filter_map(|before| {
            let (old, field) = (before.constant?, current(before.owner)?.find_field(before.name)?);
            if field.constant.is_some_and(|new| is_same(old, new)) {
                return None;
            }
            let mut holders = self.copies_in_sources(field);
            holders.retain(|copy| {
                copy.class != field.owner.to_string()
                    && earlier.probe(&copy.class.replace('.', "/")).is_input()
            });
            for each in self.evidence.iter().chain(&left_over) {
                let was_rebuilt = each.class.is_input()
                    && earlier.bytes_of(each.class.name).is_some_and(|bytes| {
                        program.bytes_of(each.class.name).is_some_and(|now| now != bytes)
                    });
                let holds_new = was_rebuilt && field.constant.is_none_or(|new| each.holds(new));
                holders.extend(
                    each.of_stale_copy(field, old)
                        .filter(|_| !holds_new)
                        .map(|found| Copy::in_class_file(each.class, found)),
                );
            }
            Some(Stale { field, old, new: field.constant, holders })
        });
        changed.collect()
    }
}
