//! Checking a law: a theorem about a family with two parameters a and c.
//!
//! Write c = k P + r, where the divisor P is linear in a. The proof starts from the piece of all a,
//! k and r, and splits it again and again. A split loses no member, so the pieces that are left at
//! the end cover the family. On each of them the checker finds the least preperiod and period, from a
//! spelling or by playing, and sees that exactly one case holds and gives those two.

mod piece;
mod statement;

use dashu_int::IBig;
use sprague_core::{Convention, Measure, Progress};

use crate::fault::{Budget, Fault, require};
use crate::formula::{self, Formula, is_variable};
use crate::polynomial::{FREE, Polynomial};
use crate::rule::Rule;
use crate::set::check_by_playing;
use crate::spelling::{self, Variables};
use crate::{Law, Spelling, Status, Step};
pub use piece::{Piece, Substitution};
pub use statement::Test;
use statement::{Condition, Reader};

/// A value must be a digit in base 36.
const MOST_MOVES: usize = 35;
/// The most pieces that may wait for their turn, and the most divisors.
const MOST_PIECES: usize = 1 << 16;
const MOST_DIVISORS: usize = 1 << 8;
/// What it costs to rewrite one polynomial for a piece, in the steps of a budget.
const SUBSTITUTION: usize = 256;

/// What a spelling has shown.
#[derive(Clone, Debug)]
pub struct Lemma {
    /// The lemma is about the members at which none of these is negative.
    pub conditions: Vec<Polynomial>,
    /// Their least preperiod and period.
    pub lengths: [Formula; 2],
}

impl Lemma {
    /// Checks a `spelling` in three free variables, for the members near a `sample`. The check may
    /// take so many `steps`, which are reduced by those that it took.
    pub fn prove(
        (spelling, sample): (&Spelling, [u64; FREE]),
        moves: &[Polynomial],
        (measure, convention): (Measure, &Convention),
        steps: &mut u64,
        progress: &dyn Progress,
    ) -> Result<Self, Fault> {
        let budget = Budget::new(*steps, progress);
        let lemma = Self::new(spelling, sample, moves, Rule::new(measure, convention)?, &budget);
        *steps = budget.left();
        lemma
    }

    fn new(
        spelling: &Spelling,
        sample: [u64; FREE],
        moves: &[Polynomial],
        rule: Rule,
        budget: &Budget,
    ) -> Result<Self, Fault> {
        let conditions = spelling::check(spelling, moves, sample, rule, budget)?;
        Ok(Self { conditions, lengths: spelling::lengths(spelling, Variables::Three)? })
    }

    /// The lemma for a part of its piece, without the conditions that all of that part meets.
    #[must_use]
    pub fn part(&self, substitution: &Substitution) -> Self {
        let conditions = self.conditions.iter().map(|condition| condition.composed(substitution));
        Self {
            conditions: conditions.filter(|condition| !condition.is_never_negative()).collect(),
            lengths: self.lengths.each_ref().map(|length| length.composed(substitution)),
        }
    }
}

/// A law's statement, as it reads for the members that have one of the divisors.
struct Statement<'a> {
    law: &'a Law,
    rule: Rule,
    /// In a and c.
    moves: Vec<Polynomial>,
    /// How far c is past its first value.
    past_start: Polynomial,
    cases: Vec<(Condition, [Option<Formula>; 2])>,
    undecided: Option<Condition>,
    budget: &'a Budget<'a>,
}

/// What the pieces have shown so far.
struct Seen {
    /// For each case, whether it holds on some piece.
    cases: Vec<bool>,
    skipped: bool,
    open: bool,
}

pub(crate) fn check(
    law: &Law,
    divisors: &[String],
    steps: &[Step],
    budget: &Budget,
) -> Result<(), Fault> {
    let [a, c] = &law.variables;
    require!(is_variable(a) && is_variable(c) && a != c, "the variables are not two names");
    require!(!law.step.contains(&0), "the steps must be positive");
    require!(
        (1..=MOST_DIVISORS).contains(&divisors.len()),
        "a law has 1 to {MOST_DIVISORS} divisors"
    );
    let (first, step) = (formula::linear(&law.start[0], &[])?, i64::from(law.step[0]));
    // The pieces have c = k P + r with k, r >= 0, so they would miss a negative c.
    let every_a = &first + &(&Polynomial::variable(0) * step);
    let first_c = formula::linear(&law.start[1], &[a])?.composed(&[every_a]);
    require!(first_c.is_never_negative(), "the range of {c} must not start below 0");
    let mut steps = steps.iter();
    let mut seen = Seen { cases: vec![false; law.cases.len()], skipped: false, open: false };
    // The values of a take the divisors in turn.
    for (place, own) in (0..).zip(divisors) {
        let statement = Statement::read(law, &Reader { variables: [a, c], divisors, own }, budget)?;
        let divisor = formula::linear(own, &[a])?;
        let whole = Piece::whole(&(&first + step * place), step * divisors.len() as i64, &divisor)?;
        statement.check(whole, &mut steps, &mut seen)?;
    }
    require!(steps.next().is_none(), "the proof has steps after its last piece");
    require!(!seen.cases.contains(&false), "a case holds for no member");
    require!(seen.skipped == law.skipped, "`skipped` must say whether some members are no sets");
    require!(
        seen.open == law.undecided.is_some() && seen.open == (law.status == Status::Partial),
        "the status must say whether members are left undecided"
    );
    Ok(())
}

impl<'a> Statement<'a> {
    fn read(law: &'a Law, reader: &Reader, budget: &'a Budget) -> Result<Self, Fault> {
        let moves = law.family.split(',').map(|s| formula::linear(s, &reader.variables));
        let moves: Vec<_> = moves.collect::<Result<_, _>>()?;
        require!(moves.len() <= MOST_MOVES, "a family has 1 to {MOST_MOVES} moves");
        let mut cases = Vec::new();
        for case in &law.cases {
            budget.spend(case.condition.len() * reader.divisors.len())?;
            let formulas = [reader.formula(&case.preperiod)?, reader.formula(&case.period)?];
            cases.push((reader.condition(&case.condition)?, formulas));
        }
        Ok(Self {
            law,
            rule: Rule::new(law.kind, &law.convention)?,
            moves,
            past_start: &Polynomial::variable(1)
                - &formula::linear(&law.start[1], &reader.variables[..1])?,
            cases,
            undecided: law.undecided.as_deref().map(|text| reader.condition(text)).transpose()?,
            budget,
        })
    }

    /// Takes `steps` until all parts of the piece are dealt with. The first part of a split comes first.
    fn check(
        &self,
        whole: Piece,
        steps: &mut dyn Iterator<Item = &Step>,
        seen: &mut Seen,
    ) -> Result<(), Fault> {
        let mut waiting: Vec<(Piece, Option<Lemma>)> = vec![(whole, None)];
        while let Some((piece, lemma)) = waiting.pop() {
            match steps.next().ok_or(Fault::False("the proof leaves members out".into()))? {
                Step::Split(split) => {
                    let polynomials = 7 + lemma.as_ref().map_or(0, |lemma| lemma.conditions.len());
                    for part in split.parts()?.iter().rev() {
                        self.budget.spend(SUBSTITUTION * polynomials)?;
                        waiting
                            .push((piece.part(part), lemma.as_ref().map(|lemma| lemma.part(part))));
                    }
                }
                Step::Spell { sample, spelling } => {
                    let lemma = Lemma::new(
                        spelling,
                        *sample,
                        &self.moves_on(&piece),
                        self.rule,
                        self.budget,
                    )?;
                    waiting.push((piece, Some(lemma)));
                }
                Step::Outside => {
                    require!(self.is_outside(&piece), "members are left out as lying outside");
                }
                Step::NoSet => {
                    require!(self.has_no_set(&piece), "members are left out as being no sets");
                    seen.skipped = true;
                }
                Step::Proved => {
                    let case = self
                        .case_on(&piece)?
                        .ok_or(Fault::False("no case holds for some members".into()))?;
                    self.check_case(case, &piece, lemma)?;
                    seen.cases[case] = true;
                }
                Step::Open => {
                    let is_named =
                        self.undecided.as_ref().and_then(|rest| rest.on(&piece.values()));
                    require!(
                        self.case_on(&piece)?.is_none() && is_named == Some(true),
                        "members that are not proved fall under a case, or are not named as undecided"
                    );
                    seen.open = true;
                }
            }
            if waiting.len() > MOST_PIECES {
                return Err(Fault::TooLong);
            }
        }
        Ok(())
    }

    fn moves_on(&self, piece: &Piece) -> Vec<Polynomial> {
        let values = piece.values();
        self.moves.iter().map(|s| s.composed(&values)).collect()
    }

    /// Whether r is too large to be a remainder, or c is not in its range.
    fn is_outside(&self, piece: &Piece) -> bool {
        let past_start = self.past_start.composed(&piece.values());
        (&piece.r - &piece.divisor).is_never_negative()
            || past_start.is_always_negative()
            || past_start.residue(self.law.step[1]).is_some_and(|residue| residue > 0)
    }

    fn has_no_set(&self, piece: &Piece) -> bool {
        let moves = self.moves_on(piece);
        (moves.iter().enumerate())
            .any(|(place, s)| (s - 1).is_always_negative() || moves[..place].contains(s))
    }

    /// The case that holds for all members of a piece. Each other case must hold for none of them.
    ///
    /// A piece may have points at which r is too large. They do no harm, since every member is also
    /// a point of some piece at which k and r are its quotient and remainder.
    fn case_on(&self, piece: &Piece) -> Result<Option<usize>, Fault> {
        let (values, mut found) = (piece.values(), None);
        for (place, (condition, _)) in self.cases.iter().enumerate() {
            self.budget.spend(SUBSTITUTION + self.law.cases[place].condition.len())?;
            let holds = condition.on(&values);
            require!(holds.is_some(), "case {} may hold for only a part of a piece", place + 1);
            if holds == Some(true) {
                require!(
                    found.replace(place).is_none(),
                    "case {} overlaps an earlier one",
                    place + 1
                );
            }
        }
        Ok(found)
    }

    /// The formulas of the case at `place` must be the least preperiod and period on the piece.
    fn check_case(&self, place: usize, piece: &Piece, lemma: Option<Lemma>) -> Result<(), Fault> {
        let wrong = || Fault::False(format!("the formulas of case {} are not proved", place + 1));
        let [Some(preperiod), Some(period)] = &self.cases[place].1 else { return Err(wrong()) };
        let stated = [preperiod, period].map(|formula| formula.composed(&piece.values()));
        if let Some(lemma) = lemma.filter(|lemma| lemma.conditions.is_empty()) {
            return if lemma.lengths == stated { Ok(()) } else { Err(wrong()) };
        }
        if !piece.is_single() || self.has_no_set(piece) {
            return Err(wrong());
        }
        let moves = self.moves_on(piece).into_iter().map(|s| u64::try_from(s.at_zero()));
        let mut moves: Vec<_> = moves.collect::<Result<_, _>>().map_err(|_| Fault::TooLong)?;
        moves.sort_unstable();
        let value = |formula: &Formula| formula.numerator.as_constant().and(formula.at(&[]));
        let claim: [IBig; 2] =
            [value(&stated[0]).ok_or_else(wrong)?, value(&stated[1]).ok_or_else(wrong)?];
        check_by_playing(&moves, self.rule, &claim, self.budget).map_err(|fault| match fault {
            Fault::False(cause) => Fault::False(format!("for the moves {moves:?}, {cause}")),
            other => other,
        })
    }
}
