//! The puzzle in the primary field of a record.

use ninefold_core::{AnyPuzzle, Board, Puzzle};
use ninefold_notation::{
    FieldParser, FieldSummary, Notation, RecordError, TokenStatistics, find_drawn_notation,
    find_own_notation,
};

use super::builder::{BatchBuilder, Span};
use crate::dialect::{Dialect, Role};
use crate::fields::Field;
use crate::fields::json_tree::visit_leaves;

pub(super) struct BoardParser<'a> {
    pub(super) dialect: &'a Dialect,
    parser: FieldParser,
    /// The notation of the last puzzle, if it was not the dialect's.
    other_notation: Option<Notation>,
}

impl<'a> BoardParser<'a> {
    pub(super) fn new(dialect: &'a Dialect) -> BoardParser<'a> {
        BoardParser { dialect, parser: FieldParser::new(&dialect.notation), other_notation: None }
    }

    /// Adds a record whose primary column has these `values`.
    #[inline(always)]
    pub(super) fn push_record(
        &mut self,
        values: &[Field],
        line_number: u64,
        span: Span,
        builder: &mut BatchBuilder,
    ) {
        if let [value] = values
            && self.dialect.has_fast_paths()
            && builder.push_grid(
                line_number,
                span,
                #[inline(always)]
                |grid| value.decode_grid(grid),
            )
        {
            return;
        }
        match self.dialect.role {
            Role::Puzzles => {
                let puzzle = self.parse(values);
                self.push_result(puzzle, values, line_number, span, builder)
            }
            _ => builder.push_reply(line_number, span),
        }
    }

    /// Adds a record with the result of `parse` for `values`.
    pub(super) fn push_result(
        &self,
        puzzle: Result<AnyPuzzle, RecordError>,
        values: &[Field],
        line_number: u64,
        span: Span,
        builder: &mut BatchBuilder,
    ) {
        let collect_text =
            || values.iter().map(|value| value.to_plain()).collect::<Vec<_>>().join(&b'\n');
        let puzzle = puzzle.as_ref().map_err(|error| (error.clone(), collect_text()));
        builder.push(
            line_number,
            span,
            puzzle,
            self.other_notation.as_ref().unwrap_or(&self.dialect.notation),
        );
    }

    /// The puzzle in `values`. It has the dialect's size, unless its rows show another, or each board
    /// may have its own.
    #[inline(never)]
    pub(super) fn parse(&mut self, values: &[Field]) -> Result<AnyPuzzle, RecordError> {
        let (options, default) = (&self.dialect.board_options, &self.dialect.notation);
        let collect_statistics = || {
            let mut statistics = TokenStatistics::default();
            for &value in values {
                visit_leaves(value, "", &mut |_, _, leaf| leaf.add_to_statistics(&mut statistics));
            }
            statistics
        };
        self.other_notation = match values {
            _ if !options.allows_any_size() => None,
            [value] if !value.source().starts_with(b"[") => {
                find_own_notation(&value.to_plain(), options)
            }
            _ => collect_statistics().choose_own_notation(options),
        };
        self.other_notation.take_if(|own| own == default);
        let own_result = self
            .other_notation
            .as_ref()
            .map(|own| select_puzzle(&mut FieldParser::new(own), values));
        if let Some(Ok(puzzle)) = own_result {
            return Ok(puzzle);
        }
        let result = select_puzzle(&mut self.parser, values);
        if result.is_ok() || own_result.is_some() || options.geometry() != Ok(None) {
            self.other_notation.take_if(|_| result.is_ok());
            return result.or_else(|error| own_result.unwrap_or(Err(error)));
        }
        let Some(drawn) = find_drawn_notation(&collect_statistics(), default.side()) else {
            return result;
        };
        // A board that is one larger or smaller could also have labels, or lack a row and a column.
        let is_valid = |puzzle: &AnyPuzzle| {
            let has_valid_shape =
                |board: Board| board.in_every_shape().any(|it| it.clash().is_none());
            drawn.side().abs_diff(default.side()) > 1
                || Board::from_any(puzzle).is_some_and(has_valid_shape)
        };
        let puzzle = select_puzzle(&mut FieldParser::new(&drawn), values).ok().filter(is_valid);
        self.other_notation = puzzle.is_some().then_some(drawn);
        puzzle.map_or(result, Ok)
    }

    pub(super) fn summarize(&mut self, text: &[u8]) -> FieldSummary {
        self.parser.clear().add_text(text).summarize()
    }

    pub(super) fn has_board(&mut self, text: &[u8]) -> bool {
        self.summarize(text).has_valid_board()
    }
}

fn select_puzzle(parser: &mut FieldParser, values: &[Field]) -> Result<AnyPuzzle, RecordError> {
    parser.clear();
    for &value in values {
        visit_leaves(value, "", &mut |_, _, leaf| leaf.add_to_parser(parser, false));
    }
    parser.select_puzzle()
}
