//! The calls that lead somewhere, as reports show them.

use super::text::{count, stack_json, table};
use crate::simulator::{Site, Stack};
use serde_json::Value;

/// A longer path keeps so many calls at each end, so that a report grows no faster than its input.
const KEPT_AT_EACH_END: usize = 30;

#[derive(Clone, Default)]
pub struct CallPath {
    /// The outermost first.
    pub sites: Vec<Site>,
    /// How many are left out of its middle.
    omitted: usize,
}

impl CallPath {
    pub fn of(stack: &Stack) -> CallPath {
        CallPath::abridged(stack.to_vec(), 0)
    }

    pub fn at(site: Site) -> CallPath {
        CallPath::abridged(vec![site], 0)
    }

    pub fn followed_by(&self, rest: &CallPath) -> CallPath {
        CallPath::abridged([&self.sites[..], &rest.sites].concat(), self.omitted + rest.omitted)
    }

    fn abridged(mut sites: Vec<Site>, omitted: usize) -> CallPath {
        let excess = sites.len().saturating_sub(2 * KEPT_AT_EACH_END);
        if excess > 0 {
            sites.drain(KEPT_AT_EACH_END..KEPT_AT_EACH_END + excess);
            sites.shrink_to_fit();
        }
        CallPath { sites, omitted: omitted + excess }
    }

    pub fn to_text(&self, indent: &str) -> String {
        let rows = self.sites.iter().map(|site| [site.to_string(), format!("in {}", site.method)]);
        let mut rows: Vec<[String; 2]> = rows.collect();
        if self.omitted > 0 {
            let gap = ["...".to_owned(), count(self.omitted, "more call", "more calls")];
            rows.insert(KEPT_AT_EACH_END, gap);
        }
        table(indent, rows)
    }

    pub fn to_json(&self) -> Value {
        let mut sites = stack_json(&self.sites);
        if self.omitted > 0 {
            sites[KEPT_AT_EACH_END]["omitted_before"] = self.omitted.into();
        }
        sites
    }
}
