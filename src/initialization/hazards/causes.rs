//! Leaves one finding for each cause.

use super::finding::{Finding, Hazard, Resource};
use crate::initialization::Sources;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Of several ways to one finding, a proved one is best, and then the shortest.
fn rank(finding: &Finding) -> (bool, usize) {
    (finding.condition.is_some(), finding.threads.iter().map(|thread| thread.stack.len()).sum())
}

/// What has to change to end a deadlock: its locks, or else the initializers on its cycle. A class
/// cannot help needing its supertypes, so five subclasses that one initializer creates are one
/// cause.
fn cause(finding: &Finding) -> Vec<String> {
    let mut culprits: Vec<Resource> =
        finding.hazard.locks().iter().copied().map(Resource::Lock).collect();
    if culprits.is_empty() {
        let links = finding.cycle.iter().zip(finding.cycle.iter().cycle().skip(1));
        culprits.extend(links.filter(|(_, to)| to.site.is_some()).map(|(from, _)| from.resource));
    }
    let mut names: Vec<String> = culprits.iter().map(Resource::to_string).collect();
    // An initializer that waits for a thread has a fault of its own.
    names.extend((finding.cycle.len() == 1).then(String::new));
    names.sort();
    names
}

/// In the order of their keys.
pub(super) fn one_for_each(findings: Vec<Finding>, sources: &Sources) -> Vec<Finding> {
    let mut best: BTreeMap<String, Finding> = BTreeMap::new();
    for finding in findings {
        let key = finding.hazard.key();
        if best.get(&key).is_none_or(|known| rank(&finding) < rank(known)) {
            best.insert(key, finding);
        }
    }
    let mut findings: Vec<Finding> = best.into_values().collect();
    findings.retain(|finding| !finding.is_suppressed(sources));
    findings.sort_by_key(|finding| (finding.condition.is_some(), finding.cycle.len()));

    let (mut kept, mut by_cause) = (Vec::<Finding>::new(), FxHashMap::default());
    for finding in findings {
        let is_deadlock = matches!(finding.hazard, Hazard::Deadlock(..));
        let place = is_deadlock.then(|| *by_cause.entry(cause(&finding)).or_insert(kept.len()));
        match place.and_then(|place| kept.get_mut(place)) {
            Some(first) => first.likewise.push(finding.hazard),
            None => kept.push(finding),
        }
    }
    kept.sort_by_cached_key(|finding| finding.hazard.key());
    kept
}
