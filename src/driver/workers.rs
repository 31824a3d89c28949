//! The threads that do the work.

use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

/// The passes recur over trees as deep as `clinit_grammar::NESTING_LIMIT`. Only the pages that are
/// touched cost memory.
const STACK_SIZE: usize = 256 << 20;

/// A cap counts the whole of each stack. They get a third of it, and the heap the rest.
#[cfg(target_os = "linux")]
fn room_for_stacks() -> Option<usize> {
    use rustix::process::{Resource, getrlimit};
    let caps = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    usize::try_from(caps.into_iter().flatten().min()? / 3).ok()
}

#[cfg(not(target_os = "linux"))]
fn room_for_stacks() -> Option<usize> {
    None
}

/// As rayon would choose.
fn default_count() -> usize {
    let chosen = std::env::var("RAYON_NUM_THREADS").ok().and_then(|text| text.parse().ok());
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    chosen.filter(|&count| count > 0).unwrap_or_else(cores)
}

/// Runs `work` on a pool of threads with large stacks; by default one for each core. There are
/// fewer if the system has no room for so many.
pub fn with_workers<T: Send>(
    threads: Option<usize>,
    work: impl FnOnce() -> T + Send,
) -> Result<T, ThreadPoolBuildError> {
    let wanted = threads.filter(|&count| count > 0).unwrap_or_else(default_count);
    let mut count = room_for_stacks().map_or(wanted, |room| (room / STACK_SIZE).clamp(1, wanted));
    loop {
        match ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_SIZE).build() {
            Err(_) if count > 1 => count /= 2,
            pool => return Ok(pool?.install(work)),
        }
    }
}
