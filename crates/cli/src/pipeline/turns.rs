//! State that passes from chunk to chunk in order, while the chunks are on different threads.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

/// Hands out turns with some state, in order.
pub struct Turns<T>(Receiver<T>);

/// One chunk's turn.
pub struct Turn<T> {
    from_previous: Receiver<T>,
    to_next: SyncSender<T>,
}

impl<T> Turns<T> {
    pub fn new(state: T) -> Turns<T> {
        let (sender, receiver) = sync_channel(1);
        let _ = sender.send(state);
        Turns(receiver)
    }

    /// The turn after all those handed out so far.
    pub fn next(&mut self) -> Turn<T> {
        let (to_next, next) = sync_channel(1);
        Turn { from_previous: std::mem::replace(&mut self.0, next), to_next }
    }
}

impl<T> Turn<T> {
    /// So many turns in the place of this one, which must be at least 1.
    pub fn split(self, count: usize) -> Vec<Turn<T>> {
        let mut turns = Turns(self.from_previous);
        let mut parts: Vec<Turn<T>> = (1..count).map(|_| turns.next()).collect();
        parts.push(Turn { from_previous: turns.0, to_next: self.to_next });
        parts
    }

    /// Waits for the earlier turns, and then uses the state. A job that takes one turn must take all.
    pub fn take<R>(self, use_state: impl FnOnce(&mut T) -> R) -> R {
        let Ok(mut state) = self.from_previous.recv() else {
            // An earlier chunk has met an error, with which it will end the process.
            loop {
                std::thread::park();
            }
        };
        let result = use_state(&mut state);
        let _ = self.to_next.send(state);
        result
    }
}
