//! Method handles and var handles whose targets are known.

mod invocation;
mod lookup;
mod variables;

pub use invocation::on_handle;
pub use lookup::{handle_constant, on_lookup};
pub use variables::on_variable;

use super::*;
use crate::simulator::program::split_descriptor;
use crate::simulator::state::Handle;

/// A method type, by descriptors.
#[derive(Clone, PartialEq)]
struct Signature {
    parameters: Vec<String>,
    result: String,
}

impl Signature {
    fn new(parameters: &[&str], result: &str) -> Signature {
        let parameters = parameters.iter().map(|&each| each.to_owned()).collect();
        Signature { parameters, result: result.to_owned() }
    }

    fn of(method: &Method) -> Signature {
        Signature::new(&method.parameters, method.result)
    }

    fn descriptor(&self) -> String {
        format!("({}){}", self.parameters.concat(), self.result)
    }
}

/// A signature-polymorphic method is linked to a stand-in, which has the call site's descriptor.
fn is_polymorphic(method: &Method) -> bool {
    method.owner.is_missing()
}

/// The static methods, and those of a lookup that is unknown.
pub fn on_handle_factory(
    jvm: &mut Simulator,
    method: &'static Method,
    arguments: &[Value],
) -> Modelled {
    let result = match (method.name, arguments) {
        ("lookup", []) => new_lookup(&mut jvm.heap, Some(jvm.stack.caller()?)),
        ("publicLookup", []) => new_lookup(&mut jvm.heap, None),
        ("privateLookupIn", &[target, lookup]) => {
            let target = jvm.heap.mirrored(target).filter(|class| class.is_program())?;
            let Kind::Lookup(Some(_)) = jvm.heap.kind_of(lookup)? else { return None };
            if !target.is_input() {
                jvm.fallible(method);
            }
            new_lookup(&mut jvm.heap, Some(target))
        }
        ("ensureInitialized", &[lookup, class]) if lookup.is_unknown() => {
            jvm.fallible(method);
            return Some(
                jvm.initialize(jvm.heap.mirrored(class)?, Cause::Reflection).map(|()| class),
            );
        }
        ("methodType", _) => {
            let mut types = Vec::new();
            for (&argument, &descriptor) in arguments.iter().zip(&method.parameters) {
                match descriptor {
                    "[Ljava/lang/Class;" => types.extend(jvm.read_elements(argument)?),
                    _ => types.push(argument),
                }
            }
            let signature = signature_from(&jvm.heap, &types)?;
            new_method_type(&mut jvm.heap, &signature)
        }
        ("insertArguments", &[handle, Value::Int(position), values]) => {
            let values = jvm.read_elements(values)?;
            return invocation::insert_arguments(jvm, handle, position.try_into().ok()?, &values);
        }
        _ => return None,
    };
    Some(Ok(result))
}

fn new_lookup(heap: &mut Heap, caller: Option<&'static JvmClass>) -> Value {
    let class = "java/lang/invoke/MethodHandles$Lookup";
    heap.constant_object(class, Vec::new(), Kind::Lookup(caller))
}

fn new_method_type(heap: &mut Heap, signature: &Signature) -> Value {
    let types = [&signature.result].into_iter().chain(&signature.parameters);
    let slots = types.map(|descriptor| heap.mirror(heap.program.described(descriptor))).collect();
    heap.constant_object("java/lang/invoke/MethodType", slots, Kind::MethodType)
}

/// From the classes of a result and of parameters.
fn signature_from(heap: &Heap, mirrors: &[Value]) -> Option<Signature> {
    let mut types = mirrors.iter().map(|&each| Some(heap.mirrored(each)?.descriptor()));
    let result = types.next()??;
    let parameters: Vec<String> = types.collect::<Option<_>>()?;
    parameters.iter().all(|each| each != "V").then_some(Signature { parameters, result })
}

fn signature(heap: &Heap, method_type: Value) -> Option<Signature> {
    let method_type = heap.object(method_type).filter(|each| each.kind == Kind::MethodType)?;
    signature_from(heap, &method_type.slots)
}

pub fn on_method_type(
    jvm: &mut Simulator,
    method: &'static Method,
    this: Value,
    arguments: &[Value],
) -> Modelled {
    let mut types = jvm.heap.object(this)?.slots.clone();
    Some(Ok(match (method.name, arguments) {
        ("returnType", []) => *types.first()?,
        ("parameterCount", []) => Value::Int(types.len() as i32 - 1),
        ("parameterType", &[Value::Int(position @ 0..)]) => *types.get(position as usize + 1)?,
        ("changeReturnType", &[result]) => {
            *types.first_mut()? = result;
            let signature = signature_from(&jvm.heap, &types)?;
            new_method_type(&mut jvm.heap, &signature)
        }
        _ => return jvm.fallible(method),
    }))
}

pub fn method_type_constant(heap: &mut Heap, class: &JvmClass, index: u16) -> Option<Value> {
    let (parameters, result) = split_descriptor(class.method_type_at(index)?);
    Some(new_method_type(heap, &Signature::new(&parameters, result)))
}

fn new_handle(heap: &mut Heap, handle: Handle, signature: &Signature, held: &[Value]) -> Value {
    let slots = [&[new_method_type(heap, signature)], held].concat();
    heap.constant_object("java/lang/invoke/MethodHandle", slots, Kind::Handle(handle))
}
