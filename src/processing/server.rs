//! Answers the bridge's questions about the program.

use super::describe::Describer;
use super::encode::Encoder;
use super::questions;
use super::wire::{Reader, Topic};
use crate::model::declare::for_each_nested;
use crate::model::symbols::Class;
use clinit_grammar::Name;
use rayon::prelude::*;

/// `None` if the request is malformed.
pub fn answer(topic: Topic, mut request: Reader, encoder: &mut Encoder) -> Option<()> {
    let world = encoder.world;
    match topic {
        Topic::DescribeClasses => describe_classes(request, encoder)?,
        Topic::DescribePackage => {
            encoder.package(&world.describe_package(world.package(request.text()?)));
        }
        Topic::DescribeModule => {
            encoder.module(&world.describe_module(Name::new(request.text()?)));
        }
        Topic::ListPackage => {
            let classes = world.classes_in(world.package(request.text()?));
            encoder.list(&classes, |encoder, class| encoder.class(class));
        }
        Topic::ListModules => {
            let names = world.library.module_graph();
            encoder.out.texts(names.iter().map(|name| name.as_str()));
        }
        Topic::FindClass => {
            let found = world.find_class(request.text()?);
            encoder.optional(found.as_ref(), |encoder, class| encoder.class(class));
        }
        Topic::DocComment => {
            let file = encoder.numbers.file(request.number()?)?;
            let comment = file.doc_comment(request.number()?);
            encoder.out.optional_text(comment.map(|span| &file.text()[span.range()]));
        }
        _ => _ = encoder.out.flag(questions::decide(topic, request, world)?),
    }
    Some(())
}

/// The request starts with a constant of `Model.Depth`.
fn describe_classes(mut request: Reader, encoder: &mut Encoder) -> Option<()> {
    let (world, depth) = (encoder.world, request.tag()?);
    let (with_members, with_nest) = (depth >= 1, depth >= 2);
    let mut classes: Vec<&'static Class> = Vec::new();
    for class in request.list(|request| Some(world.class(request.text()?)))? {
        if with_nest {
            for_each_nested(class, &mut |class| classes.push(class));
        } else {
            classes.push(class);
        }
    }
    let describe = |&class: &&'static Class| Describer::new(world, class).class(with_members);
    // Waking another thread costs more than a few classes do.
    let described: Vec<_> = classes.par_iter().with_min_len(16).map(describe).collect();
    encoder.list(&described, Encoder::described_class);
    Some(())
}
