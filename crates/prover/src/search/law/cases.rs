//! Gathering the pieces of a proof into the few cases that a paper would state.
//!
//! The widest piece that has no case yet gives the formulas of a new one, or joins a case whose
//! formulas it has. Then tests are sought that hold on it and on many pieces like it. All pieces are
//! split until these tests decide them, which is what the checker needs.

use dashu_int::IBig;
use sprague_certificate::{Formula, Step, Test};
use sprague_core::{Cancelled, Progress};

use super::regions::{self, Gauge, Grid, Vector};
use super::tree::{Leaf, Tree};
use super::{formulas, splits};

/// The most lists of tests in the cases of one divisor: if all pieces are proved, and if not. What
/// is left over then stays undecided, since nobody would read a longer theorem.
const MOST_LISTS: [usize; 2] = [300, 40];
/// The most lists of tests that name the undecided members exactly.
const MOST_UNDECIDED_LISTS: usize = 6;
/// The most parts that a piece may fall into for the sake of one list of tests.
const MOST_PARTS: usize = 1 << 10;

/// A case holds if all tests in one of its lists do.
pub(super) struct Case {
    pub(super) lists: Vec<Vec<Test>>,
    pub(super) formulas: [Formula; 2],
}

/// A leaf, and the case that it has.
struct Sorted {
    leaf: Leaf,
    grid: Grid,
    /// Some points of it, each with its preperiod and period if these are proved.
    probes: Vec<(Vector, Option<[IBig; 2]>)>,
    case: Option<usize>,
}

/// Sorts the pieces that have one divisor.
pub(super) struct Sorter<'a> {
    tree: &'a mut Tree,
    pieces: Vec<Sorted>,
    gauges: Vec<Gauge>,
    cases: Vec<Case>,
    /// The constant and the slope of the divisor.
    divisor: [i64; 2],
}

impl Sorted {
    fn new(leaf: Leaf, case: Option<usize>) -> Self {
        let grid = Grid::of(&leaf.piece);
        let probe = |(free, point): ([i64; 3], Vector)| {
            let at = |[q, p]: &[Formula; 2]| {
                Some([q.at(&free.map(IBig::from))?, p.at(&free.map(IBig::from))?])
            };
            (point, leaf.lengths.as_ref().and_then(at))
        };
        Self { probes: grid.probes().map(probe).collect(), grid, leaf, case }
    }

    fn has(&self, formulas: &[Formula; 2]) -> bool {
        let values = self.leaf.piece.values();
        self.leaf
            .lengths
            .iter()
            .any(|own| own.iter().zip(formulas).all(|(x, y)| *x == y.composed(&values)))
    }
}

/// Splits a `leaf` until the `tests` all hold on a part, or one of them fails. Returns each part with
/// whether they hold, unless there are too many.
fn decided(leaf: &Leaf, tests: &[Test], tree: &mut Tree) -> Option<Vec<(Leaf, bool)>> {
    let (mut waiting, mut parts) = (vec![leaf.clone()], Vec::new());
    while let Some(leaf) = waiting.pop() {
        let values = leaf.piece.values();
        let results: Vec<_> = tests.iter().map(|test| test.on(&values)).collect();
        match results.iter().position(Option::is_none) {
            _ if results.contains(&Some(false)) => parts.push((leaf, false)),
            None => parts.push((leaf, true)),
            Some(open) => {
                let split = tree.split(leaf.node, splits::for_test(&tests[open], &values)?);
                waiting.extend(split.iter().map(|(node, part)| leaf.part(*node, part)));
            }
        }
        (waiting.len() + parts.len() <= MOST_PARTS).then_some(())?;
    }
    Some(parts)
}

impl<'a> Sorter<'a> {
    pub(super) fn new(tree: &'a mut Tree, leaves: Vec<Leaf>, divisor: [i64; 2]) -> Self {
        let pieces: Vec<_> = leaves.into_iter().map(|leaf| Sorted::new(leaf, None)).collect();
        let gauges = Gauge::for_all(pieces.iter().map(|piece| &piece.grid));
        Self { tree, pieces, gauges, cases: Vec::new(), divisor }
    }

    /// The cases, and lists of tests for the members that have none. Ends each leaf of the tree.
    pub(super) fn sort(
        mut self,
        progress: &dyn Progress,
    ) -> Result<(Vec<Case>, Vec<Vec<Test>>), Cancelled> {
        let is_partial = self.pieces.iter().any(|piece| piece.leaf.lengths.is_none());
        for _ in 0..MOST_LISTS[usize::from(is_partial)] {
            progress.advance(0)?;
            self.pieces.sort_by_key(|piece| piece.grid.rank());
            let is_left = |piece: &Sorted| piece.case.is_none() && piece.leaf.lengths.is_some();
            let Some(chosen) = self.pieces.iter().position(is_left) else { break };
            if self.add_list(chosen).is_none() {
                self.pieces[chosen] =
                    Sorted::new(Leaf { lengths: None, ..self.pieces[chosen].leaf.clone() }, None);
            }
        }
        let undecided = self.undecided();
        for Sorted { leaf, case, .. } in &self.pieces {
            self.tree.end(leaf.node, if case.is_some() { Step::Proved } else { Step::Open });
        }
        Ok((self.cases, undecided))
    }

    /// Gives the piece at `chosen` a case, and as many others as one list of tests allows.
    fn add_list(&mut self, chosen: usize) -> Option<()> {
        let chosen = &self.pieces[chosen];
        let case = self
            .cases
            .iter()
            .position(|case| chosen.has(&case.formulas))
            .unwrap_or(self.cases.len());
        let formulas = match self.cases.get(case) {
            Some(case) => case.formulas.clone(),
            None => [self.formula(chosen, 0)?, self.formula(chosen, 1)?],
        };
        let may_join = |piece: &Sorted| piece.case.is_none_or(|own| own == case);
        let mut avoided: Vec<_> = self
            .pieces
            .iter()
            .flat_map(|piece| self.misfits(piece, &formulas, may_join(piece)))
            .collect();
        let alike: Vec<_> = self
            .pieces
            .iter()
            .filter(|piece| piece.case.is_none() && piece.has(&formulas))
            .collect();
        let tests = loop {
            let tests = regions::describe(
                &chosen.grid,
                alike.iter().map(|piece| &piece.grid),
                &avoided,
                &self.gauges,
            );
            // The probes may have missed a corner of some piece.
            let known = avoided.len();
            for piece in self.pieces.iter().filter(|piece| !is_excluded(piece, &tests)) {
                let mut scratch = Tree::default();
                let parts = decided(
                    &Leaf { node: scratch.add(), ..piece.leaf.clone() },
                    &tests,
                    &mut scratch,
                )?;
                for (part, _) in parts.into_iter().filter(|part| part.1) {
                    let part = Sorted::new(part, piece.case);
                    if !(may_join(&part) && part.has(&formulas)) {
                        avoided.push(self.misfits(&part, &formulas, may_join(&part)).next()?);
                    }
                }
            }
            if avoided.len() == known {
                break tests;
            }
        };
        for piece in std::mem::take(&mut self.pieces) {
            if is_excluded(&piece, &tests) {
                self.pieces.push(piece);
                continue;
            }
            let parts = decided(&piece.leaf, &tests, self.tree).into_iter().flatten();
            self.pieces.extend(parts.map(|(part, holds)| {
                Sorted::new(part, if holds { Some(case) } else { piece.case })
            }));
        }
        match self.cases.get_mut(case) {
            Some(case) => case.lists.push(tests),
            None => self.cases.push(Case { lists: vec![tests], formulas }),
        }
        Some(())
    }

    /// The formula of an earlier case for the preperiod (0) or the period (1), or else a new one.
    fn formula(&self, piece: &Sorted, which: usize) -> Option<Formula> {
        let (length, values) = (&piece.leaf.lengths.as_ref()?[which], piece.leaf.piece.values());
        let mut earlier = self.cases.iter().map(|case| &case.formulas[which]);
        earlier
            .find(|formula| formula.composed(&values) == *length)
            .cloned()
            .or_else(|| formulas::shortest(length, &values))
    }

    /// The probes of a piece that must not get these `formulas`.
    fn misfits(
        &self,
        piece: &Sorted,
        formulas: &[Formula; 2],
        may_join: bool,
    ) -> impl Iterator<Item = Vector> {
        let misfit = move |(point, lengths): &(Vector, Option<[IBig; 2]>)| {
            let [a, k, r] = point.map(IBig::from);
            let c = &k * (&a * self.divisor[1] + self.divisor[0]) + &r;
            let values = [a, c, k, r];
            let fits = |lengths: &[IBig; 2]| {
                formulas.iter().zip(lengths).all(|(x, y)| x.at(&values).as_ref() == Some(y))
            };
            (!(may_join && lengths.as_ref().is_some_and(fits))).then_some(*point)
        };
        piece.probes.iter().filter_map(misfit)
    }

    /// Lists of tests, one of which holds on each piece without a case.
    fn undecided(&self) -> Vec<Vec<Test>> {
        let (mut left, stated): (Vec<_>, Vec<_>) =
            self.pieces.iter().partition(|piece| piece.case.is_none());
        let avoided: Vec<_> =
            stated.iter().flat_map(|piece| piece.probes.iter().map(|probe| probe.0)).collect();
        left.sort_by_key(|piece| piece.grid.rank());
        let (all, mut lists) =
            (left.iter().map(|piece| &piece.grid).collect::<Vec<_>>(), Vec::new());
        while let Some(chosen) = left.first() {
            if lists.len() == MOST_UNDECIDED_LISTS {
                return vec![regions::enclose(&all, &avoided)];
            }
            let tests = regions::describe(
                &chosen.grid,
                left.iter().map(|piece| &piece.grid),
                &avoided,
                &self.gauges,
            );
            left.retain(|piece| {
                tests.iter().any(|test| test.on(&piece.leaf.piece.values()) != Some(true))
            });
            lists.push(tests);
        }
        lists
    }
}

fn is_excluded(piece: &Sorted, tests: &[Test]) -> bool {
    let values = piece.leaf.piece.values();
    tests.iter().any(|test| test.on(&values) == Some(false))
}
