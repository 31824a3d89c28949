//! What a class file betrays of the constants that were copied into it.
//!
//! javac leaves the class through which a constant is named in the reader's pool, for most uses in
//! an expression. It never records which field was meant.

use super::annotations;
use super::literals::{Forms, Literals};
use crate::base::constant::Constant;
use crate::classfile::ClassFile;
use crate::simulator::program::{JvmClass, Op};
use ristretto_classfile::Constant as PoolEntry;
use ristretto_classfile::attributes::Attribute;
use rustc_hash::FxHashSet;

/// That of Java 8, the first whose javac names the class of a constant.
const FIRST_VERSION_THAT_NAMES: u16 = 52;

pub(super) struct Evidence {
    pub class: &'static JvmClass,
    named: FxHashSet<&'static str>,
    /// The classes that are in the pool although no instruction or member reference needs them.
    unexplained: FxHashSet<&'static str>,
    pub literals: Literals,
    /// Those in annotations, concatenations, `x += N` and pattern switches, which name no class.
    nameless: Literals,
    switch_keys: Vec<i32>,
    pub has_code: bool,
    /// It comes from a compiler that may leave the class of a constant unnamed in any use.
    pub is_foreign: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likelihood {
    Doubtful,
    Likely,
}

impl Evidence {
    pub fn gather(class: &'static JvmClass) -> Option<Evidence> {
        let file = class.file.as_ref()?;
        let has_code = file.methods.iter().any(|method| method.attributes.has("Code"));
        let mut evidence = Evidence {
            class,
            named: FxHashSet::default(),
            unexplained: FxHashSet::default(),
            literals: Literals::default(),
            nameless: Literals::default(),
            switch_keys: Vec::new(),
            has_code,
            is_foreign: file.major_version < FIRST_VERSION_THAT_NAMES
                || has_code && begins_with_header(file),
        };
        let explained = evidence.read_code();
        evidence.read_pool(file, explained);
        for constant in annotations::constants(file).into_iter().chain(call_site_constants(class)) {
            evidence.add_nameless(constant);
        }
        Some(evidence)
    }

    fn add_nameless(&mut self, constant: Constant) {
        self.literals.add(constant);
        self.nameless.add(constant);
    }

    /// Returns the entries of the pool that instructions need.
    fn read_code(&mut self) -> FxHashSet<u16> {
        let mut explained = FxHashSet::default();
        for (_, op) in self.class.members().methods.iter().flat_map(|method| method.ops()) {
            match *op {
                Op::Push(constant) => self.literals.add(constant),
                // Nearly all of these are `i++`.
                Op::Increment(_, -1 | 1) => self.literals.add(Constant::Int(1)),
                Op::Increment(_, by) => {
                    self.add_nameless(Constant::Int(by.into()));
                    self.add_nameless(Constant::Int(-i32::from(by)));
                }
                Op::Switch(ref cases, _) => {
                    self.switch_keys.extend(cases.iter().map(|case| case.0));
                    cases.iter().for_each(|case| self.literals.add(Constant::Int(case.0)));
                }
                Op::New(index)
                | Op::NewArray(index)
                | Op::LoadConstant(index, _)
                | Op::CheckCast(index)
                | Op::InstanceOf(index) => explained.extend([index]),
                _ => {}
            }
        }
        explained
    }

    fn read_pool(&mut self, file: &ClassFile, mut explained: FxHashSet<u16>) {
        let mut classes = Vec::new();
        for index in 1..=file.pool.len() as u16 {
            match (file.pool.get(index), self.class.pool_constant(index)) {
                (_, Some(constant)) => self.literals.add(constant),
                (Some(PoolEntry::Class(_)), _) => {
                    classes.extend(file.name_at(index).map(|name| (index, name)));
                }
                (Some(PoolEntry::FieldRef { class_index, .. }), _)
                | (Some(PoolEntry::MethodRef { class_index, .. }), _)
                | (Some(PoolEntry::InterfaceMethodRef { class_index, .. }), _) => {
                    explained.insert(*class_index);
                }
                _ => {}
            }
        }
        for (index, name) in classes {
            let is_related =
                top_level(name) == top_level(file.name) || file.interfaces.contains(&name);
            self.named.insert(name);
            self.unexplained.extend((!is_related && !explained.contains(&index)).then_some(name));
        }
    }

    pub fn names_any(&self, classes: &[&str]) -> bool {
        classes.iter().any(|class| self.named.contains(class))
    }

    /// Whether it has a copy of a constant of one of `owners`, if that had this value.
    pub fn of_copy(&self, owners: &[&str], value: &Forms) -> Option<Likelihood> {
        let is_unexplained = owners.iter().any(|owner| self.unexplained.contains(owner));
        match value.constant {
            // A condition leaves no value behind, only missing code.
            Constant::Boolean(_) => is_unexplained.then_some(Likelihood::Doubtful),
            _ if self.names_any(owners) && self.literals.have(value) => {
                Some(if is_unexplained { Likelihood::Likely } else { Likelihood::Doubtful })
            }
            _ => None,
        }
    }

    /// Like `of_copy`, but it also looks where a copy does not name its class.
    pub fn of_stale_copy(&self, owners: &[&str], old: &Forms) -> Option<Likelihood> {
        let is_suspect = || {
            self.nameless.have(old)
                || old.switch_key().is_some_and(|key| self.switch_keys.contains(&key))
                || self.is_foreign && self.literals.have(old)
                || self.names_any(owners) && self.literals.hint_at(old)
        };
        self.of_copy(owners, old).or_else(|| is_suspect().then_some(Likelihood::Doubtful))
    }

    /// Whether it has a value in one of the places where javac never names a constant's class.
    pub fn has_nameless_values(&self) -> bool {
        !self.nameless.is_empty() || !self.switch_keys.is_empty()
    }
}

pub(super) fn top_level(class: &str) -> &str {
    class.split('$').next().unwrap_or(class)
}

/// javac's pool begins with what the code needs. Other compilers and tools that rewrite classes
/// begin with the class and its superclass.
fn begins_with_header(file: &ClassFile) -> bool {
    let is_text = |index: &u16| matches!(file.pool.get(*index), Some(PoolEntry::Utf8(_)));
    let entries = (1..=file.pool.len() as u16).filter(|index| !is_text(index));
    let names = entries.take(2).map(|index| file.name_at(index).ok());
    names.eq([Some(file.name), file.superclass])
}

/// The recipes of concatenations with their constants, and the labels of pattern switches.
fn call_site_constants(class: &JvmClass) -> Vec<Constant> {
    let table =
        class.file.as_ref().and_then(|file| file.attributes.decode("BootstrapMethods").ok()?);
    let Some(Attribute::BootstrapMethods { methods, .. }) = table else { return Vec::new() };
    let arguments = methods.iter().flat_map(|method| &method.arguments);
    arguments.filter_map(|&index| class.pool_constant(index)).collect()
}
