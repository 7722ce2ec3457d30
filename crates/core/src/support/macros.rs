//! Arrays from formulas, where `std::array::from_fn` cannot serve.

/// An array computed at compile time, of 81 entries unless a length follows.
macro_rules! table {
    (|$index:ident| $entry:expr) => { table!(|$index| $entry; 81) };
    (|$index:ident| $entry:expr; $length:expr) => {{
        let mut $index: usize = 0;
        let mut table = [$entry; $length];
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

/// An array written out in place. Vector code uses these and no closures, because a closure that
/// is not inlined loses the back end's instruction set, and with it all speed.
macro_rules! unrolled {
    ([$($value:literal)*] |$index:ident| $entry:expr) => {
        [$({ let $index: usize = $value; $entry }),*]
    };
}

macro_rules! three {
    (|$index:ident| $entry:expr) => { unrolled!([0 1 2] |$index| $entry) };
}

macro_rules! nine {
    (|$index:ident| $entry:expr) => { unrolled!([0 1 2 3 4 5 6 7 8] |$index| $entry) };
}
