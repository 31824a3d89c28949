//! Values that exist once, and so are compared by address.

/// Makes values equal only to themselves.
macro_rules! compare_by_address {
    ($($symbol:ty),*) => {$(
        impl PartialEq for $symbol {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $symbol {}

        impl std::hash::Hash for $symbol {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self, state);
            }
        }

        impl std::fmt::Debug for $symbol {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, out)
            }
        }
    )*};
}
pub(crate) use compare_by_address;
