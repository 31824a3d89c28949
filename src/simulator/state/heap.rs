//! Objects and arrays.

use super::strings::STRING;
use super::*;
use crate::simulator::program::{Field, Role};

/// In search of hazards, an array that would take a run past so many slots is unknown, unless it is
/// small.
const MOST_WATCHED_SLOTS: usize = 1 << 20;
const SMALL_ARRAY: usize = 1 << 10;

impl Simulator<'_> {
    #[inline]
    pub(crate) fn object_in<'s>(
        &'s self,
        state: &'s PathState,
        value: Value,
    ) -> Option<&'s Object> {
        match value.object()? {
            ObjectId::Own(index) => state.own.get(index as usize),
            ObjectId::Shared(index) => {
                state.changed.get(index as usize).or(self.shared.objects.get(index as usize))
            }
        }
    }

    #[inline]
    pub(crate) fn object(&self, value: Value) -> Option<&Object> {
        self.object_in(&self.state, value)
    }

    pub(crate) fn class_in(&self, state: &PathState, value: Value) -> Option<&'static JvmClass> {
        self.object_in(state, value).map(|object| object.class)
    }

    pub fn class_of(&self, value: Value) -> Option<&'static JvmClass> {
        self.class_in(&self.state, value)
    }

    pub(crate) fn kind_of(&self, value: Value) -> Option<Kind> {
        self.object(value).map(|object| object.kind)
    }

    #[inline]
    pub(crate) fn object_mut(&mut self, value: Value) -> Option<&mut Object> {
        let Value::Object(ObjectId::Shared(index)) = value else {
            return self.object_to_mark(value);
        };
        if self.is_in_jdk_initializer() {
            return self.object_to_mark(value);
        }
        self.uses.change_object(index as usize);
        let object = self.object_to_mark(value)?;
        object.version = Version::Current;
        Some(object)
    }

    /// Only to change its flags, which is no conflict with a remembered run.
    #[inline]
    pub(crate) fn object_to_mark(&mut self, value: Value) -> Option<&mut Object> {
        match value.object()? {
            ObjectId::Own(index) => self.state.own.get_mut(index as usize),
            ObjectId::Shared(index) if self.shared.depth > 0 => {
                self.shared.objects.get_mut(index as usize)
            }
            ObjectId::Shared(index) => {
                let original = self.shared.objects.get(index as usize)?;
                Some(self.state.changed.get_or_insert(index as usize, || {
                    self.uses.copied_slots += original.slots.len();
                    original.clone()
                }))
            }
        }
    }

    pub(crate) fn allocate(
        &mut self,
        class: &'static JvmClass,
        slots: Vec<Value>,
        kind: Kind,
    ) -> Value {
        self.allocated_slots += slots.len() + 8;
        let creator = self.held.last().copied();
        let (has_escaped, is_frozen, version) = (false, false, Version::First);
        let object = Object { class, slots, kind, creator, has_escaped, is_frozen, version };
        if self.is_in_jdk_initializer() {
            self.shared.objects.push(object);
            return Value::Object(ObjectId::Shared(self.shared.objects.len() as u32 - 1));
        }
        self.state.own.set(self.allocated_objects as usize, object);
        self.allocated_objects += 1;
        Value::Object(ObjectId::Own(self.allocated_objects - 1))
    }

    /// Creates objects that outlive the path.
    pub(crate) fn sharing(&mut self, create: impl FnOnce(&mut Self) -> Value) -> Value {
        self.shared.depth += 1;
        let value = create(self);
        self.shared.depth -= 1;
        value
    }

    pub(crate) fn reserve(&mut self, slots: usize) -> Step<()> {
        self.may_lack_memory(slots);
        let fits = self.allocated_slots + slots <= MOST_SLOTS || self.is_in_jdk_initializer();
        if fits { Ok(()) } else { Err(Stop::GiveUp(&Reason::Limit)) }
    }

    pub(crate) fn blank(&mut self, class: &'static JvmClass, kind: Kind) -> Value {
        let defaults =
            class.members().layout.iter().map(|field| Value::default_of(field.descriptor));
        self.allocate(class, defaults.collect(), kind)
    }

    pub(crate) fn instantiate(&mut self, class: &'static JvmClass) -> Step<Value> {
        self.initialize(class, Cause::Instruction)?;
        self.reserve(0)?;
        Ok(self.blank(class, Kind::Plain))
    }

    pub(crate) fn new_array(&mut self, class: &'static JvmClass, lengths: &[Value]) -> Step<Value> {
        let (component, (&length, inner)) =
            class.component.zip(lengths.split_first()).ok_or(UNSUPPORTED)?;
        let element = std::iter::successors(Some(component), |each| each.component).last();
        self.note(element.unwrap_or(component), Incident::Passive(PassiveUse::Array));
        let length = match length {
            Value::Int(..0) => return Err(self.throw("NegativeArraySizeException")),
            Value::Int(length) => length as usize,
            unknown => {
                self.may_throw(Value::first_reason(&[unknown]));
                return Ok(Value::Unknown(Value::first_reason(&[unknown]), Bound::NOT_NULL));
            }
        };
        let is_huge =
            length > MOST_WATCHED_SLOTS.saturating_sub(self.allocated_slots).max(SMALL_ARRAY);
        if is_huge && self.seeks_hazards() && !self.is_in_jdk_initializer() {
            return Ok(Value::Unknown(&Reason::Limit, Bound::NOT_NULL));
        }
        self.reserve(length)?;
        self.steps += length as u64 / 16;
        let slots = match inner {
            [] => vec![Value::default_of(&class.name[1..]); length],
            _ => (0..length).map(|_| self.new_array(component, inner)).collect::<Step<_>>()?,
        };
        Ok(self.allocate(class, slots, Kind::Plain))
    }

    pub(crate) fn duplicate_object(&mut self, original: Value) -> Step<Value> {
        let Object { class, slots, kind, .. } = self.object(original).ok_or(UNSUPPORTED)?.clone();
        self.reserve(slots.len())?;
        self.steps += slots.len() as u64 / 16;
        let slots = (0..slots.len()).map(|slot| self.read(original, slot, false)).collect();
        Ok(self.allocate(class, slots, kind))
    }

    /// `None` if it cannot be told.
    pub(crate) fn is_instance(&self, value: Value, class: &'static JvmClass) -> Option<bool> {
        if value == Value::Null {
            return Some(false);
        }
        self.is_object_of(self.object(value)?, class)
    }

    /// Throws for `null`; false if the reference is unknown.
    #[inline]
    pub(crate) fn dereference(&mut self, reference: Value) -> Step<bool> {
        match reference {
            Value::Object(_) => return Ok(true),
            Value::Null => return Err(self.throw("NullPointerException")),
            _ if reference.bound().is_not_null() => {}
            _ => self.may_throw(Value::first_reason(&[reference])),
        }
        Ok(false)
    }

    #[inline]
    pub(crate) fn read(&mut self, reference: Value, slot: usize, is_final: bool) -> Value {
        let Some(object) = self.object(reference) else { return Value::UNSUPPORTED };
        let value = object.slots.get(slot).copied().unwrap_or(Value::UNSUPPORTED);
        if !is_final && !object.is_frozen {
            if object.has_escaped {
                return self.unknown(Reason::Escaped);
            }
            if let Some(creator) = self.foreign_creator(object).filter(|class| class.is_program()) {
                self.note_effect(Effect::ReadsObjectOf(creator));
            }
            if let Value::Object(ObjectId::Shared(index)) = reference {
                self.uses.read_object(index as usize);
            }
        }
        if let Value::Unknown(&reason, _) = value {
            self.note_effect(Effect::Unknown(reason));
        }
        value
    }

    #[inline]
    pub(crate) fn write(&mut self, reference: Value, slot: usize, value: Value) {
        // The numbers of `java.math` change only to cache what they computed.
        let creator = self.object(reference).and_then(|each| self.foreign_creator(each));
        if let Some(creator) = creator.filter(|class| !class.name.starts_with("java/math/")) {
            self.note_effect(Effect::WritesObjectOf(creator));
        }
        if self.settings.goal == Goal::Facts
            && let (Some(outermost), Value::Object(id @ ObjectId::Own(_))) =
                (self.stack.first(), reference)
            && outermost.site.method.is_initializer()
        {
            self.log.changed_objects.insert((outermost.site, id));
        }
        let Some(object) = self.object_mut(reference) else { return };
        if let Some(slot) = object.slots.get_mut(slot) {
            *slot = value;
        }
        if object.has_escaped {
            self.publish(value);
        }
    }

    #[inline]
    fn foreign_creator(&self, object: &Object) -> Option<&'static JvmClass> {
        object.creator.filter(|creator| self.held.last().is_some_and(|current| current != creator))
    }

    pub(crate) fn freeze(&mut self, value: Value) {
        if self.object(value).is_some_and(|object| !object.is_frozen)
            && let Some(object) = self.object_to_mark(value)
        {
            object.is_frozen = true;
        }
    }

    pub(crate) fn get_field(&mut self, reference: Value, field: &'static Field) -> Step<Value> {
        if !self.dereference(reference)? {
            return Ok(Value::unknown(Value::first_reason(&[reference])));
        } else if field.owner.role == Role::Missing {
            return Ok(self.unknown(Reason::Static(field)));
        }
        Ok(self.read(reference, field.slot, field.flags.is_final()))
    }

    pub(crate) fn put_field(
        &mut self,
        reference: Value,
        field: &'static Field,
        value: Value,
    ) -> Step<()> {
        if !self.dereference(reference)? || field.owner.role == Role::Missing {
            self.note_effect(Effect::Writes(field));
            self.escape([value]);
            return Ok(());
        }
        // These classes never change an array once they hold it.
        let owner = field.owner.name;
        if field.descriptor.starts_with('[')
            && (owner == STRING || owner.starts_with("java/util/ImmutableCollections$List"))
        {
            self.freeze(value);
        }
        self.write(reference, field.slot, value);
        Ok(())
    }

    pub(crate) fn length(&mut self, array: Value) -> Step<Value> {
        self.dereference(array)?;
        let length = self.object(array).map(|array| Value::Int(array.slots.len() as i32));
        Ok(length.unwrap_or(Value::unknown(Value::first_reason(&[array]))))
    }

    /// `None` if the array or the index is unknown.
    #[inline]
    fn element_slot(&mut self, array: Value, index: Value) -> Step<Option<usize>> {
        match (self.length(array)?, index) {
            (Value::Int(length), Value::Int(index)) if (0..length).contains(&index) => {
                return Ok(Some(index as usize));
            }
            (Value::Int(_), Value::Int(_)) => {
                return Err(self.throw("ArrayIndexOutOfBoundsException"));
            }
            (Value::Int(_), _) => self.may_be_out_of_range(Value::first_reason(&[index])),
            _ => self.may_be_out_of_range(Value::first_reason(&[array])),
        }
        Ok(None)
    }

    pub(crate) fn load_element(&mut self, array: Value, index: Value) -> Step<Value> {
        if let Some(slot) = self.element_slot(array, index)? {
            return Ok(self.read(array, slot, false));
        }
        self.escape(self.object(array).map(|array| array.slots.clone()).unwrap_or_default());
        Ok(Value::unknown(Value::first_reason(&[array, index])))
    }

    pub(crate) fn store_element(&mut self, array: Value, index: Value, value: Value) -> Step<()> {
        let Some(slot) = self.element_slot(array, index)? else {
            self.escape([array, value]);
            return Ok(());
        };
        if value.object().is_some()
            && let Some(component) = self.class_of(array).and_then(|array| array.component)
            && self.is_instance(value, component) == Some(false)
        {
            return Err(self.throw("ArrayStoreException"));
        }
        self.write(array, slot, value);
        Ok(())
    }

    /// The elements of an array, if nothing unknown can have changed them.
    pub fn elements(&self, array: Value) -> Option<&[Value]> {
        let array = self.object(array).filter(|array| array.class.component.is_some())?;
        (array.is_frozen || !array.has_escaped).then_some(&array.slots)
    }

    /// Reads a field by name, with no event.
    pub fn peek(&self, reference: Value, name: &str) -> Option<Value> {
        let object = self.object(reference)?;
        object.slots.get(object.class.find_field(name)?.slot).copied()
    }

    /// Writes a field by name, with no event.
    pub(crate) fn poke(&mut self, reference: Value, name: &str, value: Value) {
        if let Some(object) = self.object_mut(reference)
            && let Some(field) = object.class.find_field(name)
            && let Some(slot) = object.slots.get_mut(field.slot)
        {
            *slot = value;
        }
    }
}
