//! Telling how the sequences of a residue class grow, when no pattern was proved for them.

use super::Stop;
use super::class::ClassSearch;

/// The growth is read from members near these.
const SIZES: [i64; 5] = [12, 48, 192, 768, 3072];
/// A class often has both easy and hard members, such as the even and the odd ones. So of up to this
/// many members in a row, the one with the longest sequence counts.
const NEIGHBOURS: usize = 12;
/// Two members show the growth only if one is at least this many times the other.
const LEAST_RATIO: i64 = 3;

impl ClassSearch<'_> {
    /// How the preperiod plus the period grows, as the end of a sentence.
    pub(super) fn growth(&mut self) -> Result<String, Stop> {
        let (mut seen, spacing) = (Vec::new(), self.turn as usize * self.family.step as usize);
        'sizes: for size in SIZES {
            let (first, mut longest) = (self.member_near(size), None);
            // With a large modulus, the next members are of another size and do not count.
            for member in (first..first + size / 4).step_by(spacing).take(NEIGHBOURS) {
                let Some(moves) = self.family.set(member).filter(|_| member > 0) else { continue };
                let Some(found) = self.members.period(&moves)? else { break 'sizes };
                longest = longest.max(Some((found.preperiod + found.period, member)));
            }
            seen.extend(longest);
        }
        let pair = seen.split_last().and_then(|(&late, earlier)| {
            Some((*earlier.iter().rfind(|early| early.1 <= late.1 / LEAST_RATIO)?, late))
        });
        let Some(((low, x), (high, y))) = pair else {
            return Ok("is too long to show its growth".into());
        };
        let n = &self.family.variable;
        let power = (high as f64 / low as f64).ln() / (y as f64 / x as f64).ln();
        Ok(format!(
            "grows about like {n}^{power:.1}, from {low} at {n} = {x} to {high} at {n} = {y}"
        ))
    }
}
