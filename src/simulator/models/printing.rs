//! The console and `String.format`. Their text is unknown, but what they call back is followed.

use super::conversion::is_box;
use super::*;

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

impl Simulator<'_> {
    /// Printing changes nothing that the program can see.
    pub(super) fn print(&mut self, method: &'static Method, arguments: &[Value]) -> Modelled {
        let is_console = if method.flags.is_static() {
            !self.unfollowed.has_redirected_console
        } else {
            self.kind_of(*arguments.first()?) == Some(Kind::Console)
        };
        match (method.name, method.parameters.as_slice()) {
            _ if !is_console => None,
            ("print" | "println", [ANY_OBJECT]) => {
                let text = self.convert_to_units(*arguments.last()?, ANY_OBJECT);
                Some(text.map(|_| self.unknown(Reason::Call(method))))
            }
            ("print" | "println" | "write", ["[C" | "[B", ..]) => self.fallible(method),
            ("print" | "println" | "flush" | "write", _) => self.harmless(method),
            ("printf" | "format", _) => self.format(method, arguments),
            _ => None,
        }
    }

    pub(super) fn format(&mut self, method: &'static Method, arguments: &[Value]) -> Modelled {
        let &[.., format, values] = arguments else { return None };
        let values = self.elements(values)?.to_vec();
        let specifiers = match self.string(format) {
            Some(format) => specifiers(&format)?,
            None if self.follows_hotspot() || values.iter().all(|&each| self.is_atom(each)) => {
                (0..values.len()).map(|position| (position, 's')).collect()
            }
            None => return None,
        };
        let formattable = self.program.class("java/util/Formattable");
        let mut callbacks = Vec::new();
        for (position, letter) in specifiers {
            let &value = values.get(position)?;
            callbacks.extend(match letter {
                _ if self.is_atom(value) || letter == 'b' => None,
                's' if self.is_instance(value, formattable) == Some(true) => return None,
                's' => Some((value, "toString", "()Ljava/lang/String;")),
                'h' => Some((value, "hashCode", "()I")),
                _ if self.class_of(value).is_some_and(JvmClass::is_program) => return None,
                _ => None,
            });
        }
        for (value, name, descriptor) in callbacks {
            if let Err(stop) = self.call_library(("java/lang/Object", name, descriptor), &[value]) {
                return Some(Err(stop));
            }
        }
        // The JDK's own formats fit their arguments.
        if self.is_called_by_program() { self.fallible(method) } else { self.harmless(method) }
    }

    /// A number, null, a string or a box: nothing that is done with it runs code of the program.
    pub(super) fn is_atom(&self, value: Value) -> bool {
        let is_atomic = |class: &JvmClass| class.name == STRING || is_box(class);
        !value.is_unknown() && self.class_of(value).is_none_or(is_atomic)
    }
}
