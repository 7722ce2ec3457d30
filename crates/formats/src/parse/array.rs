//! The rows of a NumPy array.

use ninefold_core::{Board, Grid};
use ninefold_notation::{ArrayValue, FieldParser, RecordError, RecordSink};

use super::board::BoardParser;
use super::builder::{BatchBuilder, Span};
use crate::dialect::{Dialect, Role};
use crate::fields::Field;
use crate::split::npy::ArrayLayout;

/// Parses whole records of `record_size` bytes. Each counts as one line.
#[inline(always)]
pub(super) fn parse_array(
    data: &[u8],
    first_line: u64,
    layout: &ArrayLayout,
    record_size: usize,
    dialect: &Dialect,
    builder: &mut BatchBuilder,
) {
    builder.counts.in_records += (data.len() / record_size) as u64;
    let mut records = data.chunks_exact(record_size).peekable();
    if layout.has_strings() {
        let (mut parser, mut text) = (BoardParser::new(dialect), Vec::new());
        for (record, line_number) in records.zip(first_line..) {
            layout.decode_string(record, &mut text);
            // A reply is parsed later, from its decoded text.
            builder.replacement = (dialect.role != Role::Puzzles).then(|| text.clone());
            parser.push_record(&[Field::Text(&text)], line_number, Span::default(), builder);
        }
        return;
    }
    let (mut parser, mut line_number) = (FieldParser::new(&dialect.notation), first_line);
    let has_fast_path = record_size == 81 * layout.element_size;
    loop {
        line_number += builder.push_grids(
            line_number,
            1,
            #[inline(always)]
            |grid| {
                has_fast_path
                    && records.next_if(|record| decode_grid(record, layout, grid)).is_some()
            },
        );
        let Some(record) = records.next() else { return };
        parse_numbers(record, layout, line_number, &mut parser, builder);
        line_number += 1;
    }
}

/// The fast path for numbers from 0 to 9 that are not all 0.
#[inline(always)]
fn decode_grid(record: &[u8], layout: &ArrayLayout, grid: &mut Grid) -> bool {
    let mut numbers = [0; 81];
    layout.narrow_numbers(record, &mut numbers);
    numbers != [0; 81] && Grid::from_numbers(numbers).map(|decoded| *grid = decoded).is_ok()
}

#[inline(never)]
fn parse_numbers(
    record: &[u8],
    layout: &ArrayLayout,
    line_number: u64,
    parser: &mut FieldParser,
    builder: &mut BatchBuilder,
) {
    let mut numbers = vec![0; record.len() / layout.element_size];
    layout.narrow_numbers(record, &mut numbers);
    let board = Board::from_numbers(parser.notation().geometry(), &numbers);
    let puzzle = match board {
        // ninefold writes zeros for a record that has no grid.
        _ if numbers.iter().all(|&number| number == 0) => Err(RecordError::Missing),
        Ok(board) if parser.notation().symbols().are_one_based() => Ok(board.into()),
        _ => {
            let values: Vec<_> = layout.decode_numbers(record).map(ArrayValue::Number).collect();
            parser.clear().add_array(&values, &[values.len()]).select_puzzle()
        }
    };
    let format_numbers =
        || layout.decode_numbers(record).map(|it| it.to_string()).collect::<Vec<_>>().join(" ");
    let puzzle = puzzle.as_ref().map_err(|error| match error {
        RecordError::Missing => (RecordError::Missing, Vec::new()),
        _ => (error.clone(), format_numbers().into()),
    });
    builder.push(line_number, Span::default(), puzzle, parser.notation());
}
