//! A puzzle as text.

use ninefold_core::{Geometry, Grid, Marks};

use super::row::Value;
use ninefold_notation::{Notation, format_candidates};

#[inline(always)]
pub(super) fn write_grid_line(grid: &Grid, notation: &Notation, output: &mut Vec<u8>) {
    if !notation.symbols().are_one_based() {
        return write_line(grid.numbers(), notation, output);
    }
    output.extend_from_slice(&[0; 81]);
    if let Some(line) = output.last_chunk_mut() {
        grid.write_line(line);
    }
}

#[inline(never)]
pub(super) fn write_line(numbers: &[u8], notation: &Notation, output: &mut Vec<u8>) {
    output.extend(numbers.iter().map(|&number| notation.symbols().character(number)));
}

#[inline(never)]
pub(super) fn write_marks_line(marks: &Marks, output: &mut Vec<u8>) {
    let format_position =
        |mask: u16, digit: u8| if mask >> digit & 1 == 1 { b'1' + digit } else { b'.' };
    for &mask in marks.masks() {
        output.extend(std::array::from_fn::<_, 9, _>(|digit| format_position(mask, digit as u8)));
    }
}

/// A line for each row, with a space between its cells. Among numbers, a blank is 0.
#[inline(always)]
pub(super) fn write_spaced(puzzle: Value, notation: &Notation, output: &mut Vec<u8>) {
    let (Value::Grid(grid), true) = (puzzle, notation.symbols().are_one_based()) else {
        return write_spaced_cells(puzzle, notation, output);
    };
    let mut text = [[0; 2]; 81];
    for (pair, number) in text.iter_mut().zip(grid.numbers()) {
        *pair = u16::from_le_bytes([b'0' + number, b' ']).to_le_bytes();
    }
    (0..9).for_each(|row| text[row * 9 + 8][1] = b'\n');
    output.extend_from_slice(text.as_flattened());
}

fn write_spaced_cells(puzzle: Value, notation: &Notation, output: &mut Vec<u8>) {
    let symbols = notation.symbols();
    let are_numbers = symbols.size() <= 9 || notation.to_long_number(1).is_some();
    let blank = if symbols.are_one_based() && are_numbers { b'0' } else { b'.' };
    let Cells { text, width, geometry } = Cells::new(puzzle, notation, blank);
    for row in text.chunks(geometry.side() * width) {
        row.chunks(width).for_each(|cell| output.extend(cell.trim_ascii().iter().chain(b" ")));
        output.pop();
        output.push(b'\n');
    }
}

/// A frame around each box, and an empty line after the grid.
pub(super) fn write_boxed(puzzle: Value, notation: &Notation, output: &mut Vec<u8>) {
    match puzzle {
        // With its sizes known in advance, the loops are unrolled.
        Value::Grid(grid) if notation.symbols().are_one_based() => {
            write_frame(&grid.to_line(), 1, Geometry::NINE, output)
        }
        _ => {
            let Cells { text, width, geometry } = Cells::new(puzzle, notation, b'.');
            write_frame(&text, width, geometry, output)
        }
    }
}

#[inline(always)]
fn write_frame(cells: &[u8], width: usize, geometry: Geometry, output: &mut Vec<u8>) {
    let (side, rows, columns) = (geometry.side(), geometry.box_rows(), geometry.box_columns());
    // There are as many boxes across as a box has rows, and as many down as it has columns.
    let box_length = 2 + columns * (width + 1);
    let (line_length, start) = (rows * box_length + 2, output.len());
    output.resize(start + (side + columns + 1) * line_length, b' ');
    let mut cells = cells.chunks_exact(width);
    for (number, line) in output[start..].chunks_exact_mut(line_length).enumerate() {
        let is_border = number % (rows + 1) == 0;
        if is_border {
            line.fill(b'-');
        }
        (0..=rows).for_each(|edge| line[edge * box_length] = if is_border { b'+' } else { b'|' });
        line[line_length - 1] = b'\n';
        for (column, cell) in (0..if is_border { 0 } else { side }).zip(&mut cells) {
            line[2 + column / columns * 2 + column * (width + 1)..][..width].copy_from_slice(cell);
        }
    }
    output.push(b'\n');
}

/// The text of each cell in turn, padded to one width.
struct Cells {
    text: Vec<u8>,
    width: usize,
    geometry: Geometry,
}

impl Cells {
    fn new(puzzle: Value, notation: &Notation, blank: u8) -> Cells {
        let (numbers, geometry) = match puzzle {
            Value::Marks(marks) => return Cells::from_marks(marks),
            Value::Board(board) => (board.numbers(), board.geometry()),
            Value::Grid(grid) => (&grid.numbers()[..], Geometry::NINE),
            _ => unreachable!("only a puzzle is drawn"),
        };
        let character =
            |number| if number == 0 { blank } else { notation.symbols().character(number) };
        if geometry.side() <= 9 || notation.to_long_number(1).is_none() {
            return Cells {
                text: numbers.iter().copied().map(character).collect(),
                width: 1,
                geometry,
            };
        }
        let format_number = |&number: &u8| match notation.to_long_number(number) {
            Some(long @ 10..) => [b'0' + long / 10, b'0' + long % 10],
            _ => [b' ', character(number)],
        };
        Cells { text: numbers.iter().flat_map(format_number).collect(), width: 2, geometry }
    }

    fn from_marks(marks: &Marks) -> Cells {
        let lists = marks.masks().map(|mask| format_candidates(mask, false));
        let width = lists.iter().map(Vec::len).max().unwrap_or(1);
        let padded = |list: Vec<u8>| list.into_iter().chain(std::iter::repeat(b' ')).take(width);
        Cells {
            text: lists.into_iter().flat_map(padded).collect(),
            width,
            geometry: Geometry::NINE,
        }
    }
}
