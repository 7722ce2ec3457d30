//! The number of input lines in each class, which shows that no line was lost.

/// The number of lines in each class. Every line is in exactly one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineCounts {
    /// Lines with only white space and delimiters.
    pub empty: u64,
    /// Comments, Markdown fences, and a closing `end`.
    pub comments: u64,
    /// Headers, column labels, and a count on the first line.
    pub headers: u64,
    /// Lines that are part of a record, valid or malformed, including the borders of drawn grids.
    pub in_records: u64,
    /// Titles and other text that is not part of a record.
    pub skipped: u64,
    /// The numbers of the first five skipped lines.
    pub first_skipped: Vec<u64>,
}

impl LineCounts {
    pub(crate) const MAX_LISTED_LINES: usize = 5;

    /// The number of lines in all classes.
    pub fn total(&self) -> u64 {
        self.empty + self.comments + self.headers + self.in_records + self.skipped
    }

    /// Adds the counts of other lines of the same input.
    pub fn add(&mut self, other: &LineCounts) {
        self.add_repeated(other, 1);
        other.first_skipped.iter().for_each(|&line| self.list_skipped(line));
    }

    /// Adds `count` times the counts of `other`, without its line numbers.
    pub(crate) fn add_repeated(&mut self, other: &LineCounts, count: u64) {
        self.empty += other.empty * count;
        self.comments += other.comments * count;
        self.headers += other.headers * count;
        self.in_records += other.in_records * count;
        self.skipped += other.skipped * count;
    }

    /// The counts that were added after the `earlier` copy was taken, without line numbers.
    pub(crate) fn subtract(&self, earlier: &LineCounts) -> LineCounts {
        LineCounts {
            empty: self.empty - earlier.empty,
            comments: self.comments - earlier.comments,
            headers: self.headers - earlier.headers,
            in_records: self.in_records - earlier.in_records,
            skipped: self.skipped - earlier.skipped,
            first_skipped: Vec::new(),
        }
    }

    /// Counts the line with this number as skipped.
    pub fn add_skipped(&mut self, line: u64) {
        self.skipped += 1;
        self.list_skipped(line);
    }

    fn list_skipped(&mut self, line: u64) {
        let index = self.first_skipped.partition_point(|&other| other < line);
        if index < LineCounts::MAX_LISTED_LINES {
            self.first_skipped.insert(index, line);
            self.first_skipped.truncate(LineCounts::MAX_LISTED_LINES);
        }
    }
}
