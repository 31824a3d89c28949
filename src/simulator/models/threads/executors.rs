//! Executors, completion services, timers and the event thread.

use super::*;

const FUTURE_TASK: &str = "java/util/concurrent/FutureTask";
const EXECUTE: (&str, &str, &str) =
    ("java/util/concurrent/Executor", "execute", "(Ljava/lang/Runnable;)V");
const FACTORY: &str = "Ljava/util/concurrent/ThreadFactory;";
const NEW_THREAD: (&str, &str, &str) =
    ("java/util/concurrent/ThreadFactory", "newThread", "(Ljava/lang/Runnable;)Ljava/lang/Thread;");

impl Simulator<'_> {
    pub(super) fn model_of_executor(&mut self, call: Call) -> Option<Step<Value>> {
        let Call { method, receiver: executor, given, is_endless } = call;
        match method.name {
            "<init>" => self.construct_executor(call),
            name if name.starts_with("new") && method.flags.is_static() && self.seeks_hazards() => {
                self.expose(given);
                let slots = Vec::from_iter(argument_of_type(call, FACTORY));
                Some(Ok(self.opaque_result(method, slots)))
            }
            "submit" | "execute" | "schedule" => {
                let (&work, rest) = given.split_first()?;
                self.escape(rest.iter().copied());
                Some(
                    self.run_on(executor, &[work])?
                        .map(|waits| self.future(method, Wait::all(waits))),
                )
            }
            "scheduleAtFixedRate" | "scheduleWithFixedDelay" => {
                self.hand_over(given.get(..1)?, None);
                None
            }
            "invokeAll" | "invokeAny" | "invoke" => {
                self.escape(given.iter().copied());
                let waits = self.run_on(executor, &self.tasks_within(*given.first()?))?;
                let wait =
                    waits.map(if method.name == "invokeAny" { Wait::any } else { Wait::all });
                let ended =
                    wait.and_then(|wait| if is_endless { self.wait(&wait) } else { Ok(()) });
                ended.err().map(Err)
            }
            "awaitTermination" | "close" | "isTerminated" if is_endless => {
                self.wait(&Wait::all_work(self.work_of_executor(executor))).err().map(Err)
            }
            "take" | "poll" if is_endless => {
                self.release(executor, -1);
                let taken = self.gate(executor).releases.unsigned_abs().max(1) as usize;
                let work = self.work_of_executor(executor).into_iter().map(Wait::Work).collect();
                self.wait(&Wait::Quorum(taken, work)).err().map(Err)
            }
            "shutdown" => self.harmless(method),
            _ => None,
        }
    }

    /// The executor keeps the field that says where its work will run.
    fn construct_executor(&mut self, call: Call) -> Option<Step<Value>> {
        let (field, value) = match argument_of_type(call, FACTORY) {
            Some(factory) => ("threadFactory", factory),
            None => ("executor", argument_of_type(call, "Ljava/util/concurrent/Executor;")?),
        };
        let arguments = [&[call.receiver], call.given].concat();
        let result = self.give_up(call.method, &arguments, &Reason::Unsupported);
        if self.seeks_hazards() {
            self.poke(call.receiver, field, value);
        }
        Some(Ok(result))
    }

    fn work_of_executor(&self, executor: Value) -> Vec<Value> {
        let is_own = |started: &&Started| {
            started.executor.is_some_and(|other| other == executor && other != Value::Null)
        };
        self.started_on_this_path().filter(is_own).map(|started| started.work).collect()
    }

    /// Hands work to an executor, which is `Null` for the common pool, and says how to wait for
    /// each piece. `None` if that takes code of the program's that this goal does not follow.
    pub(super) fn run_on(&mut self, executor: Value, work: &[Value]) -> Option<Step<Vec<Wait>>> {
        let is_service = |class: &JvmClass| class.name.ends_with("/ExecutorCompletionService");
        let backing = self.class_of(executor).filter(|class| is_service(class));
        let backing = backing.and_then(|_| self.peek(executor, "executor")).unwrap_or(executor);
        if !self.has_own_execute(backing) {
            let waits = work.iter().map(|&each| self.run_on_pool(executor, backing, each));
            return Some(waits.collect());
        } else if !self.seeks_hazards() {
            return None;
        }
        // It may run the task on this very thread, or on any other.
        let waits = work.iter().map(|&each| {
            let task = self.new_runner(FUTURE_TASK, each);
            self.expose(&[task]);
            self.call_library(EXECUTE, &[backing, task]).map(|_| Wait::Future(task))
        });
        Some(waits.collect())
    }

    /// An `execute` that calls the JDK's is past its own code by now.
    fn has_own_execute(&self, executor: Value) -> bool {
        let is_inside = self.stack.last().is_some_and(|caller| {
            caller.site.method.name == "execute"
                && self.is_instance(executor, caller.site.method.owner) == Some(true)
        });
        let execute = self.class_of(executor).and_then(|it| it.find_method(EXECUTE.1, EXECUTE.2));
        self.is_lambda(executor) || !is_inside && execute.is_some_and(|it| it.owner.is_program())
    }

    fn run_on_pool(&mut self, executor: Value, pool: Value, work: Value) -> Step<Wait> {
        let factory = match self.object(pool) {
            Some(pool) if pool.kind == Kind::Future => pool.slots.first().copied(),
            _ => self.peek(pool, "threadFactory"),
        };
        let is_own = |&factory: &Value| {
            self.is_lambda(factory) || self.class_of(factory).is_some_and(JvmClass::is_program)
        };
        // The thread that a factory of the program's makes may run more than the task.
        let mut runner = work;
        if let Some(factory) = factory.filter(is_own).filter(|_| self.seeks_hazards()) {
            let task = self.new_runner(FUTURE_TASK, work);
            self.expose(&[task]);
            let thread = self.call_library(NEW_THREAD, &[factory, task])?;
            runner = if thread.object().is_some() { thread } else { work };
        }
        self.hand_over(&[runner], Some(executor));
        Ok(Wait::Work(runner))
    }

    pub(super) fn model_of_event_thread(&mut self, call: Call) -> Option<Step<Value>> {
        let name = call.method.name;
        let work = *call.given.first()?;
        if name.starts_with("invoke") || name.starts_with("schedule") {
            self.hand_over(&[work], None);
        }
        (name == "invokeAndWait").then(|| self.wait(&Wait::Work(work)))?.err().map(Err)
    }
}

pub(super) fn argument_of_type(call: Call, descriptor: &str) -> Option<Value> {
    let position = call.method.parameters.iter().position(|&parameter| parameter == descriptor)?;
    call.given.get(position).copied()
}
