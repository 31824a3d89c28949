//! Folds random constant expressions, and compares each field's `ConstantValue` with javac's.

use crate::support::*;
use fastrand::Rng;

const SEED: u64 = 0x00c1_1417;
const FIELDS_PER_TYPE: usize = 400;
const DEPTH: u32 = 4;

const INTEGRAL: &[&str] = &["byte", "short", "char", "int", "long"];
const NUMERIC: &[&str] = &["byte", "short", "char", "int", "long", "float", "double"];
const ALL: &[&str] =
    &["byte", "short", "char", "int", "long", "float", "double", "boolean", "String"];

struct Generator(Rng);

impl Generator {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.usize(..choices.len())]
    }

    fn literal(&mut self, ty: &str) -> String {
        let edges: &[&str] = match ty {
            "boolean" => return self.0.bool().to_string(),
            "String" => return self.pick(&["\"\"", "\"a\"", "\"\\0\"", "\"\\ud800é\""]).into(),
            "char" => return self.pick(&["'a'", "'\\0'", "'\\uffff'", "'\\udc00'"]).into(),
            "byte" | "short" => return format!("({ty}) {}", self.0.i16(..)),
            "int" => &["0", "1", "-1", "31", "33", "Integer.MIN_VALUE", "0x7fff_ffff", "017"],
            "long" => &["0L", "-1L", "63L", "65L", "-9223372036854775808L", "Long.MAX_VALUE"],
            "float" => &["0f", "-0f", "0.1f", "1e7f", "Float.NaN", "0x1p-149f", "Float.MAX_VALUE"],
            _ => &["0.0", "-0.0", "1e-3", "2e23", "Double.NaN", "4.9e-324", "Double.MAX_VALUE"],
        };
        // Clearing the exponent's lowest bit keeps a number finite.
        match (self.0.bool(), ty) {
            (true, _) => self.pick(edges).into(),
            (_, "int") => self.0.i32(..).to_string(),
            (_, "long") => format!("{}L", self.0.i64(..)),
            (_, "float") => format!("{:e}f", f32::from_bits(self.0.u32(..) & !(1 << 23))),
            _ => format!("{:e}", f64::from_bits(self.0.u64(..) & !(1 << 52))),
        }
    }

    fn any_of(&mut self, types: &[&'static str], depth: u32) -> String {
        let ty = self.pick(types);
        format!("({})", self.expression(ty, depth))
    }

    fn binary(&mut self, types: &[&'static str], operators: &[&'static str], depth: u32) -> String {
        let (left, right) = (self.any_of(types, depth), self.any_of(types, depth));
        format!("{left} {} {right}", self.pick(operators))
    }

    fn conditional(&mut self, types: &[&'static str], depth: u32) -> String {
        let condition = self.any_of(&["boolean"], depth);
        format!("{condition} ? {}", self.binary(types, &[":"], depth))
    }

    fn expression(&mut self, ty: &'static str, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(self.0.u32(1..3)) else { return self.literal(ty) };
        let inner = match (ty, self.0.u8(..6)) {
            ("String" | "boolean", 0) => self.conditional(&[ty], depth),
            ("String", _) => format!("{} + {}", self.any_of(&[ty], depth), self.any_of(ALL, depth)),
            ("boolean", 1) => format!("!{}", self.any_of(&[ty], depth)),
            ("boolean", 2) => self.binary(&[ty], &["&&", "||", "&", "|", "^", "==", "!="], depth),
            ("boolean", 3) => self.binary(&["String"], &["==", "!="], depth),
            ("boolean", _) => self.binary(NUMERIC, &["<", "<=", ">", ">=", "==", "!="], depth),
            (_, 0) => self.conditional(NUMERIC, depth),
            (_, 1) => format!("{}{}", self.pick(&["+", "-"]), self.any_of(NUMERIC, depth)),
            (_, 2) => format!("~{}", self.any_of(INTEGRAL, depth)),
            (_, 3) => self.binary(INTEGRAL, &["<<", ">>", ">>>", "&", "|", "^"], depth),
            _ => self.binary(NUMERIC, &["+", "-", "*", "/", "%"], depth),
        };
        format!("({ty}) ({inner})")
    }
}

#[test]
fn random_constants_equal_javacs() {
    let mut generator = Generator(Rng::with_seed(SEED));
    let sandbox = Sandbox::new();
    for ty in ALL {
        let fields = (0..FIELDS_PER_TYPE).map(|number| {
            format!("static final {ty} F{number} = {};\n", generator.expression(ty, DEPTH))
        });
        let source = format!("class Of_{ty} {{\n{}}}\n", fields.collect::<String>());
        sandbox.write(&format!("src/Of_{ty}.java"), source);
    }
    sandbox.tool("javac", &compilation(&sandbox.path("src"), "javac", &[])).succeeded();
    sandbox.clinit_javac(&compilation(&sandbox.path("src"), "ours", &[])).succeeded();
    let [expected, found] = ["javac", "ours"].map(|folder| {
        let classes = ALL.iter().map(|ty| format!("{folder}/Of_{ty}.class"));
        let arguments: Vec<String> = ["-constants".to_owned()].into_iter().chain(classes).collect();
        sandbox.tool("javap", &arguments).succeeded().stdout
    });
    assert!(expected.matches(" = ").count() > ALL.len() * FIELDS_PER_TYPE / 2);
    let pairs = expected.lines().zip(found.lines()).filter(|(expected, found)| expected != found);
    assert_no_faults(pairs.map(|(expected, found)| format!("javac:{expected} ours:{found}")));
    assert_eq!(found.lines().count(), expected.lines().count());
}
