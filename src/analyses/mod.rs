//! What classes do when they are initialized. It works on class files, so it serves any jar;
//! sources, where there are any, only add detail.

pub mod build_time;
mod call_path;
pub mod constants;
pub mod explain;
pub mod explore;
pub mod hazards;
mod naming;
mod picture;
mod shards;
mod sources;
mod text;
pub mod trace;

pub use naming::class_named;
pub use shards::ShowProgress;
pub use sources::Sources;

/// The result of an analysis.
pub trait Report {
    fn to_json(&self) -> serde_json::Value;
    fn to_text(&self) -> String;
}
