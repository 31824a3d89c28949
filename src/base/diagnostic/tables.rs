//! The tables in which each stage words its errors.

use super::Diagnostic;
use std::fmt::Display;

/// One kind of mistake. Its `Display` is javac's headline, since tools parse that.
pub trait Problem: Display {
    /// The variant's name. Users see it in kebab case.
    fn code(&self) -> &'static str;
    /// Adds the lines that follow the headline.
    fn elaborate(&self, diagnostic: &mut Diagnostic);
}

/// Declares an enum of texts. Each may name its variant's fields.
macro_rules! wordings {
    ($(#[$doc:meta])* $visibility:vis enum $name:ident {
        $($variant:ident $(($($field:ident: $ty:ty),*))? => $text:literal,)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        $visibility enum $name {
            $($variant $(($($ty),*))?,)*
        }

        impl std::fmt::Display for $name {
            // A field may serve only the lines after the headline.
            #[allow(unused_variables)]
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                match self {
                    $(Self::$variant $(($($field),*))? => write!(out, $text),)*
                }
            }
        }
    };
}

/// Declares an enum of problems. Each has a headline, and then any `detail`, `caption`, `note` and
/// `help`, as the methods of [`Diagnostic`] take them.
macro_rules! problems {
    ($(#[$doc:meta])* $visibility:vis enum $name:ident {
        $($variant:ident $(($($field:ident: $ty:ty),*))? =>
            $headline:literal $($part:ident $text:literal)*,)*
    }) => {
        $crate::base::diagnostic::wordings! {
            $(#[$doc])* $visibility enum $name { $($variant $(($($field: $ty),*))? => $headline,)* }
        }

        impl $crate::base::diagnostic::Problem for $name {
            fn code(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => stringify!($variant),)*
                }
            }

            // A field may serve only the headline.
            #[allow(unused_variables)]
            fn elaborate(&self, diagnostic: &mut $crate::base::diagnostic::Diagnostic) {
                match self {
                    $(Self::$variant $(($($field),*))? => {
                        $(diagnostic.$part(format_args!($text));)*
                    })*
                }
            }
        }
    };
}
pub(crate) use {problems, wordings};
