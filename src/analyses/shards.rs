//! Spreads the classes of a program over all cores, with the same result on any number.
//!
//! What a simulator remembers depends on what it ran before. So the work is cut into shards whose
//! bounds depend on the input alone, and each shard has simulators of its own. Neighbours in the
//! order of names need much the same classes.

use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Takes how much is done, and of how much.
pub type ShowProgress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// Each shard initializes the commonly used classes again, so their number grows only with the root
/// of the input's size.
const ROOT_PER_SHARD: usize = 4;

/// Calls `work` on each item, with a worker that `start` has made for its shard.
pub fn in_shards<Item: Sync, Worker, Answer: Send>(
    items: &[Item],
    show_progress: ShowProgress,
    start: impl Fn() -> Worker + Sync,
    work: impl Fn(&mut Worker, &Item) -> Answer + Sync,
) -> Vec<Answer> {
    let count = items.len().isqrt().div_ceil(ROOT_PER_SHARD).max(1);
    let done = AtomicUsize::new(0);
    let shards = items.par_chunks(items.len().div_ceil(count).max(1)).with_max_len(1);
    let answers = shards.flat_map_iter(|shard| {
        let mut worker = start();
        let answers = shard.iter().map(|item| {
            show_progress(done.fetch_add(1, Ordering::Relaxed), items.len());
            work(&mut worker, item)
        });
        answers.collect::<Vec<_>>()
    });
    answers.collect()
}
