//! Which annotations are present in a round, and in which roots.

use super::*;
use crate::processing::Root;
use rayon::prelude::*;

/// Each annotation's type with the numbers of its roots, in the order in which they are first met.
pub struct Index(pub Vec<(Mirror, Vec<usize>)>);

/// Those in one root, each once.
#[derive(Default)]
struct Present(Vec<Mirror>);

fn is_same(first: &Mirror, second: &Mirror) -> bool {
    match (&first.shape, &second.shape) {
        (Shape::Unresolved { name, .. }, Shape::Unresolved { name: other, .. }) => name == other,
        _ => first.class() == second.class(),
    }
}

impl Index {
    pub fn of(world: &World, roots: &[Root]) -> Index {
        let in_each: Vec<_> = roots.par_iter().map(|&root| Present::in_root(world, root)).collect();
        let mut index: Vec<(Mirror, Vec<usize>)> = Vec::new();
        for (number, present) in in_each.into_iter().enumerate() {
            for ty in present.0 {
                match index.iter_mut().find(|entry| is_same(&entry.0, &ty)) {
                    Some(entry) => entry.1.push(number),
                    None => index.push((ty, vec![number])),
                }
            }
        }
        Index(index)
    }
}

impl Present {
    fn in_root(world: &World, root: Root) -> Present {
        let mut present = Present::default();
        match root {
            Root::Class(class) => present.class(world, class),
            Root::Package(package) => present.add(&world.describe_package(package).declaration),
            Root::Module(name) => present.add(&world.describe_module(name).declaration),
        }
        present
    }

    fn insert(&mut self, ty: &Mirror) {
        if !self.0.iter().any(|known| is_same(known, ty)) {
            self.0.push(ty.clone());
        }
    }

    /// The annotations in a container are present too.
    fn add(&mut self, declaration: &Declaration) {
        for annotation in &declaration.annotations {
            for (_, value) in &annotation.values {
                let Content::Array(parts) = &value.content else { continue };
                for part in parts {
                    if let Content::Annotation(inner) = &part.content
                        && let Some(class) = inner.ty.class()
                        && class.meta_annotations().container == annotation.ty.class()
                    {
                        self.insert(&inner.ty);
                    }
                }
            }
            self.insert(&annotation.ty);
        }
    }

    fn class(&mut self, world: &World, class: &'static Class) {
        let described = Describer::new(world, class).class(true);
        let above = class.superclasses().skip(1);
        for annotation in above.flat_map(|above| Describer::new(world, above).annotations()) {
            if annotation.ty.class().is_some_and(|class| class.meta_annotations().is_inherited) {
                self.insert(&annotation.ty);
            }
        }
        self.add(&described.declaration);
        described.type_parameters.iter().for_each(|each| self.add(&each.declaration));
        for member in described.members.iter().flatten() {
            match member {
                Member::Class(inner) => self.class(world, inner),
                Member::Component(variable) | Member::Field { variable, .. } => {
                    self.add(&variable.declaration);
                }
                Member::Method(method) => {
                    self.add(&method.declaration);
                    method.type_parameters.iter().for_each(|each| self.add(&each.declaration));
                    method.parameters.iter().for_each(|each| self.add(&each.declaration));
                }
            }
        }
    }
}
