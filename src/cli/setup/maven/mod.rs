//! Maven's core extension, which clinit compiles from `UseClinit.java`.
//!
//! Two properties would do for a plain build, but Maven then drops the toolchain.

use super::sealed::{SEAL_SIZE, SealedFile};
use super::{file_uri, unwritable};
use crate::backend::emit::ClassFile;
use crate::classfile::Jdk;
use crate::cli::paths_for;
use crate::cli::session::Failure;
use crate::driver::{self, Output, Request};
use std::path::Path;

/// The last two only stand in for Maven's while the first is compiled.
const SOURCES: [(&str, &str); 3] = [
    ("UseClinit.java", include_str!("UseClinit.java")),
    (
        "MojoExecutionListener.java",
        "package org.apache.maven.execution; public interface MojoExecutionListener {}",
    ),
    (
        "MojoExecutionEvent.java",
        "package org.apache.maven.execution; public class MojoExecutionEvent {}",
    ),
];

const COMPONENTS: &str = "<component-set><components><component>
  <role>org.apache.maven.execution.MojoExecutionListener</role>
  <role-hint>clinit</role-hint>
  <implementation>clinit.UseClinit</implementation>
</component></components></component-set>
";

pub(super) fn extension(jdk: &Jdk, folder: &Path, compiler: &Path) -> Result<SealedFile, Failure> {
    let mut entries = vec![
        ("META-INF/plexus/components.xml".to_owned(), COMPONENTS.into()),
        ("clinit/compiler.txt".to_owned(), file_uri(compiler).into()),
    ];
    let is_own = |class: &ClassFile| class.binary_name.as_str().starts_with("clinit/");
    let classes = compile(jdk)?.into_iter().filter(is_own);
    entries.extend(classes.map(|class| (format!("{}.class", class.binary_name), class.bytes)));
    let path = folder.join("clinit-maven.jar");
    let contents = jar(&entries).map_err(|cause| unwritable(&path, cause))?;
    Ok(SealedFile { path, contents })
}

fn compile(jdk: &Jdk) -> Result<Vec<ClassFile>, Failure> {
    let folder = tempfile::tempdir().map_err(|cause| unwritable(&std::env::temp_dir(), cause))?;
    let mut sources = Vec::new();
    for (name, text) in SOURCES {
        let path = folder.path().join(name);
        std::fs::write(&path, text).map_err(|cause| unwritable(&path, cause))?;
        sources.push(path);
    }
    // Maven itself may run on Java 8.
    let paths = paths_for(jdk.clone(), Some("8")).map_err(Failure::WrongCall)?;
    let outcome =
        driver::compile(&Request { output: Output::Memory, ..Request::new(sources, paths) });
    if driver::has_errors(&outcome.diagnostics) {
        return Err(Failure::Errors(outcome.diagnostics));
    }
    Ok(outcome.classes)
}

fn jar(entries: &[(String, Vec<u8>)]) -> Result<Vec<u8>, rawzip::Error> {
    let mut bytes = crate::classfile::write_jar(entries)?;
    // A zip file ends in the length of its comment.
    bytes.truncate(bytes.len() - size_of::<u16>());
    bytes.extend((SEAL_SIZE as u16).to_le_bytes());
    Ok(bytes)
}
