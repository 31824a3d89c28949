//! Parallel streams, and the search for the functions that they and collections of tasks hold.

use super::*;

/// How far to look for tasks in a collection or in a stream's stages.
const MOST_OBJECTS_SEARCHED: usize = 1000;

impl Simulator<'_> {
    /// What can be run among the objects that the JDK's code has put into `root`.
    pub(super) fn tasks_within(&self, root: Value) -> Vec<Value> {
        let (mut seen, mut next) = (vec![root], 0);
        while let Some(&value) = seen.get(next).filter(|_| seen.len() < MOST_OBJECTS_SEARCHED) {
            let holder = self.object(value).filter(|_| self.entry_point(value).is_none());
            let holder = holder.filter(|holder| !holder.class.is_program());
            let slots = holder.into_iter().flat_map(|holder| &holder.slots);
            for &slot in slots.take(MOST_OBJECTS_SEARCHED) {
                if slot.object().is_some_and(|id| self.is_programs_object(id))
                    && !seen.contains(&slot)
                {
                    seen.push(slot);
                }
            }
            next += 1;
        }
        seen.retain(|&each| self.entry_point(each).is_some());
        seen
    }

    /// An intermediate operation collects its functions, and a terminal one waits for them.
    pub(super) fn parallel_stage(&mut self, method: &'static Method, arguments: &[Value]) -> Value {
        let Some((&source, functions)) = arguments.split_first() else { return Value::UNSUPPORTED };
        let earlier = self.object(source).filter(|stream| stream.kind == Kind::ParallelStream);
        let mut work = earlier.map(|stream| stream.slots.clone()).unwrap_or_default();
        if method.name == "parallel" && work.is_empty() {
            work = self.lambdas_of_stages(source);
        }
        let functions: Vec<_> =
            functions.iter().flat_map(|&each| self.tasks_within(each)).collect();
        self.escape(arguments.iter().copied());
        self.hand_over(&functions, None);
        work.extend(functions);
        let result = self.unknown(Reason::Call(method));
        if matches!(method.name, "sequential" | "iterator" | "spliterator") {
            return result;
        } else if method.result.ends_with("Stream;") {
            let stream = self.program.class_of_descriptor(method.result);
            return self.allocate(stream, work, Kind::ParallelStream);
        }
        // In a trial, the terminal operation is taken to return.
        let _ = self.wait(&Wait::all_work(work));
        result
    }

    /// The functions in the earlier stages of a pipeline.
    fn lambdas_of_stages(&self, stream: Value) -> Vec<Value> {
        let stages =
            std::iter::successors(Some(stream), |&stage| self.peek(stage, "previousStage"));
        let stages = stages.take(MOST_OBJECTS_SEARCHED).filter_map(|stage| self.object(stage));
        stages
            .flat_map(|stage| &stage.slots)
            .copied()
            .filter(|&each| self.is_lambda(each))
            .collect()
    }
}
