//! From the folded sequences of a few members to a spelling for all of their class.

use sprague_certificate::{Part, Spelling};

use super::fold::Folded;

/// A power of a fixed length is written out if it has at most this many letters.
const LONGEST_WRITTEN_OUT: i128 = 64;
/// The most parts of a spelling, and the most letters of a word.
const MOST_PARTS: usize = 1 << 15;
const MOST_LETTERS: usize = 1 << 18;

/// The spelling whose exponents are the `forms`, one for each number of `folded`. A form has the
/// constant, and then the coefficients of the free variables, of which there are so many.
///
/// Folding cannot know what grows from member to member. So here, rounds of a fixed count are
/// written out again, and rounds that are all alike become a word or, in a law, a repeat.
pub(super) fn spelling(
    folded: &Folded,
    forms: impl IntoIterator<Item = Vec<i128>>,
    variables: usize,
) -> Option<Spelling> {
    let (mut forms, tidier) = (forms.into_iter(), Tidier { variables });
    let [preperiod, cycle] = [&folded.shape.preperiod, &folded.shape.cycle]
        .map(|parts| tidier.tidy(&filled(parts, &mut forms), 0));
    let (mut preperiod, mut cycle) = (preperiod?, cycle?);
    // The checker wants a cycle of fixed length as one word.
    if let Some(word) = fixed_word(&cycle) {
        cycle = vec![Part::Word(word, vec![1])];
    }
    trim(&mut preperiod);
    trim(&mut cycle);
    Some(Spelling { preperiod, cycle })
}

/// The `parts` of a shape, with the next of the `forms` at the head of each exponent.
fn filled(parts: &[Part], forms: &mut dyn Iterator<Item = Vec<i128>>) -> Vec<Part> {
    let fill = |part: &Part| {
        let count = [&forms.next().unwrap_or_default(), &part.count()[1..]].concat();
        match part {
            Part::Word(word, _) => Part::Word(word.clone(), count),
            Part::Rounds(_, body) | Part::Repeat(_, body) => {
                Part::Rounds(count, filled(body, forms))
            }
        }
    };
    parts.iter().map(fill).collect()
}

/// The value of an exponent that is the same for all members and rounds.
fn fixed(count: &[i128]) -> Option<i128> {
    count[1..].iter().all(|&x| x == 0).then_some(count[0])
}

/// The letters of `parts`, if they are always the same and not too many.
fn fixed_word(parts: &[Part]) -> Option<String> {
    parts.iter().try_fold(String::new(), |letters, part| {
        let Part::Word(word, times) = part else { return None };
        let times = usize::try_from(fixed(times)?).ok()?;
        (letters.len() + word.len().checked_mul(times)? <= MOST_LETTERS)
            .then(|| letters + &word.repeat(times))
    })
}

/// The `parts` in one `round` of the drift whose coefficient stands at `place`.
fn in_round(parts: &[Part], place: usize, round: i128) -> Vec<Part> {
    let of_part = |part: &Part| {
        let mut count = part.count().to_vec();
        if place < count.len() {
            count[0] += round * count.remove(place);
        }
        match part {
            Part::Word(word, _) => Part::Word(word.clone(), count),
            Part::Rounds(_, body) => Part::Rounds(count, in_round(body, place, round)),
            Part::Repeat(_, body) => Part::Repeat(count, in_round(body, place, round)),
        }
    };
    parts.iter().map(of_part).collect()
}

/// Drops the coefficients 0 at the end of each exponent.
fn trim(parts: &mut [Part]) {
    for part in parts {
        let (Part::Word(_, count) | Part::Rounds(count, _) | Part::Repeat(count, _)) = part;
        count.truncate(count.iter().rposition(|&x| x != 0).unwrap_or(0) + 1);
        if let Part::Rounds(_, body) | Part::Repeat(_, body) = part {
            trim(body);
        }
    }
}

struct Tidier {
    variables: usize,
}

impl Tidier {
    /// `depth` drifts stand around the `parts`.
    fn tidy(&self, parts: &[Part], depth: usize) -> Option<Vec<Part>> {
        let mut tidy = Vec::new();
        for part in parts {
            let Part::Rounds(count, body) = part else {
                push(&mut tidy, part.clone());
                continue;
            };
            let place = 1 + self.variables + depth;
            let first = in_round(body, place, 0);
            let is_alike = first == in_round(body, place, 1);
            let alike = if is_alike { Some(self.tidy(&first, depth)?) } else { None };
            if let Some(word) = alike.as_deref().and_then(fixed_word) {
                push(&mut tidy, Part::Word(word, count.clone()));
            } else if let Some(rounds) = fixed(count) {
                for round in 0..rounds {
                    self.tidy(&in_round(body, place, round), depth)?
                        .into_iter()
                        .for_each(|part| push(&mut tidy, part));
                    (tidy.len() <= MOST_PARTS).then_some(())?;
                }
            } else if let Some(words) = alike.filter(|parts| self.may_repeat(parts)) {
                tidy.push(Part::Repeat(count.clone(), words));
            } else {
                tidy.push(Part::Rounds(count.clone(), self.tidy(body, depth + 1)?));
            }
        }
        (tidy.len() <= MOST_PARTS).then_some(tidy)
    }

    fn may_repeat(&self, parts: &[Part]) -> bool {
        self.variables > 1 && parts.iter().all(|part| matches!(part, Part::Word(..)))
    }
}

/// Adds a part, and joins short words of fixed length.
fn push(parts: &mut Vec<Part>, part: Part) {
    let letters = match &part {
        Part::Word(word, times) => fixed(times)
            .filter(|&times| {
                times == 1 || (0..=LONGEST_WRITTEN_OUT / word.len() as i128).contains(&times)
            })
            .map(|times| word.repeat(times as usize)),
        _ => None,
    };
    match (letters, parts.last_mut()) {
        (None, _) => parts.push(part),
        (Some(letters), Some(Part::Word(word, times))) if times[..] == [1] => *word += &letters,
        (Some(letters), _) => parts.push(Part::Word(letters, vec![1])),
    }
}
