//! The analyses on real libraries, which `scripts/libraries` provides.

use super::values::{assert_equal_to_the_jvms, build_time_values};
use crate::support::*;
use std::process::Command;

fn jar(name: &str) -> String {
    let folder = finish(&mut Command::new(project("scripts/libraries"))).succeeded().stdout;
    format!("{}/{name}.jar", folder.trim_end())
}

#[test]
fn the_analyses_get_through_guava_and_commons_lang_with_the_jvms_values() {
    let sandbox = Sandbox::new();
    for jar in ["guava", "commons-lang3"].map(jar) {
        let ask =
            |command: &str| sandbox.clinit(&[command, &jar, "--format", "json"]).succeeded().json();
        assert!(items(&ask("constants")["constants"]).count() > 100);
        assert!(items(&ask("explain")["classes"]).count() > 300);
        let report = ask("build-time");
        let claims = build_time_values(&report);
        assert!(claims.len() > 150, "only {} values", claims.len());
        assert_equal_to_the_jvms(&sandbox, &jar, &claims);
    }
}
