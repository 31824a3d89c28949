//! Accounts for code that is not interpreted: native methods, missing classes, calls on unknown
//! objects, other threads, and whatever lies past a limit.
//!
//! Objects that such code can reach have escaped. The program's methods that it may call are
//! scanned, not run, for the classes they may initialize and the statics they may touch. All this
//! only grows during a run, since a callback may come at any later time.

mod scan;

use super::*;
use crate::simulator::program::{CallSite, Dispatch, Field, Role};
use std::collections::VecDeque;

/// Unless all facts must hold, a run scans only so many methods, the nearest first, and a few more
/// for each method of the program that it gives up.
const MOST_SCANNED: usize = 300;
const SCANNED_WHEN_GIVING_UP: usize = 20;
/// Their fields are not all final, but no code changes what they stand for.
const IMMUTABLE: [&str; 2] = ["java/util/Locale", "sun/util/locale/BaseLocale"];

/// Something of the program that unknown code may call methods on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Receiver {
    Instance(&'static JvmClass),
    Lambda(&'static CallSite),
    /// A class that reflection may be used on.
    Mirror(&'static JvmClass),
    /// What a reflected member, a handle or a service's provider leads to.
    Member(Member),
}

#[derive(Clone, Default)]
pub(super) struct Unfollowed {
    receivers: FxHashSet<Receiver>,
    /// In the order of their escape. Those from `offered` on have not met unknown code yet.
    escaped: Vec<Receiver>,
    offered: usize,
    /// The methods that were called on unknown objects.
    selectors: FxHashSet<&'static Method>,
    selector_names: FxHashSet<&'static str>,
    pub scanned: FxHashSet<&'static Method>,
    skipped: FxHashSet<&'static Method>,
    pending: VecDeque<&'static Method>,
    initialized: FxHashSet<&'static JvmClass>,
    written: FxHashSet<&'static Field>,
    touched: FxHashSet<&'static Field>,
    /// The class of the method that is being scanned.
    user: Option<&'static JvmClass>,
    reflects_on_all: bool,
}

impl Unfollowed {
    pub fn may_initialize(&self, class: &'static JvmClass) -> bool {
        self.initialized.contains(class)
    }

    #[inline]
    pub fn may_write(&self, field: &'static Field) -> bool {
        !self.written.is_empty() && self.written.contains(field)
    }

    pub fn written_fields(&self) -> Vec<&'static Field> {
        self.written.iter().copied().collect()
    }

    #[inline]
    pub fn may_touch(&self, field: &'static Field) -> bool {
        !self.touched.is_empty() && self.touched.contains(field)
    }

    fn add_receiver(&mut self, receiver: Receiver) {
        if self.receivers.insert(receiver) {
            self.escaped.push(receiver);
        }
    }

    fn may_run(&mut self, method: &'static Method) {
        if method.owner.is_program() && self.scanned.insert(method) {
            self.pending.push_back(method);
        }
    }
}

impl Simulator<'_> {
    /// Marks the objects that can be reached from `values` as held by unknown code.
    pub(super) fn escape(&mut self, values: impl IntoIterator<Item = Value>) {
        let mut pending: Vec<Value> = values.into_iter().filter(|v| v.object().is_some()).collect();
        while let Some(value) = pending.pop() {
            let Some(object) = self.heap.object(value).filter(|object| !object.has_escaped) else {
                continue;
            };
            if IMMUTABLE.contains(&object.class.name) {
                continue;
            }
            pending.extend(object.slots.iter().filter(|slot| slot.object().is_some()));
            pending.extend(self.threads.target_of(value).filter(|&target| target != value));
            let size = object.slots.len();
            // The mark of an array of references also keeps it from being searched again.
            let holds_references = object.class.component.is_some_and(|each| each.name != "byte");
            let is_frozen = object.is_frozen && !holds_references;
            let receiver = match object.kind {
                Kind::Lambda(site) => Some(Receiver::Lambda(site)),
                Kind::Mirror(class) => Some(Receiver::Mirror(class)),
                kind if let Some(member) = kind.member() => Some(Receiver::Member(member)),
                _ => Some(Receiver::Instance(object.class)).filter(|_| object.class.is_program()),
            };
            let receivers = receiver.into_iter().chain(self.named_by(value).into_iter().flatten());
            receivers.for_each(|receiver| self.unfollowed.add_receiver(receiver));
            self.budget.spend(size as u64 / 8);
            if !is_frozen && let Some(object) = self.heap.object_to_mark(value) {
                object.has_escaped = true;
            }
        }
    }

    /// A value is stored where unknown code can get it. Another thread may do so at once.
    pub(super) fn publish(&mut self, value: Value) {
        self.escape([value]);
        if self.threads.has_started_any() {
            self.meet_unknown_code();
        }
    }

    /// A library that is handed the name of a class may initialize it and create an instance.
    fn named_by(&self, value: Value) -> Option<Vec<Receiver>> {
        let name = (self.settings.goal == Goal::Facts).then(|| self.heap.string(value))??;
        let class = self.program.input(&name.replace('.', "/"))?;
        let constructor = class.declared_method("<init>", "()V").map(Member::Method);
        let receivers = constructor.map(Receiver::Member).into_iter();
        Some(receivers.chain([Receiver::Mirror(class)]).collect())
    }

    /// Skips all or the rest of a method, whose frame holds `values`, and stands in for its result.
    pub(super) fn give_up(
        &mut self,
        method: &'static Method,
        values: &[Value],
        reason: &'static Reason,
    ) -> Value {
        let is_own_doing = matches!(reason, Reason::Unsupported) && !method.owner.is_program();
        let result = self.unknown(if is_own_doing || method.code().is_none() {
            Reason::Call(method)
        } else {
            *reason
        });
        self.tell(|_| Moment::GivenUp(method, *Value::first_reason(&[result])));
        values.iter().for_each(|&value| _ = self.used(value));
        self.escape(values.iter().copied());
        // The rest of one of the JDK's initializers may have filled what its statics hold.
        if self.heap.held.last() == Some(&method.owner)
            && method.code().is_some()
            && let Some(statics) = self.heap.shared.statics.get(method.owner)
        {
            self.escape(statics.values.clone());
        }
        if let ("<init>", Some(&this)) = (method.name, values.first()) {
            let field_count = method.owner.members().layout.len();
            if let Some(object) = self.heap.object_mut(this) {
                object.slots.iter_mut().take(field_count).for_each(|slot| *slot = result);
            }
        }
        self.scan_skipped(method);
        self.scan_reflection(method);
        self.meet_unknown_code();
        self.may_throw(Value::first_reason(&[result]));
        result
    }

    /// What it would have set must not seem to hold its default, however much was scanned before.
    fn scan_skipped(&mut self, method: &'static Method) {
        if self.settings.goal == Goal::Facts || !method.owner.is_program() {
            return self.unfollowed.may_run(method);
        }
        if self.unfollowed.skipped.insert(method) {
            let backlog = std::mem::replace(&mut self.unfollowed.pending, [method].into());
            self.unfollowed.scanned.insert(method);
            for _ in 0..SCANNED_WHEN_GIVING_UP {
                let Some(next) = self.unfollowed.pending.pop_front() else { break };
                self.scan(next);
            }
            let rest = std::mem::replace(&mut self.unfollowed.pending, backlog);
            self.unfollowed.pending.extend(rest);
        }
    }

    pub(super) fn call_on_unknown_receiver(
        &mut self,
        method: &'static Method,
        arguments: &[Value],
    ) -> Value {
        let reason = Value::first_reason(arguments);
        self.note_effect(Effect::Unknown(*reason));
        self.escape(arguments.iter().copied());
        self.add_selector(method);
        self.scan_reflection(method);
        self.meet_unknown_code();
        self.may_throw(reason);
        Value::unknown(reason)
    }

    /// Unknown code runs now, and may call back into whatever has escaped.
    pub(super) fn meet_unknown_code(&mut self) {
        while !self.heap.is_in_jdk_initializer() {
            if self.settings.goal != Goal::Facts && self.unfollowed.scanned.len() > MOST_SCANNED {
                break;
            } else if let Some(method) = self.unfollowed.pending.pop_front() {
                self.tell(|_| Moment::MayRun(method));
                self.unfollowed.user = Some(method.owner);
                self.scan(method);
                self.unfollowed.user = None;
            } else if let Some(&receiver) = self.unfollowed.escaped.get(self.unfollowed.offered) {
                self.unfollowed.offered += 1;
                self.offer(receiver);
            } else {
                break;
            }
        }
    }
}
