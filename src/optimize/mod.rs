//! `--optimize-init`: cheaper class initializers that behave the same.
//!
//! It works on one top-level class at a time, and knows nothing of other sources. So recompiling
//! those never makes its result wrong. The simulator reads the class files; the changes are made to
//! the lowered tree, which is then written again.

mod changes;
mod data;
mod facts;
mod local;
mod pack;
mod portability;
mod proof;
mod rebuild;
mod split;

pub use changes::Changes;

use crate::backend::emit::{self, ClassFile, Limit, Options};
use crate::backend::ir::{
    self, At, Block, Expr, MemberRef, Nest, Parameter, ParameterFlags, Variable,
};
use crate::base::diagnostic::Diagnostic;
use crate::model::library::Paths;
use crate::model::symbols::{Symbols, Type};
use crate::semantics::typed::LocalId;
use crate::simulator::program::Program;
use clinit_grammar::{Name, names};
use ristretto_classfile::MethodAccessFlags;
use rustc_hash::FxHashMap;
use std::sync::{Mutex, PoisonError};

type Written = Result<Vec<ClassFile>, Vec<Diagnostic>>;

#[derive(Default)]
pub struct Optimizer {
    /// For `explain`: work out the changes, but make only those without which nothing compiles.
    only_reports: bool,
    /// By the names of the classes that have a `<clinit>`.
    changes: Mutex<FxHashMap<&'static str, Changes>>,
}

/// A class whose `<clinit>` is being changed.
struct Editor<'a> {
    symbols: &'static Symbols,
    class: &'a mut ir::Class,
    variables: &'a mut Vec<Variable>,
}

struct Job<'a> {
    symbols: &'static Symbols,
    options: &'a Options,
    nest: Nest,
    /// In the order of `nest.classes`.
    changes: Vec<Changes>,
}

impl Optimizer {
    pub fn reporting() -> Optimizer {
        Optimizer { only_reports: true, ..Optimizer::default() }
    }

    pub fn changes_to(&self, class: &str) -> Option<Changes> {
        self.changes.lock().unwrap_or_else(PoisonError::into_inner).get(class).cloned()
    }

    fn write_nest(
        &self,
        symbols: &'static Symbols,
        nest: Nest,
        options: &Options,
        paths: &Paths,
    ) -> Written {
        let changes = vec![Changes::default(); nest.classes.len()];
        let mut job = Job { symbols, options, nest, changes };
        let plain = self.only_reports.then(|| job.write().ok()).flatten();
        for index in 0..job.changes.len() {
            job.changes[index].through_local = job.editor(index).fill_through_locals();
        }
        let mut files = job.write_split()?;
        let kept = self.only_reports.then(|| plain.unwrap_or_else(|| files.clone()));
        job.precompute(&mut files, paths);

        let classes = job.nest.classes.iter().zip(job.changes);
        let classes = classes.filter(|(class, _)| initializer(class).is_some());
        let mut all = self.changes.lock().unwrap_or_else(PoisonError::into_inner);
        all.extend(classes.map(|(class, changes)| (class.symbol.binary_name().as_str(), changes)));
        Ok(kept.unwrap_or(files))
    }
}

/// The pass that takes the place of `emit::write_nest`.
pub fn writer(
    optimizer: Option<&Optimizer>,
) -> impl Fn(&'static Symbols, Nest, &Options, &Paths) -> Written {
    move |symbols, nest, options, paths| match optimizer {
        Some(optimizer) => optimizer.write_nest(symbols, nest, options, paths),
        None => emit::write_nest(symbols, &nest, options).map_err(|errors| suggest(&nest, errors)),
    }
}

/// Tells of `--optimize-init` in the errors that it would cure.
fn suggest(nest: &Nest, mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    for error in &mut errors {
        if error.is(Limit::CodeTooLarge) && nest.classes.iter().any(|c| is_too_large(c, error)) {
            error.detail("(--optimize-init splits a class initializer of this size)");
        }
    }
    errors
}

fn initializer(class: &ir::Class) -> Option<&ir::Method> {
    class.methods.iter().find(|method| method.name == names::CLINIT)
}

/// `<clinit>`, and the method in which an enum gathers its constants for it.
fn is_part_of_initializer(method: &ir::Method) -> bool {
    matches!(method.role, ir::Role::ClassInitializer | ir::Role::EnumArray)
}

fn is_too_large(class: &ir::Class, error: &Diagnostic) -> bool {
    let mut parts = class.methods.iter().filter(|method| is_part_of_initializer(method));
    let position = error.place.position;
    error.is(Limit::CodeTooLarge) && parts.any(|method| method.position == position)
        || error.is(Limit::TooManyConstants) && class.position == position
}

impl Job<'_> {
    fn editor(&mut self, index: usize) -> Editor<'_> {
        let Nest { classes, variables, .. } = &mut self.nest;
        Editor { symbols: self.symbols, class: &mut classes[index], variables }
    }

    fn write(&self) -> Written {
        emit::write_nest(self.symbols, &self.nest, self.options)
    }

    /// Splits the initializers that do not fit.
    fn write_split(&mut self) -> Written {
        self.write().or_else(|errors| {
            for index in 0..self.changes.len() {
                if errors.iter().any(|error| is_too_large(&self.nest.classes[index], error)) {
                    self.editor(index).split();
                    self.changes[index].is_split = true;
                }
            }
            self.write()
        })
    }

    /// `files` are the classes as they stand, before and after.
    fn precompute(&mut self, files: &mut Vec<ClassFile>, paths: &Paths) {
        let mut program = None;
        for index in 0..self.changes.len() {
            let name = self.nest.classes[index].symbol.binary_name();
            let result = self.editor(index).check_candidate().and_then(|()| {
                let program = program.get_or_insert_with(|| program_of(files, paths));
                proof::prove(program.as_ref().map_err(String::clone)?, name.as_str())
            });
            let outcome = result.and_then(|proof| {
                *files = self.replace_initializer(index, &proof)?;
                Ok(proof.steps)
            });
            self.changes[index].precomputed = outcome;
        }
    }

    /// Leaves the class as it was if the result does not fit.
    fn replace_initializer(
        &mut self,
        index: usize,
        proof: &proof::Proof,
    ) -> Result<Vec<ClassFile>, String> {
        let methods = self.nest.classes[index].methods.clone();
        let changes = std::mem::take(&mut self.changes[index]);
        self.editor(index).rebuild(&proof.result);
        self.write_split().map_err(|_| {
            (self.nest.classes[index].methods, self.changes[index]) = (methods, changes);
            "its result does not fit into a class file".to_owned()
        })
    }
}

fn program_of(files: &[ClassFile], paths: &Paths) -> Result<Program, String> {
    let mut program =
        Program::new(&paths.jdk, &[], paths.release).map_err(|error| error.to_string())?;
    files
        .iter()
        .for_each(|file| program.add_compiled(file.binary_name.as_str(), file.bytes.clone()));
    Ok(program)
}

impl Editor<'_> {
    fn at(&self) -> At {
        At(initializer(self.class).map_or(self.class.position, |method| method.position))
    }

    fn body(&mut self) -> Option<&mut Block> {
        let mut methods = self.class.methods.iter_mut();
        methods.find(|method| method.name == names::CLINIT)?.body.as_mut()
    }

    fn own_field(&self, reference: &MemberRef) -> Option<&ir::Field> {
        let is_own = reference.owner == self.class.symbol.binary_name();
        self.class.fields.iter().find(|field| is_own && field.name == reference.name)
    }

    fn new_variable(&mut self, ty: Type) -> LocalId {
        self.variables.push(Variable { name: None, ty, is_erased: false, annotations: &[] });
        LocalId(self.variables.len() as u32 - 1)
    }

    fn local(&self, variable: LocalId) -> Expr {
        self.at().local(variable, self.variables[variable.0 as usize].ty.erasure())
    }

    fn string_type(&self) -> Type {
        self.symbols.known().string.erasure()
    }

    /// Adds a private synthetic method, which neither clients nor serialization can see.
    fn add_method(&mut self, variables: &[LocalId], result: Type, body: Block) -> MemberRef {
        let parameter = |&variable: &LocalId| Parameter {
            variable,
            ty: self.local(variable).ty,
            name: names::UNDERSCORE,
            flags: ParameterFlags::SYNTHETIC,
            listing: ir::Listing::Hidden,
        };
        let parameters = variables.iter().map(parameter).collect();
        // No Java source can declare a name with a hyphen.
        let name = Name::new(&format!("clinit-{}", self.class.methods.len()));
        let flags = MethodAccessFlags::PRIVATE | MethodAccessFlags::STATIC;
        let method = self.at().method(ir::Role::PartOfInitializer, flags, name, parameters, result);
        let reference = MemberRef::method(self.class.symbol, name, method.descriptor());
        self.class.methods.push(ir::Method { body: Some(body), ..method });
        reference
    }
}
