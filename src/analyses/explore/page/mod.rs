//! Puts the page's files and its data into one file.

use serde_json::Value;

/// In an order in which each needs only earlier ones while it is loaded.
const MODULES: [&str; 10] = [
    include_str!("dom.js"),
    include_str!("source.js"),
    include_str!("rules.js"),
    include_str!("replay.js"),
    include_str!("panels.js"),
    include_str!("timeline.js"),
    include_str!("constants.js"),
    include_str!("problems.js"),
    include_str!("run.js"),
    include_str!("main.js"),
];

pub(super) fn around(data: &Value) -> String {
    // One script holds all modules, so their imports, of one line each, go.
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let script: Vec<&str> = lines.filter(|line| !line.starts_with("import ")).collect();
    // With no `<` left, no text of the user's can end the element. It goes in last.
    let data = data.to_string().replace('<', "\\u003c");
    include_str!("page.html")
        .replacen("/* style */", include_str!("page.css"), 1)
        .replacen("/* script */", &script.join("\n"), 1)
        .replacen("\"data\"</script>", &format!("{data}</script>"), 1)
}
