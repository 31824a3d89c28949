//! Lambdas and method references, as `LambdaMetafactory` specifies them.

use super::conversion::is_primitive;
use super::*;
use crate::simulator::program::{CallSite, Dispatch, split_descriptor};

/// The flags of `altMetafactory`.
const IS_SERIALIZABLE: i32 = 1;
const HAS_MARKERS: i32 = 2;
const HAS_BRIDGES: i32 = 4;

/// What `altMetafactory` adds to the class of a lambda.
#[derive(Default)]
struct Extras {
    interfaces: Vec<&'static JvmClass>,
    bridges: Vec<&'static str>,
}

impl Extras {
    /// `None` if the site is damaged.
    fn of(site: &CallSite, program: &Program) -> Option<Extras> {
        let mut extras = Extras::default();
        let Some(&[flags, ref rest @ ..]) = site.arguments.get(3..) else { return Some(extras) };
        let number = |index| site.class.pool_constant(index)?.as_int();
        let (flags, mut rest) = (number(flags)?, rest);
        let mut counted = |flag: i32| {
            if flags & flag == 0 {
                return Some(&[][..]);
            }
            let (&count, others) = rest.split_first()?;
            let (list, after) = others.split_at_checked(number(count)? as usize)?;
            rest = after;
            Some(list)
        };
        for &marker in counted(HAS_MARKERS)? {
            extras.interfaces.push(program.class_at(site.class, marker)?);
        }
        for &bridge in counted(HAS_BRIDGES)? {
            extras.bridges.push(method_type_at(site.class, bridge)?);
        }
        if flags & IS_SERIALIZABLE != 0 {
            extras.interfaces.push(program.class("java/io/Serializable"));
        }
        Some(extras)
    }
}

pub(super) fn method_type_at(class: &JvmClass, index: u16) -> Option<&'static str> {
    let file = class.file.as_ref()?;
    file.text(*file.pool.try_get_method_type(index).ok()?).ok()
}

impl Simulator<'_> {
    pub fn is_lambda(&self, value: Value) -> bool {
        matches!(self.kind_of(value), Some(Kind::Lambda(_)))
    }

    /// The lambda's class is initialized now, and with it the interfaces that have code.
    pub(super) fn new_lambda(
        &mut self,
        site: &'static CallSite,
        captured: &[Value],
    ) -> Step<Value> {
        let interface = self.program.class_of_descriptor(site.result);
        let extras = Extras::of(site, self.program).ok_or_else(|| self.abandon(captured))?;
        for direct in [interface].into_iter().chain(extras.interfaces) {
            let inherited = direct.superinterfaces().into_iter().chain([direct]);
            for each in inherited.filter(|each| each.has_instance_method_body()) {
                self.initialize(each, Cause::Instruction)?;
            }
        }
        Ok(self.allocate(interface, captured.to_vec(), Kind::Lambda(site)))
    }

    /// Whether a lambda is a `class` by an interface other than its functional one.
    pub(super) fn has_marker(&self, site: &CallSite, class: &'static JvmClass) -> Option<bool> {
        let mut answer = Some(false);
        for marker in Extras::of(site, self.program)?.interfaces {
            match marker.is_subtype_of(class) {
                Some(true) => return Some(true),
                other => answer = answer.and(other),
            }
        }
        // The lambda's class may implement more than was asked for.
        answer.filter(|_| self.follows_hotspot() || class.name != "java/io/Serializable")
    }

    /// `arguments` begins with the lambda.
    pub(crate) fn call_lambda(
        &mut self,
        site: &'static CallSite,
        called: &'static Method,
        arguments: &[Value],
    ) -> Step<Value> {
        let is_bridge = |extras: Extras| extras.bridges.contains(&called.descriptor);
        if site.interface_descriptor() != Some(called.descriptor)
            && !Extras::of(site, self.program).is_some_and(is_bridge)
        {
            // A marker's method of the same name.
            return self.call(called, arguments);
        }
        let enforced = site.arguments.get(2).and_then(|&index| method_type_at(site.class, index));
        let linked = site.implementation(self.program).zip(enforced);
        let ((dispatch, target), enforced) = linked.ok_or_else(|| self.abandon(arguments))?;
        let (enforced_parameters, enforced_result) = split_descriptor(enforced);

        let mut values =
            Arguments::from_slice(&self.object(arguments[0]).ok_or(UNSUPPORTED)?.slots);
        let has_receiver = dispatch != Dispatch::Static && target.name != "<init>";
        let types = called.parameters.iter().zip(enforced_parameters);
        for (&argument, (declared, enforced)) in arguments[1..].iter().zip(types) {
            let cast = self.adapt(argument, declared, enforced)?;
            let position = values.len().checked_sub(has_receiver.into());
            let wanted = position.and_then(|position| target.parameters.get(position).copied());
            values.push(self.adapt(cast, enforced, wanted.unwrap_or(ANY_OBJECT))?);
        }
        if target.name == "<init>" {
            return self.construct(target, &values);
        } else if dispatch == Dispatch::Static {
            self.initialize(target.owner, Cause::Instruction)?;
        }
        let result = self.invoke(dispatch, target, &values)?;
        if self.is_polluted(result, target.result, enforced_result) {
            self.escape([result]);
            return Ok(self.doubt(Reason::Call(site.bootstrap)));
        }
        self.adapt(result, target.result, called.result)
    }

    /// The result is to be checked against the type of the lambda, but HotSpot lets some pass.
    fn is_polluted(&self, result: Value, declared: &str, enforced: &str) -> bool {
        declared != enforced
            && !is_primitive(declared)
            && enforced != "V"
            && result != Value::Null
            && (!self.follows_hotspot() || is_primitive(enforced))
            && self.fits(result, enforced) == Some(false)
    }
}
