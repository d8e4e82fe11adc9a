//! Work on every core whose results are taken in order.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};

/// So many pieces for each thread are under way at once, which bounds the memory.
const PIECES_A_THREAD: usize = 3;

/// Does `work` on each of the `pieces` in the current rayon pool, and hands the results to `take`
/// in the order of the pieces. The calling thread runs `take`, and stops at its first error.
///
/// The threads of the pool take turns at `pieces`. So reading a piece, working on others and taking
/// a result all overlap, and a piece stays in the cache of the core that read it.
pub fn map_in_order<P, R: Send, E>(
    mut pieces: impl Iterator<Item = P> + Send,
    work: impl Fn(P) -> R + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let threads = rayon::current_num_threads();
    if threads == 1 {
        return pieces.try_for_each(|piece| take(work(piece)));
    }
    // Each piece is paired with the next slot, through which its result reaches the calling thread.
    let (new_slots, slots) = mpsc::channel::<SyncSender<R>>();
    let paired = Mutex::new(slots.into_iter().map({
        let mut pieces = pieces.fuse();
        move |slot| Some((slot, pieces.next()?))
    }));
    let work_on_next = || {
        let (slot, piece) = paired.lock().ok()?.next()??;
        slot.send(work(piece)).ok()
    };
    rayon::in_place_scope(|scope| {
        let mut pending = VecDeque::new();
        loop {
            while pending.len() < PIECES_A_THREAD * threads {
                let (slot, receiver) = mpsc::sync_channel(1);
                drop(new_slots.send(slot));
                pending.push_back(receiver);
                scope.spawn(|_| _ = work_on_next());
            }
            // A slot stays empty after the last piece, and after a panic, which the scope passes on.
            let Some(result) = pending.pop_front().and_then(|oldest| wait_for(&oldest)) else {
                return Ok(());
            };
            take(result)?;
        }
    })
}

/// A thread of the pool works while it waits, so that the pool loses none.
fn wait_for<R>(receiver: &Receiver<R>) -> Option<R> {
    loop {
        if let Ok(result) = receiver.try_recv() {
            return Some(result);
        }
        if rayon::yield_now() != Some(rayon::Yield::Executed) {
            return receiver.recv().ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{self, AssertUnwindSafe};

    use super::*;

    fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
    }

    #[test]
    fn results_come_in_order_until_the_first_error() {
        for (threads, last) in [(1, 500), (2, 500), (7, 500), (7, 0), (7, 2000)] {
            let mut taken = Vec::new();
            let take = |square| {
                taken.push(square);
                if square == last * last { Err(square) } else { Ok(()) }
            };
            let ended = on_threads(threads, || map_in_order(0..1000, |n| n * n, take));
            assert_eq!(ended.is_err(), last < 1000);
            assert!(taken.into_iter().eq((0..=last.min(999)).map(|n| n * n)));
        }
    }

    #[test]
    fn a_panic_is_passed_on_and_not_taken_for_the_end() {
        for (in_reading, in_working) in [(40, 100), (100, 40)] {
            let pieces = (0..100).inspect(|&piece| assert_ne!(piece, in_reading));
            let work = |piece| assert_ne!(piece, in_working);
            let all = || on_threads(3, || map_in_order(pieces, work, Ok::<_, ()>));
            assert!(panic::catch_unwind(AssertUnwindSafe(all)).is_err());
        }
    }
}
