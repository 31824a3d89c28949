//! Leaves one finding for each cause.

use super::finding::{Finding, Hazard, Resource};
use crate::analyses::Sources;
use crate::simulator::{Lock, Site};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Of several ways to one finding, a proved one is best, and then the shortest.
fn rank(finding: &Finding) -> (bool, usize) {
    (finding.condition.is_some(), finding.threads.iter().map(|thread| thread.stack.len()).sum())
}

/// What has to change to end a finding.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Cause {
    Lock(Lock),
    /// The code that takes a lock, which may be that of many objects.
    Locking(Site),
    /// The initializers on a cycle, by name. A class cannot help needing its supertypes, so five
    /// subclasses that one initializer creates are one cause.
    Cycle(Vec<String>),
    /// This class's initializer reads the statics of its subtypes.
    ReadsOfSubtypes(Resource),
}

/// The members of a finding's cycle that need the next for more than a supertype.
fn culprits(finding: &Finding) -> Vec<Resource> {
    let links = finding.cycle.iter().zip(finding.cycle.iter().cycle().skip(1));
    links.filter(|(_, to)| to.site.is_some()).map(|(from, _)| from.resource).collect()
}

/// Two findings are one if they have any of these in common.
fn causes(finding: &Finding) -> Vec<Cause> {
    match (&finding.hazard, &culprits(finding)[..]) {
        (Hazard::Deadlock(_, locks), _) if !locks.is_empty() => {
            let to_locks = finding.cycle.iter().filter(|link| link.resource.lock().is_some());
            let sites = to_locks.filter_map(|link| link.site).map(Cause::Locking);
            locks.iter().copied().map(Cause::Lock).chain(sites).collect()
        }
        (Hazard::Deadlock(..), culprits) if finding.cycle.len() > 1 => {
            let mut names: Vec<String> = culprits.iter().map(Resource::to_string).collect();
            names.sort();
            vec![Cause::Cycle(names)]
        }
        (Hazard::EarlyRead(..), &[reader]) => vec![Cause::ReadsOfSubtypes(reader)],
        _ => Vec::new(),
    }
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
        let causes = causes(&finding);
        let place = causes.iter().find_map(|cause| by_cause.get(cause).copied());
        by_cause.extend(causes.into_iter().map(|cause| (cause, place.unwrap_or(kept.len()))));
        match place {
            Some(place) => kept[place].likewise.push(finding),
            None => kept.push(finding),
        }
    }
    // Within one class, each field can be moved by itself.
    let of_one_class = kept.iter_mut().filter(|first| {
        let is_alike = |other: &Hazard| other.classes() == first.hazard.classes();
        first.hazard.field().is_some() && first.hazards().all(is_alike)
    });
    let apart: Vec<Finding> =
        of_one_class.flat_map(|it| std::mem::take(&mut it.likewise)).collect();
    kept.extend(apart);
    kept.sort_by_cached_key(|finding| finding.hazard.key());
    kept
}
