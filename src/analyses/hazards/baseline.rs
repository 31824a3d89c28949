//! A file of accepted findings, so that only new ones fail a build.

use super::Hazards;
use super::finding::{Finding, Hazard, Rule};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

const VERSION: u64 = 1;

/// Several cycles can show one deadlock, and a listed one need not be the one that is shown now. It
/// counts if it lies within the finding's cycles, or if one of these lies within it.
fn has_listed_cause(finding: &Finding, listed_cycles: &[Vec<&str>]) -> bool {
    let cycles: Vec<Vec<String>> = finding.hazards().map(Hazard::subjects).collect();
    let members: FxHashSet<&str> = cycles.iter().flatten().map(String::as_str).collect();
    let is_same = |listed: &Vec<&str>| {
        let is_within = |cycle: &Vec<String>| cycle.iter().all(|it| listed.contains(&it.as_str()));
        listed.iter().all(|member| members.contains(member)) || cycles.iter().any(is_within)
    };
    finding.hazard.rule() == Rule::Deadlock
        && members.len() > 1
        && listed_cycles.iter().any(is_same)
}

/// Each field is accepted by itself, and the first that is not stands for the rest.
fn without_listed(mut finding: Finding, keys: &FxHashSet<&str>) -> Option<Finding> {
    let likewise = std::mem::take(&mut finding.likewise);
    let all = std::iter::once(finding).chain(likewise);
    let mut new = all.filter(|each| !keys.contains(each.hazard.key().as_str()));
    let first = new.next()?;
    Some(Finding { likewise: new.collect(), ..first })
}

impl Hazards {
    pub fn to_baseline(&self) -> String {
        let keys: Value =
            self.findings.iter().flat_map(Finding::hazards).map(Hazard::key).collect();
        format!("{:#}\n", json!({"version": VERSION, "findings": keys}))
    }

    pub fn accept_all(&mut self) {
        self.accepted += std::mem::take(&mut self.findings).len();
    }

    /// Drops the findings that a baseline lists.
    pub fn accept(&mut self, baseline: &[u8]) -> Result<(), String> {
        let baseline: Value =
            serde_json::from_slice(baseline).map_err(|cause| cause.to_string())?;
        let keys = baseline["findings"].as_array().filter(|_| baseline["version"] == VERSION);
        let keys = keys.ok_or(format!("not a baseline of version {VERSION}"))?;
        let keys: FxHashSet<&str> = keys.iter().filter_map(Value::as_str).collect();
        let deadlocks = keys.iter().filter_map(|key| key.strip_prefix(Rule::Deadlock.name()));
        let cycles = deadlocks.map(|members| members.split_whitespace().collect::<Vec<_>>());
        let cycles: Vec<_> = cycles.filter(|members| members.len() > 1).collect();
        let before = self.findings.len();
        let findings = std::mem::take(&mut self.findings).into_iter();
        let findings = findings.filter(|finding| !has_listed_cause(finding, &cycles));
        self.findings = findings.filter_map(|finding| without_listed(finding, &keys)).collect();
        self.accepted += before - self.findings.len();
        Ok(())
    }
}
