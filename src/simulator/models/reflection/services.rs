//! `ServiceLoader`, over the providers that the input and the class path declare.

use super::*;
use crate::simulator::program::{Dispatch, Provider};

const FAILURE: &str = "java/util/ServiceConfigurationError";
const PROVIDER: &str = "java/util/ServiceLoader$Provider";
/// `Spliterator.ORDERED`
const ORDERED: Value = Value::Int(0x10);
/// In the place of an instance whose creation has begun or failed. A loader tries only once.
const SPENT: Value = Value::Int(0);

/// The method or constructor that makes an instance; `None` if the provider is not a valid one.
fn factory_of(provider: Provider, service: &'static JvmClass) -> Option<&'static Method> {
    let class = Some(provider.class).filter(|class| class.flags.contains(Flags::PUBLIC))?;
    let methods = class.members().methods.iter();
    let mut usable = methods
        .filter(|method| method.flags.contains(Flags::PUBLIC) && method.parameters.is_empty());
    let is_factory = |method: &&Method| method.name == "provider" && method.flags.is_static();
    let factory = usable.clone().find(is_factory).filter(|_| provider.is_from_module);
    let is_instantiable = !class.flags.is_abstract() && class.is_subtype_of(service) == Some(true);
    factory.or_else(|| usable.find(|method| method.name == "<init>" && is_instantiable))
}

/// Modules are searched in no defined order. Each package lies in one.
fn has_defined_order(providers: &[Provider]) -> bool {
    let declared = providers.iter().filter(|provider| provider.is_from_module);
    let mut packages = declared.map(|provider| provider.class.package());
    packages.next().is_none_or(|first| packages.all(|other| other == first))
}

pub fn load_services(
    jvm: &mut Simulator,
    method: &'static Method,
    arguments: &[Value],
) -> Option<Value> {
    let (service, loader) = match (method.name, arguments) {
        ("load", &[service]) => (service, loaders::context_loader(jvm)),
        ("load", &[service, Value::Null]) => (service, loaders::own_loader(&mut jvm.heap)),
        ("load", &[service, loader]) => (service, loader),
        _ => return None,
    };
    let service = jvm.heap.mirrored(service)?;
    let providers = jvm.program.providers(service);
    let factories = providers.iter().filter_map(|&provider| factory_of(provider, service));
    let found =
        factories.map(|each| jvm.heap.constant_object(PROVIDER, vec![], Kind::Provider(each)));
    let found = Vec::from_iter(found);
    // The JDK may have providers of its own, and an image or a later run another class path.
    let is_exact =
        jvm.settings.goal == Goal::Facts && service.is_program() && has_defined_order(&providers);
    if found.len() < providers.len()
        || !loaders::sees_program(jvm, loader)
        || !is_exact && !jvm.follows_hotspot()
    {
        jvm.escape(found.into_iter().chain([loader]));
        jvm.meet_unknown_code();
        return Some(jvm.doubt(Reason::Call(method)));
    }
    jvm.note_effect(Effect::Unknown(Reason::Call(method)));
    let instances = jvm.heap.array_holding("java/lang/Object", vec![Value::Null; found.len()]);
    let providers = jvm.heap.array_holding(PROVIDER, found);
    jvm.heap.freeze(providers);
    Some(jvm.heap.constant_object(method.owner.name, vec![providers, instances], Kind::Services))
}

/// `forEach` and `spliterator` are the JDK's own code, on top of `iterator`.
pub fn on_services(jvm: &mut Simulator, method: &'static Method, this: Value) -> Modelled {
    let &[providers, instances] = jvm.heap.object(this)?.slots.as_slice() else { return None };
    match method.name {
        "iterator" => {
            let slots = vec![providers, instances, Value::Int(0)];
            let iterator = jvm.program.class("java/util/Iterator");
            Some(Ok(jvm.heap.allocate(iterator, slots, Kind::ServiceIterator)))
        }
        "findFirst" => {
            let first = match next_position(&jvm.heap, instances, 0)? {
                Some(position) => instance_at(jvm, providers, instances, position),
                None => Ok(Value::Null),
            };
            let wrap =
                ("java/util/Optional", "ofNullable", "(Ljava/lang/Object;)Ljava/util/Optional;");
            Some(first.and_then(|first| jvm.call_library(wrap, &[first])))
        }
        "stream" => Some(stream_of_unknown_size(jvm, providers)),
        "reload" => {
            for slot in 0..jvm.heap.elements(instances)?.len() {
                jvm.write(instances, slot, Value::Null);
            }
            Some(Ok(Value::Unset))
        }
        _ => None,
    }
}

/// A stream that knew its size could answer `count` without creating any instance.
fn stream_of_unknown_size(jvm: &mut Simulator, array: Value) -> Step<Value> {
    const AS_LIST: &str = "([Ljava/lang/Object;)Ljava/util/List;";
    const SPLIT: &str = "(Ljava/util/Iterator;I)Ljava/util/Spliterator;";
    const STREAM: &str = "(Ljava/util/Spliterator;Z)Ljava/util/stream/Stream;";
    let list = jvm.call_library(("java/util/Arrays", "asList", AS_LIST), &[array])?;
    let iterator =
        jvm.call_library(("java/util/List", "iterator", "()Ljava/util/Iterator;"), &[list])?;
    let split = ("java/util/Spliterators", "spliteratorUnknownSize", SPLIT);
    let source = jvm.call_library(split, &[iterator, ORDERED])?;
    let stream = ("java/util/stream/StreamSupport", "stream", STREAM);
    jvm.call_library(stream, &[source, Value::truth(false)])
}

pub fn on_service_iterator(jvm: &mut Simulator, method: &Method, this: Value) -> Modelled {
    const POSITION: usize = 2;
    let &[providers, instances, _] = jvm.heap.object(this)?.slots.as_slice() else { return None };
    let from = jvm.read(this, POSITION, false).int()?;
    match (method.name, next_position(&jvm.heap, instances, from as usize)?) {
        ("hasNext", next) => Some(Ok(Value::truth(next.is_some()))),
        ("next", Some(position)) => {
            jvm.write(this, POSITION, Value::Int(position as i32 + 1));
            Some(instance_at(jvm, providers, instances, position))
        }
        ("next", None) => {
            let exception = jvm.heap.new_wrapper("java/util/NoSuchElementException", Value::Null);
            Some(Err(jvm.throw_value(exception)))
        }
        _ => None,
    }
}

/// The outer `None` if it is unknown.
fn next_position(heap: &Heap, instances: Value, from: usize) -> Option<Option<usize>> {
    let instances = heap.elements(instances)?;
    let next = (from..instances.len()).find(|&position| instances[position] != SPENT);
    (!next.is_some_and(|position| instances[position].is_unknown())).then_some(next)
}

fn instance_at(
    jvm: &mut Simulator,
    providers: Value,
    instances: Value,
    position: usize,
) -> Step<Value> {
    let cached = jvm.read(instances, position, false);
    if cached != Value::Null {
        return Ok(cached);
    }
    let provider = jvm.read(providers, position, true);
    let Some(Kind::Provider(factory)) = jvm.heap.kind_of(provider) else { return Err(UNSUPPORTED) };
    jvm.write(instances, position, SPENT);
    let instance = provide(jvm, factory)?;
    jvm.write(instances, position, instance);
    Ok(instance)
}

pub fn on_provider(jvm: &mut Simulator, method: &Method, factory: &'static Method) -> Modelled {
    match method.name {
        "get" => Some(provide(jvm, factory)),
        "type" if factory.flags.is_static() => {
            Some(Ok(jvm.heap.mirror(jvm.program.described(factory.result))))
        }
        "type" => Some(Ok(jvm.heap.mirror(factory.owner))),
        _ => None,
    }
}

fn provide(jvm: &mut Simulator, factory: &'static Method) -> Step<Value> {
    let first_thrown = jvm.thrown_count();
    let instance = match jvm.call_member(Dispatch::Static, factory, &[]) {
        Ok(Value::Null) => Err(jvm.throw("NullPointerException")),
        other => other,
    };
    jvm.wrap_exceptions(first_thrown, FAILURE, |_, _| Some(true));
    instance
}
