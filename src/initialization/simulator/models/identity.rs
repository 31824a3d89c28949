//! Which references are the same, and of which types an object is.

use super::*;

/// What one run has left open about the identity of its objects.
#[derive(Default)]
pub(crate) struct Identities {
    /// The strings on which `intern` was called. Each is the interned one if none was before it.
    pub perhaps_interned: FxHashSet<ObjectId>,
}

impl Identities {
    pub fn is_empty(&self) -> bool {
        self.perhaps_interned.is_empty()
    }
}

impl Simulator<'_> {
    /// `==` on two objects, in the code of `class`. `Err` tells why it is unknown.
    pub(crate) fn are_same(
        &mut self,
        class: &'static Class,
        left: Value,
        right: Value,
    ) -> Result<bool, Reason> {
        if class.is_program() && self.may_be_same_string(left, right) {
            return Err(Reason::Interning);
        }
        Ok(left == right)
    }

    /// `None` if it depends on what the JVM interned before.
    pub fn is_interned(&self, string: Value) -> Option<bool> {
        let is_literal = self.shared.strings.get(&self.string_units(string)?) == Some(&string);
        (!self.identities.perhaps_interned.contains(&string.object()?)).then_some(is_literal)
    }

    /// Whether two references differ here, although `intern` may have made them the same.
    fn may_be_same_string(&self, left: Value, right: Value) -> bool {
        let is_open = |(string, other): (Value, Value)| {
            string.object().is_some_and(|id| self.identities.perhaps_interned.contains(&id))
                && self.is_interned(other) == Some(true)
                && self.string_units(string) == self.string_units(other)
        };
        !self.identities.perhaps_interned.is_empty()
            && [(left, right), (right, left)].into_iter().any(is_open)
    }

    /// `None` if it cannot be told.
    pub(crate) fn is_object_of(&self, object: &Object, class: &'static Class) -> Option<bool> {
        let is_instance = object.class.is_subtype_of(class)?;
        // These stand for classes that are made at run time, with more interfaces than they show.
        let may_have_more = match object.kind {
            Kind::Lambda(site) => site.bootstrap.name == "altMetafactory" && class.is_interface(),
            kind => matches!(kind, Kind::Future | Kind::ParallelStream),
        };
        (is_instance || !may_have_more).then_some(is_instance)
    }
}
