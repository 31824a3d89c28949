//! The `invokedynamic` sites that javac writes: lambdas, concatenation, switches and records.

use super::frame::Arguments;
use super::*;
use crate::initialization::program::{CallSite, Dispatch, Field};
use clinit_grammar::ast::Primitive;
use ristretto_classfile::Constant as PoolEntry;

const ARGUMENT_TAG: u16 = 1;
const CONSTANT_TAG: u16 = 2;

const BOXES: [(&str, &str, Primitive); 8] = [
    ("Z", "java/lang/Boolean", Primitive::Int),
    ("B", "java/lang/Byte", Primitive::Int),
    ("S", "java/lang/Short", Primitive::Int),
    ("C", "java/lang/Character", Primitive::Int),
    ("I", "java/lang/Integer", Primitive::Int),
    ("J", "java/lang/Long", Primitive::Long),
    ("F", "java/lang/Float", Primitive::Float),
    ("D", "java/lang/Double", Primitive::Double),
];

pub(crate) const ANY_OBJECT: &str = "Ljava/lang/Object;";

impl Simulator<'_> {
    pub(crate) fn invoke_dynamic(
        &mut self,
        site: &'static CallSite,
        arguments: &[Value],
    ) -> Step<Value> {
        self.log.links_call_site |= site.class.is_program();
        let result = match site.bootstrap.name {
            "metafactory" | "altMetafactory" => {
                let interface = self.program.class_of_descriptor(site.result);
                // The lambda's class implements the interface, and is initialized now.
                let inherited = interface.superinterfaces().into_iter().chain([interface]);
                for each in inherited.filter(|each| each.has_instance_method_body()) {
                    self.initialize(each, Cause::Instruction)?;
                }
                Some(self.allocate(interface, arguments.to_vec(), Kind::Lambda(site)))
            }
            "makeConcatWithConstants" => return self.concatenate(site, arguments),
            "typeSwitch" | "enumSwitch" => self.select_case(site, arguments),
            "bootstrap" if site.bootstrap.owner.name == "java/lang/runtime/ObjectMethods" => {
                self.record_method(site, arguments)?
            }
            _ => None,
        };
        Ok(result.unwrap_or_else(|| {
            self.give_up(site.bootstrap, arguments, Value::first_reason(arguments))
        }))
    }

    pub(crate) fn load_constant(&mut self, class: &'static Class, index: u16) -> Value {
        let Some(file) = &class.file else { return Value::UNSUPPORTED };
        match file.pool.get(index) {
            Some(&PoolEntry::Integer(value)) => Value::Int(value),
            Some(&PoolEntry::Long(value)) => Value::Long(value),
            Some(&PoolEntry::Float(value)) => Value::Float(value.to_bits()),
            Some(&PoolEntry::Double(value)) => Value::Double(value.to_bits()),
            Some(PoolEntry::String(_)) => {
                self.shared.models.literals.get(&(class, index)).copied().unwrap_or_else(|| {
                    let units = file.pool.try_get_string(index).and_then(|text| text.to_utf16());
                    let literal = units.map_or(Value::UNSUPPORTED, |units| self.intern(units));
                    *self.shared.models.literals.entry((class, index)).or_insert(literal)
                })
            }
            _ => match self.program.class_at(class, index) {
                Some(named) => {
                    self.note(named, Incident::Passive(PassiveUse::ClassLiteral));
                    self.mirror(named)
                }
                None => self.unknown(Reason::Unsupported),
            },
        }
    }

    pub fn is_lambda(&self, value: Value) -> bool {
        matches!(self.kind_of(value), Some(Kind::Lambda(_)))
    }

    /// `arguments` begins with the lambda.
    pub(crate) fn call_lambda(
        &mut self,
        site: &'static CallSite,
        called: &'static Method,
        arguments: &[Value],
    ) -> Step<Value> {
        let (dispatch, target) = site.implementation(self.program).ok_or(UNSUPPORTED)?;
        let captured = self.object(arguments[0]).ok_or(UNSUPPORTED)?.slots.iter();
        let mut values: Arguments = captured.chain(&arguments[1..]).copied().collect();
        let given = site.parameters.iter().chain(&called.parameters).rev();
        for ((value, from), to) in
            values.iter_mut().rev().zip(given).zip(target.parameters.iter().rev())
        {
            *value = self.adapt(*value, from, to)?;
        }
        if target.name == "<init>" {
            return self.construct(target, &values);
        } else if dispatch == Dispatch::Static {
            self.initialize(target.owner, Cause::Instruction)?;
        }
        let result = self.invoke(dispatch, target, &values)?;
        self.adapt(result, target.result, called.result)
    }

    /// Boxes, unboxes or widens between two descriptors.
    pub(crate) fn adapt(&mut self, value: Value, from: &str, to: &str) -> Step<Value> {
        let primitive = |descriptor| BOXES.iter().find(|each| each.0 == descriptor);
        let number = match (primitive(from), primitive(to)) {
            _ if value.is_unknown() || from == to => return Ok(value),
            (Some((_, class, _)), None) if to != "V" => {
                return self
                    .call_library((class, "valueOf", &format!("({from})L{class};")), &[value]);
            }
            (_, None) => return Ok(value),
            (None, Some(_)) => {
                self.dereference(value)?;
                self.peek(value, "value").ok_or(UNSUPPORTED)?
            }
            (Some(_), Some(_)) => value,
        };
        let widened = number.number().zip(primitive(to)).and_then(|(number, to)| number.cast(to.2));
        Ok(widened.and_then(Value::from_number).unwrap_or(number))
    }

    fn concatenate(&mut self, site: &'static CallSite, arguments: &[Value]) -> Step<Value> {
        let constants = site.arguments.iter().map(|&index| self.load_constant(site.class, index));
        let mut constants = constants.collect::<Vec<_>>().into_iter();
        let recipe = constants.next().and_then(|recipe| self.string_units(recipe));
        let mut operands = arguments.iter().copied().zip(site.parameters.iter().copied());
        let mut text = Some(Vec::new());
        for unit in recipe.ok_or(UNSUPPORTED)? {
            let (value, descriptor) = match unit {
                ARGUMENT_TAG => operands.next().ok_or(UNSUPPORTED)?,
                CONSTANT_TAG => (constants.next().ok_or(UNSUPPORTED)?, ANY_OBJECT),
                _ => (Value::Int(unit.into()), "C"),
            };
            match (self.convert_to_units(value, descriptor)?, &mut text) {
                (Some(part), Some(text)) => text.extend(part),
                _ => text = None,
            }
        }
        let Some(text) = text else { return Ok(Value::unknown(Value::first_reason(arguments))) };
        self.reserve(text.len())?;
        self.steps += text.len() as u64 / 4;
        Ok(self.new_string(&text))
    }

    /// The index of the first label from `restart` on that matches, as `SwitchBootstraps` gives it.
    fn select_case(&mut self, site: &'static CallSite, arguments: &[Value]) -> Option<Value> {
        let &[selector, Value::Int(restart)] = arguments else { return None };
        if selector == Value::Null {
            return Some(Value::Int(-1));
        }
        let class = self.class_of(selector)?;
        let pool = site.class.file.as_ref()?.pool;
        for (position, &index) in site.arguments.iter().enumerate().skip(restart as usize) {
            let matches = if let Some(label) = self.program.class_at(site.class, index) {
                self.note(label, Incident::Passive(PassiveUse::TypeTest));
                self.is_instance(selector, label)?
            } else if let Some(label) = self.program.call_site_at(site.class, index) {
                let (enum_class, name) = label.enum_constant(self.program)?;
                class.superclasses().any(|each| each.to_string() == enum_class)
                    && self.string(self.peek(selector, "name")?)? == name
            } else if let Ok(&number) = pool.try_get_integer(index) {
                class.name != "java/lang/String" && self.peek(selector, "value")?.int()? == number
            } else {
                let is_enum = site.bootstrap.name == "enumSwitch";
                let text = if is_enum { self.peek(selector, "name")? } else { selector };
                self.string_units(text)? == pool.try_get_string(index).ok()?.to_utf16().ok()?
            };
            if matches {
                return Some(Value::Int(position as i32));
            }
        }
        Some(Value::Int(site.arguments.len() as i32))
    }

    /// `toString`, `hashCode` and `equals` of a record.
    fn record_method(
        &mut self,
        site: &'static CallSite,
        arguments: &[Value],
    ) -> Step<Option<Value>> {
        let Some(&this) = arguments.first() else { return Ok(None) };
        let mut components = Vec::new();
        for &field in &site.class.members().layout {
            components.push((field, self.get_field(this, field)?));
        }
        match (site.name, arguments.get(1)) {
            ("toString", _) => self.record_text(site.class, &components),
            ("equals", Some(&other)) => self.record_equals(site.class, &components, other),
            _ => {
                let mut hash = 0i32;
                for (field, value) in components {
                    let boxed = self.adapt(value, field.descriptor, ANY_OBJECT)?;
                    let hash_code = ("java/util/Objects", "hashCode", "(Ljava/lang/Object;)I");
                    let Value::Int(part) = self.call_library(hash_code, &[boxed])? else {
                        return Ok(None);
                    };
                    hash = hash.wrapping_mul(31).wrapping_add(part);
                }
                Ok(Some(Value::Int(hash)))
            }
        }
    }

    fn record_text(
        &mut self,
        class: &'static Class,
        components: &[(&Field, Value)],
    ) -> Step<Option<Value>> {
        let name = class.nesting().map_or(class.simple_name(), |nesting| nesting.0.to_owned());
        let mut text: Vec<u16> = format!("{name}[").encode_utf16().collect();
        for (position, &(field, value)) in components.iter().enumerate() {
            let Some(part) = self.convert_to_units(value, field.descriptor)? else {
                return Ok(None);
            };
            let comma = if position == 0 { "" } else { ", " };
            text.extend(format!("{comma}{}=", field.name).encode_utf16().chain(part));
        }
        text.push(b']'.into());
        Ok(Some(self.new_string(&text)))
    }

    fn record_equals(
        &mut self,
        class: &'static Class,
        components: &[(&'static Field, Value)],
        other: Value,
    ) -> Step<Option<Value>> {
        if self.is_instance(other, class) != Some(true) {
            return Ok(self.is_instance(other, class).map(Value::truth));
        }
        for &(field, value) in components {
            let theirs = self.get_field(other, field)?;
            let pair = [
                self.adapt(value, field.descriptor, ANY_OBJECT)?,
                self.adapt(theirs, field.descriptor, ANY_OBJECT)?,
            ];
            let equals = ("java/util/Objects", "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z");
            match self.call_library(equals, &pair)? {
                Value::Int(1) => {}
                result => return Ok(result.int().map(Value::Int)),
            }
        }
        Ok(Some(Value::truth(true)))
    }
}
