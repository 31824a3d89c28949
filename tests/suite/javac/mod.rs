//! `clinit-javac` in the place of javac: its flags, its paths and the tools that call it.

mod build_tools;
#[cfg(unix)]
mod class_path;
mod drop_in;
mod flags;
mod module_path;
mod module_sources;
mod platform;
