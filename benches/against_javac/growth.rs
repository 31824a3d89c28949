//! How the time grows with the size of generated code.

#[path = "../../tests/suite/compiler/generated.rs"]
mod generated;

use crate::measure::{Outcome, clinit, median_of};

pub fn print_table() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("T.java");
    println!("| Input | Cost | Time against a tenth of it |\n| --- | --- | --- |");
    for shape in generated::SHAPES {
        let measure = |size| {
            std::fs::write(&path, shape.source(size))?;
            median_of(9, clinit, &[path.display().to_string()])
        };
        let (tenth, whole) = (measure(shape.size / 10)?, measure(shape.size)?);
        let growth = whole.seconds / tenth.seconds;
        println!("| {} {} | {whole} | {growth:.1} |", shape.size, shape.name);
    }
    Ok(())
}
