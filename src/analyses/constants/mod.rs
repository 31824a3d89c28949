//! `clinit constants`: which fields are constants, how they were folded, and who holds a copy.

mod annotations;
mod evidence;
mod folding;
mod literals;
mod report;
mod stale;
mod stale_report;
pub(super) mod uses;

use super::sources::{Read, Sources};
use crate::base::constant::Constant;
use crate::base::flags::Flags;
use crate::simulator::Site;
use crate::simulator::program::{Field, JvmClass, Op, Program, type_name};
use evidence::{Evidence, Likelihood};
use literals::Forms;
use rustc_hash::FxHashMap;
use stale::{Builds, Comparison};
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
    since: Option<Comparison>,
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

struct Finder<'a> {
    sources: &'a Sources,
    /// By the name of the field that is read.
    reads: FxHashMap<String, Vec<Read>>,
    /// Of the input classes that have no source.
    evidence: Vec<Evidence>,
}

fn fields_of(class: &'static JvmClass) -> impl Iterator<Item = &'static Field> {
    let members = class.members();
    members
        .statics
        .iter()
        .chain(members.layout.iter().copied().filter(move |field| field.owner == class))
}

impl Copy {
    fn in_class_file(class: &JvmClass, likelihood: Likelihood) -> Copy {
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
        let since = earlier.map(|earlier| {
            Builds { finder: &finder, current: program, earlier, run_time_reads: &run_time_reads }
                .compare()
        });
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
        Constants { constants, others, since }
    }

    pub fn has_stale_classes(&self) -> bool {
        self.since.as_ref().is_some_and(|since| {
            since.is_unsettled || since.changes.iter().any(|stale| !stale.holders.is_empty())
        })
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
        let folding =
            source.zip(initializer).map(|(source, expr)| folding::steps(source, expr, value));
        let mut copies = self.copies_in_sources(field);
        let (owner, forms) = (field.owner.name, Forms::of(value));
        for evidence in self.evidence.iter().filter(|each| each.class.name != owner) {
            let likelihood = evidence.of_copy(&[owner], &forms);
            copies.extend(likelihood.map(|found| Copy::in_class_file(evidence.class, found)));
        }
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
            Some(expr) => folding::obstacle(source, expr),
            None => "its declaration has no initializer".to_owned(),
        };
        Some(format!(
            "{reason} ({}:{})",
            source.file.file_name(),
            source.file.line(variable.name.span.start)
        ))
    }
}
