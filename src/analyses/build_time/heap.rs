//! What the statics of a class put into the image heap, and whether native-image takes it.

use super::configuration::is_listable;
use super::{Obstacle, unplaced};
use crate::simulator::program::{Field, JvmClass};
use crate::simulator::{Simulator, Value};

/// With their subtypes. They hold a seed, or something of the process that builds the image.
const REFUSED: [&str; 12] = [
    "java/io/FileDescriptor",
    "java/lang/Thread",
    "java/lang/foreign/Arena",
    "java/lang/foreign/MemorySegment",
    "java/lang/management/PlatformManagedObject",
    "java/lang/ref/Cleaner",
    "java/lang/ref/Cleaner$Cleanable",
    "java/nio/MappedByteBuffer",
    "java/util/Random",
    "java/util/SplittableRandom",
    "java/util/zip/ZipFile",
    "javax/management/MBeanServerConnection",
];

/// A class of the program that must be marked for build time, because of an object in the heap.
#[derive(Clone, Copy)]
pub(super) struct Held {
    pub class: &'static JvmClass,
    /// The first static that leads to such an object.
    pub field: &'static Field,
}

/// The class of a lambda needs no mark of its own, but goes by the interfaces that it initializes.
fn classes_to_mark(simulator: &Simulator, object: Value) -> Vec<&'static JvmClass> {
    let Some(interfaces) = simulator.heap.interfaces_of_lambda(object) else {
        return Vec::from_iter(simulator.heap.class_of(object));
    };
    let inherited = interfaces.into_iter().flat_map(JvmClass::ancestry);
    inherited.filter(|each| each.is_interface() && each.has_instance_method_body()).collect()
}

/// After a run that initialized `class`.
pub(super) fn held_by(
    simulator: &Simulator,
    class: &'static JvmClass,
) -> Result<Vec<Held>, Vec<Obstacle>> {
    let statics = &class.members().statics;
    let roots: Vec<Value> = statics.iter().map(|field| simulator.static_value(field)).collect();
    let (mut held, mut obstacles) = (Vec::<Held>::new(), Vec::new());
    let mut seen = rustc_hash::FxHashSet::default();
    for (position, object) in simulator.heap.reachable_from_each(&roots) {
        let field = &statics[position];
        for class in classes_to_mark(simulator, object) {
            if !seen.insert(class) {
                continue;
            }
            let is_refused = class.ancestry().any(|ancestor| REFUSED.contains(&ancestor.name));
            if is_refused || !is_listable(class) {
                let text = format!("holds a {class} in {field}, which native-image refuses");
                obstacles.push(unplaced(text));
            } else if class.is_program() {
                held.push(Held { class, field });
            }
        }
    }
    if obstacles.is_empty() { Ok(held) } else { Err(obstacles) }
}
