//! Writes classes whose initializers run the probes of `probes.txt`, which describes its notation.

use fastrand::Rng;
use std::collections::HashMap;

const IMPORTS: &str = "import java.lang.invoke.*; import java.lang.reflect.*; import java.util.*;
import java.util.concurrent.atomic.*; import java.util.function.*; import java.util.stream.*;
import static java.lang.invoke.MethodHandles.*; import static java.lang.invoke.MethodType.*;";

/// Enough work for precomputing to pay.
const WORK: &str = "static int work, calls; static Object kept;
static { for (int i = 0; i < 300; i++) work += i; }";

pub struct Generator {
    rules: HashMap<&'static str, Vec<&'static str>>,
    random: Rng,
}

/// The names that a line of `[helper]` declares.
fn declared_names(helper: &str) -> impl Iterator<Item = &str> {
    let words = helper.split([' ', '(']);
    let kinds = ["class", "enum", "record", "interface", "@interface"];
    words.clone().zip(words.skip(1)).filter(move |pair| kinds.contains(&pair.0)).map(|pair| pair.1)
}

impl Generator {
    pub fn new(seed: u64) -> Generator {
        let (mut rules, mut rule) = (HashMap::<_, Vec<_>>::new(), "");
        let lines = include_str!("probes.txt").lines();
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with("//")) {
            match line.strip_prefix('[') {
                Some(name) => rule = name.trim_end_matches(']'),
                None => rules.entry(rule).or_default().push(line),
            }
        }
        Generator { rules, random: Rng::with_seed(seed) }
    }

    pub fn alternatives(&self, rule: &str) -> Vec<&'static str> {
        self.rules[rule].clone()
    }

    /// Each result goes into a static, and decides which of two member classes is initialized.
    pub fn class(&mut self, name: &str, probes: &[&str]) -> String {
        let mut members = String::new();
        for (n, probe) in probes.iter().enumerate() {
            let body = self.expand(probe);
            members += &format!(
                "static Object probe{n}() throws Throwable {{\n  {body}\n}}
                static final String RESULT{n};
                static class Even{n} {{ static void use() {{}} }}
                static class Odd{n} {{ static void use() {{}} }}
                static {{
                    String result;
                    try {{ result = \"=\" + probe{n}(); }}
                    catch (Throwable thrown) {{ result = \"!\" + thrown.getClass().getName(); }}
                    RESULT{n} = result;
                    if (result.hashCode() % 2 == 0) Even{n}.use(); else Odd{n}.use();
                }}\n"
            );
        }
        let mut helpers = self.alternatives("helper");
        while let Some(position) =
            helpers.iter().position(|each| declared_names(each).any(|name| members.contains(name)))
        {
            members += &format!("{}\n", helpers.remove(position));
        }
        let main = "public static void main(String[] args) {}";
        format!("{IMPORTS}\nclass {name} {{\n{WORK}\n{members}{main}\n}}\n").replace("SELF", name)
    }

    fn expand(&mut self, alternative: &str) -> String {
        let mut text = String::new();
        for (index, piece) in alternative.split(['«', '»']).enumerate() {
            if index % 2 == 0 {
                text += piece;
            } else {
                let choices = &self.rules[piece];
                let chosen = choices[self.random.usize(..choices.len())];
                text += &self.expand(chosen);
            }
        }
        text
    }
}
