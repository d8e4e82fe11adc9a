//! Families of sets with parameters, whose bounds may depend on earlier parameters.

use std::ops::Range;

use sprague_text::{ArithmeticError, Expression, Type, Vocabulary, quote};

use crate::sweep::SweepError;
use crate::sweep::error::invalid;
use crate::sweep::members::{Members, assignments};
use crate::sweep::names::split_definition;

const MOST_PARAMETERS: usize = 16;
/// Counting a family goes through every combination of its parameters other than the last. This
/// bounds the number of those combinations.
const MOST_OUTER_VALUES: u64 = 1 << 25;
/// A landmark is stored after this many of those combinations. Any place is reached by going on
/// from the landmark before it.
const LANDMARK_SPACING: u64 = 64;

#[derive(Debug)]
pub(super) struct Family {
    moves: Vec<Expression>,
    names: Vec<String>,
    /// The first value, the last and the step of each parameter.
    bounds: Vec<[Expression; 3]>,
    /// The landmarks. Each is a place at which the last parameter has its first value, with the
    /// values of all parameters there.
    landmarks: Vec<(u64, Box<[i128]>)>,
    length: u64,
}

/// Goes through the stretches in which only the last parameter changes.
struct Walk<'a> {
    family: &'a Family,
    values: Vec<i128>,
    /// The last value and the step of each parameter that has a value.
    ends: Vec<(i128, i128)>,
    steps: u64,
}

impl Family {
    pub(super) fn new(moves: &str, parameters: &[String]) -> Result<Self, SweepError> {
        if !(1..=MOST_PARAMETERS).contains(&parameters.len()) {
            return invalid(format!("a family has 1 to {MOST_PARAMETERS} parameters, as n=1..20"));
        }
        let (mut vocabulary, mut names, mut bounds) = (Vocabulary::default(), vec![], vec![]);
        for parameter in parameters {
            let (name, range) = split_definition(parameter, "n=1..20", &names)?;
            let (range, step) = range.rsplit_once("step").unwrap_or((range, "1"));
            let (first, last) = range.split_once("..").unwrap_or((range, range));
            let parse = |text: &str| {
                Expression::parse_as(Type::Number, text.trim(), &vocabulary)
                    .map_err(SweepError::syntax("a parameter's range"))
            };
            bounds.push([parse(first)?, parse(last)?, parse(step)?]);
            vocabulary.variable(name, Type::Number);
            names.push(name.into());
        }
        let moves =
            Expression::parse_list(moves, &vocabulary).map_err(SweepError::syntax("the family"))?;
        let mut family = Self { moves, names, bounds, landmarks: Vec::new(), length: 0 };
        (family.landmarks, family.length) = family.survey()?;
        Ok(family)
    }

    #[expect(clippy::type_complexity, reason = "two fields of the family")]
    fn survey(&self) -> Result<(Vec<(u64, Box<[i128]>)>, u64), SweepError> {
        let (mut landmarks, mut length, mut due) = (Vec::new(), 0u64, 0);
        let mut walk = Walk { family: self, values: Vec::new(), ends: Vec::new(), steps: 0 };
        let mut going = walk.descend()?;
        while going {
            if walk.steps >= due {
                landmarks.push((length, walk.values.as_slice().into()));
                due = walk.steps + LANDMARK_SPACING;
            }
            let Some(longer) = walk.stretch().and_then(|count| length.checked_add(count)) else {
                return invalid("the family has more than 2^64 members");
            };
            length = longer;
            going = walk.next_stretch()?;
        }
        Ok((landmarks, length))
    }

    pub(super) fn normal_form(&self) -> (String, Vec<String>) {
        let range = |(name, [first, last, step]): (&String, &[Expression; 3])| {
            let step = Some(format!(" step {step}")).filter(|step| step != " step 1");
            format!("{name}={first}..{last}{}", step.unwrap_or_default())
        };
        let moves = self.moves.iter().map(Expression::to_string).collect::<Vec<_>>().join(", ");
        (moves, self.names.iter().zip(&self.bounds).map(range).collect())
    }

    pub(super) fn length(&self) -> u64 {
        self.length
    }

    pub(super) fn size(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    pub(super) fn append(
        &self,
        places: Range<u64>,
        members: &mut Members,
    ) -> Result<(), SweepError> {
        let nearest = self.landmarks.partition_point(|(place, _)| *place <= places.start) - 1;
        let (mut start, values) = self.landmarks[nearest].clone();
        let ends = (0..values.len()).map(|known| self.range(&values[..known]).map(|range| range.1));
        let ends = ends.collect::<Result<_, _>>()?;
        let mut walk = Walk { family: self, values: values.into(), ends, steps: 0 };
        let (mut moves, last) = (Vec::new(), self.names.len() - 1);
        loop {
            let end = start + walk.stretch().unwrap_or(0);
            let (first, step) = (walk.values[last], walk.ends[last].1);
            for place in start.max(places.start)..end.min(places.end) {
                // The product may overflow an `i128`, but the sum lies within the parameter's
                // bounds, so wrapping gives the right value.
                walk.values[last] = first.wrapping_add(step.wrapping_mul((place - start).into()));
                if self.member(&walk.values, &mut moves)? {
                    members.batch.push(&moves);
                    members.indices.push(place);
                    members.parameters.extend(&walk.values);
                } else {
                    members.skipped += 1;
                }
            }
            if end >= places.end || !walk.next_stretch()? {
                return Ok(());
            }
            start = end;
        }
    }

    /// Computes the moves, and says whether they are a set.
    fn member(&self, values: &[i128], moves: &mut Vec<u64>) -> Result<bool, SweepError> {
        moves.clear();
        for expression in &self.moves {
            let value = self.value(expression, values)?.max(0);
            let too_large = |_| self.fault(values, format!("the move {value} passes 2^64 - 1"));
            moves.push(value.try_into().map_err(too_large)?);
        }
        moves.sort_unstable();
        Ok(moves[0] > 0 && moves.is_sorted_by(|low, high| low < high))
    }

    /// The first value, and the last with the step, of the parameter that follows `values`.
    fn range(&self, values: &[i128]) -> Result<(i128, (i128, i128)), SweepError> {
        let [first, last, step] = self.bounds[values.len()].each_ref();
        let step = self.value(step, values)?;
        if step < 1 {
            let name = &self.names[values.len()];
            return Err(self.fault(values, format!("the step of {name} is {step}, not positive")));
        }
        Ok((self.value(first, values)?, (self.value(last, values)?, step)))
    }

    fn value(&self, expression: &Expression, mut values: &[i128]) -> Result<i128, SweepError> {
        expression.evaluate(&mut values).map_err(|error: ArithmeticError| {
            self.fault(values, format!("{error} in {}", quote(&expression.to_string())))
        })
    }

    fn fault(&self, values: &[i128], cause: String) -> SweepError {
        match values {
            [] => SweepError::Invalid(cause),
            _ => SweepError::AtSet { set: assignments(&self.names, values), cause },
        }
    }
}

impl Walk<'_> {
    /// How many values the innermost parameter so far has from here on, if that fits.
    fn stretch(&self) -> Option<u64> {
        let (value, (last, step)) = (self.values.last()?, self.ends.last()?);
        u64::try_from(last.abs_diff(*value) / step.unsigned_abs()).ok()?.checked_add(1)
    }

    fn next_stretch(&mut self) -> Result<bool, SweepError> {
        self.values.pop();
        self.ends.pop();
        Ok(self.step() && self.descend()?)
    }

    /// Gives the remaining parameters their first values, passing over empty ranges.
    fn descend(&mut self) -> Result<bool, SweepError> {
        while self.values.len() < self.family.names.len() {
            self.steps += 1;
            // The values that a parameter still has will each take a step too.
            let ahead = if self.values.is_empty() { Some(1) } else { self.stretch() };
            if ahead.is_none_or(|ahead| self.steps.saturating_add(ahead - 1) > MOST_OUTER_VALUES) {
                let cause = "the parameters before the last take more than 2^25 values together";
                return invalid(format!("{cause}; put the longest range last"));
            }
            let (first, end) = self.family.range(&self.values)?;
            if first <= end.0 {
                self.values.push(first);
                self.ends.push(end);
            } else if !self.step() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Advances the innermost parameter that has another value, and drops those after it.
    fn step(&mut self) -> bool {
        while let (Some(value), Some((last, step))) = (self.values.pop(), self.ends.pop()) {
            if let Some(next) = value.checked_add(step).filter(|&next| next <= last) {
                self.values.push(next);
                self.ends.push((last, step));
                return true;
            }
        }
        false
    }
}
