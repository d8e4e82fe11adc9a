//! Handing out the games of a list to the threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use sprague_core::Question;

/// So many games are tried as one batch. Their rows fill more than the output's buffer, and so are
/// written without a copy.
const GAMES_OF_A_PAGE: u64 = 1 << 12;
/// The threads get so far ahead of the first missing answer, which bounds the memory.
const PAGES_AHEAD_FOR_A_THREAD: u64 = 8;

/// A game that needs a search of its own.
pub(super) struct Single {
    pub(super) place: u64,
    pub(super) line: u64,
    pub(super) question: Question,
}

pub(super) enum Task {
    /// These places are to be tried as a batch, and then [finished](Tasks::finish_page).
    Page(Range<u64>),
    Single(Single),
}

pub(super) struct Tasks {
    state: Mutex<State>,
    changed: Condvar,
    /// No game from this place on is worked at.
    end: AtomicU64,
    most_ahead: u64,
}

#[derive(Default)]
struct State {
    /// The start of the next page.
    next: u64,
    /// How many answers have been taken.
    taken: u64,
    /// The pages that are being tried, and so may still give single games.
    open_pages: usize,
    singles: BTreeMap<u64, Single>,
}

impl Tasks {
    pub(super) fn new(games: u64, threads: usize) -> Self {
        let most_ahead = GAMES_OF_A_PAGE * PAGES_AHEAD_FOR_A_THREAD * threads as u64;
        Self { state: Mutex::default(), changed: Condvar::new(), end: games.into(), most_ahead }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The earliest task, once there is one, or `None` if no more will come.
    pub(super) fn next(&self) -> Option<Task> {
        let mut state = self.state();
        loop {
            let end = self.end.load(Relaxed);
            if let Some(first) = state.singles.first_entry().filter(|first| *first.key() < end) {
                return Some(Task::Single(first.remove()));
            }
            if state.next < end.min(state.taken + self.most_ahead) {
                let page = state.next..end.min(state.next + GAMES_OF_A_PAGE);
                (state.next, state.open_pages) = (page.end, state.open_pages + 1);
                return Some(Task::Page(page));
            }
            if end == 0 || (state.next >= end && state.open_pages == 0) {
                return None;
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Takes the games that a page has left.
    pub(super) fn finish_page(&self, singles: Vec<Single>) {
        let mut state = self.state();
        state.open_pages -= 1;
        state.singles.extend(singles.into_iter().map(|single| (single.place, single)));
        self.changed.notify_all();
    }

    /// Notes that the first `count` answers no longer take memory.
    pub(super) fn mark_taken(&self, count: u64) {
        let mut state = self.state();
        let was_held_back = state.next >= state.taken + self.most_ahead;
        state.taken = count;
        if was_held_back {
            self.changed.notify_all();
        }
    }

    /// Ends the work on all games from `place` on. Earlier ones go on, so that the first fault of a
    /// list is found on any number of threads.
    pub(super) fn stop_at(&self, place: u64) {
        let _state = self.state();
        self.end.fetch_min(place, Relaxed);
        self.changed.notify_all();
    }

    /// Whether the game at `place` is no longer wanted.
    pub(super) fn is_stopped(&self, place: u64) -> bool {
        place >= self.end.load(Relaxed)
    }
}
