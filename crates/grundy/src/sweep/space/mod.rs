//! The space of a sweep: its sets in a fixed order. The sets at any indices can be listed without
//! going through those before them.

mod binomial;
mod draws;
mod family;
mod shape;

use std::ops::Range;

use sprague_core::SubtractionSet;
use sprague_core::lists::SetList;
use sprague_text::Advice;

use super::error::invalid;
use super::members::Members;
use super::{Sample, Space, SweepError};
use draws::Draws;
use family::Family;
use shape::Shape;

#[derive(Debug)]
enum Source {
    Shape(Shape),
    Family(Family),
    Listed(SetList),
    Seeds(SubtractionSet),
}

#[derive(Debug)]
pub(super) struct Indexed {
    source: Source,
    sample: Option<Sample>,
    /// How many places the source has, if that fits.
    places: Option<u64>,
}

impl Indexed {
    /// Also puts `space` in its normal form.
    pub(super) fn new(space: &mut Space, sample: Option<Sample>) -> Result<Self, SweepError> {
        let (source, places) = match space {
            Space::Sets { size, largest, symmetric } => {
                let shape = Shape::new(*size, *largest, *symmetric)?;
                *largest = shape.largest;
                (Source::Shape(shape), shape.length())
            }
            Space::Family { moves, parameters } => {
                let family = Family::new(moves, parameters)?;
                (*moves, *parameters) = family.normal_form();
                let length = family.length();
                (Source::Family(family), Some(length))
            }
            Space::Listed(sets) => (Source::Listed(sets.clone()), Some(sets.len())),
            Space::Seeds(set) if set.largest() > 63 => {
                return invalid("a sweep over all seeds takes moves up to 63");
            }
            Space::Seeds(set) => (Source::Seeds(set.clone()), Some(1 << set.largest())),
        };
        match (places, sample) {
            (Some(0), _) => invalid("the space holds no set"),
            (_, Some(Sample { count: 0, .. })) => invalid("a sample holds at least one set"),
            (None, None) => {
                Err(SweepError::TooMany(Advice::new("draw from it with ").argument("sample")))
            }
            _ => Ok(Self { source, sample, places }),
        }
    }

    pub(super) fn length(&self) -> u64 {
        self.sample.map_or(self.places.unwrap_or(0), |sample| sample.count)
    }

    pub(super) fn parameter_names(&self) -> &[String] {
        match &self.source {
            Source::Family(family) => family.names(),
            _ => &[],
        }
    }

    /// The fewest and the most moves that a set can have.
    pub(super) fn sizes(&self) -> (usize, usize) {
        match &self.source {
            Source::Shape(Shape { size: Some(size), .. }) => (*size, *size),
            Source::Shape(shape) => (1, shape.largest.1 as usize),
            Source::Family(family) => (family.size(), family.size()),
            Source::Listed(sets) => sets.sizes(),
            Source::Seeds(set) => (set.moves().len(), set.moves().len()),
        }
    }

    /// Replaces `members` by the sets at `indices`, which are not empty.
    pub(super) fn fill(
        &self,
        indices: Range<u64>,
        members: &mut Members,
    ) -> Result<(), SweepError> {
        members.clear();
        let Some(sample) = self.sample else { return self.append(indices, members) };
        let mut moves = Vec::new();
        for index in indices {
            let mut draws = Draws::new(sample.rng, index);
            if let Source::Shape(shape) = &self.source {
                shape.draw(&mut draws, &mut moves);
                members.batch.push(&moves);
                members.indices.push(index);
            } else {
                let (place, before) = (draws.below(self.places.unwrap_or(1)), members.len());
                self.append(place..place + 1, members)?;
                members.indices[before..].fill(index);
            }
        }
        Ok(())
    }

    fn append(&self, places: Range<u64>, members: &mut Members) -> Result<(), SweepError> {
        let batch = &mut members.batch;
        match &self.source {
            Source::Family(family) => return family.append(places, members),
            Source::Shape(shape) => shape.append(places.clone(), batch),
            Source::Listed(sets) => sets.for_each(places.clone(), |moves| batch.push(moves))?,
            Source::Seeds(set) => {
                places.clone().for_each(|losses| batch.push_seeded(set.moves(), losses));
            }
        }
        members.indices.extend(places);
        Ok(())
    }
}
