//! Writes the small jars that clinit itself needs.

use std::io::Write;

/// Each entry is a path and its bytes.
pub fn write_jar(entries: &[(String, Vec<u8>)]) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in entries {
        let (mut entry, configuration) = archive.new_file(name.as_str()).start()?;
        let mut writer = configuration.wrap(&mut entry);
        writer.write_all(bytes)?;
        let (_, descriptor) = writer.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()
}
