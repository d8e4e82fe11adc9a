//! Work on every core whose results are taken in order.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

/// So many pieces for each thread are under way at once, which bounds the memory.
const PIECES_A_THREAD: usize = 3;

/// Does `work` on each of the `pieces` in the current rayon pool, and hands the results to `take`
/// in the order of the pieces. The calling thread runs `pieces` and `take`, and stops at the first
/// error of `take`.
pub fn map_in_order<P: Send, R: Send, E>(
    mut pieces: impl Iterator<Item = P>,
    work: impl Fn(P) -> R + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let threads = rayon::current_num_threads();
    if threads == 1 {
        return pieces.try_for_each(|piece| take(work(piece)));
    }
    rayon::in_place_scope(|scope| {
        let (mut pieces, mut pending, work) = (pieces.fuse(), VecDeque::new(), &work);
        loop {
            for piece in pieces.by_ref().take(PIECES_A_THREAD * threads - pending.len()) {
                let (sender, receiver) = mpsc::sync_channel(1);
                scope.spawn(move |_| drop(sender.send(work(piece))));
                pending.push_back(receiver);
            }
            // A result is missing only if its work panicked, and the scope passes that on.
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
