//! The names that values have in files, on the command line and in Python.

/// An enum whose values have names. It prints as its name, and parses from it.
///
/// ```
/// use ninefold_core::{Kind, Named, Status};
///
/// assert_eq!(Status::GaveUp.name(), "gave-up");
/// assert_eq!("unique".parse(), Ok(Kind::ALL[0]));
/// ```
pub trait Named: Copy + 'static {
    /// Every value, in the order of their declaration.
    const ALL: &'static [Self];

    /// The name of this value.
    fn name(self) -> &'static str;
}

/// Any enum with `strum`'s derives is named, so the other crates name theirs in the same way.
impl<T: strum::VariantArray + Copy + Into<&'static str>> Named for T {
    const ALL: &'static [Self] = T::VARIANTS;

    #[inline]
    fn name(self) -> &'static str {
        self.into()
    }
}

/// Why some text is not one of the names that it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NameError(pub(crate) String);

/// The value that is called `name`, or an error that lists the names.
pub(crate) fn find_by_name<'a, T>(
    values: &'a [T],
    name_of: impl Fn(&T) -> &'static str,
    name: &str,
) -> Result<&'a T, NameError> {
    values.iter().find(|value| name_of(value) == name).ok_or_else(|| {
        let names: Vec<_> = values.iter().map(name_of).collect();
        NameError(format!("{name:?} is not one of {}", names.join(", ")))
    })
}

/// Declares a [`Named`] enum. The name of `GaveUp` is `gave-up`.
macro_rules! named {
    ($(#[$attribute:meta])* $visibility:vis enum $name:ident $variants:tt) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[derive(strum::Display, strum::IntoStaticStr, strum::VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
        $(#[$attribute])*
        $visibility enum $name $variants

        impl std::str::FromStr for $name {
            type Err = $crate::support::NameError;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                use $crate::support::{Named, find_by_name};
                find_by_name(Self::ALL, |value| value.name(), name).copied()
            }
        }
    };
}
