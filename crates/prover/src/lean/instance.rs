//! One claim for the checker in `Checker.lean`: a sequence in blocks, cut into segments in which
//! each move reaches just one block. Lean trusts none of this.

use std::array;
use std::cell::Cell;
use std::fmt::Write;

use dashu_int::UBig;
use num_integer::Integer;

use super::rigidity;

/// A constant, and the coefficients of three variables.
pub(super) type Form = [i128; 4];

pub(super) const fn constant(number: i128) -> Form {
    [number, 0, 0, 0]
}

pub(super) fn plus(x: Form, y: Form) -> Form {
    array::from_fn(|place| x[place] + y[place])
}

pub(super) fn minus(x: Form, y: Form) -> Form {
    array::from_fn(|place| x[place] - y[place])
}

/// The heaps from `start` to `stop`, whose values repeat a word.
pub(super) struct Block {
    pub(super) start: Form,
    pub(super) stop: Form,
    pub(super) values: Vec<u8>,
}

/// The variables are a, b and c in a cone, k alone in a family, and none for one set.
pub(super) struct Instance {
    /// Forms that are not negative, in turn around the region.
    pub(super) sides: Vec<Form>,
    /// A point on each edge of the region.
    pub(super) corners: Vec<[i128; 3]>,
    pub(super) moves: Vec<Form>,
    pub(super) largest: Form,
    pub(super) preperiod: Form,
    pub(super) period: Form,
    /// From heap 0 to the end of the second window and of the second period, at least.
    pub(super) blocks: Vec<Block>,
}

/// Why Lean would not accept an instance as it stands.
pub(super) enum Flaw {
    /// Words lie against each other in a way that depends on k modulo this.
    Phase(i128),
    /// The order of the heaps holds only from this k on.
    Early(i128),
    /// The heaps have no one order, or the words no short common period.
    Tangled,
}

/// Heaps at which each of some offsets leads into one block.
pub(super) struct Segment {
    pub(super) start: Form,
    stop: Form,
    /// So many first heaps show all that happens.
    pub(super) count: i128,
    /// For each offset, its block and the place in that block's word.
    pub(super) probes: Vec<[usize; 2]>,
}

pub(super) struct Cutter<'a> {
    pub(super) instance: &'a Instance,
    /// The heaps below 0, and then the instance's own. Each value is raised by one.
    pub(super) blocks: Vec<Block>,
    /// The k from which all comparisons so far hold.
    from: Cell<i128>,
    /// How many heaps Lean will read.
    heaps: Cell<usize>,
}

impl Instance {
    /// The definitions `claim{name}` and `checked{name}`, and how many heaps Lean reads for them.
    /// With `is_least` there is also `rigid{name}`, which shows that nothing shorter would do.
    pub(super) fn written(&self, name: usize, is_least: bool) -> Result<(String, usize), Flaw> {
        let below =
            Block { start: minus(constant(0), self.largest), stop: constant(0), values: vec![0] };
        let coded = self.blocks.iter().map(|Block { start, stop, values }| Block {
            start: *start,
            stop: *stop,
            values: values.iter().map(|value| value + 1).collect(),
        });
        let blocks = [below].into_iter().chain(coded).collect();
        let cutter = Cutter { instance: self, blocks, from: 0.into(), heaps: 0.into() };

        let mut offsets = vec![constant(0)];
        offsets.extend(self.moves.iter().map(|&s| minus(constant(0), s)));
        self.moves.iter().for_each(|&s| cutter.require(s, self.largest));
        let mut text = String::new();
        for (place, Block { start, stop, values }) in cutter.blocks.iter().enumerate() {
            let segments = if place == 0 {
                "[]".into()
            } else {
                cutter.written(&cutter.segments(&offsets, *start, *stop, false)?)
            };
            if place > 0 {
                cutter.require(constant(0), *start);
            }
            let (start, stop, word) = (form(start), form(stop), UBig::from_le_bytes(values));
            let size = values.len();
            let _ = writeln!(
                text,
                "noncomputable def block{name}_{place} : Block := ⟨{start}, {stop}, {word:#x}, {size}, {segments}⟩"
            );
        }
        let window = cutter.segments(
            &[constant(0), self.period],
            self.preperiod,
            plus(self.preperiod, self.largest),
            false,
        )?;
        let window = cutter.written(&window);
        let rigidity = is_least.then(|| rigidity::written(&cutter)).transpose()?;
        if cutter.from.get() > 0 {
            return Err(Flaw::Early(cutter.from.get()));
        }
        let blocks = list((0..cutter.blocks.len()).map(|place| format!("block{name}_{place}")));
        let _ = writeln!(
            text,
            "def claim{name} : Claim := ⟨{}, {}, {}, {}, {}⟩\n\
             noncomputable def blocks{name} : List Block := {blocks}\n\
             noncomputable def window{name} : List Segment := {window}\n\
             theorem checked{name} : check claim{name} blocks{name} window{name} = true := by decide +kernel",
            list(self.sides.iter().map(form)),
            list(self.moves.iter().map(form)),
            form(&self.largest),
            form(&self.preperiod),
            form(&self.period),
        );
        if let Some(rigidity) = rigidity {
            let _ = writeln!(
                text,
                "noncomputable def anchors{name} : Rigidity := {rigidity}\n\
                 theorem rigid{name} : isLeast claim{name} blocks{name} anchors{name} = true := by decide +kernel"
            );
        }
        text.push('\n');
        Ok((text, cutter.heaps.get()))
    }

    /// Whether `low <= high` throughout the cone, or for all large k.
    pub(super) fn is_at_most(&self, low: Form, high: Form) -> bool {
        let [gap, x, y, z] = minus(high, low);
        let mut slopes = self.corners.iter().map(|[a, b, c]| a * x + b * y + c * z);
        slopes.clone().all(|slope| slope >= 0) && (gap >= 0 || slopes.any(|slope| slope > 0))
    }
}

/// As `2, 5, 7`.
pub(super) fn listed(numbers: &[impl ToString]) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

pub(super) fn form(form: &Form) -> String {
    format!("⟨{}⟩", listed(form))
}

pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

impl Cutter<'_> {
    /// Notes that Lean will see to `low <= high`, which is true for all large k.
    pub(super) fn require(&self, low: Form, high: Form) {
        let [gap, slope, ..] = minus(high, low);
        if gap < 0 && slope > 0 {
            self.from.set(self.from.get().max(Integer::div_ceil(&-gap, &slope)));
        }
    }

    /// Cuts the heaps from `start` to `stop` wherever one of the `offsets` leads to a new block.
    /// The last segment may run past `stop`, unless it must end `exactly` there.
    pub(super) fn segments(
        &self,
        offsets: &[Form],
        mut start: Form,
        stop: Form,
        exactly: bool,
    ) -> Result<Vec<Segment>, Flaw> {
        let is_at_most = |low, high| self.instance.is_at_most(low, high);
        let mut segments = Vec::new();
        while !is_at_most(stop, start) {
            let mut reached = Vec::new();
            for &offset in offsets {
                let heap = plus(start, offset);
                let holds_it = |x: &Block| is_at_most(x.start, heap) && is_at_most(heap, x.stop);
                let place = self.blocks.iter().rposition(holds_it).ok_or(Flaw::Tangled)?;
                reached.push((place, &self.blocks[place], offset));
            }
            let ends = || {
                reached
                    .iter()
                    .map(|&(_, block, offset)| minus(block.stop, offset))
                    .chain(exactly.then_some(stop))
            };
            let end = ends().find(|&end| ends().all(|other| is_at_most(end, other)));
            let end = end.filter(|&end| end != start).ok_or(Flaw::Tangled)?;

            let (mut probes, mut count) = (Vec::new(), 1);
            for &(place, block, offset) in &reached {
                self.require(block.start, plus(start, offset));
                self.require(plus(end, offset), block.stop);
                let [phase, slope, ..] = minus(plus(start, offset), block.start);
                let size = block.values.len() as i128;
                if slope % size != 0 {
                    return Err(Flaw::Phase(size / size.gcd(&slope)));
                }
                probes.push([place, phase.rem_euclid(size) as usize]);
                count = count.lcm(&size);
                if count > u64::MAX.into() {
                    return Err(Flaw::Tangled);
                }
            }
            if let [heaps, 0, 0, 0] = minus(end, start) {
                count = count.min(heaps);
            }
            segments.push(Segment { start, stop: end, count, probes });
            start = end;
        }
        self.require(stop, start);
        Ok(segments)
    }

    /// The `segments` as a list for Lean, which will read their heaps.
    pub(super) fn written(&self, segments: &[Segment]) -> String {
        list(segments.iter().map(|Segment { stop, count, probes, .. }| {
            self.heaps.set(
                self.heaps.get().saturating_add(usize::try_from(*count).unwrap_or(usize::MAX)),
            );
            let probes = probes.iter().map(|[block, phase]| format!("⟨{block}, {phase}⟩"));
            format!("⟨{}, {count}, {}⟩", form(stop), list(probes))
        }))
    }
}
