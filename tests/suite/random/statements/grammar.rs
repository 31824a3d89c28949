//! Expands the rules of `grammar.txt`, which describes their notation.

use fastrand::Rng;
use std::collections::HashMap;

type Text = &'static str;

/// The alternatives that the code around a hole adds, each with its rule.
type Scope = Vec<(Text, String)>;

pub struct Grammar {
    rules: HashMap<Text, Vec<Text>>,
    random: Rng,
    /// How many alternatives have been expanded.
    count: usize,
}

impl Grammar {
    pub fn new(seed: u64, release: u8, lists_variables: bool) -> Grammar {
        let (mut rules, mut rule) = (HashMap::<_, Vec<_>>::new(), "");
        let lines = include_str!("grammar.txt").lines();
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with("//")) {
            if let Some(name) = line.strip_prefix('[') {
                rule = name.trim_end_matches(']');
                continue;
            }
            let (condition, rest) = line.split_once(": ").unwrap_or_default();
            let alternative = match condition.parse::<u8>() {
                Ok(since) => (since <= release).then_some(rest),
                _ if condition == "unlisted" => (!lists_variables).then_some(rest),
                _ => Some(line),
            };
            rules.entry(rule).or_default().extend(alternative);
        }
        Grammar { rules, random: Rng::with_seed(seed), count: 0 }
    }

    /// Its lines break at random, to test the line table.
    pub fn class(&mut self, name: &str) -> String {
        let depth = self.random.usize(4..9);
        let text = self.expand("class", &Scope::new(), depth).replace("SELF", name);
        let mut separate =
            |word| format!("{word}{}", if self.random.u8(..4) == 0 { '\n' } else { ' ' });
        text.split(' ').map(&mut separate).collect()
    }

    fn expand(&mut self, rule: &str, scope: &Scope, depth: usize) -> String {
        let added: Vec<_> = scope.iter().filter(|entry| entry.0 == rule).collect();
        if !added.is_empty() && self.random.u8(..3) < if depth == 0 { 2 } else { 1 } {
            return added[self.random.usize(..added.len())].1.clone();
        }
        let alternative = self.choose(rule, depth);
        self.count += 1;
        let number = self.count.to_string();
        let mut text = String::new();
        for (index, piece) in alternative.split(['«', '»']).enumerate() {
            if index % 2 == 0 {
                text += &piece.replace('#', &number);
            } else {
                text += &self.fill(piece, &number, scope.clone(), depth.saturating_sub(1));
            }
        }
        text
    }

    /// At the greatest depth, it is one with the fewest holes.
    fn choose(&mut self, rule: &str, depth: usize) -> Text {
        let mut alternatives = self.rules[rule].clone();
        if depth == 0 {
            let holes = |alternative: &Text| alternative.matches('«').count();
            let fewest = alternatives.iter().map(holes).min();
            alternatives.retain(|alternative| Some(holes(alternative)) == fewest);
        }
        alternatives[self.random.usize(..alternatives.len())]
    }

    fn fill(&mut self, hole: Text, number: &str, mut scope: Scope, depth: usize) -> String {
        let mut parts = hole.split('|');
        let rule = parts.next().unwrap();
        for change in parts {
            match change.split_once('=') {
                Some((rule, text)) => scope.push((rule, text.replace('#', number))),
                None => scope.retain(|entry| !entry.0.ends_with(&change[1..])),
            }
        }
        self.expand(rule, &scope, depth)
    }
}
