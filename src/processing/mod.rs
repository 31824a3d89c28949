//! Annotation processors. They are Java, so they run in a child JVM, on the bridge: a small Java
//! program that presents clinit's symbols as `javax.lang.model`.
//!
//! During a round the bridge asks and clinit answers. `describe` turns symbols into what it needs,
//! `encode` and `wire` into bytes. The order of the rounds is the driver's.

pub mod bridge;
mod charset;
mod describe;
mod encode;
mod jvm;
mod options;
mod problem;
mod questions;
mod server;
mod session;
mod wire;

pub use charset::JdkCharset;
pub use describe::World;
pub use jvm::Jvm;
pub use options::Options;
pub use problem::{Breakdown, ProcessingProblem};
pub use session::{GeneratedFile, Level, Message, Root, Round, RoundResult, Session};
