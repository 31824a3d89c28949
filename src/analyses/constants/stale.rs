//! `--since`: the constants that changed, and the classes that were compiled against the old ones.

use super::evidence::{Evidence, Likelihood, top_level};
use super::literals::Forms;
use super::{Copy, Finder, fields_of};
use crate::base::constant::Constant;
use crate::base::flags::Flags;
use crate::simulator::program::{Field, JvmClass, Program};
use crate::simulator::{Site, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

pub(super) struct Comparison {
    pub changes: Vec<Stale>,
    /// By their names with dots: the classes whose class files do not show whether they are stale.
    pub undecided: BTreeMap<String, Doubt>,
    /// A change leaves a class in doubt, and no class is seen to have been compiled since.
    pub is_unsettled: bool,
}

pub(super) struct Stale {
    /// As it was.
    pub field: &'static Field,
    pub old: Constant,
    /// `None` if it is gone.
    pub now: Option<&'static Field>,
    /// It is still there, but `now` is a new field of a subtype.
    pub is_hidden: bool,
    pub holders: Vec<Copy>,
}

/// The weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    NamesClass,
    Indirect,
    HasValue,
    OtherCompiler,
    NamelessUse,
    NoTrace,
}

pub(super) struct Builds<'a> {
    pub finder: &'a Finder<'a>,
    pub current: &'a Program,
    pub earlier: &'a Program,
    /// Where the current build reads each static that is no constant.
    pub run_time_reads: &'a FxHashMap<&'static Field, Vec<Site>>,
}

/// A changed constant, as class files are searched for it.
struct Wanted {
    /// Its class and the subtypes of that, through any of which it can be named.
    owners: Vec<&'static str>,
    old: Forms,
    new: Option<Forms>,
}

enum Verdict {
    Holder(Likelihood),
    Undecided(Doubt),
    Clean,
}

fn is_same(old: Constant, new: Constant) -> bool {
    Value::from_number(old) == Value::from_number(new) && old.to_string() == new.to_string()
}

/// Whether source code of `class` could name the field (JLS 6.6.1).
fn can_name(class: &JvmClass, field: &Field) -> bool {
    if field.flags.is_private() {
        return top_level(class.name) == top_level(field.owner.name);
    }
    field.flags.intersects(Flags::PUBLIC | Flags::PROTECTED)
        || class.package() == field.owner.package()
}

impl Builds<'_> {
    pub fn compare(&self) -> Comparison {
        let is_binary_input = |class: &JvmClass| self.is_input(class) && !self.is_source(class);
        let replaced = self.earlier.inputs().filter(|class| !is_binary_input(class));
        let replaced: Vec<Evidence> = replaced.filter_map(Evidence::gather).collect();
        let mut comparison =
            Comparison { changes: Vec::new(), undecided: BTreeMap::new(), is_unsettled: false };
        let changed = self.earlier.inputs().flat_map(fields_of).filter_map(|it| self.change(it));
        for mut stale in changed.chain(self.earlier.inputs().flat_map(|it| self.hidden_in(it))) {
            self.add_holders_in_sources(&mut stale);
            self.search_class_files(&mut stale, &replaced, &mut comparison);
            comparison.changes.push(stale);
        }
        self.add_indirect(&replaced, &mut comparison);
        for holder in comparison.changes.iter().flat_map(|stale| &stale.holders) {
            comparison.undecided.remove(&holder.class);
        }
        comparison
    }

    fn is_input(&self, class: &JvmClass) -> bool {
        self.current.bytes_of(class.name).is_some()
    }

    fn is_source(&self, class: &JvmClass) -> bool {
        self.is_input(class) && self.finder.sources.file_of(class).is_some()
    }

    /// Its class file is in the input, and is not that of the earlier build.
    fn is_rebuilt(&self, class: &JvmClass) -> bool {
        let both = self.earlier.bytes_of(class.name).zip(self.current.bytes_of(class.name));
        !self.is_source(class) && both.is_some_and(|(before, now)| before != now)
    }

    fn change(&self, field: &'static Field) -> Option<Stale> {
        let old = field.constant?;
        let owner = self.current.probe(field.owner.name);
        // Sources alone may be just the part of a project that is compiled again.
        let is_left_over = owner.is_missing()
            && self.finder.evidence.is_empty()
            && self.current.bytes_of(top_level(owner.name)).is_none();
        let now = owner.find_field(field.name);
        let stale = Stale { field, old, now, is_hidden: false, holders: Vec::new() };
        Some(stale).filter(|stale| !is_left_over && !stale.is_unchanged())
    }

    /// The constants that a class inherited, and whose names now mean fields of its own.
    fn hidden_in(&self, class: &'static JvmClass) -> impl Iterator<Item = Stale> {
        let hidden = fields_of(self.current.probe(class.name)).filter_map(move |now| {
            let field = class.find_field(now.name).filter(|field| field.owner != class)?;
            let old = field.constant.filter(|_| can_name(class, field))?;
            Some(Stale { field, old, now: Some(now), is_hidden: true, holders: Vec::new() })
        });
        hidden.filter(|stale| !stale.is_unchanged())
    }

    /// The earlier build's classes whose sources name the field.
    fn add_holders_in_sources(&self, stale: &mut Stale) {
        let Some(now) = stale.now else { return };
        let readers = self.run_time_reads.get(now).into_iter().flatten();
        let readers = readers.map(|site| site.method.owner).filter(|class| self.is_source(class));
        stale.holders = self.finder.copies_in_sources(now);
        stale.holders.extend(readers.map(|class| Copy::in_class_file(class, Likelihood::Likely)));
        stale.holders.retain(|copy| {
            copy.class != now.owner.to_string()
                && self.earlier.bytes_of(&copy.class.replace('.', "/")).is_some()
        });
    }

    /// Whether a class of the earlier build, which the input has no class file for, still counts.
    fn is_concerned(&self, class: &JvmClass, stale: &Stale) -> bool {
        if self.is_source(class) {
            // The sources name no constant any more, so they cannot show its copies.
            return stale.new_value().is_none();
        }
        self.is_input(stale.field.owner)
    }

    fn wanted(&self, stale: &Stale) -> Wanted {
        let owner = stale.now.filter(|_| stale.is_hidden).unwrap_or(stale.field).owner.name;
        let classes = self.earlier.inputs().chain(self.current.inputs());
        let heirs = classes.filter(|class| class.ancestry().any(|each| each.name == owner));
        let owners = heirs.map(|class| class.name).collect();
        Wanted { owners, old: Forms::of(stale.old), new: stale.new_value().map(Forms::of) }
    }

    fn search_class_files(&self, stale: &mut Stale, replaced: &[Evidence], all: &mut Comparison) {
        let (field, wanted) = (stale.field, self.wanted(stale));
        let replaced = replaced.iter().filter(|each| self.is_concerned(each.class, stale));
        let candidates: Vec<&Evidence> = self.finder.evidence.iter().chain(replaced).collect();
        let (mut has_doubts, mut is_followed) = (false, false);
        for evidence in candidates {
            let class = evidence.class;
            if class.name == field.owner.name || !can_name(class, field) {
                continue;
            }
            is_followed = is_followed || self.follows_change(evidence, &wanted);
            match self.judge(evidence, &wanted) {
                Verdict::Holder(found) => stale.holders.push(Copy::in_class_file(class, found)),
                Verdict::Undecided(doubt) if !self.is_source(class) => {
                    has_doubts |= doubt != Doubt::NoTrace;
                    all.doubt(class, doubt);
                }
                _ => {}
            }
        }
        all.is_unsettled |= has_doubts && !is_followed;
    }

    fn judge(&self, evidence: &Evidence, wanted: &Wanted) -> Verdict {
        let is_rebuilt = self.is_rebuilt(evidence.class);
        let has_new = wanted.new.as_ref().map(|new| evidence.literals.have(new));
        if is_rebuilt && has_new == Some(true) {
            return Verdict::Clean;
        }
        // In a class that was compiled again, another constant may stand for the one that is gone.
        if let Some(likelihood) = evidence.of_stale_copy(&wanted.owners, &wanted.old)
            && !(is_rebuilt && (has_new.is_none() || wanted.old.constant.as_boolean().is_some()))
        {
            return Verdict::Holder(likelihood);
        }
        Verdict::Undecided(if evidence.names_any(&wanted.owners) {
            Doubt::NamesClass
        } else if evidence.literals.have(&wanted.old) {
            Doubt::HasValue
        } else if evidence.is_foreign {
            Doubt::OtherCompiler
        } else if evidence.has_nameless_values() {
            Doubt::NamelessUse
        } else if evidence.has_code {
            Doubt::NoTrace
        } else {
            return Verdict::Clean;
        })
    }

    /// Whether a class shows that it was compiled against the changed constant.
    fn follows_change(&self, evidence: &Evidence, wanted: &Wanted) -> bool {
        let is_reader = |evidence: &Evidence| {
            evidence.names_any(&wanted.owners) || evidence.literals.have(&wanted.old)
        };
        if self.earlier.bytes_of(evidence.class.name).is_none() {
            let has_new = |new| evidence.of_copy(&wanted.owners, new).is_some();
            return wanted.new.as_ref().is_some_and(has_new);
        }
        self.is_rebuilt(evidence.class)
            && Evidence::gather(self.earlier.probe(evidence.class.name))
                .is_some_and(|before| is_reader(&before))
    }

    /// A constant of a suspect class may have been computed from an old value, and copied on.
    fn add_indirect(&self, replaced: &[Evidence], all: &mut Comparison) {
        let left_over = replaced.iter().filter(|each| !self.is_input(each.class));
        let classes: Vec<&Evidence> = self.finder.evidence.iter().chain(left_over).collect();
        let holders = all.changes.iter().flat_map(|stale| &stale.holders);
        let holders: FxHashSet<String> = holders.map(|copy| copy.class.clone()).collect();
        let is_suspect = |name: String| {
            holders.contains(&name) || all.undecided.get(&name) == Some(&Doubt::NamesClass)
        };
        let (mut suspects, mut others): (Vec<&Evidence>, Vec<_>) =
            classes.into_iter().partition(|each| is_suspect(each.class.to_string()));
        others.retain(|each| all.undecided.contains_key(&each.class.to_string()) || !each.has_code);
        while let Some(Evidence { class, .. }) = suspects.pop() {
            if fields_of(class).any(|field| field.constant.is_some() && !field.flags.is_private()) {
                for reader in others.extract_if(.., |other| other.names_any(&[class.name])) {
                    all.doubt(reader.class, Doubt::Indirect);
                    suspects.push(reader);
                }
            }
        }
    }
}

impl Stale {
    fn is_unchanged(&self) -> bool {
        self.now.is_some_and(|now| now.descriptor == self.field.descriptor)
            && self.new_value().is_some_and(|new| is_same(self.old, new))
    }

    pub fn new_value(&self) -> Option<Constant> {
        self.now?.constant
    }
}

impl Comparison {
    fn doubt(&mut self, class: &JvmClass, doubt: Doubt) {
        let known = self.undecided.entry(class.to_string()).or_insert(doubt);
        *known = doubt.min(*known);
    }
}
