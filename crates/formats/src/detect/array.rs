//! The dialect of a NumPy array.

use ninefold_core::Geometry;
use ninefold_notation::{ArrayValue, BoardOptions, FieldParser, Notation, Size, TokenStatistics};

use super::choose_notation;
use super::columns::SAMPLED_RECORDS;
use super::request::{Decision, Preamble, Prefix, Request};
use crate::dialect::{ColumnSet, ReadOptions, Syntax};
use crate::error::ReadError;
use crate::split::MAX_VALUE_LENGTH;
use crate::split::npy::ArrayLayout;

pub(super) fn detect_array(prefix: Prefix, request: &Request) -> Result<Decision, ReadError> {
    let layout = ArrayLayout::parse(prefix.bytes).map_err(ReadError::Array)?;
    let data = &prefix.bytes[layout.header_length..];
    if layout.is_fortran_order && layout.data_size > MAX_VALUE_LENGTH as u64 {
        let cause =
            "is in Fortran order and larger than 256 MiB; save `numpy.ascontiguousarray` of it";
        return Err(ReadError::Array(cause.into()));
    } else if let Some(name) = request.get_named_column() {
        return Err(ColumnSet::default().report_missing(name));
    }
    let (notation, record_size) = match layout.has_strings() {
        true => (detect_strings(&layout, data, request)?, layout.element_size),
        false => detect_numbers(&layout, data, request)?,
    };
    let preamble = Preamble { length: layout.header_length, ..Preamble::default() };
    let mut dialect = request.create_dialect(Syntax::Npy(layout, record_size), &notation);
    dialect.policy.comment_prefix = None;
    Ok(Decision::ready(dialect, preamble))
}

fn detect_strings(
    layout: &ArrayLayout,
    data: &[u8],
    request: &Request,
) -> Result<Notation, ReadError> {
    if layout.shape.len() != 1 {
        return Err(ReadError::Array(format!(
            "has strings in the shape {:?}, and not [n]",
            layout.shape
        )));
    }
    let decode = |element| {
        let mut text = Vec::new();
        layout.decode_string(element, &mut text);
        text
    };
    let texts: Vec<Vec<u8>> =
        data.chunks_exact(layout.element_size).take(SAMPLED_RECORDS).map(decode).collect();
    let parse = |notation: &Notation, _: &Request| {
        let mut parser = FieldParser::new(notation);
        texts.iter().map(|text| parser.clear().add_text(text).select_puzzle()).collect()
    };
    let collect_statistics = || TokenStatistics::from_text(&texts.join(&b'\n'));
    Ok(choose_notation(request, collect_statistics, parse, true, true)?.unwrap_or(Notation::NINE))
}

/// The notation of an array of numbers, and the size of one board in bytes.
fn detect_numbers(
    layout: &ArrayLayout,
    data: &[u8],
    request: &Request,
) -> Result<(Notation, usize), ReadError> {
    let given = request.notation.map(Notation::geometry).or(request.options.board.geometry()?);
    // Sixteen rows of sixteen are one 16x16 board or sixteen 4x4 boards.
    let has_small_boards = layout.shape == [16, 16]
        && given.map_or_else(
            || layout.decode_numbers(data).all(|it| it <= 4.0 || it.is_nan()),
            |it| it.side() == 4,
        );
    let Some(side) = find_side(&layout.shape).map(|side| if has_small_boards { 4 } else { side })
    else {
        let shape = &layout.shape;
        return Err(ReadError::Array(format!(
            "has the shape {shape:?}, and not one such as [n, 81] or [n, 9, 9]"
        )));
    };
    let record_size = side * side * layout.element_size;
    // The numbers of an array start at 1, whatever the symbols of the puzzles that it answers.
    if let Some(notation) = request.notation {
        return Ok((Notation::standard(notation.geometry()), record_size));
    }
    let size = Some(Size::Side(given.map_or(side, Geometry::side)));
    let board = BoardOptions { size, ..request.options.board.clone() };
    let request = Request { options: &ReadOptions { board, ..ReadOptions::default() }, ..*request };
    // Only above 9x9 can the numbers show that they are zero-based.
    let collect_statistics = || {
        let mut statistics = TokenStatistics::default();
        for record in
            data.chunks_exact(record_size).take(if side > 9 { SAMPLED_RECORDS } else { 0 })
        {
            let values: Vec<_> = layout.decode_numbers(record).map(ArrayValue::Number).collect();
            statistics.add_array(&values, &[values.len()]);
        }
        statistics
    };
    let notation = choose_notation(&request, collect_statistics, |_, _| Vec::new(), true, true)?;
    Ok((notation.unwrap_or(Notation::NINE), record_size))
}

/// The side of the boards in an array of this `shape`.
fn find_side(shape: &[u64]) -> Option<usize> {
    let side = match *shape {
        [rows, columns] if rows == columns && rows <= 25 => rows,
        [cells] | [_, cells] | [_, cells, 1] if cells.isqrt().pow(2) == cells => cells.isqrt(),
        [_, rows, columns] | [_, rows, columns, 1] | [_, 1, rows, columns] if rows == columns => {
            rows
        }
        _ => return None,
    };
    Some(Geometry::with_side(side.try_into().ok()?).ok()?.side())
}
