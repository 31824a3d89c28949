//! The analyses, and `--optimize-init`.

mod build_time;
mod constants;
mod hazards;
mod large_programs;
mod libraries;
mod linking;
mod optimize;
mod real_runs;
mod scans;
mod services;
mod stale_constants;
mod trace;
mod triage;
mod values;
