//! What a solver says about a puzzle, in a form that is the same for every kind.

/// One answer. Its solution has been held against the rules, and is not kept.
pub(crate) struct Claim {
    pub(super) solutions: u64,
    pub(super) gave_up: bool,
    /// What is wrong with its solution, if it claims to have one.
    pub(super) mistake: Option<String>,
}
