//! Reads and writes fields and calls methods through reflection, with the checks that it makes.

use super::*;
use crate::simulator::models::conversion::is_primitive;
use crate::simulator::program::Dispatch;

const ILLEGAL_ACCESS: &str = "IllegalAccessException";
const ILLEGAL_ARGUMENT: &str = "IllegalArgumentException";

/// One use of a member.
#[derive(Clone, Copy)]
struct Use {
    /// The method of reflection that makes it.
    by: &'static Method,
    member: Member,
}

impl Simulator<'_> {
    /// Throws if a check fails. JVMs differ in whether they initialize the class before it.
    fn require(&mut self, of: Use, holds: Option<bool>, exception: &str) -> Step<()> {
        match holds {
            Some(true) => {}
            Some(false) => {
                if !self.follows_hotspot() {
                    self.perhaps_initialize(of.member.owner());
                }
                return Err(self.throw(exception));
            }
            None => drop(self.fallible(of.by)),
        }
        Ok(())
    }

    pub(super) fn use_member(
        &mut self,
        by: &'static Method,
        reflected: Value,
        member: Member,
        arguments: &[Value],
    ) -> Modelled {
        let (receiver, given) = match arguments {
            [given] if member.is_constructor() => (Value::Null, Some(*given)),
            [receiver, given @ ..] => (*receiver, given.first().copied()),
            [] => return None,
        };
        let values = match (member, given) {
            (Member::Method(_), Some(Value::Null)) | (_, None) => Vec::new(),
            (Member::Method(_), Some(array)) => self.read_elements(array)?,
            (Member::Field(_), Some(value)) => vec![value],
        };
        // The JDK's internals are not laid out here as they are on a JVM.
        if !member.owner().is_program() && has_access(None, member.owner(), member) != Some(true) {
            self.escape(arguments.iter().copied());
            self.meet_unknown_code();
            return Some(Ok(self.doubt(Reason::Call(by))));
        }
        let (this, caller) = (Use { by, member }, self.caller());
        let is_accessible = self.is_accessible(reflected, member, caller);
        Some(self.check_receiver(this, receiver, is_accessible).and_then(|()| {
            match (member, &values[..]) {
                (Member::Field(field), []) => self.get_reflected(this, field, receiver),
                (Member::Field(field), _) => {
                    self.set_reflected(this, field, reflected, receiver, values[0])
                }
                (Member::Method(method), _) => {
                    self.invoke_reflected(this, method, receiver, &values)
                }
            }
        }))
    }

    fn check_receiver(
        &mut self,
        of: Use,
        receiver: Value,
        is_accessible: Option<bool>,
    ) -> Step<()> {
        if !of.member.has_receiver() {
            return self.require(of, is_accessible, ILLEGAL_ACCESS);
        }
        if is_accessible != Some(true) {
            self.dereference(receiver)?;
        }
        self.require(of, is_accessible, ILLEGAL_ACCESS)?;
        self.require(of, Some(receiver != Value::Null), "NullPointerException")?;
        self.require(of, self.is_instance(receiver, of.member.owner()), ILLEGAL_ARGUMENT)
    }

    fn get_reflected(&mut self, of: Use, field: &'static Field, receiver: Value) -> Step<Value> {
        let (stored, wanted) = (field.descriptor, of.by.result);
        let fits =
            wanted == ANY_OBJECT || is_primitive(stored) && self.is_convertible(stored, wanted);
        self.require(of, Some(fits), ILLEGAL_ARGUMENT)?;
        let value = self.load_variable(field, receiver)?;
        if wanted == ANY_OBJECT {
            return self.box_for_reflection(value, stored);
        }
        self.adapt(value, stored, wanted)
    }

    fn set_reflected(
        &mut self,
        of: Use,
        field: &'static Field,
        reflected: Value,
        receiver: Value,
        value: Value,
    ) -> Step<Value> {
        if field.flags.is_final() {
            let is_in_record = field.owner.superclass.is_some_and(|s| s.name == "java/lang/Record");
            let is_fixed = field.flags.is_static() || is_in_record;
            // Newer JVMs let a flag forbid even what `setAccessible` allows.
            let is_forbidden = is_fixed || self.read(reflected, 0, false) == Value::truth(false);
            self.require(of, is_forbidden.then_some(false), ILLEGAL_ACCESS)?;
        }
        let (given, stored) = (of.by.parameters.last().unwrap_or(&ANY_OBJECT), field.descriptor);
        let fits = if is_primitive(given) {
            Some(is_primitive(stored) && self.is_convertible(given, stored))
        } else {
            self.fits(value, stored)
        };
        self.require(of, fits, ILLEGAL_ARGUMENT)?;
        let value = self.adapt(value, given, stored)?;
        self.store_variable(field, receiver, value).map(|()| Value::Unset)
    }

    /// A static field ignores the receiver, and initializes its class.
    pub(crate) fn load_variable(&mut self, field: &'static Field, receiver: Value) -> Step<Value> {
        if !field.flags.is_static() {
            return self.get_field(receiver, field);
        }
        self.initialize(field.owner, Cause::Reflection)?;
        Ok(self.get_static(field))
    }

    pub(crate) fn store_variable(
        &mut self,
        field: &'static Field,
        receiver: Value,
        value: Value,
    ) -> Step<()> {
        if !field.flags.is_static() {
            return self.put_field(receiver, field, value);
        }
        self.initialize(field.owner, Cause::Reflection)?;
        self.put_static(field, value);
        Ok(())
    }

    fn check_instantiation(&mut self, of: Use) -> Step<()> {
        let flags = of.member.owner().flags;
        self.require(of, Some(!flags.contains(Flags::ENUM)), ILLEGAL_ARGUMENT)?;
        self.require(of, Some(!flags.is_abstract()), "InstantiationException")
    }

    fn invoke_reflected(
        &mut self,
        of: Use,
        method: &'static Method,
        receiver: Value,
        boxed: &[Value],
    ) -> Step<Value> {
        if of.member.is_constructor() {
            self.check_instantiation(of)?;
        }
        self.require(of, Some(boxed.len() == method.parameters.len()), ILLEGAL_ARGUMENT)?;
        let mut values = Vec::from_iter(of.member.has_receiver().then_some(receiver));
        for (&value, descriptor) in boxed.iter().zip(&method.parameters) {
            self.require(of, self.fits(value, descriptor), ILLEGAL_ARGUMENT)?;
            values.push(self.adapt(value, ANY_OBJECT, descriptor)?);
        }
        if of.member.has_receiver() {
            // An object has not initialized those of its interfaces that have no code.
            if !method.owner.has_instance_method_body() && !self.follows_hotspot() {
                self.perhaps_initialize(method.owner);
            }
        } else {
            self.initialize(method.owner, Cause::Reflection)?;
        }
        let first_thrown = self.thrown.len();
        let result = self.call_member(Dispatch::Virtual, method, &values);
        let wrapper = "java/lang/reflect/InvocationTargetException";
        self.wrap_exceptions(first_thrown, wrapper, |_, _| Some(true));
        match method.result {
            _ if of.member.is_constructor() => result,
            "V" => result.map(|_| Value::Null),
            descriptor => self.box_for_reflection(result?, descriptor),
        }
    }

    /// For a constructor, the result is the new object. `dispatch` is that of an instance method.
    pub(crate) fn call_member(
        &mut self,
        dispatch: Dispatch,
        method: &'static Method,
        arguments: &[Value],
    ) -> Step<Value> {
        if Member::Method(method).has_receiver() {
            return self.invoke(dispatch, method, arguments);
        }
        self.initialize(method.owner, Cause::Reflection)?;
        if method.flags.is_static() {
            self.call(method, arguments)
        } else {
            self.construct(method, arguments)
        }
    }

    /// `Class.newInstance`, which wraps no exception.
    pub(super) fn new_instance(
        &mut self,
        by: &'static Method,
        class: &'static JvmClass,
    ) -> Modelled {
        let constructor = class.declared_method("<init>", "()V")?;
        let this = Use { by, member: Member::Method(constructor) };
        let is_accessible = has_access(self.caller(), class, this.member);
        let checked = self.require(this, is_accessible, ILLEGAL_ACCESS);
        let checked = checked.and_then(|()| self.check_instantiation(this));
        Some(checked.and_then(|()| self.call_member(Dispatch::Special, constructor, &[])))
    }
}
