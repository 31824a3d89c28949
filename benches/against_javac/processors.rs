//! A module in which a tenth of the files need AutoValue, from Debian's packages.

use crate::measure::{Outcome, clinit, median_of};
use std::path::Path;
use std::process::Command;

const FILES: usize = 500;
const VALUES: usize = 50;
const RUNS: usize = 7;
const JARS: &str = "auto-value auto-value-annotations auto-common guava escapevelocity javapoet";

/// `#` stands for its number.
const VALUE: &str = "package shop;
import com.google.auto.value.AutoValue;
import java.util.List;
import java.util.Optional;

@AutoValue
public abstract class Value# {
    public abstract String name();
    public abstract long cents();
    public abstract List<String> tags();
    public abstract Optional<String> note();

    public static Builder builder() {
        return new AutoValue_Value#.Builder();
    }

    @AutoValue.Builder
    public abstract static class Builder {
        public abstract Builder name(String name);
        public abstract Builder cents(long cents);
        public abstract Builder tags(List<String> tags);
        public abstract Builder note(String note);
        public abstract Value# build();
    }
}
";

/// A plain class has these methods several times, for the 130 lines of an ordinary source file.
const METHODS: &str = "
    public Value# add%(String name, long cents) {
        if (name.isBlank() || cents < 0) {
            throw new IllegalArgumentException(\"bad item \" + name + \": \" + cents);
        }
        Value# value = Value#.builder().name(name).cents(cents).tags(List.of(name)).build();
        byName.computeIfAbsent(name, key -> new ArrayList<>()).add(value);
        return value;
    }

    public long total%(String tag) {
        long sum = 0;
        for (List<Value#> values : byName.values()) {
            for (Value# value : values) {
                sum += value.tags().contains(tag) ? value.cents() : 0;
            }
        }
        return sum;
    }

    public List<String> names%(long least) {
        return byName.values().stream().flatMap(List::stream)
            .filter(value -> value.cents() >= least).map(Value#::name).sorted().toList();
    }
";

fn source(number: usize) -> (String, String) {
    let value = (number % VALUES).to_string();
    if number < VALUES {
        return (format!("Value{number}"), VALUE.replace('#', &value));
    }
    let methods = String::from_iter((0..5).map(|copy| METHODS.replace('%', &copy.to_string())));
    let text = format!(
        "package shop;\nimport java.util.*;\n\npublic class Service{number} {{\n    \
         private final Map<String, List<Value#>> byName = new HashMap<>();\n{methods}}}\n"
    );
    (format!("Service{number}"), text.replace('#', &value))
}

pub fn print_ratio(jdk: &Path) -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let jars = Vec::from_iter(JARS.split(' ').map(|name| format!("/usr/share/java/{name}.jar")));
    let mut arguments =
        vec!["-cp".into(), jars[1].clone(), "-processorpath".into(), jars.join(":")];
    for (name, text) in (0..FILES).map(source) {
        let path = folder.path().join(format!("{name}.java"));
        std::fs::write(&path, text)?;
        arguments.push(path.to_string_lossy().into_owned());
    }
    let ours = median_of(RUNS, clinit, &arguments)?;
    let cold = median_of(RUNS, || Command::new(jdk.join("bin/javac")), &arguments)?;
    let gain = cold.seconds / ours.seconds;
    println!(
        "{FILES} files, {VALUES} with AutoValue: cold javac {cold}; clinit {ours}; {gain:.1} times as fast"
    );
    Ok(())
}
