//! Parallel streams, and the search for the functions that they and collections of tasks hold.

use super::*;

/// How far to look for tasks in a collection or in a stream's stages.
const MOST_OBJECTS_SEARCHED: usize = 1000;

/// What can be run among the objects that the JDK's code has put into `root`.
pub fn tasks_within(heap: &Heap, root: Value) -> Vec<Value> {
    let (mut seen, mut next) = (vec![root], 0);
    while let Some(&value) = seen.get(next).filter(|_| seen.len() < MOST_OBJECTS_SEARCHED) {
        let holder = heap.object(value).filter(|_| entry_point(heap, value).is_none());
        let holder = holder.filter(|holder| !holder.class.is_program());
        let slots = holder.into_iter().flat_map(|holder| &holder.slots);
        for &slot in slots.take(MOST_OBJECTS_SEARCHED) {
            if slot.object().is_some_and(|id| heap.is_programs_object(id)) && !seen.contains(&slot)
            {
                seen.push(slot);
            }
        }
        next += 1;
    }
    seen.retain(|&each| entry_point(heap, each).is_some());
    seen
}

/// An intermediate operation collects its functions, and a terminal one waits for them.
pub fn parallel_stage(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Value {
    let Some((&source, functions)) = arguments.split_first() else { return Value::UNSUPPORTED };
    let earlier = jvm.heap.object(source).filter(|stream| stream.kind == Kind::ParallelStream);
    let mut work = earlier.map(|stream| stream.slots.clone()).unwrap_or_default();
    if method.name == "parallel" && work.is_empty() {
        work = lambdas_of_stages(&jvm.heap, source);
    }
    let functions: Vec<_> =
        functions.iter().flat_map(|&each| tasks_within(&jvm.heap, each)).collect();
    jvm.escape(arguments.iter().copied());
    hand_over(jvm, &functions, None);
    work.extend(functions);
    let result = jvm.unknown(Reason::Call(method));
    if matches!(method.name, "sequential" | "iterator" | "spliterator") {
        return result;
    } else if method.result.ends_with("Stream;") {
        let stream = jvm.program.class_of_descriptor(method.result);
        return jvm.heap.allocate(stream, work, Kind::ParallelStream);
    }
    // In a trial, the terminal operation is taken to return.
    let _ = waiting::wait_for(jvm, &Wait::all_work(work));
    result
}

/// The functions in the earlier stages of a pipeline.
fn lambdas_of_stages(heap: &Heap, stream: Value) -> Vec<Value> {
    let stages = std::iter::successors(Some(stream), |&stage| heap.peek(stage, "previousStage"));
    let stages = stages.take(MOST_OBJECTS_SEARCHED).filter_map(|stage| heap.object(stage));
    stages.flat_map(|stage| &stage.slots).copied().filter(|&each| heap.is_lambda(each)).collect()
}
