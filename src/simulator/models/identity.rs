//! Which references are the same, and of which types an object is.

use super::conversion::is_box;
use super::*;
use crate::base::flags::Flags;
use crate::simulator::program::{CallSite, Role};

/// They have public constructors, but their factories and operations may reuse an equal object.
const SHARED_BY_VALUE: [&str; 3] =
    ["java/math/BigDecimal", "java/math/BigInteger", "java/util/Locale"];

/// What one run knows of objects that it has not created.
#[derive(Default)]
pub(crate) struct Identities {
    /// Until then, it is the loader of the program.
    pub has_set_context_loader: bool,
}

/// The JDK's other code compares values with `==` only to spare a call of `equals`. One that spares
/// a call of a comparator shows, and so does one that spares a copy.
fn relies_on_identity(method: &Method) -> bool {
    let class = method.owner;
    let is_helper = matches!(class.name, "java/util/Arrays" | "java/util/Objects");
    class.is_program()
        || class.name.starts_with("java/util/concurrent/atomic/")
        || (class.name, method.name) == ("java/util/concurrent/CopyOnWriteArrayList", "set")
        || is_helper && method.parameters.contains(&"Ljava/util/Comparator;")
}

/// Whether the JDK decides when to create an instance: `Optional`, `List.of`, a map's key set.
fn is_made_by_factories(class: &'static JvmClass) -> bool {
    let is_public = |flags: Flags| flags.contains(Flags::PUBLIC);
    let mut methods = class.members().methods.iter();
    class.role == Role::Jdk
        && !class.flags.contains(Flags::ENUM)
        && (SHARED_BY_VALUE.contains(&class.name)
            || !is_public(class.flags)
            || !methods.any(|method| method.name == "<init>" && is_public(method.flags)))
}

impl Identities {
    pub fn is_empty(&self) -> bool {
        !self.has_set_context_loader
    }
}

impl Simulator<'_> {
    /// `==` on two objects, in the running code. `Err` tells why it is unknown.
    pub(crate) fn are_same(&mut self, left: Value, right: Value) -> Result<bool, Reason> {
        let Some((first, second)) = self.object(left).zip(self.object(right)) else {
            return Ok(left == right);
        };
        let by_kind = match (first.kind, second.kind) {
            (Kind::Mirror(_), _) | (_, Kind::Mirror(_)) => Some(left == right),
            _ if first.class != second.class => Some(false),
            (Kind::Lambda(_), Kind::Lambda(_)) if left == right => Some(true),
            (Kind::Lambda(one), Kind::Lambda(other)) => {
                self.are_same_lambda((one, &first.slots), (other, &second.slots))
            }
            (Kind::OwnLoader, Kind::OwnLoader) if self.follows_hotspot() => Some(true),
            (one, other) if !one.has_real_class() || !other.has_real_class() => {
                (left == right || self.follows_hotspot()).then_some(left == right)
            }
            _ if self.stack.last().is_some_and(|it| !relies_on_identity(it.site.method)) => {
                Some(left == right)
            }
            _ => {
                let doubt = self.doubt_of_identity(left, right);
                let site = self.stack.last().map(|activation| activation.site);
                let is_shortcut = |site| shortcut::only_spares_equals(self.program, site);
                return doubt
                    .filter(|_| !site.is_some_and(is_shortcut))
                    .map_or(Ok(left == right), Err);
            }
        };
        by_kind.ok_or(Reason::Identity)
    }

    /// Like `are_same`, for any two values that the running code compares and swaps.
    pub(super) fn are_identical(&mut self, left: Value, right: Value) -> Option<bool> {
        match (left, right) {
            (Value::Object(_), Value::Object(_)) => self.are_same(left, right).ok(),
            _ if [left, right].iter().any(|each| each.is_unknown() || each.is_nan()) => None,
            _ => Some(left == right),
        }
    }

    /// Two evaluations may give one object, unless they have to behave differently (JLS 15.27.4).
    fn are_same_lambda(
        &self,
        (one, captured): (&'static CallSite, &[Value]),
        (other, others_captured): (&'static CallSite, &[Value]),
    ) -> Option<bool> {
        if self.follows_hotspot() {
            return Some(one == other && captured.is_empty());
        }
        let differ = |(left, right): (&Value, &Value)| {
            left.number().is_some() && right.number().is_some() && left != right
        };
        let is_distinct = one.implementation(self.program) != other.implementation(self.program)
            || captured.iter().zip(others_captured).any(differ);
        is_distinct.then_some(false)
    }

    /// For two objects of one class: why another JVM might answer `==` otherwise.
    fn doubt_of_identity(&self, left: Value, right: Value) -> Option<Reason> {
        let class = self.class_of(left)?;
        let kinds = [self.kind_of(left)?, self.kind_of(right)?];
        let is_open = if class.name == STRING {
            if left == right || self.are_unequal_strings(left, right) {
                return None;
            }
            let may_be_interned = [left, right].map(|each| self.is_interned(each) != Some(false));
            if may_be_interned == [true; 2] {
                return Some(Reason::Interning);
            }

            // What the program itself creates is no earlier string.
            match (left.object()?, right.object()?) {
                (ObjectId::Own(one), ObjectId::Own(other)) => {
                    kinds[usize::from(one < other)] != Kind::Plain
                }
                _ => kinds != [Kind::Plain; 2],
            }
        } else if is_box(class) {
            let numbers = [self.peek(left, "value")?, self.peek(right, "value")?];
            let is_vague = numbers.iter().any(|each| each.is_unknown() || each.is_nan());
            left != right && !kinds.contains(&Kind::Plain) && (is_vague || numbers[0] == numbers[1])
        } else {
            // Compiled code throws one and the same exception again and again.
            let is_jvms = |each| self.peek(each, "detailMessage") == Some(Value::UNSUPPORTED);
            is_made_by_factories(class) || left != right && is_jvms(left) && is_jvms(right)
        };
        (is_open && !self.follows_hotspot()).then_some(Reason::Identity)
    }

    fn are_unequal_strings(&self, left: Value, right: Value) -> bool {
        let texts = self.string_units(left).zip(self.string_units(right));
        texts.is_some_and(|(left, right)| left != right)
    }

    /// At a constructor of a string or a box.
    pub(super) fn note_who_creates(&mut self, object: Value) {
        let Some(creator) = self.stack.last().map(|activation| activation.site.method) else {
            return;
        };
        let is_delegation =
            creator.name == "<init>" && Some(creator.owner) == self.class_of(object);
        if !creator.owner.is_program()
            && !is_delegation
            && !self.follows_hotspot()
            && let Some(object) = self.object_mut(object)
        {
            object.kind = Kind::Reusable;
        }
    }

    /// Stands for an existing string or box, where the JDK might as well return an equal one.
    pub(super) fn with_open_identity(&mut self, value: Value) -> Value {
        let is_exact = self.follows_hotspot() || self.is_in_jdk_initializer();
        let Some(original) = self.object(value).filter(|_| !is_exact) else { return value };
        let copy = self.allocate(original.class, original.slots.clone(), Kind::Reused);
        self.freeze(copy);
        copy
    }

    /// At a type test or `getClass`. Which class `Collectors.toList` and its like give is not
    /// fixed, so a result that is to last on other JDKs must not rest on it.
    pub(crate) fn asks_for_class_of(&mut self, value: Value) {
        let is_collection = |class: &'static JvmClass| {
            let mut supertypes = class.ancestry().map(|each| each.name);
            class.role == Role::Jdk
                && supertypes.any(|it| matches!(it, "java/util/Collection" | "java/util/Map"))
        };
        if self.settings.goal == Goal::Proof
            && self.is_called_by_program()
            && self.class_of(value).is_some_and(is_collection)
        {
            self.unknown(Reason::Implementation);
        }
    }

    /// Whether the JDK created a string or a box, so that no constructor of the program's did.
    pub fn is_reusable(&self, value: Value) -> bool {
        self.kind_of(value) == Some(Kind::Reusable)
    }

    /// Whether a string or a box may well be an older object.
    pub fn is_reused(&self, value: Value) -> bool {
        self.kind_of(value) == Some(Kind::Reused)
    }

    /// `None` if it cannot be told.
    pub(crate) fn is_object_of(&self, object: &Object, class: &'static JvmClass) -> Option<bool> {
        match object.kind {
            _ if object.class.is_subtype_of(class)? => Some(true),
            Kind::Lambda(site) => self.has_marker(site, class),
            kind => (kind.has_real_class() || class.is_program()).then_some(false),
        }
    }
}
