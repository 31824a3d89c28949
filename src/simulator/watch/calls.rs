//! The program's calls, with the marks of early `null`s kept wherever its own code gets them.

use super::*;
use crate::simulator::program::Dispatch;

/// An invocation instruction of the program, in search of hazards.
pub fn invoke_watched(
    jvm: &mut Simulator,
    dispatch: Dispatch,
    method: &'static Method,
    arguments: &mut [Value],
) -> Step<Value> {
    if dispatch == Dispatch::Virtual
        && let Some((dispatch, target, mut arguments)) = behind_lambda(jvm, method, arguments)
    {
        if dispatch == Dispatch::Static {
            jvm.initialize(target.owner, Cause::Instruction)?;
        }
        return invoke_watched(jvm, dispatch, target, &mut arguments);
    }
    let receiver = arguments.first().and_then(|&receiver| jvm.heap.object(receiver));
    let target = match (dispatch, receiver.filter(|object| object.kind == Kind::Plain)) {
        (Dispatch::Static, _) | (Dispatch::Special, Some(_)) => Some(method),
        (Dispatch::Virtual, Some(&Object { class, .. })) => jvm.select(class, method),
        _ => None,
    };
    if dispatch == Dispatch::Virtual {
        locks::watch_lock_call(jvm, method, arguments);
    }
    // A constructor that is given a `null` builds something else than was meant.
    if let Some(target) = target.filter(|it| it.owner.is_program() && it.name != "<init>") {
        let is_other_class = jvm.heap.held.last().is_some_and(|&class| class != target.owner);
        if dispatch == Dispatch::Static && is_other_class && jvm.settings.remembers {
            return bootstraps::call_other_class(jvm, target, arguments);
        }
        return jvm.enter(target, arguments);
    }
    nulls::unmark_arguments(jvm, method, arguments);
    let result = jvm.invoke(dispatch, method, arguments)?;
    Ok(jvm.watch.nulls.mark_result(&mut jvm.log, method, result))
}

/// The call that a lambda makes, if it passes all values on as they are.
fn behind_lambda(
    jvm: &Simulator,
    called: &Method,
    arguments: &[Value],
) -> Option<(Dispatch, &'static Method, Arguments)> {
    let (&lambda, given) = arguments.split_first()?;
    let Object { kind: Kind::Lambda(site), slots, .. } = jvm.heap.object(lambda)? else {
        return None;
    };
    let (dispatch, target) = site.implementation(jvm.program)?;
    let receiver = (dispatch != Dispatch::Static).then_some("Ljava/lang/Object;");
    let taken = receiver.iter().chain(&target.parameters).chain([&target.result]);
    let passed = site.parameters.iter().chain(&called.parameters).chain([&called.result]);
    let primitive = |descriptor: &&'static str| (descriptor.len() == 1).then_some(*descriptor);
    let is_plain = site.name == called.name
        && called.flags.is_abstract()
        && target.name != "<init>"
        && taken.map(primitive).eq(passed.map(primitive));
    // The cast of an argument that does not fit is left to the model.
    let fits = |(&value, descriptor): (&Value, &str)| {
        value.object().is_none()
            || jvm.heap.is_instance(value, jvm.program.described(descriptor)) == Some(true)
    };
    let captured =
        (0..).zip(slots).map(|(slot, &it)| jvm.watch.nulls.carried(lambda, Value::Int(slot), it));
    let all: Arguments = captured.chain(given.iter().copied()).collect();
    let owner = target.owner.descriptor();
    let types = target.parameters.iter().rev().copied().chain([owner.as_str()]);
    (is_plain && all.iter().rev().zip(types).all(fits)).then_some((dispatch, target, all))
}
