//! Finding a residue class of a family whose members all have one spelling.
//!
//! There are two ways to guess it. Folding members of middling size needs no more than their values,
//! and finds drifts inside drifts. A [huge member](super::huge) shows a large modulus at once, and
//! reaches patterns that only appear late. The two take turns, with ever more steps.

use dashu_int::IBig;
use sprague_certificate::{Class, Fault, Part};
use sprague_core::Progress;

use super::members::Members;
use super::{Family, Prover, Stop, guess};

/// The most residues that a theorem may tell apart.
pub(super) const LARGEST_MODULUS: i128 = 1 << 14;
/// The steps of the first turn, and by what factor they grow.
const FIRST_STEPS: u64 = 1 << 19;
const GROWTH: u64 = 4;
/// A way that is less likely to succeed gets one part in so many of the steps.
const LESSER_SHARE: u64 = 8;
/// Members near these are folded. A cubic period allows only the first two, and long words need the last.
const SIZES: [i64; 7] = [24, 44, 80, 300, 1200, 5000, 20_000];
/// A spelling of up to so many parts may be printed, so it is made to start as early as it can.
const SHORT_SPELLING: usize = 400;
/// That takes comparing it with small members, heap by heap. All classes of a modulus share so many heaps.
const MOST_COMPARED_HEAPS: u32 = 1 << 25;

/// A class that has passed the checker.
pub(super) struct Proved {
    pub(super) class: Class,
    /// The first member from which on it has the least preperiod and period.
    pub(super) least_from: i64,
    /// How it was found.
    pub(super) way: Way,
}

/// How a class was found. The other classes of its family are tried that way first.
#[derive(Clone, Copy)]
pub(super) enum Way {
    /// By a huge member, with the surveyor at this place, which took so many steps.
    Huge(usize, u64),
    /// By folding members of this size.
    Folding(i64),
}

/// The search for a member that folds like one of some size.
struct Scan<'a> {
    size: i64,
    /// The steps of earlier classes, which are the first distances to try.
    known: &'a [i64],
    /// How many of the next members have been tried.
    tried: i64,
}

impl Scan<'_> {
    /// How many of the next members may be tried. Greater distances are left to the larger sizes.
    fn most_tries(&self) -> i64 {
        self.size / 2
    }

    fn is_over(&self) -> bool {
        self.known.is_empty() && self.tried >= self.most_tries()
    }

    fn end(&mut self) {
        (self.known, self.tried) = (&[], self.most_tries());
    }
}

/// The search for a class that holds some members of one residue.
pub(super) struct ClassSearch<'a> {
    pub(super) prover: &'a Prover,
    pub(super) family: &'a Family,
    /// The members are counted from 0, and those with this count modulo `turn` are meant.
    pub(super) residue: u64,
    pub(super) turn: u64,
    pub(super) members: Members<'a>,
    pub(super) progress: &'a dyn Progress,
}

impl ClassSearch<'_> {
    /// A class, unless the steps run out or every way has been tried to its end. The `earlier` classes
    /// of the family give hints.
    pub(super) fn run(&mut self, earlier: &[Proved]) -> Result<Option<Proved>, Stop> {
        let mut known: Vec<i64> = earlier.iter().map(|proved| proved.class.step.into()).collect();
        known.sort_unstable();
        known.dedup();
        let mut scans: Vec<_> =
            SIZES.iter().map(|&size| Scan { size, known: &known, tried: 0 }).collect();
        let (mut steps, mut surveyors) = (FIRST_STEPS, self.surveyors());
        // The first surveyor that is still at work gets the steps of a turn, divided by this.
        let mut divisor = 1;
        // It gets at least so many, since the classes of one family cost about the same.
        let mut head_start = 0;
        // Folding gets the steps of a turn, divided by this.
        let mut fold_divisor = 4;
        match earlier.last().map(|proved| proved.way) {
            Some(Way::Huge(place, enough)) => {
                surveyors.sort_by_key(|surveyor| surveyor.0 != place);
                head_start = GROWTH * enough;
                fold_divisor *= LESSER_SHARE;
            }
            Some(Way::Folding(size)) => {
                if let found @ Some(_) =
                    self.by_folding(&mut Scan { size, known: &known, tried: 0 }, 0)?
                {
                    return Ok(found);
                }
                divisor = LESSER_SHARE;
            }
            None => {}
        }
        while self.members.steps > 0 && !(surveyors.is_empty() && scans.is_empty()) {
            for (rank, (place, surveyor)) in surveyors.iter_mut().enumerate() {
                let share = steps / divisor;
                let share = if rank == 0 { share.max(head_start) } else { share / LESSER_SHARE };
                let found = self.by_huge_member(*place, surveyor, share)?;
                if found.is_some() {
                    return Ok(found);
                }
            }
            surveyors.retain(|(_, surveyor)| !surveyor.is_over);
            if let found @ Some(_) = self.by_scans(&mut scans, steps / fold_divisor)? {
                return Ok(found);
            }
            steps = steps.saturating_mul(GROWTH);
        }
        Ok(None)
    }

    /// A member of the residue that lies about so far after the first of the family.
    pub(super) fn member_near(&self, distance: i64) -> i64 {
        let count = distance as u64 / u64::from(self.family.step);
        self.family.member(count / self.turn * self.turn + self.residue)
    }

    /// A member of the residue whose moves are at least those of n = `size` without the constants.
    fn member_of_size(&self, size: i64) -> i64 {
        let family = self.family;
        let shift =
            family.moves.iter().map(|&[b, a]| if a > 0 { -b / a } else { 0 }).max().unwrap_or(0);
        self.member_near(
            (size + shift.max(0) - family.start).max(0)
                + i64::from(family.step) * (self.turn as i64 - 1),
        )
    }

    /// Gives each of the `scans` about so many `steps`, and drops those that more steps would not help.
    fn by_scans(&mut self, scans: &mut Vec<Scan>, steps: u64) -> Result<Option<Proved>, Stop> {
        for place in 0..scans.len() {
            let moves = self.family.set(self.member_of_size(scans[place].size));
            let Some(cost) = moves.map(|moves| self.members.cost(&moves)).transpose()?.flatten()
            else {
                // This member is too long to fold, and the larger ones are hardly shorter.
                scans.truncate(place);
                break;
            };
            // A member that takes more than a share of the steps waits for a later turn.
            if cost > steps / 4 {
                break;
            }
            if let found @ Some(_) = self.by_folding(&mut scans[place], steps)? {
                return Ok(found);
            }
        }
        scans.retain(|scan| !scan.is_over());
        Ok(None)
    }

    /// Tries the known distances between members, and then further ones for about so many `steps`.
    fn by_folding(&mut self, scan: &mut Scan, steps: u64) -> Result<Option<Proved>, Stop> {
        let (family, n) = (self.family, self.member_of_size(scan.size));
        let stop_at = self.members.steps.saturating_sub(steps);
        let Some(folded) =
            family.set(n).map(|moves| self.members.fold(&moves)).transpose()?.flatten()
        else {
            scan.end();
            return Ok(None);
        };
        loop {
            let distance = match scan.known.split_off_first() {
                Some(&known) => known,
                None if !scan.is_over() && self.members.steps > stop_at => {
                    scan.tried += 1;
                    scan.tried * i64::from(family.step)
                }
                None => return Ok(None),
            };
            let fold = |further| {
                family.set(n + further).map_or(Ok(None), |moves| self.members.fold(&moves))
            };
            // A number that shrinks is part of something that larger members do not have.
            let Some((_, slopes)) = folded
                .progression([distance], fold)?
                .filter(|found| found.1.iter().all(|&x| x >= 0))
            else {
                continue;
            };
            scan.end();
            let forms = folded
                .numbers
                .iter()
                .zip(slopes)
                .map(|(&number, slope)| vec![number.into(), slope.into()]);
            return match guess::spelling(&folded, forms, 1).zip(u32::try_from(distance).ok()) {
                Some((spelling, step)) => {
                    self.check(Class { first: n, step, spelling }, Way::Folding(scan.size))
                }
                None => Ok(None),
            };
        }
    }

    /// Has the checker try a class, and lets it start with the first member that it can.
    pub(super) fn check(&mut self, class: Class, way: Way) -> Result<Option<Proved>, Stop> {
        let (moves, step) = (&self.family.moves, i64::from(class.step));
        let class = starting_later((self.family.start - class.first) / step, class);
        let checked = self.members.checking(|asked, steps, progress| {
            let threshold = class.threshold(moves, asked, steps, progress)?;
            if !is_worth_starting_early(&class, threshold)? {
                return Ok((threshold, threshold.into()));
            }
            match class.check_first_members(threshold, moves, asked, progress) {
                Ok(()) => Ok((threshold, 0)),
                Err(Fault::Misspelled(member)) => {
                    Ok((threshold, (member - class.first) / step + 1))
                }
                Err(fault) => Err(fault),
            }
        });
        match checked {
            Ok((threshold, skipped)) => {
                let least_from = class.first + step * i64::from(threshold);
                Ok(Some(Proved { class: starting_later(skipped, class), least_from, way }))
            }
            Err(Fault::Cancelled(cancelled)) => Err(cancelled.into()),
            Err(_) => Ok(None),
        }
    }
}

/// Whether the spelling may be printed, and the members before the `threshold` are soon compared with it.
fn is_worth_starting_early(class: &Class, threshold: u32) -> Result<bool, Fault> {
    if size(&class.spelling.preperiod) + size(&class.spelling.cycle) > SHORT_SPELLING {
        return Ok(false);
    }
    let lengths = class.lengths()?.map(|length| length.at(&[threshold.into()]));
    let heaps = lengths.into_iter().flatten().sum::<IBig>() * threshold;
    Ok(heaps * class.step <= MOST_COMPARED_HEAPS.into())
}

/// About how many bytes `parts` take in a certificate.
pub(super) fn bytes(parts: &[Part]) -> usize {
    let of_part = |part: &Part| match part {
        Part::Word(word, _) => word.len(),
        Part::Rounds(_, body) | Part::Repeat(_, body) => bytes(body),
    };
    parts
        .iter()
        .map(|part| of_part(part) + r#"{"word":["",[]]},"#.len() + 5 * part.count().len())
        .sum()
}

/// How many parts there are, with those inside drifts.
fn size(parts: &[Part]) -> usize {
    parts.iter().map(|part| if let Part::Rounds(_, body) = part { 1 + size(body) } else { 1 }).sum()
}

/// The same spelling, for the class that starts so many members `later`.
fn starting_later(later: i64, mut class: Class) -> Class {
    fn shift(parts: &mut [Part], later: i128) {
        for part in parts {
            let (Part::Word(_, count) | Part::Rounds(count, _) | Part::Repeat(count, _)) = part;
            count[0] += later * count.get(1).unwrap_or(&0);
            if let Part::Rounds(_, body) = part {
                shift(body, later);
            }
        }
    }
    class.first += later * i64::from(class.step);
    shift(&mut class.spelling.preperiod, later.into());
    shift(&mut class.spelling.cycle, later.into());
    class
}
