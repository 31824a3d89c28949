//! Method handles and var handles whose targets are known.

mod invocation;
mod lookup;
mod variables;

use super::kind::Handle;
use super::*;
use crate::simulator::program::split_descriptor;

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

impl Simulator<'_> {
    /// The static methods, and those of a lookup that is unknown.
    pub(super) fn model_of_handle_factory(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Modelled {
        let result = match (method.name, arguments) {
            ("lookup", []) => self.new_lookup(Some(self.caller()?)),
            ("publicLookup", []) => self.new_lookup(None),
            ("privateLookupIn", &[target, lookup]) => {
                let target = self.mirrored(target).filter(|class| class.is_program())?;
                let Kind::Lookup(Some(_)) = self.kind_of(lookup)? else { return None };
                if !target.is_input() {
                    self.fallible(method);
                }
                self.new_lookup(Some(target))
            }
            ("ensureInitialized", &[lookup, class]) if lookup.is_unknown() => {
                self.fallible(method);
                return Some(
                    self.initialize(self.mirrored(class)?, Cause::Reflection).map(|()| class),
                );
            }
            ("methodType", _) => {
                let mut types = Vec::new();
                for (&argument, &descriptor) in arguments.iter().zip(&method.parameters) {
                    match descriptor {
                        "[Ljava/lang/Class;" => types.extend(self.read_elements(argument)?),
                        _ => types.push(argument),
                    }
                }
                let signature = self.signature_from(&types)?;
                self.new_method_type(&signature)
            }
            ("insertArguments", &[handle, Value::Int(position), values]) => {
                let values = self.read_elements(values)?;
                return self.insert_arguments(handle, position.try_into().ok()?, &values);
            }
            _ => return None,
        };
        Some(Ok(result))
    }

    fn new_lookup(&mut self, caller: Option<&'static JvmClass>) -> Value {
        let class = "java/lang/invoke/MethodHandles$Lookup";
        self.constant_object(class, Vec::new(), Kind::Lookup(caller))
    }

    fn new_method_type(&mut self, signature: &Signature) -> Value {
        let types = [&signature.result].into_iter().chain(&signature.parameters);
        let slots = types.map(|descriptor| self.mirror(self.described(descriptor))).collect();
        self.constant_object("java/lang/invoke/MethodType", slots, Kind::MethodType)
    }

    /// From the classes of a result and of parameters.
    fn signature_from(&self, mirrors: &[Value]) -> Option<Signature> {
        let mut types = mirrors.iter().map(|&each| Some(self.mirrored(each)?.descriptor()));
        let result = types.next()??;
        let parameters: Vec<String> = types.collect::<Option<_>>()?;
        parameters.iter().all(|each| each != "V").then_some(Signature { parameters, result })
    }

    fn signature(&self, method_type: Value) -> Option<Signature> {
        let method_type = self.object(method_type).filter(|each| each.kind == Kind::MethodType)?;
        self.signature_from(&method_type.slots)
    }

    pub(super) fn model_of_method_type(
        &mut self,
        method: &'static Method,
        this: Value,
        arguments: &[Value],
    ) -> Modelled {
        let mut types = self.object(this)?.slots.clone();
        Some(Ok(match (method.name, arguments) {
            ("returnType", []) => *types.first()?,
            ("parameterCount", []) => Value::Int(types.len() as i32 - 1),
            ("parameterType", &[Value::Int(position @ 0..)]) => {
                *types.get(position as usize + 1)?
            }
            ("changeReturnType", &[result]) => {
                *types.first_mut()? = result;
                self.new_method_type(&self.signature_from(&types)?)
            }
            _ => return self.fallible(method),
        }))
    }

    pub(super) fn method_type_constant(&mut self, class: &JvmClass, index: u16) -> Option<Value> {
        let (parameters, result) = split_descriptor(lambdas::method_type_at(class, index)?);
        Some(self.new_method_type(&Signature::new(&parameters, result)))
    }

    fn new_handle(&mut self, handle: Handle, signature: &Signature, held: &[Value]) -> Value {
        let slots = [&[self.new_method_type(signature)], held].concat();
        self.constant_object("java/lang/invoke/MethodHandle", slots, Kind::Handle(handle))
    }
}
