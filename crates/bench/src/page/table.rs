//! A table, before it is laid out.

/// Rows of text under a header. The first column is names, and the rest are figures.
pub(crate) struct Table {
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
}

impl Table {
    /// Fills out short rows, and drops the columns in which no row has anything.
    pub(crate) fn new(header: &[&str], mut rows: Vec<Vec<String>>) -> Table {
        rows.iter_mut().for_each(|row| row.resize(header.len(), String::new()));
        let is_used = |&column: &usize| rows.iter().any(|row| !row[column].is_empty());
        let used: Vec<usize> = (0..header.len()).filter(is_used).collect();
        let used_cells =
            |row: &Vec<String>| used.iter().map(|&column| row[column].clone()).collect();
        Table {
            header: used.iter().map(|&column| header[column].into()).collect(),
            rows: rows.iter().map(used_cells).collect(),
        }
    }
}
