//! Computing one game's sequence onto a tape. The tape has one of two layouts: a plane for each
//! value, or a plane for each binary digit of the values.

use fearless_simd::Level;
use sprague_core::Progress;

use super::case::Case;
use super::counter::Counter;
use super::kernel::Kernel;
use super::tape::Tape;
use crate::SolveError;
use crate::schedule::tuning::Layout;

/// Progress is reported after about this many operations on words.
const WORK_BETWEEN_REPORTS: u64 = 1 << 22;

#[derive(Debug)]
pub(crate) struct Generator {
    pub(crate) tape: Tape,
    pub(crate) level: Level,
    pub(crate) layout: Layout,
    kernel: Kernel,
    counter: Counter,
    top_value: usize,
    /// How many words the moves reach back, and one more for unaligned reads.
    memory: usize,
    words_between_reports: u64,
    unreported_words: u64,
}

impl Generator {
    pub(crate) fn new(level: Level) -> Self {
        Self {
            tape: Tape::default(),
            level,
            layout: Layout::Planes,
            kernel: Kernel::default(),
            counter: Counter::default(),
            top_value: 0,
            memory: 0,
            words_between_reports: 0,
            unreported_words: 0,
        }
    }

    /// Goes to the origin of `case`.
    pub(crate) fn start(&mut self, case: &Case, layout: Layout) -> Result<(), SolveError> {
        self.layout = layout;
        self.top_value = case.top_value();
        self.memory = (case.largest() / 64 + 2) as usize;
        self.words_between_reports =
            WORK_BETWEEN_REPORTS.div_ceil(layout.word_cost(&case.outline()));
        self.unreported_words = 0;
        self.tape.reset(case.origin() as i64 - 64 * self.memory as i64, self.memory);
        match layout {
            Layout::Planes => {
                self.kernel.prepare(case);
                self.kernel.start(case, &mut self.tape)
            }
            Layout::Counts => {
                Counter::start(case, &mut self.tape)?;
                self.counter.resume(case, &self.tape)
            }
        }
    }

    /// Another generator of the same game, at its origin.
    pub(crate) fn twin(&self, case: &Case) -> Result<Self, SolveError> {
        let mut twin = Self::new(self.level);
        twin.start(case, self.layout)?;
        Ok(twin)
    }

    /// A copy of the last heaps: those that are needed to go on from here, and `extra` more before
    /// them.
    pub(crate) fn snapshot(&self, extra: u64) -> Result<Tape, SolveError> {
        self.tape.last(self.memory + extra.div_ceil(64) as usize)
    }

    /// Goes to a snapshot of the game that was last started.
    pub(crate) fn restore(&mut self, case: &Case, snapshot: &Tape) -> Result<(), SolveError> {
        self.tape = snapshot.last(snapshot.words())?;
        match self.layout {
            Layout::Planes => Ok(()),
            Layout::Counts => self.counter.resume(case, &self.tape),
        }
    }

    /// Forgets the heaps that no move reaches any more, except the last `extra` of them.
    pub(crate) fn forget(&mut self, extra: u64) {
        self.tape.keep_last(self.memory + extra.div_ceil(64) as usize);
    }

    /// Computes the heaps below `end`, and up to 63 more.
    pub(crate) fn extend_to(
        &mut self,
        end: u64,
        progress: &dyn Progress,
    ) -> Result<(), SolveError> {
        let mut missing = end.saturating_sub(self.tape.end()).div_ceil(64);
        self.tape.reserve(self.tape.words() + missing as usize)?;
        while missing > 0 {
            let words = missing.min(self.words_between_reports);
            match self.layout {
                Layout::Planes => self.kernel.extend(self.level, &mut self.tape, words as usize)?,
                Layout::Counts => self.counter.extend(&mut self.tape, words as usize)?,
            }
            missing -= words;
            self.unreported_words += words;
            if self.unreported_words >= self.words_between_reports {
                progress.advance(64 * std::mem::take(&mut self.unreported_words))?;
            }
        }
        Ok(())
    }

    /// Computes up to `end` in constant memory, keeping only what later heaps depend on.
    pub(crate) fn skip_to(&mut self, end: u64, progress: &dyn Progress) -> Result<(), SolveError> {
        while self.tape.end() < end {
            self.forget(0);
            self.extend_to(end.min(self.tape.end() + self.stride()), progress)?;
        }
        Ok(())
    }

    /// How many heaps to compute between two calls of `forget`, so that those calls cost little.
    pub(crate) fn stride(&self) -> u64 {
        64 * self.memory.max(4096) as u64
    }

    /// How many binary digits the values on the tape have.
    pub(crate) fn digits(&self) -> usize {
        match self.layout {
            Layout::Planes => self.tape.planes().ilog2() as usize + 1,
            Layout::Counts => self.tape.planes(),
        }
    }

    /// One binary digit of the values of the 64 heaps from `heap` on.
    pub(crate) fn digit(&self, digit: usize, heap: u64) -> u64 {
        let plane = |plane| self.tape.word(plane, heap as i64);
        if self.layout == Layout::Counts {
            return plane(digit);
        }
        // A heap that is in no plane has the top value. So collect the planes whose digit differs
        // from that of the top value, and take the complement if the top value has the digit.
        let top_has_digit = self.top_value >> digit & 1 == 1;
        let unlike_top =
            (0..self.tape.planes()).filter(|value| (value >> digit & 1 == 1) != top_has_digit);
        let bits = unlike_top.fold(0, |bits, value| bits | plane(value));
        if top_has_digit { !bits } else { bits }
    }
}
