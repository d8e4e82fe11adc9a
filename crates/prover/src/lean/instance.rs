//! One claim for the checker in `Checker.lean`: a sequence in blocks, cut into segments in which
//! each move reaches just one block. Lean trusts none of this.

use std::array;
use std::cell::Cell;
use std::fmt::Write;

use dashu_int::UBig;
use num_integer::Integer;

/// A constant, and the coefficients of three variables.
pub(super) type Form = [i128; 4];

pub(super) const fn constant(number: i128) -> Form {
    [number, 0, 0, 0]
}

pub(super) fn plus(x: Form, y: Form) -> Form {
    array::from_fn(|place| x[place] + y[place])
}

fn minus(x: Form, y: Form) -> Form {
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
    /// From heap 0 to the end of the second window, at least.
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

struct Cutter<'a> {
    instance: &'a Instance,
    /// The heaps below 0, and then the instance's own. Each value is raised by one.
    blocks: Vec<Block>,
    /// The k from which all comparisons so far hold.
    from: Cell<i128>,
    /// How many heaps Lean will read.
    heaps: Cell<usize>,
}

impl Instance {
    /// The definitions `claim{name}` and `checked{name}`, and how many heaps Lean reads for them.
    pub(super) fn written(&self, name: usize) -> Result<(String, usize), Flaw> {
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
            let segments =
                if place == 0 { "[]".into() } else { cutter.segments(&offsets, *start, *stop)? };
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
        )?;
        if cutter.from.get() > 0 {
            return Err(Flaw::Early(cutter.from.get()));
        }
        let blocks = (0..cutter.blocks.len()).map(|place| format!("block{name}_{place}"));
        let _ = writeln!(
            text,
            "def claim{name} : Claim := ⟨{}, {}, {}, {}, {}⟩\n\
             noncomputable def window{name} : List Segment := {window}\n\
             theorem checked{name} : check claim{name} {} window{name} = true := by decide +kernel\n",
            list(self.sides.iter().map(form)),
            list(self.moves.iter().map(form)),
            form(&self.largest),
            form(&self.preperiod),
            form(&self.period),
            list(blocks)
        );
        Ok((text, cutter.heaps.get()))
    }

    /// Whether `low <= high` throughout the cone, or for all large k.
    fn is_at_most(&self, low: Form, high: Form) -> bool {
        let [gap, x, y, z] = minus(high, low);
        let mut slopes = self.corners.iter().map(|[a, b, c]| a * x + b * y + c * z);
        slopes.clone().all(|slope| slope >= 0) && (gap >= 0 || slopes.any(|slope| slope > 0))
    }
}

/// As `2, 5, 7`.
pub(super) fn listed(numbers: &[impl ToString]) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

fn form(form: &Form) -> String {
    format!("⟨{}⟩", listed(form))
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

impl Cutter<'_> {
    /// Notes that Lean will see to `low <= high`, which is true for all large k.
    fn require(&self, low: Form, high: Form) {
        let [gap, slope, ..] = minus(high, low);
        if gap < 0 && slope > 0 {
            self.from.set(self.from.get().max(Integer::div_ceil(&-gap, &slope)));
        }
    }

    /// Cuts the heaps from `start` to `stop` wherever one of the `offsets` leads to a new block.
    fn segments(&self, offsets: &[Form], mut start: Form, stop: Form) -> Result<String, Flaw> {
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
            let ends = || reached.iter().map(|&(_, block, offset)| minus(block.stop, offset));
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
                probes.push(format!("⟨{place}, {}⟩", phase.rem_euclid(size)));
                count = count.lcm(&size);
                if count > u64::MAX.into() {
                    return Err(Flaw::Tangled);
                }
            }
            if let [heaps, 0, 0, 0] = minus(end, start) {
                count = count.min(heaps);
            }
            self.heaps
                .set(self.heaps.get().saturating_add(usize::try_from(count).unwrap_or(usize::MAX)));
            segments.push(format!("⟨{}, {count}, {}⟩", form(&end), list(probes.into_iter())));
            start = end;
        }
        self.require(stop, start);
        Ok(list(segments.into_iter()))
    }
}
