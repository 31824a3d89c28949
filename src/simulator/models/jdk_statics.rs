//! The initializers of the JDK, and what its statics are known to hold.

use super::*;
use crate::base::flags::Flags;
use crate::simulator::program::{Op, Role};

impl Simulator<'_> {
    /// Runs once for all paths and runs, apart from the program's state.
    #[cold]
    pub(crate) fn initialize_jdk_class(&mut self, class: &'static JvmClass) {
        let values = self.prepared_values(class);
        self.shared.statics.insert(class, Statics::new(Status::InProgress, values));
        let initializer = class.initializer().filter(|_| library::is_simulated(class));
        let (state, first_thrown) = (std::mem::take(&mut self.state), self.thrown.len());
        let (steps, slots) = (self.steps, self.allocated_slots);
        self.shared.depth += 1;
        self.held.push(class);
        if let Some(superclass) = class.superclass {
            // The JDK's classes never report a failure here.
            let _ = self.initialize(superclass, Cause::SupertypeOf(class));
        }
        let is_complete = initializer.is_some_and(|method| self.call(method, &[]).is_ok());
        self.held.pop();
        self.shared.depth -= 1;
        self.thrown.truncate(first_thrown);
        (self.state, self.steps, self.allocated_slots) = (state, steps, slots);
        if let Some(statics) = self.shared.statics.get_mut(class) {
            statics.status = if is_complete { Status::Done } else { Status::Failed };
        }
    }

    /// A supertype in the JDK whose initializer may have effects that the simulator does not see.
    pub fn unsimulated_supertype(&self, class: &'static JvmClass) -> Option<&'static JvmClass> {
        let mut supertypes = class.superclasses().flat_map(JvmClass::initialized_supertypes);
        supertypes.find(|each| {
            each.role == Role::Jdk && each.initializer().is_some() && !library::is_simulated(each)
        })
    }

    /// A static of the JDK is known if it never changes and its initializer was simulated that far.
    pub(crate) fn get_library_static(&mut self, field: &'static Field) -> Value {
        self.may_lack_member_of(field.owner);
        if self.calls_into_internals(field.owner) {
            return self.unknown(Reason::Static(field));
        }
        if field.owner.name == "java/lang/System" && matches!(field.name, "out" | "err") {
            self.note_effect(Effect::Unknown(Reason::Static(field)));
            if !self.unfollowed.has_redirected_console {
                return self.constant_object("java/io/PrintStream", Vec::new(), Kind::Console);
            }
        }
        if field.name == "jfrTracing" {
            // The flight recorder's switch in `Throwable`, which changes no result.
            return Value::truth(false);
        }
        let statics = self.shared.statics.get(field.owner);
        match statics.and_then(|statics| Some((statics.status, *statics.values.get(field.slot)?))) {
            Some((Status::InProgress, Value::Unset)) => Value::default_of(field.descriptor),
            Some((Status::InProgress, value)) => value,
            Some((_, Value::Unset | Value::Unknown(..))) | None => {
                self.unknown(Reason::Static(field))
            }
            Some((_, value)) if field.flags.is_final() || self.is_in_jdk_initializer() => value,
            Some((_, value)) if self.is_set_once(field) => value,
            Some(_) => self.unknown(Reason::Static(field)),
        }
    }

    /// Whether only the `<clinit>` of its class assigns a field.
    fn is_set_once(&mut self, field: &'static Field) -> bool {
        let (program, follows_hotspot) = (self.program, self.follows_hotspot());
        *self.shared.models.set_once.entry(field).or_insert_with(|| {
            // Any class of its package may assign one that is not private, though few do.
            if !field.flags.is_private()
                && (!follows_hotspot || field.flags.contains(Flags::PUBLIC))
            {
                return false;
            }
            let nest = reflection::nest_of(program, field.owner);
            let mut methods = nest.iter().flat_map(|class| &class.members().methods);
            !methods.any(|method| {
                let is_own_initializer = method.is_initializer() && method.owner == field.owner;
                !is_own_initializer && assigns(program, method, field)
            })
        })
    }
}

fn assigns(program: &Program, method: &'static Method, field: &'static Field) -> bool {
    method.ops().any(|(_, op)| match *op {
        Op::PutStatic(index) => program.field_at(method.owner, index) == Some(field),
        _ => false,
    })
}
