//! Checking a theorem about a family: its large members by classes, and the others one by one.

use dashu_int::IBig;
use num_integer::Integer;
use sprague_core::{Convention, Measure, Progress};

use crate::fault::{Budget, Fault, require};
use crate::formula::{self, DEGREE, Formula, is_variable};
use crate::polynomial::Polynomial;
use crate::rule::Rule;
use crate::set::check_by_playing;
use crate::spelling::{self, Variables};
use crate::{Certificate, Class, FamilyTheorem};

/// The most members before the classes take over, and in one turn of them all.
const MOST_MEMBERS: i128 = 1 << 22;
/// The steps for a first look at a class.
const GLANCE: u64 = 1 << 23;
/// A value must be a digit in base 36.
const MOST_MOVES: usize = 35;

/// The moves of a family, each as its constant and its slope, and the rule.
struct Game<'a> {
    moves: &'a [[i64; 2]],
    rule: Rule,
}

impl Game<'_> {
    /// The moves of the member `n`, ascending, if they are a set.
    fn set(&self, n: i128) -> Result<Option<Vec<u64>>, Fault> {
        let at_n = |&[constant, slope]: &[i64; 2]| constant + IBig::from(n) * slope;
        let mut moves: Vec<IBig> = self.moves.iter().map(at_n).collect();
        moves.sort();
        if moves[0] <= IBig::ZERO || !moves.is_sorted_by(|low, high| low < high) {
            return Ok(None);
        }
        moves.iter().map(|s| u64::try_from(s).map(Some).map_err(|_| Fault::TooLong)).collect()
    }

    /// The k from which the spelling of `class` is right, with the least preperiod and period.
    fn threshold(&self, class: &Class, budget: &Budget) -> Result<u32, Fault> {
        require!(
            (1..=MOST_MOVES).contains(&self.moves.len()),
            "a family has 1 to {MOST_MOVES} moves"
        );
        let n = &(&Polynomial::variable(0) * i64::from(class.step)) + class.first;
        let moves: Vec<_> =
            self.moves.iter().map(|&[constant, slope]| &(&n * slope) + constant).collect();
        spelling::threshold(&class.spelling, &moves, self.rule, budget)
    }

    /// Compares the spelling of `class` with each member before its `threshold`, from the last one down.
    fn check_first_members(
        &self,
        class: &Class,
        threshold: u32,
        budget: &Budget,
    ) -> Result<(), Fault> {
        for k in (0..threshold).rev() {
            let n = class.member(k);
            let is_right = match self.set(n)? {
                Some(set) => spelling::spells_member(&class.spelling, k, &set, self.rule, budget)?,
                None => false,
            };
            if !is_right {
                return Err(i64::try_from(n).map_or(Fault::TooLong, Fault::Misspelled));
            }
        }
        Ok(())
    }
}

impl Class {
    /// The k from which the spelling is right, with the least preperiod and period. The `moves` are
    /// given as their constant and their slope in n. The check may take so many `steps`, which are
    /// reduced by those that it took.
    pub fn threshold(
        &self,
        moves: &[[i64; 2]],
        (measure, convention): (Measure, &Convention),
        steps: &mut u64,
        progress: &dyn Progress,
    ) -> Result<u32, Fault> {
        let (game, budget) =
            (Game { moves, rule: Rule::new(measure, convention)? }, Budget::new(*steps, progress));
        let threshold = game.threshold(self, &budget);
        *steps = budget.left();
        threshold
    }

    /// Checks the values of the members before the [threshold](Self::threshold) too.
    pub fn check_first_members(
        &self,
        threshold: u32,
        moves: &[[i64; 2]],
        (measure, convention): (Measure, &Convention),
        progress: &dyn Progress,
    ) -> Result<(), Fault> {
        let game = Game { moves, rule: Rule::new(measure, convention)? };
        game.check_first_members(self, threshold, &Budget::new(Certificate::MOST_STEPS, progress))
    }

    /// The lengths of the preperiod and of the cycle, as formulas in k. They mean something only once
    /// the class has a [threshold](Self::threshold).
    pub fn lengths(&self) -> Result<[Formula; 2], Fault> {
        spelling::lengths(&self.spelling, Variables::One)
    }

    fn member(&self, k: u32) -> i128 {
        i128::from(self.first) + i128::from(self.step) * i128::from(k)
    }
}

impl FamilyTheorem {
    /// Each move as its constant and its slope.
    pub fn moves(&self) -> Result<Vec<[i64; 2]>, Fault> {
        require!(is_variable(&self.variable), "the variable is no name");
        let linear = |text: &str| {
            let (slope, constant) = formula::linear(text, &[&self.variable])?.by_variable(0);
            let [constant, slope] = [constant, slope].map(|x| i64::try_from(x.at_zero()).ok());
            constant.zip(slope).map(Into::into).ok_or_else(|| formula::unreadable(text))
        };
        self.family.split(',').map(linear).collect()
    }

    /// What the formulas give for the member `n`.
    fn formulas_at(&self, n: i128) -> Result<[IBig; 2], Fault> {
        let at_n = |formulas: &[Option<String>]| {
            let text = formulas[n.rem_euclid(self.modulus.into()) as usize].as_deref();
            let value =
                Formula::parse(text.unwrap_or_default(), &[&self.variable])?.at(&[n.into()]);
            value.ok_or_else(|| Fault::False(format!("a formula is not whole at {n}")))
        };
        Ok([at_n(&self.preperiod)?, at_n(&self.period)?])
    }
}

pub(crate) fn check(
    theorem: &FamilyTheorem,
    classes: &[Class],
    budget: &Budget,
) -> Result<(), Fault> {
    let moves = &theorem.moves()?;
    let game = Game { moves, rule: Rule::new(theorem.kind, &theorem.convention)? };
    check_residues(theorem)?;
    let (start, step) = (i128::from(theorem.start), i128::from(theorem.step));

    let thresholds = budget.each(classes, |class, budget| {
        let (offset, stride) = (class.member(0) - start, i128::from(class.step));
        require!(
            offset >= 0 && offset % step == 0 && stride > 0 && stride % step == 0,
            "a class holds numbers that are no members"
        );
        // Trying every margin on a false spelling with nested drifts takes long, and a glance at its
        // first members mostly shows the fault.
        if spelling::is_nested(&class.spelling)
            && let Err(fault @ Fault::Misspelled(_)) =
                game.check_first_members(class, 2, &budget.apart(GLANCE))
        {
            return Err(fault);
        }
        let threshold = game.threshold(class, budget)?;
        game.check_first_members(class, threshold, budget)?;
        check_formulas(theorem, class, budget).map(|()| threshold)
    })?;

    // Members are numbered from 0 here. Each class holds from some number on, in strides.
    let (mut progressions, mut latest, mut turn) = (Vec::new(), 0, 1);
    for (class, threshold) in classes.iter().zip(thresholds) {
        let stride = i128::from(class.step);
        let first = (class.member(threshold) - start) / step;
        progressions.push((first as usize, (stride / step) as usize));
        (latest, turn) = (latest.max(first), turn.lcm(&(stride / step)));
        if latest + turn > MOST_MEMBERS {
            return Err(Fault::TooLong);
        }
    }
    let mut is_covered = vec![false; (latest + turn) as usize];
    for (first, stride) in progressions {
        budget.spend(is_covered.len() / stride)?;
        is_covered[first..].iter_mut().step_by(stride).for_each(|member| *member = true);
    }
    // Past `latest` the classes repeat with every turn.
    require!(!is_covered[latest as usize..].contains(&false), "the classes leave members out");
    let uncovered = (0..latest).filter(|&number| !is_covered[number as usize]);
    check_small_members(theorem, &game, uncovered.map(|number| start + step * number), budget)
}

/// There are formulas for just those residues that members have.
fn check_residues(theorem: &FamilyTheorem) -> Result<(), Fault> {
    let FamilyTheorem { start, step, modulus, .. } = *theorem;
    require!(step > 0 && modulus > 0, "the step and the modulus must be positive");
    let spacing = i128::from(step.gcd(&modulus));
    for formulas in [&theorem.preperiod, &theorem.period] {
        let is_right = |(residue, formula): (i128, &Option<String>)| {
            formula.is_some() == ((residue - i128::from(start)) % spacing == 0)
        };
        require!(
            formulas.len() == modulus as usize && (0..).zip(formulas).all(is_right),
            "there is not one formula for each residue of a member"
        );
    }
    Ok(())
}

/// Two polynomials of degree at most 3 are equal if they agree at four places. The class is
/// compared at so many members of each residue that it meets.
fn check_formulas(theorem: &FamilyTheorem, class: &Class, budget: &Budget) -> Result<(), Fault> {
    let residues = theorem.modulus / theorem.modulus.gcd(&class.step);
    let lengths = class.lengths()?;
    for k in 0..residues.checked_mul(u32::from(DEGREE) + 1).ok_or(Fault::TooLong)? {
        budget.spend(64)?;
        let n = class.member(k);
        require!(
            theorem.formulas_at(n)?.map(Some)
                == lengths.each_ref().map(|length| length.at(&[k.into()])),
            "the formulas are not the lengths of the spelling at {n}"
        );
    }
    Ok(())
}

fn check_small_members(
    theorem: &FamilyTheorem,
    game: &Game,
    members: impl Iterator<Item = i128>,
    budget: &Budget,
) -> Result<(), Fault> {
    let mut exceptions = theorem.exceptions.iter().peekable();
    let mut skipped = theorem.skipped.iter();
    let (mut from, mut claims) = (i128::from(theorem.start), Vec::new());
    for n in members {
        let next = n + i128::from(theorem.step);
        let Some(set) = game.set(n)? else {
            require!(skipped.next().map(|&at| at.into()) == Some(n), "the member {n} is no set");
            from = next;
            continue;
        };
        let mut claim = theorem.formulas_at(n)?;
        if let Some(exception) = exceptions.next_if(|exception| i128::from(exception.at) == n) {
            let other = [exception.preperiod.into(), exception.period.into()];
            require!(other != claim, "the member {n} is no exception");
            (claim, from) = (other, next);
        }
        claims.push((n, set, claim));
    }
    budget.each(&claims, |(n, set, claim), budget| {
        check_by_playing(set, game.rule, claim, budget).map_err(|fault| match fault {
            Fault::False(cause) => Fault::False(format!("for the member {n}, {cause}")),
            other => other,
        })
    })?;
    require!(
        exceptions.next().is_none() && skipped.next().is_none(),
        "a member is wrongly listed as an exception, or as skipped"
    );
    require!(from == theorem.from.into(), "the formulas hold from {from} on");
    Ok(())
}
