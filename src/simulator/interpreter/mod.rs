//! Executes bytecode, on all the paths that unknown values leave open.

mod activation;
mod calls;
mod exceptions;
mod frame;
mod initialize;
mod instructions;
mod paths;

pub(super) use activation::Activation;
pub(super) use frame::{Arguments, Frame};

use super::*;
