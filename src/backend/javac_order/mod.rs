//! What the JLS and the JVMS leave open, and equal bytes need to be as javac has it.
//!
//! Each file states a rule that javac's class files show. None changes what a program does.

pub mod anonymous_throws;
pub mod bridges;
pub mod dropped;
pub mod duplicates;
pub mod methods;
pub mod pruned;
pub mod stale_position;
pub mod start;

use crate::model::symbols::Class;
use crate::semantics::typed::{ClassBody, Member};
use clinit_grammar::Span;
use duplicates::Duplicates;
use rustc_hash::FxHashMap;

/// What `lower` notes about a nest, for `emit` to fill its pools and tables in javac's order.
#[derive(Default)]
pub struct Traces {
    pub duplicates: Duplicates,
    /// The classes that open the constant pool of a class.
    pub pruned: FxHashMap<&'static Class, Vec<&'static Class>>,
    pub initializers: FxHashMap<&'static Class, Vec<Span>>,
}

/// A method that runs the initializers lists the type annotations of the fields before those of
/// the blocks.
pub fn initializer_spans(class: &ClassBody) -> Vec<Span> {
    let (mut fields, mut blocks) = (Vec::new(), Vec::new());
    for member in &class.members {
        match member {
            Member::Field(_, Some(value)) => fields.push(value.span),
            Member::Initializer(syntax, _) => blocks.push(syntax.span),
            _ => {}
        }
    }
    [fields, blocks].concat()
}
