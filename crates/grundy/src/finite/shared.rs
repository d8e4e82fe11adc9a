//! Letting idle threads help with a batch, by taking over some of the sets that are solved one by
//! one.
//!
//! Towards the end of a sweep a few sets may hold most of the work, and one batch may have them all.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::Scope;
use sprague_core::Answer;

use crate::SolveError;

type Solved = (usize, Result<Answer, SolveError>);

struct Sharing<'a, New, Solve> {
    indices: &'a [usize],
    /// How many of them have been taken.
    taken: AtomicUsize,
    new_solver: New,
    solve: Solve,
    solved: Mutex<Vec<Solved>>,
}

/// Solves the sets with these `indices`, the last first, since it has the largest moves. An idle thread
/// of rayon's pool joins in with a solver of its own. After an error no further set is started.
pub(super) fn solve_each<S>(
    indices: &[usize],
    solver: &mut S,
    new_solver: impl Fn() -> S + Sync,
    solve: impl Fn(&mut S, usize) -> Result<Answer, SolveError> + Sync,
) -> Vec<Solved> {
    let sharing = Sharing { indices, taken: 0.into(), new_solver, solve, solved: Mutex::default() };
    // A caller outside rayon's pools has not asked for threads, and so gets no help.
    if indices.len() > 1 && rayon::current_thread_index().is_some() {
        rayon::in_place_scope(|scope| {
            sharing.offer(scope);
            sharing.work(solver);
        });
    } else {
        sharing.work(solver);
    }
    sharing.solved.into_inner().unwrap_or_else(PoisonError::into_inner)
}

impl<S, New, Solve> Sharing<'_, New, Solve>
where
    New: Fn() -> S + Sync,
    Solve: Fn(&mut S, usize) -> Result<Answer, SolveError> + Sync,
{
    /// Offers a job to one idle thread. A thread that takes it makes the same offer to the next.
    fn offer<'scope>(&'scope self, scope: &Scope<'scope>) {
        scope.spawn(|scope| {
            if self.taken.load(Relaxed) < self.indices.len() {
                self.offer(scope);
                self.work(&mut (self.new_solver)());
            }
        });
    }

    fn work(&self, solver: &mut S) {
        let mut answers = Vec::new();
        while let Some(&index) = self.indices.iter().nth_back(self.taken.fetch_add(1, Relaxed)) {
            let answer = (self.solve)(solver, index);
            if answer.is_err() {
                self.taken.fetch_max(self.indices.len(), Relaxed);
            }
            answers.push((index, answer));
        }
        self.solved.lock().unwrap_or_else(PoisonError::into_inner).extend(answers);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    /// Each set waits for the other, so this ends only if the idle thread takes one.
    #[test]
    fn an_idle_thread_takes_a_set() {
        let (pool, both) =
            (rayon::ThreadPoolBuilder::new().num_threads(2).build(), Barrier::new(2));
        let solve = |(): &mut (), index: usize| {
            both.wait();
            Ok(Answer::Undecided { searched: index as u128 })
        };
        let solved = pool.unwrap().install(|| solve_each(&[3, 8], &mut (), || (), solve));
        let mut indices: Vec<_> = solved.into_iter().map(|(index, _)| index).collect();
        indices.sort_unstable();
        assert_eq!(indices, [3, 8]);
    }
}
