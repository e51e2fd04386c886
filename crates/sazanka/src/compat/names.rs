//! Enums whose values have the names that another tool gave them.

use super::Error;
use alloc::{format, vec::Vec};

/// Declares an enum with `all`, `name`, `Display` and `FromStr`.
macro_rules! named {
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident ($what:literal) {
            $($(#[$doc:meta])* $variant:ident = $text:literal $(| $alias:literal)*,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        $vis enum $name {
            $($(#[$doc])* #[doc = concat!("`", $text, "`")] $variant,)+
        }

        impl $name {
            /// Every value.
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                [$(Self::$variant),+].into_iter()
            }

            /// The usual name.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }

        impl core::fmt::Display for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl core::str::FromStr for $name {
            type Err = $crate::compat::Error;

            /// Ignores letter case and punctuation.
            fn from_str(text: &str) -> core::result::Result<Self, Self::Err> {
                use $crate::compat::names::{alike, unknown};
                $(if alike(text, $text) $(|| alike(text, $alias))* {
                    return Ok(Self::$variant);
                })+
                Err(unknown($what, text, Self::all().map(Self::name)))
            }
        }
    };
}
pub(super) use named;

/// `SHA-256`, `sha256` and `SHA_256` are one name.
pub(super) fn alike(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|c| !b"-_/".contains(c)).map(|c| c.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

pub(super) fn unknown(what: &str, text: &str, known: impl Iterator<Item = &'static str>) -> Error {
    let known = known.collect::<Vec<_>>().join(", ");
    let mut message = format!("{text:?} is not a supported {what}; choose from {known}");
    if text.to_ascii_lowercase().starts_with("aes") {
        message += ". The number in rijndael-N is the block size, so AES is rijndael-128 \
            whatever the size of its key";
    }
    Error::Setting(message)
}
