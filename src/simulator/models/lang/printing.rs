//! The console and `String.format`. What they call back is followed; only an observer learns the
//! text.

use super::*;

/// How many instructions the text of one printed value may take.
const STEPS_FOR_TEXT: u64 = 1_000_000;

/// The position of an argument, and the letter of a conversion that takes it.
type Specifier = (usize, char);

/// As `java.util.Formatter` reads them; `None` if the format is malformed.
fn specifiers(format: &str) -> Option<Vec<Specifier>> {
    let (mut found, mut next) = (Vec::<Specifier>::new(), 0);
    let mut rest = format;
    while let Some((_, specifier)) = rest.split_once('%') {
        let end = specifier.find(|letter: char| letter.is_ascii_alphabetic() || letter == '%')?;
        let (options, conversion) = specifier.split_at(end);
        let mut letters = conversion.chars();
        let letter = letters.next()?.to_ascii_lowercase();
        rest = letters.as_str();
        let position = match options.split_once('$') {
            _ if matches!(letter, '%' | 'n') => continue,
            _ if options.contains('<') => found.last()?.0,
            Some((index, _)) => index.parse::<usize>().ok()?.checked_sub(1)?,
            None => {
                next += 1;
                next - 1
            }
        };
        found.push((position, letter));
    }
    Some(found)
}

/// Printing changes nothing that the program can see.
pub fn print(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    let stream = if method.flags.is_static() {
        (!jvm.environment.has_redirected_console).then_some(Stream::Out)?
    } else {
        let Kind::Console(stream) = jvm.heap.kind_of(*arguments.first()?)? else { return None };
        stream
    };
    let mut text = jvm.is_observed().then(|| text_of(jvm, method, arguments)).flatten();
    let result = match (method.name, method.parameters.as_slice()) {
        ("print" | "println", [ANY_OBJECT]) => {
            let units = text::convert_to_units(jvm, *arguments.last()?, ANY_OBJECT);
            Some(units.map(|units| {
                text = units.filter(|_| jvm.is_observed()).as_deref().map(String::from_utf16_lossy);
                jvm.unknown(Reason::Call(method))
            }))
        }
        ("print" | "println" | "write", ["[C" | "[B", ..]) => jvm.fallible(method),
        ("print" | "println" | "flush" | "write", _) => jvm.harmless(method),
        ("printf" | "format", _) => format(jvm, method, arguments),
        _ => None,
    };
    if method.name != "flush" && !matches!(result, Some(Err(_))) {
        let end = if method.name == "println" { "\n" } else { "" };
        jvm.tell(|_| Moment::Printed(stream, text.map(|text| text + end)));
    }
    result
}

/// What a call prints before the end of its line, unless it takes any object.
fn text_of(jvm: &mut Simulator, method: &Method, arguments: &[Value]) -> Option<String> {
    match (method.name, method.parameters.as_slice(), arguments) {
        ("println", [], _) => Some(String::new()),
        ("print" | "println", [ANY_OBJECT | "[C"], _) => None,
        ("print" | "println", [descriptor], &[.., value]) => {
            jvm.printed_aside(value, descriptor, STEPS_FOR_TEXT)
        }
        ("printf" | "format", [_, _], &[.., format, values]) => formatted(jvm, format, values),
        _ => None,
    }
}

/// Only for the plainest conversions. `%d` is taken to write ASCII digits.
fn formatted(jvm: &mut Simulator, format: Value, values: Value) -> Option<String> {
    let format = jvm.heap.string(format)?;
    let mut values = jvm.heap.elements(values)?.to_vec().into_iter();
    let (mut text, mut letters) = (String::new(), format.chars());
    let formattable = jvm.program.class("java/util/Formattable");
    while let Some(letter) = letters.next() {
        if letter != '%' {
            text.push(letter);
            continue;
        }
        match letters.next()? {
            '%' => text.push('%'),
            'n' => text.push('\n'),
            conversion @ ('s' | 'd') => {
                let value = values.next()?;
                let fits = jvm.heap.class_of(value).is_none_or(|class| match conversion {
                    'd' => matches!(class.name, "java/lang/Integer" | "java/lang/Long"),
                    _ => {
                        class.component.is_none() && class.is_subtype_of(formattable) == Some(false)
                    }
                });
                text += &jvm.printed_aside(value, ANY_OBJECT, STEPS_FOR_TEXT).filter(|_| fits)?;
            }
            _ => return None,
        }
    }
    Some(text)
}

pub fn format(jvm: &mut Simulator, method: &'static Method, arguments: &[Value]) -> Modelled {
    let &[.., format, values] = arguments else { return None };
    let values = jvm.heap.elements(values)?.to_vec();
    let specifiers = match jvm.heap.string(format) {
        Some(format) => specifiers(&format)?,
        None if jvm.follows_hotspot() || values.iter().all(|&each| is_atom(&jvm.heap, each)) => {
            (0..values.len()).map(|position| (position, 's')).collect()
        }
        None => return None,
    };
    let formattable = jvm.program.class("java/util/Formattable");
    let mut callbacks = Vec::new();
    for (position, letter) in specifiers {
        let &value = values.get(position)?;
        callbacks.extend(match letter {
            _ if is_atom(&jvm.heap, value) || letter == 'b' => None,
            's' if jvm.heap.is_instance(value, formattable) == Some(true) => return None,
            's' => Some((value, "toString", "()Ljava/lang/String;")),
            'h' => Some((value, "hashCode", "()I")),
            _ if jvm.heap.class_of(value).is_some_and(JvmClass::is_program) => return None,
            _ => None,
        });
    }
    for (value, name, descriptor) in callbacks {
        if let Err(stop) = jvm.call_library(("java/lang/Object", name, descriptor), &[value]) {
            return Some(Err(stop));
        }
    }
    // The JDK's own formats fit their arguments.
    if jvm.stack.is_called_by_program() { jvm.fallible(method) } else { jvm.harmless(method) }
}

/// A number, null, a string or a box: nothing that is done with it runs code of the program.
pub fn is_atom(heap: &Heap, value: Value) -> bool {
    let is_atomic = |class: &JvmClass| class.name == STRING || is_box(class);
    !value.is_unknown() && heap.class_of(value).is_none_or(is_atomic)
}
