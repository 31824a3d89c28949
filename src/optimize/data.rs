//! What an initializer left in its statics, as data that code can create again.

use crate::simulator::program::{Field, JvmClass};
use crate::simulator::{ObjectId, Simulator, Value};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// No string constant can be longer than 65,535 bytes, and a unit takes up to three. One more unit
/// is put before the text.
const LONGEST_STRING: usize = 21_844;
/// `valueOf` gives the same box for these each time (JLS 5.1.7).
const CACHED: RangeInclusive<i64> = -128..=127;

#[derive(PartialEq)]
pub(super) struct Data {
    /// The other classes that it initialized, in order.
    pub initialized: Vec<&'static JvmClass>,
    /// The statics that it assigned.
    pub statics: Vec<(&'static Field, Datum)>,
    pub objects: Vec<Object>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Datum {
    /// A number or null.
    Plain(Value),
    /// An index into `Data::objects`.
    Object(usize),
}

#[derive(PartialEq)]
pub(super) struct Object {
    pub class: &'static JvmClass,
    pub contents: Contents,
    /// Whether the JVM hands out this very object whenever it is asked for: a literal or a cached
    /// box.
    pub is_canonical: bool,
    pub references: u32,
    /// How many arrays lie between a static and it.
    pub depth: u32,
}

#[derive(PartialEq)]
pub(super) enum Contents {
    Nothing,
    Text(Vec<u16>),
    /// What `valueOf` gave, with the descriptor of the number.
    Boxed(Value, &'static str),
    /// What a constructor gave, which no cache of any size holds.
    NewBox(Value, &'static str),
    Elements(Vec<Datum>),
}

struct Reader<'a> {
    simulator: &'a Simulator<'a>,
    class: &'static JvmClass,
    indices: FxHashMap<ObjectId, usize>,
    objects: Vec<Object>,
    /// Arrays whose elements are yet to be read.
    pending: VecDeque<(usize, &'a [Value])>,
}

pub(super) fn is_box(class: &str) -> bool {
    let boxes = ["Boolean", "Byte", "Short", "Character", "Integer", "Long", "Float", "Double"];
    class.strip_prefix("java/lang/").is_some_and(|name| boxes.contains(&name))
}

impl Data {
    /// Fails with the reason if something is not such data.
    pub fn read(
        simulator: &Simulator,
        class: &'static JvmClass,
        initialized: Vec<&'static JvmClass>,
    ) -> Result<Data, String> {
        let (indices, objects, pending) = Default::default();
        let mut reader = Reader { simulator, class, indices, objects, pending };
        let mut statics = Vec::new();
        for field in &class.members().statics {
            let value = simulator.heap.stored(field);
            if value.is_assigned() && field.constant.is_none() && !field.is_assertion_flag() {
                statics.push((field, reader.datum(value, 0)?));
            }
        }
        while let Some((index, elements)) = reader.pending.pop_front() {
            let depth = reader.objects[index].depth + 1;
            let elements = elements.iter().map(|&element| reader.datum(element, depth));
            reader.objects[index].contents =
                Contents::Elements(elements.collect::<Result<_, _>>()?);
        }
        Ok(Data { initialized, statics, objects: reader.objects })
    }
}

impl Datum {
    /// Whether a new array holds it anyway.
    pub fn is_default(self) -> bool {
        use Value::{Double, Float, Int, Long, Null};
        matches!(self, Datum::Plain(Null | Int(0) | Long(0) | Float(0) | Double(0)))
    }
}

fn plain(value: Value) -> Result<Value, String> {
    match value {
        Value::Unknown(reason, _) => Err(format!("it {reason}")),
        _ if value.is_nan() => Err("it leaves a NaN, whose bits depend on the processor".into()),
        _ => Ok(value),
    }
}

impl Reader<'_> {
    fn datum(&mut self, value: Value, depth: u32) -> Result<Datum, String> {
        let (Some(id), Some(class)) = (value.object(), self.simulator.heap.class_of(value)) else {
            return plain(value).map(Datum::Plain);
        };
        if let Some(&index) = self.indices.get(&id) {
            self.objects[index].references += 1;
            return Ok(Datum::Object(index));
        }
        let (contents, is_canonical) = self
            .contents(value, class)
            .filter(|each| each.1 || self.simulator.heap.is_made_by(value, self.class))
            .ok_or_else(|| {
                format!("it leaves a {} that cannot be written as data", class.simple_name())
            })?;
        self.indices.insert(id, self.objects.len());
        self.pending
            .extend(self.simulator.heap.elements(value).map(|all| (self.objects.len(), all)));
        self.objects.push(Object { class, contents, is_canonical, references: 1, depth });
        Ok(Datum::Object(self.objects.len() - 1))
    }

    fn contents(&self, value: Value, class: &'static JvmClass) -> Option<(Contents, bool)> {
        let is_shared = matches!(value, Value::Object(ObjectId::Shared(_)));
        let is_reusable = self.simulator.heap.is_reusable(value);
        match class.name {
            _ if self.simulator.heap.is_reused(value) => None,
            "java/lang/Object" => Some((Contents::Nothing, false)),
            "java/lang/String" => {
                let units = self.simulator.heap.string_units(value)?;
                let is_interned = self.simulator.heap.is_interned(value)?;
                // Newer JDKs return the literal where older ones create an empty string.
                let is_open = is_reusable && units.is_empty();
                (units.len() <= LONGEST_STRING && !is_open)
                    .then_some((Contents::Text(units), is_interned))
            }
            name if is_box(name) => {
                let number = plain(self.simulator.heap.peek(value, "value")?).ok()?;
                let is_cached = match number {
                    Value::Int(number) => CACHED.contains(&number.into()),
                    Value::Long(number) => CACHED.contains(&number),
                    _ => false,
                };
                let descriptor = class.find_field("value")?.descriptor;
                if !is_reusable {
                    return Some((Contents::NewBox(number, descriptor), false));
                }
                (is_cached == is_shared).then_some((Contents::Boxed(number, descriptor), is_cached))
            }
            name => {
                // Any code may name these classes, and need not load another.
                let element = name.trim_start_matches('[').trim_start_matches('L');
                let element = element.trim_end_matches(';');
                let is_plain = element.len() == 1 && !name.ends_with(';') || is_data_class(element);
                self.simulator.heap.elements(value).filter(|_| is_plain)?;
                Some((Contents::Nothing, false))
            }
        }
    }
}

pub(super) fn is_data_class(class: &str) -> bool {
    is_box(class) || matches!(class, "java/lang/Object" | "java/lang/String")
}
