//! The arguments of `LambdaMetafactory`.

use crate::backend::ir::{Bootstrap, Closure, MemberRef, PoolEntry, method_descriptor};
use crate::model::symbols::{Class, Flags, Method, Type};
use crate::model::types::{Types, parts};
use clinit_grammar::arena;

const IS_SERIALIZABLE: i32 = 1;
const HAS_MARKERS: i32 = 2;
const HAS_BRIDGES: i32 = 4;

const STANDARD_FACTORY: &str = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;\
    Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;\
    Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;";

const ALTERNATIVE_FACTORY: &str = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;\
    Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;";

pub fn metafactory(
    closure: &Closure,
    interface: Type,
    handle: PoolEntry,
    types: &Types,
) -> Bootstrap {
    let (function, known) = (closure.function, types.known);
    let instantiated = method_descriptor(function.parameters.iter().copied(), function.result);
    let erased = PoolEntry::MethodType(function.method.descriptor());
    let mut arguments = vec![erased, handle, PoolEntry::MethodType(instantiated)];
    let classes = parts(&closure.target).iter().filter_map(|part| part.erasure().class());
    let is_marker = |class: &&'static Class| {
        !interface.is_class(class) && ![known.object, known.serializable].contains(class)
    };
    let markers = classes.clone().filter(is_marker).map(|class| PoolEntry::class(class.erasure()));
    let markers = Some(Vec::from_iter(markers)).filter(|markers| !markers.is_empty());
    let abstracts = classes.clone().filter_map(|class| types.function_methods(class)).flatten();
    let defaults = classes.flat_map(|class| replaced_defaults(class, closure, types));
    let mut bridges = Vec::new();
    for method in abstracts.copied().chain(defaults) {
        let bridge = PoolEntry::MethodType(method.descriptor());
        if bridge != erased && !bridges.contains(&bridge) {
            bridges.push(bridge);
        }
    }
    let is_serializable = types.has_supertype(closure.target, known.serializable);
    let is_intersection = matches!(closure.target, Type::Intersection(_));
    let (name, descriptor) = if is_serializable || is_intersection || !bridges.is_empty() {
        let flags = if is_serializable { IS_SERIALIZABLE } else { 0 }
            | if markers.is_some() { HAS_MARKERS } else { 0 };
        arguments.push(PoolEntry::Integer(flags | HAS_BRIDGES));
        for list in markers.into_iter().chain([bridges]) {
            arguments.push(PoolEntry::Integer(list.len() as i32));
            arguments.extend(list);
        }
        ("altMetafactory", ALTERNATIVE_FACTORY)
    } else {
        ("metafactory", STANDARD_FACTORY)
    };
    let method = MemberRef::library("java/lang/invoke/LambdaMetafactory", name, descriptor);
    Bootstrap { method, arguments: arena::copy(&arguments) }
}

/// The default methods to which type arguments give the signature of the function.
fn replaced_defaults(
    class: &'static Class,
    closure: &Closure,
    types: &Types,
) -> Vec<&'static Method> {
    let function = closure.function.method;
    let classes = [&class].into_iter().chain(class.ancestors());
    let named = classes.flat_map(|class| class.members().methods_named(function.name));
    let seen = |method| types.method_type(closure.target, method);
    let is_replaced = |method: &&'static Method| {
        method.flags.contains(Flags::DEFAULT)
            && !types.overrides(function, method, class)
            && types.is_subsignature(&seen(function), &seen(method))
    };
    named.copied().filter(is_replaced).collect()
}
