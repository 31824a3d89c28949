//! `clinit-javac` in the place of javac: its flags, its paths and the tools that call it.

#[cfg(unix)]
mod build_tools;
#[cfg(unix)]
mod class_path;
mod drop_in;
mod encodings;
mod flags;
#[cfg(unix)]
mod hand_over;
mod module_path;
mod module_sources;
mod platform;
