//! Objects and arrays.

use super::*;

impl Heap<'_> {
    pub fn is_in_jdk_initializer(&self) -> bool {
        self.shared.depth > 0
    }

    /// An instance that the JDK would have set up, so all its fields are unknown.
    pub fn opaque_instance(&mut self, class: &str) -> Value {
        let class = self.program.class(class);
        self.allocate(class, vec![Value::UNSUPPORTED; class.members().layout.len()], Kind::Plain)
    }

    #[inline]
    pub fn object_in<'s>(&'s self, state: &'s PathState, value: Value) -> Option<&'s Object> {
        match value.object()? {
            ObjectId::Own(index) => state.own.get(index as usize),
            ObjectId::Shared(index) => {
                state.changed.get(index as usize).or(self.shared.objects.get(index as usize))
            }
        }
    }

    #[inline]
    pub fn object(&self, value: Value) -> Option<&Object> {
        self.object_in(&self.state, value)
    }

    pub fn class_in(&self, state: &PathState, value: Value) -> Option<&'static JvmClass> {
        self.object_in(state, value).map(|object| object.class)
    }

    pub fn class_of(&self, value: Value) -> Option<&'static JvmClass> {
        self.class_in(&self.state, value)
    }

    pub fn kind_of(&self, value: Value) -> Option<Kind> {
        self.object(value).map(|object| object.kind)
    }

    #[inline]
    pub fn object_mut(&mut self, value: Value) -> Option<&mut Object> {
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
    pub fn object_to_mark(&mut self, value: Value) -> Option<&mut Object> {
        if let Some(touched) = &mut self.touched {
            touched.extend(value.object());
        }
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

    pub fn allocate(&mut self, class: &'static JvmClass, slots: Vec<Value>, kind: Kind) -> Value {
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
    pub(super) fn sharing(&mut self, create: impl FnOnce(&mut Self) -> Value) -> Value {
        self.shared.depth += 1;
        let value = create(self);
        self.shared.depth -= 1;
        value
    }

    pub fn blank(&mut self, class: &'static JvmClass, kind: Kind) -> Value {
        let defaults =
            class.members().layout.iter().map(|field| Value::default_of(field.descriptor));
        self.allocate(class, defaults.collect(), kind)
    }

    #[inline]
    pub fn foreign_creator(&self, object: &Object) -> Option<&'static JvmClass> {
        object.creator.filter(|creator| self.held.last().is_some_and(|current| current != creator))
    }

    pub fn freeze(&mut self, value: Value) {
        if self.object(value).is_some_and(|object| !object.is_frozen)
            && let Some(object) = self.object_to_mark(value)
        {
            object.is_frozen = true;
        }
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
    pub fn poke(&mut self, reference: Value, name: &str, value: Value) {
        if let Some(object) = self.object_mut(reference)
            && let Some(field) = object.class.find_field(name)
            && let Some(slot) = object.slots.get_mut(field.slot)
        {
            *slot = value;
        }
    }

    pub fn new_wrapper(&mut self, class: &str, cause: Value) -> Value {
        let wrapper = self.opaque_instance(class);
        // `InvocationTargetException` is older than `getCause`, and has a field of its own.
        let field = if self.peek(wrapper, "target").is_some() { "target" } else { "cause" };
        self.poke(wrapper, field, cause);
        wrapper
    }

    /// An object that only the models look into, and that never changes.
    pub fn constant_object(&mut self, class: &str, slots: Vec<Value>, kind: Kind) -> Value {
        let object = self.allocate(self.program.class(class), slots, kind);
        self.freeze(object);
        object
    }

    pub fn array_holding(&mut self, component: &str, elements: Vec<Value>) -> Value {
        self.allocate(self.program.class(&format!("[L{component};")), elements, Kind::Plain)
    }

    pub fn mirror(&mut self, class: &'static JvmClass) -> Value {
        self.shared.mirrors.get(class).copied().unwrap_or_else(|| {
            let mirror = self.sharing(|heap| {
                heap.constant_object("java/lang/Class", Vec::new(), Kind::Mirror(class))
            });
            *self.shared.mirrors.entry(class).or_insert(mirror)
        })
    }

    /// For a `java.lang.Class`, the class that it stands for.
    pub fn mirrored(&self, mirror: Value) -> Option<&'static JvmClass> {
        let Kind::Mirror(class) = self.kind_of(mirror)? else { return None };
        Some(class)
    }
}
