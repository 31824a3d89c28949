//! What was done to a class, for `clinit explain --optimize-init`.

use clinit_grammar::Name;
use serde_json::{Value, json};

#[derive(Clone)]
pub struct Changes {
    /// How many instructions the result stands for, or else why the computation stays.
    pub(super) precomputed: Result<u64, String>,
    /// The arrays that a loop now reaches through a local.
    pub(super) through_local: Vec<Name>,
    pub(super) is_split: bool,
}

impl Default for Changes {
    fn default() -> Changes {
        let precomputed = Err("it was not compiled from source".to_owned());
        Changes { precomputed, through_local: Vec::new(), is_split: false }
    }
}

impl Changes {
    fn arrays(&self) -> Vec<&'static str> {
        self.through_local.iter().map(|name| name.as_str()).collect()
    }

    /// Whether the initializer is precomputed, or else why not.
    pub fn verdict(self) -> Result<(), String> {
        self.precomputed.map(drop)
    }

    pub fn descriptions(&self) -> Vec<String> {
        let mut lines = vec![match &self.precomputed {
            Ok(steps) => format!("precomputed, in place of {steps} instructions"),
            Err(reason) => format!("not precomputed: {reason}"),
        }];
        if !self.through_local.is_empty() {
            lines.push(format!("loops reach {} through a local", self.arrays().join(", ")));
        }
        lines.extend(self.is_split.then(|| "split, as it exceeds 65,535 bytes".to_owned()));
        lines
    }

    pub fn to_json(&self) -> Value {
        json!({
            "precomputed": self.precomputed.is_ok(),
            "reason": self.precomputed.as_ref().err(),
            "through_local": self.arrays(),
            "split": self.is_split,
        })
    }
}
