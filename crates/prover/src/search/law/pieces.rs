//! Cutting a family with two parameters into pieces, and proving the sequence of each.
//!
//! A piece without a lemma gets a spelling, which is guessed from a few of its members. The checker
//! says under which conditions that is right. The piece is then split until each part meets them all,
//! or cannot meet one of them and needs a spelling of its own.

use std::collections::BTreeMap;

use dashu_int::IBig;
use rayon::prelude::*;
use sprague_certificate::{FREE, Fault, Formula, Lemma, Piece, Polynomial, Split, Step, Test};
use sprague_core::Progress;

use super::tree::{Leaf, Tree};
use super::{LawFamily, splits};
use crate::search::members::Members;
use crate::search::{Prover, Stop, guess};

/// So many pieces get their spellings at once. The outcome must not depend on the threads.
const PIECES_AT_ONCE: usize = 32;
/// The most nodes of a proof, which bounds the memory.
const MOST_NODES: usize = 1 << 17;
/// The most splits in a row. No number of them decides a condition with a curved boundary.
const MOST_SPLITS: usize = 200;
/// What a node costs, in steps.
const NODE: u64 = 100;
/// No piece gets more than this share of all steps.
const LARGEST_SHARE: u64 = 16;
/// The values of the free variables at the member that is folded, at each try. No two are in a
/// simple ratio, since the sequence changes its shape at such ratios.
const SAMPLES: [[i64; FREE]; 5] =
    [[29, 37, 23], [47, 31, 71], [83, 113, 59], [157, 97, 211], [379, 499, 283]];
/// The checker looks so much further out, where no constant matters.
const FAR: u64 = 1 << 14;
/// The largest modulus that is tried for a variable: where it is the only one, and otherwise.
const LARGEST_MODULUS: [i64; 2] = [60, 12];

/// A piece that is not dealt with yet.
struct Task {
    node: usize,
    piece: Piece,
    lemma: Option<Lemma>,
}

/// What a look at some members of a piece has brought.
enum Finding {
    Spelled(Step, Box<Lemma>),
    /// The members are alike only within these parts.
    Split(Split),
    Nothing,
}

/// Grows the proof.
pub(super) struct Cutter<'a> {
    pub(super) tree: Tree,
    pub(super) leaves: Vec<Leaf>,
    /// Whether some members are no sets.
    pub(super) skipped: bool,
    limit: u64,
    prover: &'a Prover,
    family: &'a LawFamily,
    members: Members<'a>,
    /// The pieces that need a spelling, the simplest first.
    waiting: BTreeMap<(IBig, usize), Piece>,
    progress: &'a dyn Progress,
}

impl<'a> Cutter<'a> {
    pub(super) fn new(
        prover: &'a Prover,
        family: &'a LawFamily,
        limit: u64,
        progress: &'a dyn Progress,
    ) -> Self {
        let members = Members::new(prover, limit, progress);
        Self {
            tree: Tree::default(),
            leaves: Vec::new(),
            skipped: false,
            limit,
            prover,
            family,
            members,
            waiting: BTreeMap::new(),
            progress,
        }
    }

    /// Adds a piece at the top of the tree, and returns its node. Its values of a are a `modulus` apart.
    pub(super) fn add(&mut self, piece: Piece, modulus: i64) -> Result<usize, Stop> {
        let node = self.tree.add();
        // If r goes in the same steps as a, far fewer splits compare the two.
        let is_coarse =
            (2..=LARGEST_MODULUS[1]).contains(&modulus) && piece.divisor.as_constant().is_none();
        let task = Task { node, piece, lemma: None };
        let parts = if is_coarse {
            self.split(&task, Split::Residues(2, modulus as u32))
        } else {
            vec![task]
        };
        parts.into_iter().try_for_each(|part| self.settle(part))?;
        Ok(node)
    }

    /// Works until no piece waits or the steps run out. Returns whether they did.
    pub(super) fn finish(&mut self) -> Result<bool, Stop> {
        self.progress.start(None, "pieces");
        while !self.waiting.is_empty() && self.members.steps > 0 && self.tree.size() < MOST_NODES {
            let batch: Vec<_> =
                std::iter::from_fn(|| self.waiting.pop_first()).take(PIECES_AT_ONCE).collect();
            let share = self.members.steps.min(self.limit / LARGEST_SHARE);
            let (prover, family, progress) = (self.prover, self.family, self.progress);
            let look = |(_, piece): &(_, Piece)| {
                let mut members = Members::new(prover, share, progress);
                let found = look_at(piece, family, &mut members)?;
                progress.advance(1)?;
                Ok((found, share - members.steps))
            };
            let found: Vec<_> = batch.par_iter().map(look).collect::<Result<_, Stop>>()?;
            for (((_, node), piece), (found, steps)) in batch.into_iter().zip(found) {
                self.members.spend(steps);
                match found {
                    Finding::Spelled(step, lemma) => {
                        let node = self.tree.follow(node, step);
                        self.settle(Task { node, piece, lemma: Some(*lemma) })?;
                    }
                    Finding::Split(split) => {
                        let parts = self.split(&Task { node, piece, lemma: None }, split);
                        parts.into_iter().try_for_each(|part| self.settle(part))?;
                    }
                    Finding::Nothing => self.leaves.push(Leaf { node, piece, lengths: None }),
                }
            }
        }
        let left = std::mem::take(&mut self.waiting).into_iter();
        self.leaves.extend(left.map(|((_, node), piece)| Leaf { node, piece, lengths: None }));
        Ok(self.members.steps == 0)
    }

    fn split(&mut self, Task { node, piece, lemma }: &Task, split: Split) -> Vec<Task> {
        let parts = self.tree.split(*node, split).into_iter();
        self.members.spend(NODE * parts.len() as u64);
        let task = |(node, part)| Task {
            node,
            piece: piece.part(&part),
            lemma: lemma.as_ref().map(|x| x.part(&part)),
        };
        parts.map(task).collect()
    }

    /// Splits a piece until each part ends, or waits for a spelling.
    fn settle(&mut self, task: Task) -> Result<(), Stop> {
        let mut tasks = vec![(task, 0)];
        while let Some((task, depth)) = tasks.pop() {
            self.progress.advance(0)?;
            let Task { node, piece, lemma } = &task;
            let (values, moves) = (piece.values(), self.family.moves_on(piece));
            let range = self.family.range(piece);
            if range.iter().any(|test| test.on(&[]) == Some(false)) {
                self.tree.end(*node, Step::Outside);
                continue;
            }
            let split = if let Some(undecided) = range.iter().find(|test| test.on(&[]).is_none()) {
                splits::for_test(undecided, &[])
            } else if (0..moves.len())
                .any(|i| (&moves[i] - 1).is_always_negative() || moves[..i].contains(&moves[i]))
            {
                self.tree.end(*node, Step::NoSet);
                self.skipped = true;
                continue;
            } else if let Some(lemma) = lemma.as_ref().filter(|lemma| lemma.conditions.is_empty()) {
                self.leaves.push(Leaf {
                    node: *node,
                    piece: piece.clone(),
                    lengths: Some(lemma.lengths.clone()),
                });
                continue;
            } else if piece.is_single() {
                let found = set_at(&moves, [0; FREE])
                    .map(|set| self.members.period(&set))
                    .transpose()?
                    .flatten();
                let lengths = found.map(|x| {
                    [x.preperiod, x.period].map(|x| Formula::from(Polynomial::constant(x)))
                });
                self.leaves.push(Leaf { node: *node, piece: task.piece, lengths });
                continue;
            } else {
                lemma.as_ref().and_then(split_for_lemma)
            };
            match split.filter(|_| self.tree.size() < MOST_NODES) {
                Some(_) if depth == MOST_SPLITS => {
                    self.leaves.push(Leaf { node: *node, piece: task.piece, lengths: None });
                }
                Some(split) => {
                    tasks
                        .extend(self.split(&task, split).into_iter().map(|part| (part, depth + 1)));
                }
                None => drop(self.waiting.insert((coarseness(&values), *node), task.piece)),
            }
        }
        Ok(())
    }
}

/// A split towards the conditions of a lemma, unless one of them fails for all large members.
fn split_for_lemma(Lemma { conditions, .. }: &Lemma) -> Option<Split> {
    if conditions.iter().any(splits::falls) {
        return None;
    }
    // Linear conditions mostly imply the others. Comparing first leaves fewer thin pieces to peel off.
    let splits =
        conditions.iter().filter_map(|form| Some((form.degree(), splits::for_sign(form)?)));
    splits
        .min_by_key(|&(degree, split)| (degree, matches!(split, Split::Peel(_))))
        .map(|(_, split)| split)
}

/// The longest step from a member to the next. It is large in a piece that was split off late.
fn coarseness([a, _, k, r]: &[Polynomial; 4]) -> IBig {
    (&(a + k) + r).slopes().iter().map(|term| term.1.clone()).max().unwrap_or_default()
}

/// The moves at a `point`, ascending, if they are a set.
fn set_at(moves: &[Polynomial], point: [i64; FREE]) -> Option<Vec<u64>> {
    let at_point =
        |s: &Polynomial| u64::try_from(s.at(&point.map(IBig::from))).ok().filter(|&s| s > 0);
    let mut set: Vec<_> = moves.iter().map(at_point).collect::<Option<_>>()?;
    set.sort_unstable();
    set.is_sorted_by(|low, high| low < high).then_some(set)
}

/// Folds a member of the piece and its neighbours, and has the checker try their common spelling.
fn look_at(piece: &Piece, family: &LawFamily, members: &mut Members) -> Result<Finding, Stop> {
    let moves = family.moves_on(piece);
    let is_free = |&place: &usize| moves.iter().any(|s| s.has_variable(place));
    let free: Vec<_> = (0..FREE).filter(is_free).collect();
    'samples: for sample in SAMPLES {
        let mut fold = |place: usize, further: i64| {
            let mut point = sample;
            point[place] += further;
            set_at(&moves, point).map_or(Ok(None), |set| members.fold(&set))
        };
        let Some(folded) = fold(0, 0)? else { continue };
        let mut forms: Vec<_> = folded
            .numbers
            .iter()
            .map(|&number| [vec![number.into()], vec![0; FREE]].concat())
            .collect();
        for &place in &free {
            let moduli = 1..=LARGEST_MODULUS[usize::from(free.len() > 1)];
            let Some((modulus, slopes)) =
                folded.progression(moduli, |further| fold(place, further))?
            else {
                continue 'samples;
            };
            if modulus > 1 {
                return Ok(Finding::Split(Split::Residues(place, modulus as u32)));
            }
            for (form, slope) in forms.iter_mut().zip(slopes) {
                form[0] -= i128::from(slope * sample[place]);
                form[1 + place] = slope.into();
            }
        }
        let Some(spelling) = guess::spelling(&folded, forms, FREE) else { continue };
        let sample = sample.map(|x| x as u64 * FAR);
        match members.checking(|asked, steps, progress| {
            Lemma::prove((&spelling, sample), &moves, asked, steps, progress)
        }) {
            Ok(lemma) => {
                return Ok(Finding::Spelled(Step::Spell { sample, spelling }, lemma.into()));
            }
            Err(Fault::Cancelled(cancelled)) => return Err(cancelled.into()),
            Err(_) => {}
        }
    }
    Ok(Finding::Nothing)
}

impl LawFamily {
    fn moves_on(&self, piece: &Piece) -> Vec<Polynomial> {
        let base = self.base.moves.iter().map(|&[constant, slope]| &(&piece.a * slope) + constant);
        base.chain([piece.c.clone()]).collect()
    }

    /// The tests, in the free variables of a piece, that r is a remainder and that c is in its range.
    fn range(&self, piece: &Piece) -> [Test; 3] {
        let past_start = &(&piece.c - &(&piece.a * self.start[1])) - self.start[0];
        [
            Test::NotNegative(&(&piece.divisor - &piece.r) - 1),
            Test::NotNegative(past_start.clone()),
            Test::Residue(past_start, self.step, 0),
        ]
    }
}
