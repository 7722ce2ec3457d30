//! Finding a set by the name that a user gave.

use std::path::Path;

use ninefold_formats::{ReadError, ReadOptions, Reader, Source, open_argument};

use super::graded::Graded;
use super::puzzles::Puzzles;
use super::set::{Set, check_alike};
use super::shape::Shape;
use crate::error::Error;

impl Set {
    /// The file `name` in `folder`, or else the built-in set of that name, cut to the first `most`
    /// puzzles. A record that cannot be read is an error, so that no puzzle is quietly left out.
    pub fn load(
        name: &str,
        folder: &Path,
        options: &ReadOptions,
        most: Option<usize>,
    ) -> Result<Set, Error> {
        let path = if name == "-" { name.into() } else { folder.join(name) };
        if let Some(graded) = Graded::named(name).filter(|_| !path.is_file()) {
            return graded.generate(most);
        }
        let unreadable = |cause: ReadError| Error::Read { name: Source::name_of(&path), cause };
        let source = open_argument(&path, options).map_err(|error| unreadable(error.into()))?;
        let mut puzzles = None;
        let records = Reader::new(source, options).map_err(unreadable)?.into_iter().flatten();
        for record in records.take(most.unwrap_or(usize::MAX)) {
            let record = record.map_err(unreadable)?;
            let place = || format!("{}:{}", Source::name_of(&path), record.line());
            let puzzle = record
                .puzzle()
                .map_err(|error| Error::Usage(format!("{}: malformed: {error}", place())))?;
            let puzzles = puzzles.get_or_insert_with(|| Puzzles::none(Shape::of(&puzzle)));
            if !puzzles.is_empty() {
                check_alike(puzzles.shape(), Shape::of(&puzzle), place)?;
            }
            puzzles.push(&puzzle);
        }
        Ok(Set::new(name, puzzles.ok_or_else(|| unreadable(ReadError::NoPuzzle))?))
    }
}
