//! Lambdas and method references, as `LambdaMetafactory` specifies them.

use super::*;
use crate::simulator::program::{CallSite, Dispatch, Extras, split_descriptor};

/// The lambda's class is initialized now, and with it the interfaces that have code.
pub fn new_lambda(jvm: &mut Simulator, site: &'static CallSite, captured: &[Value]) -> Step<Value> {
    let interface = jvm.program.class_of_descriptor(site.result);
    let extras = Extras::of(site, jvm.program).ok_or_else(|| jvm.abandon(captured))?;
    for direct in [interface].into_iter().chain(extras.interfaces) {
        let inherited = direct.superinterfaces().into_iter().chain([direct]);
        for each in inherited.filter(|each| each.has_instance_method_body()) {
            jvm.initialize(each, Cause::Instruction)?;
        }
    }
    Ok(jvm.heap.allocate(interface, captured.to_vec(), Kind::Lambda(site)))
}

/// `arguments` begins with the lambda.
pub fn call_lambda(
    jvm: &mut Simulator,
    site: &'static CallSite,
    called: &'static Method,
    arguments: &[Value],
) -> Step<Value> {
    let is_bridge = |extras: Extras| extras.bridges.contains(&called.descriptor);
    if site.interface_descriptor() != Some(called.descriptor)
        && !Extras::of(site, jvm.program).is_some_and(is_bridge)
    {
        // A marker's method of the same name.
        return jvm.call(called, arguments);
    }
    let enforced = site.arguments.get(2).and_then(|&index| site.class.method_type_at(index));
    let linked = site.implementation(jvm.program).zip(enforced);
    let ((dispatch, target), enforced) = linked.ok_or_else(|| jvm.abandon(arguments))?;
    let (enforced_parameters, enforced_result) = split_descriptor(enforced);

    let mut values =
        Arguments::from_slice(&jvm.heap.object(arguments[0]).ok_or(UNSUPPORTED)?.slots);
    let has_receiver = dispatch != Dispatch::Static && target.name != "<init>";
    let types = called.parameters.iter().zip(enforced_parameters);
    for (&argument, (declared, enforced)) in arguments[1..].iter().zip(types) {
        let cast = conversion::adapt(jvm, argument, declared, enforced)?;
        let position = values.len().checked_sub(has_receiver.into());
        let wanted = position.and_then(|position| target.parameters.get(position).copied());
        values.push(conversion::adapt(jvm, cast, enforced, wanted.unwrap_or(ANY_OBJECT))?);
    }
    if target.name == "<init>" {
        return jvm.construct(target, &values);
    } else if dispatch == Dispatch::Static {
        jvm.initialize(target.owner, Cause::Instruction)?;
    }
    let result = jvm.invoke(dispatch, target, &values)?;
    if is_polluted(jvm, result, target.result, enforced_result) {
        jvm.escape([result]);
        return Ok(jvm.doubt(Reason::Call(site.bootstrap)));
    }
    conversion::adapt(jvm, result, target.result, called.result)
}

/// The result is to be checked against the type of the lambda, but HotSpot lets some pass.
fn is_polluted(jvm: &Simulator, result: Value, declared: &str, enforced: &str) -> bool {
    declared != enforced
        && !is_primitive(declared)
        && enforced != "V"
        && result != Value::Null
        && (!jvm.follows_hotspot() || is_primitive(enforced))
        && conversion::fits(&jvm.heap, result, enforced) == Some(false)
}
