//! The one setting that both engines share.

/// A dead end this many nodes deep, or deeper, makes its guess's cell the suspect, and the next
/// guesses go there for as long as it is undecided. Sparse grids can hide a small contradiction
/// under dozens of guesses that have nothing to do with it, and would otherwise try them all. The
/// hardest proper puzzles seldom go this deep, and do better without.
pub(super) const SUSPECT_DEPTH: u64 = 12;
