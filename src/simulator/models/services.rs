//! `ServiceLoader`, over the providers that the input and the class path declare.

use super::*;
use crate::base::flags::Flags;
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
    let mut packages = declared.map(|provider| package_of(provider.class));
    packages.next().is_none_or(|first| packages.all(|other| other == first))
}

impl Simulator<'_> {
    pub(super) fn load_services(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Option<Value> {
        let (service, loader) = match (method.name, arguments) {
            ("load", &[service]) => (service, self.context_loader()),
            ("load", &[service, Value::Null]) => (service, self.own_loader()),
            ("load", &[service, loader]) => (service, loader),
            _ => return None,
        };
        let service = self.mirrored(service)?;
        let providers = self.program.providers(service);
        let factories = providers.iter().filter_map(|&provider| factory_of(provider, service));
        let found =
            factories.map(|each| self.constant_object(PROVIDER, vec![], Kind::Provider(each)));
        let found = Vec::from_iter(found);
        // The JDK may have providers of its own, and an image or a later run another class path.
        let is_exact = self.settings.goal == Goal::Facts
            && service.is_program()
            && has_defined_order(&providers);
        if found.len() < providers.len()
            || !self.sees_program(loader)
            || !is_exact && !self.follows_hotspot()
        {
            self.escape(found.into_iter().chain([loader]));
            self.meet_unknown_code();
            return Some(self.doubt(Reason::Call(method)));
        }
        self.note_effect(Effect::Unknown(Reason::Call(method)));
        let instances = self.array_holding("java/lang/Object", vec![Value::Null; found.len()]);
        let providers = self.array_holding(PROVIDER, found);
        self.freeze(providers);
        Some(self.constant_object(method.owner.name, vec![providers, instances], Kind::Services))
    }

    /// `forEach` and `spliterator` are the JDK's own code, on top of `iterator`.
    pub(super) fn model_of_services(&mut self, method: &'static Method, this: Value) -> Modelled {
        let &[providers, instances] = self.object(this)?.slots.as_slice() else { return None };
        match method.name {
            "iterator" => {
                let slots = vec![providers, instances, Value::Int(0)];
                let iterator = self.program.class("java/util/Iterator");
                Some(Ok(self.allocate(iterator, slots, Kind::ServiceIterator)))
            }
            "findFirst" => {
                let first = match self.next_position(instances, 0)? {
                    Some(position) => self.instance_at(providers, instances, position),
                    None => Ok(Value::Null),
                };
                let wrap = (
                    "java/util/Optional",
                    "ofNullable",
                    "(Ljava/lang/Object;)Ljava/util/Optional;",
                );
                Some(first.and_then(|first| self.call_library(wrap, &[first])))
            }
            "stream" => Some(self.stream_of_unknown_size(providers)),
            "reload" => {
                for slot in 0..self.elements(instances)?.len() {
                    self.write(instances, slot, Value::Null);
                }
                Some(Ok(Value::Unset))
            }
            _ => None,
        }
    }

    /// A stream that knew its size could answer `count` without creating any instance.
    fn stream_of_unknown_size(&mut self, array: Value) -> Step<Value> {
        const AS_LIST: &str = "([Ljava/lang/Object;)Ljava/util/List;";
        const SPLIT: &str = "(Ljava/util/Iterator;I)Ljava/util/Spliterator;";
        const STREAM: &str = "(Ljava/util/Spliterator;Z)Ljava/util/stream/Stream;";
        let list = self.call_library(("java/util/Arrays", "asList", AS_LIST), &[array])?;
        let iterator =
            self.call_library(("java/util/List", "iterator", "()Ljava/util/Iterator;"), &[list])?;
        let split = ("java/util/Spliterators", "spliteratorUnknownSize", SPLIT);
        let source = self.call_library(split, &[iterator, ORDERED])?;
        let stream = ("java/util/stream/StreamSupport", "stream", STREAM);
        self.call_library(stream, &[source, Value::truth(false)])
    }

    pub(super) fn model_of_service_iterator(&mut self, method: &Method, this: Value) -> Modelled {
        const POSITION: usize = 2;
        let &[providers, instances, _] = self.object(this)?.slots.as_slice() else { return None };
        let from = self.read(this, POSITION, false).int()?;
        match (method.name, self.next_position(instances, from as usize)?) {
            ("hasNext", next) => Some(Ok(Value::truth(next.is_some()))),
            ("next", Some(position)) => {
                self.write(this, POSITION, Value::Int(position as i32 + 1));
                Some(self.instance_at(providers, instances, position))
            }
            ("next", None) => {
                let exception = self.new_wrapper("java/util/NoSuchElementException", Value::Null);
                Some(Err(self.throw_value(exception)))
            }
            _ => None,
        }
    }

    /// The outer `None` if it is unknown.
    fn next_position(&self, instances: Value, from: usize) -> Option<Option<usize>> {
        let instances = self.elements(instances)?;
        let next = (from..instances.len()).find(|&position| instances[position] != SPENT);
        (!next.is_some_and(|position| instances[position].is_unknown())).then_some(next)
    }

    fn instance_at(&mut self, providers: Value, instances: Value, position: usize) -> Step<Value> {
        let cached = self.read(instances, position, false);
        if cached != Value::Null {
            return Ok(cached);
        }
        let provider = self.read(providers, position, true);
        let Some(Kind::Provider(factory)) = self.kind_of(provider) else { return Err(UNSUPPORTED) };
        self.write(instances, position, SPENT);
        let instance = self.provide(factory)?;
        self.write(instances, position, instance);
        Ok(instance)
    }

    pub(super) fn model_of_provider(
        &mut self,
        method: &Method,
        factory: &'static Method,
    ) -> Modelled {
        match method.name {
            "get" => Some(self.provide(factory)),
            "type" if factory.flags.is_static() => {
                Some(Ok(self.mirror(self.described(factory.result))))
            }
            "type" => Some(Ok(self.mirror(factory.owner))),
            _ => None,
        }
    }

    fn provide(&mut self, factory: &'static Method) -> Step<Value> {
        let first_thrown = self.thrown.len();
        let instance = match self.call_member(Dispatch::Static, factory, &[]) {
            Ok(Value::Null) => Err(self.throw("NullPointerException")),
            other => other,
        };
        self.wrap_exceptions(first_thrown, FAILURE, |_, _| Some(true));
        instance
    }
}
