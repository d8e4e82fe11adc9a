//! The sequence of a class of members as a word with exponents, and its losing heaps.

use sprague_certificate::{Class, Part};

use super::notation::{Notation, sum};

/// More losing heaps in one word, or more words with some, are not short to state.
const MOST_LOSING: usize = 6;

/// The members n = M k + r of a class, in the letters that a reader sees.
pub(super) struct Members<'a> {
    class: &'a Class,
    variable: &'a str,
    /// The names of k, and of the rounds. With the modulus 1, k is n itself.
    letters: Vec<&'a str>,
    /// The k of the first member.
    first: i128,
}

impl<'a> Members<'a> {
    pub(super) fn new(class: &'a Class, variable: &'a str) -> Self {
        let mut letters: Vec<_> = ["k", "j", "i", "m"].into();
        if class.step == 1 {
            letters[0] = "";
        }
        if let Some(taken) = letters.iter().position(|&letter| letter == variable) {
            letters.swap_remove(taken);
        }
        if class.step == 1 {
            letters[0] = variable;
        }
        let first = class.first.div_euclid(class.step.into()).into();
        Self { class, variable, letters, first }
    }

    /// As `n >= 2`, or `n = 7k+3, k >= 1`.
    pub(super) fn range(&self) -> String {
        let Self { class, variable, letters, first } = self;
        let bound = format!("{} >= {first}", letters[0]);
        if class.step == 1 {
            return bound;
        }
        let residue = class.first.rem_euclid(class.step.into());
        format!(
            "{variable} = {}, {bound}",
            sum([(class.step.into(), letters[0]), (residue.into(), "")])
        )
    }

    /// A linear form of the certificate, whose k counts from the first member, plus `more`.
    fn linear(&self, form: &[i128], more: i128) -> String {
        let constant = form[0] + more - form.get(1).map_or(0, |slope| slope * self.first);
        let terms = form[1..].iter().copied().zip(self.letters.iter().copied());
        sum(terms.chain([(constant, "")]))
    }

    pub(super) fn word(&self, parts: &[Part], notation: Notation) -> String {
        self.word_within(0, parts, notation)
    }

    fn word_within(&self, depth: usize, parts: &[Part], notation: Notation) -> String {
        let factor = |part: &Part| match part {
            Part::Word(digits, times) if times[..] == [1] => notation.word(digits),
            Part::Word(digits, times) => notation.power(digits, &self.linear(times, 0)),
            Part::Rounds(count, body) | Part::Repeat(count, body) => notation.rounds(
                self.letters[depth + 1],
                &self.linear(count, -1),
                &self.word_within(depth + 1, body, notation),
            ),
        };
        parts.iter().map(factor).collect::<Vec<_>>().join(notation.space())
    }

    /// The losing heaps before the period and in the first period, if they are short to state.
    pub(super) fn losing(&self) -> Option<[Vec<String>; 2]> {
        let (mut start, mut found) = ([0; 2], [Vec::new(), Vec::new()]);
        let spelling = &self.class.spelling;
        for (parts, found) in [&spelling.preperiod, &spelling.cycle].into_iter().zip(&mut found) {
            for part in parts {
                let Part::Word(digits, times) = part else { return None };
                let zeros: Vec<_> = digits.match_indices('0').map(|zero| zero.0 as i128).collect();
                if zeros.len() > MOST_LOSING {
                    return None;
                }
                let size = digits.len() as i128;
                let round = self.letters[1];
                if times[..] == [1] {
                    found.extend(zeros.iter().map(|&zero| self.linear(&start, zero)));
                } else if !zeros.is_empty() {
                    let heap = |&zero: &i128| self.linear(&[start[0], start[1], size], zero);
                    let heaps: Vec<_> = zeros.iter().map(heap).collect();
                    let last = self.linear(times, -1);
                    found.push(format!("{} for {round} = 0..{last}", heaps.join(", ")));
                }
                start.iter_mut().zip(times).for_each(|(start, times)| *start += size * times);
            }
        }
        found.iter().all(|found| found.len() <= MOST_LOSING).then_some(found)
    }
}
