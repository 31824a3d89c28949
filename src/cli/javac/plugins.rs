//! Finds a javac plugin that starts without being asked for.

use super::Stop;
use super::hand_over::Need;
use crate::classfile::{ClassFile, Location, Member, opcode};
use ristretto_classfile::MethodAccessFlags;
use ristretto_classfile::byte_reader::ByteReader;

const PLUGIN: &str = "com.sun.source.util.Plugin";
/// Damaged class files can describe a cycle.
const MOST_SUPERTYPES: usize = 100;

/// `path` is where javac seeks processors, whether or not it runs them.
pub(super) fn check(path: &[&Location]) -> Result<(), Stop> {
    let mut plugins = path.iter().flat_map(|location| location.providers(PLUGIN));
    let Some(plugin) = plugins.find(|plugin| may_start_by_itself(path, plugin)) else {
        return Ok(());
    };
    Err(Stop::NeedsJavac(Need {
        cause: format!("the plugin {plugin}"),
        refusal: format!(
            "clinit cannot run the plugin {plugin}; use javac for this module, or take it off the path"
        ),
    }))
}

fn read(path: &[&Location], binary_name: &str) -> Option<ClassFile> {
    let (package, name) = binary_name.rsplit_once('/').unwrap_or(("", binary_name));
    let entry = path.iter().find_map(|location| location.read(package, &format!("{name}.class")));
    ClassFile::parse(entry?.ok()?.bytes).ok()
}

/// True if it has or inherits an `autoStart` that does more than return false.
fn may_start_by_itself(path: &[&Location], plugin: &str) -> bool {
    let mut rest = vec![plugin.replace('.', "/")];
    for _ in 0..MOST_SUPERTYPES {
        let Some(name) = rest.pop() else { break };
        let Some(class) = read(path, &name) else { continue };
        let is_written = |each: &&Member| each.access_flags & MethodAccessFlags::BRIDGE.bits() == 0;
        let mut methods = class.methods.iter().filter(is_written);
        let found = methods.find(|each| each.name == "autoStart" && each.descriptor == "()Z");
        if let Some(code) = found.and_then(|method| method.attributes.reader("Code")) {
            return !returns_false(code);
        }
        rest.extend(class.interfaces.iter().chain(&class.superclass).map(|name| name.to_string()));
    }
    false
}

/// The instructions follow three sizes (JVMS 4.7.3).
fn returns_false(mut code: ByteReader) -> bool {
    code.read_bytes(10).is_ok_and(|start| start[8..] == [opcode::ICONST_0, opcode::IRETURN])
}
