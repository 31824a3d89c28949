//! Constants, and the `invokedynamic` sites that javac writes.

use super::conversion::is_primitive;
use super::*;
use crate::simulator::program::CallSite;
use ristretto_classfile::Constant as PoolEntry;

const ARGUMENT_TAG: u16 = 1;
const CONSTANT_TAG: u16 = 2;

impl Simulator<'_> {
    pub(crate) fn invoke_dynamic(
        &mut self,
        site: &'static CallSite,
        arguments: &[Value],
    ) -> Step<Value> {
        self.log.links_call_site |= site.class.is_program();
        let result = match (site.bootstrap.owner.name, site.bootstrap.name) {
            ("java/lang/invoke/LambdaMetafactory", _) => return self.new_lambda(site, arguments),
            ("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants") => {
                return self.concatenate(site, arguments);
            }
            ("java/lang/runtime/SwitchBootstraps", _) => self.select_case(site, arguments),
            ("java/lang/runtime/ObjectMethods", _) => self.record_method(site, arguments)?,
            _ => None,
        };
        Ok(result.unwrap_or_else(|| {
            self.give_up(site.bootstrap, arguments, Value::first_reason(arguments))
        }))
    }

    pub(crate) fn load_constant(&mut self, class: &'static JvmClass, index: u16) -> Value {
        let Some(file) = &class.file else { return Value::UNSUPPORTED };
        let constant = match file.pool.get(index) {
            Some(&PoolEntry::Integer(value)) => Some(Value::Int(value)),
            Some(&PoolEntry::Long(value)) => Some(Value::Long(value)),
            Some(&PoolEntry::Float(value)) => Some(Value::Float(value.to_bits())),
            Some(&PoolEntry::Double(value)) => Some(Value::Double(value.to_bits())),
            Some(PoolEntry::String(_)) => self.string_literal(class, index),
            Some(PoolEntry::MethodType(_)) => self.method_type_constant(class, index),
            Some(PoolEntry::MethodHandle { .. }) => self.handle_constant(class, index),
            Some(PoolEntry::Dynamic { .. }) => (self.program.call_site_at(class, index))
                .map(|site| self.give_up(site.bootstrap, &[], &Reason::Unsupported)),
            _ => self.program.class_at(class, index).map(|named| self.class_literal(named)),
        };
        constant.unwrap_or_else(|| self.unknown(Reason::Unsupported))
    }

    fn string_literal(&mut self, class: &'static JvmClass, index: u16) -> Option<Value> {
        if let Some(&literal) = self.shared.models.literals.get(&(class, index)) {
            return Some(literal);
        }
        let text = class.file.as_ref()?.pool.try_get_string(index).ok()?;
        let literal = self.intern(text.to_utf16().ok()?);
        self.shared.models.literals.insert((class, index), literal);
        Some(literal)
    }

    fn class_literal(&mut self, class: &'static JvmClass) -> Value {
        self.note(class, Incident::Passive(PassiveUse::ClassLiteral));
        self.may_lack_class(class);
        self.mirror(class)
    }

    fn concatenate(&mut self, site: &'static CallSite, arguments: &[Value]) -> Step<Value> {
        let constants = site.arguments.iter().map(|&index| self.load_constant(site.class, index));
        let mut constants = constants.collect::<Vec<_>>().into_iter();
        let recipe = constants.next().and_then(|recipe| self.string_units(recipe));
        let is_bare = recipe.as_deref() == Some(&[ARGUMENT_TAG]);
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
        // The JLS asks for a new string, but for `"" + number` the JDK calls `String.valueOf`.
        Ok(match site.parameters[..] {
            ["Z"] if is_bare => self.reused_string(text),
            [only] if is_bare && is_primitive(only) => self.new_reusable_string(&text),
            _ => self.new_string(&text),
        })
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
}
