//! A file of accepted findings, so that only new ones fail a build.

use super::{Finding, Hazards};
use serde_json::{Value, json};

const VERSION: u64 = 1;

impl Hazards {
    pub fn to_baseline(&self) -> String {
        let keys: Value = self.findings.iter().map(Finding::key).collect();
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
        let before = self.findings.len();
        self.findings.retain(|finding| !keys.contains(&finding.key().into()));
        self.accepted += before - self.findings.len();
        Ok(())
    }
}
