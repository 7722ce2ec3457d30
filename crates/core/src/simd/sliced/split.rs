//! Splitting every lane's board at its guess, in planes.

use super::candidates::{BoxPlanes, CandidatePlanes};
use super::guess::equals;
use super::plane::{Plane, no_lanes};
use super::round::Inference;
use crate::simd::backend::Vectors;
use crate::simd::bits::{any, select, several};

/// The cell at which each lane splits, and its digits.
pub(super) struct Split<S: Vectors> {
    simd: S,
    /// For each box, and for each place, the lanes whose cell is there.
    boxes: [Plane<S>; 9],
    places: [Plane<S>; 9],
    first: Removal<S>,
    second: Removal<S>,
}

/// What one child loses, by digit.
struct Removal<S: Vectors> {
    from_cell: [Plane<S>; 9],
    from_rest_of_box: [Plane<S>; 9],
}

impl<S: Vectors> Split<S> {
    /// The first child gets the cell's smallest digit, and the second gets the others. In the
    /// `eager` lanes, a child that is left with one digit takes it from the rest of the box at once,
    /// which is worth half a round.
    #[inline(always)]
    pub(super) fn at_guess(
        simd: S,
        parents: &CandidatePlanes<S>,
        guessing: Plane<S>,
        eager: Plane<S>,
    ) -> Self {
        let guess = parents.guess();
        let boxes = nine!(|box_index| equals(&guess.box_index, box_index) & guessing);
        let places = nine!(|place| equals(&guess.place, place));
        let mut digits = [no_lanes(simd); 9];
        for (cells, &in_box) in parents.boxes().iter().zip(&boxes) {
            for (cell, &at_place) in cells.iter().zip(&places) {
                nine!(|digit| digits[digit] |= cell[digit] & (in_box & at_place));
            }
        }

        let mut has_smaller = no_lanes(simd);
        let rest = nine!(|digit| {
            let is_in_rest = digits[digit] & has_smaller;
            has_smaller |= digits[digit];
            is_in_rest
        });
        let smallest = nine!(|digit| digits[digit] ^ rest[digit]);
        let eager_pairs = eager & !several(&rest);
        Split {
            simd,
            boxes,
            places,
            first: Removal {
                from_cell: rest,
                from_rest_of_box: nine!(|digit| smallest[digit] & eager),
            },
            second: Removal {
                from_cell: smallest,
                from_rest_of_box: nine!(|digit| rest[digit] & eager_pairs),
            },
        }
    }

    /// The lanes whose cell has a second digit.
    #[inline(always)]
    pub(super) fn with_second_child(&self) -> Plane<S> {
        any(&self.first.from_cell)
    }

    /// Writes the second children, and readies `inference` for them if there is one.
    #[inline(never)]
    pub(super) fn write_second_children(
        &self,
        parents: &CandidatePlanes<S>,
        children: &mut CandidatePlanes<S>,
        mut inference: Option<&mut Inference<S>>,
    ) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for box_index in 0..9 {
                    let (parent, child) = (&parents.boxes()[box_index], children.in_box(box_index));
                    #[allow(clippy::needless_range_loop, reason = "the digit is the inner index")]
                    for digit in 0..9 {
                        let places = self.places_left(&self.second, parent, box_index, digit);
                        nine!(|place| child[place][digit] = places[place]);
                        if let Some(inference) = &mut inference {
                            inference.note_places(box_index, digit, &places);
                        }
                    }
                }
                children.copy_path(parents);
            },
        );
    }

    /// Turns the parents into their first children, and readies `inference` for them.
    #[inline(never)]
    pub(super) fn enter_first_children(
        &self,
        parents: &mut CandidatePlanes<S>,
        inference: &mut Inference<S>,
    ) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for box_index in 0..9 {
                    let cells = parents.in_box(box_index);
                    for digit in 0..9 {
                        let places = self.places_left(&self.first, cells, box_index, digit);
                        nine!(|place| cells[place][digit] = places[place]);
                        inference.note_places(box_index, digit, &places);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn places_left(
        &self,
        removal: &Removal<S>,
        cells: &BoxPlanes<S>,
        box_index: usize,
        digit: usize,
    ) -> [Plane<S>; 9] {
        let from_cell = removal.from_cell[digit] & self.boxes[box_index];
        let from_others = removal.from_rest_of_box[digit] & self.boxes[box_index];
        nine!(|place| cells[place][digit] & !select(self.places[place], from_cell, from_others))
    }
}
