//! One answer, checked.

use ninefold_core::{AnyGrid, Clash, Mistake, Outcome, Position, Puzzle, Status};
use ninefold_formats::{AsValue, Record, RecordError, Row, Value};

use crate::pipeline::{Answer, RecordStatus};

pub struct Checked<G: AnyGrid> {
    answer: Option<G>,
    /// Boxed, since most answers have none.
    rejection: Option<Box<Rejection<G::Cell>>>,
    /// The puzzle's blanks, and how many are filled as in its solution. `None` unless it is known to have just one.
    pub cells: Option<(u16, u16)>,
}

enum Rejection<C: Position> {
    InvalidPuzzle(Clash<C>),
    NoGrid(RecordError),
    Mistake(Mistake<C>),
    /// At least one of several samples is wrong.
    Samples(String),
}

impl<G: AnyGrid> Checked<G> {
    #[inline(always)]
    pub fn new(
        puzzle: &impl Puzzle<Solution = G, Cell = G::Cell>,
        outcome: &Outcome<G>,
        answer: &Result<G, RecordError>,
    ) -> Self {
        let answer = answer.as_ref().map(|answer| puzzle.with_own_boxes(*answer));
        let cells = match outcome {
            Outcome::Unique(solution) => {
                let givens = puzzle.decided();
                let proposed = answer.as_ref().unwrap_or(&givens).numbers();
                let cells = givens.numbers().iter().zip(solution.numbers()).zip(proposed);
                let right = cells.map(|((&given, solved), proposed)| {
                    u16::from((given == 0) & (solved == proposed))
                });
                Some((
                    (givens.numbers().len() - givens.clues()) as u16,
                    right.fold(0, u16::wrapping_add),
                ))
            }
            _ => None,
        };
        let rejection = match (outcome, &answer) {
            (Outcome::Invalid(clash), _) => Some(Rejection::InvalidPuzzle(*clash)),
            (_, Err(error)) => Some(Rejection::NoGrid((*error).clone())),
            (_, Ok(answer)) if outcome.solution() == Some(answer) => None,
            (_, Ok(answer)) => puzzle.verify(answer).err().map(Rejection::Mistake),
        };
        Checked { answer: answer.ok(), rejection: rejection.map(Box::new), cells }
    }

    pub fn is_right(&self) -> bool {
        self.rejection.is_none()
    }
}

impl<G: AnyGrid + AsValue> Checked<G> {
    /// The result of a record with several `samples`. It is right only if all are, and shows the
    /// first that is wrong.
    #[cold]
    pub fn combine_samples(mut samples: Vec<Self>) -> Self {
        let (count, right_count) =
            (samples.len(), samples.iter().filter(|it| it.is_right()).count());
        let index = samples.iter().position(|sample| !sample.is_right()).unwrap_or(count - 1);
        let mut shown = samples.swap_remove(index);
        if let Some(reason) = shown.failure().filter(|_| shown.status() == RecordStatus::Wrong) {
            let reason =
                format!("{right_count} of {count} samples right; sample {}: {reason}", index + 1);
            shown.rejection = Some(Box::new(Rejection::Samples(reason)));
        }
        shown
    }
}

impl<G: AnyGrid + AsValue> Answer for Checked<G> {
    #[inline(always)]
    fn status(&self) -> RecordStatus {
        match self.rejection.as_deref() {
            None => RecordStatus::Right,
            Some(Rejection::InvalidPuzzle(_)) => Status::Invalid.into(),
            Some(_) => RecordStatus::Wrong,
        }
    }

    #[inline(always)]
    fn failure(&self) -> Option<String> {
        Some(match self.rejection.as_deref()? {
            Rejection::InvalidPuzzle(clash) => clash.to_string(),
            Rejection::NoGrid(RecordError::NoGrid) => "the answer has no grid in it".into(),
            Rejection::NoGrid(error) => format!("the answer is no grid: {error}"),
            Rejection::Mistake(mistake) => mistake.to_string(),
            Rejection::Samples(reason) => reason.clone(),
        })
    }

    #[inline(always)]
    fn rows(&mut self, _: Record, mut write: impl FnMut(Row)) {
        let columns = [Value::from(self.answer.as_ref())];
        match self.failure().filter(|_| self.status() == RecordStatus::Wrong) {
            Some(why) => write(Row::new(&[Value::Word("wrong:"), why.as_str().into()], &columns)),
            None => write(Row::new(&[Value::Word(self.status().name())], &columns)),
        }
    }
}
