/-! A checker for sequences that are spelled in blocks, and the proof that it is sound.
The theorems at the end do not mention it, so it need not be read. -/
namespace Checker

/-- The value of a heap plus one, and 0 below the heap 0. -/
def code (moves : List Int) (heap : Int) : Nat :=
  if heap < 0 then 0 else value (moves.map Int.toNat) heap.toNat + 1

/-- The rule, in codes. -/
def next (codes : List Nat) : Nat :=
  rule (codes.filterMap fun c => if c = 0 then none else some (c - 1)) + 1

theorem code_eq {moves : List Int} {heap : Int} (positive : ∀ s ∈ moves, 0 < s) (h : 0 ≤ heap) :
    code moves heap = next (moves.map fun s => code moves (heap - s)) := by
  rw [code, if_neg (by omega), value, next, List.filterMap_map, List.filterMap_map]
  congr 2
  suffices ∀ l : List Int, (∀ s ∈ l, 0 < s) → l.filterMap _ = l.filterMap _ from
    this moves positive
  intro l
  induction l with
  | nil => simp
  | cons s rest ih =>
    intro all
    have := all s (by simp)
    rw [List.filterMap_cons, List.filterMap_cons, ih fun s hs => all s (by simp [hs])]
    if fits : s ≤ heap then
      simp [code, this, show s.toNat ≤ heap.toNat by omega, show ¬ heap - s < 0 by omega,
        show (heap - s).toNat = heap.toNat - s.toNat by omega]
    else simp [code, show ¬ s.toNat ≤ heap.toNat by omega, show heap - s < 0 by omega]

theorem code_cast (moves : List Nat) {heap : Int} (n : Nat) (same : heap = n) :
    code (moves.map Nat.cast) heap = value moves n + 1 := by
  simp [code, same, Function.comp_def, show ¬ (n : Int) < 0 by omega]

/-- If one window repeats, all later heaps do. -/
theorem repeats_of_window {moves : List Int} {q p largest : Int} (hq : 0 ≤ q) (hp : 0 < p)
    (bounded : ∀ s ∈ moves, 0 < s ∧ s ≤ largest)
    (window : ∀ h, q ≤ h → h < q + largest → code moves (h + p) = code moves h) :
    ∀ h, q ≤ h → code moves (h + p) = code moves h := by
  have positive := fun s hs => (bounded s hs).1
  have all : ∀ n : Nat, ∀ h, q ≤ h → h < q + n → code moves (h + p) = code moves h := by
    intro n
    induction n with
    | zero => omega
    | succ n ih =>
      intro h low high
      if early : h < q + largest then exact window h low early else
      rw [code_eq positive (by omega), code_eq (heap := h) positive (by omega)]
      congr 1
      refine List.map_congr_left fun s hs => ?_
      have := bounded s hs
      rw [← ih (h - s) (by omega) (by omega)]
      congr 1
      omega
  exact fun h low => all ((h - q).toNat + 1) h low (by omega)

theorem repeats_often {moves q p} (repeats : Repeats moves q p) {heap} (low : q ≤ heap) :
    ∀ times, value moves (heap + times * p) = value moves heap
  | 0 => by simp
  | times + 1 => by
    rw [Nat.succ_mul, ← Nat.add_assoc, repeats.2 _ (by omega), repeats_often repeats low times]

/-- Every period holds from every preperiod on. -/
theorem repeats_from {moves q p q' p'} (one : Repeats moves q p) (other : Repeats moves q' p') :
    Repeats moves q p' := by
  refine ⟨other.1, fun heap low => ?_⟩
  have : q' ≤ q' * p := Nat.le_mul_of_pos_right _ one.1
  rw [← repeats_often one (heap := heap + p') (by omega) q', ← repeats_often one low q',
    Nat.add_right_comm, other.2 _ (by omega)]

/-- Values of the three variables. -/
structure Point where (x y z : Int)

/-- A constant, and a coefficient of each variable. -/
structure Form where (c x y z : Int)

def Form.at (f : Form) (e : Point) : Int := f.c + f.x * e.x + f.y * e.y + f.z * e.z
def Form.add (f g : Form) : Form := ⟨f.c + g.c, f.x + g.x, f.y + g.y, f.z + g.z⟩
def Form.sub (f g : Form) : Form := ⟨f.c - g.c, f.x - g.x, f.y - g.y, f.z - g.z⟩
def constant (c : Int) : Form := ⟨c, 0, 0, 0⟩

@[simp] theorem at_add (f g : Form) (e) : (f.add g).at e = f.at e + g.at e := by
  simp only [Form.at, Form.add]; grind
@[simp] theorem at_sub (f g : Form) (e) : (f.sub g).at e = f.at e - g.at e := by
  simp only [Form.at, Form.sub]; grind
@[simp] theorem at_constant (c e) : (constant c).at e = c := by simp [Form.at, constant]

def det (u v w : Form) : Int :=
  u.x * (v.y * w.z - v.z * w.y) + u.y * (v.z * w.x - v.x * w.z) + u.z * (v.x * w.y - v.y * w.x)

/-- By Cramer's rule, the variable part of `f` is a sum of `u`, `v` and `w` without signs. -/
def isSum (f u v w : Form) : Bool :=
  0 ≤ det f v w && 0 ≤ det u f w && 0 ≤ det u v f && 0 < det u v w

/-- Whether `low ≤ high` wherever no side is negative. -/
def le (sides : List Form) (low high : Form) : Bool :=
  let f := high.sub low
  0 ≤ f.c && (f.x = 0 && f.y = 0 && f.z = 0 || (sides.zip sides.tail).any fun (v, w) =>
    isSum f (sides.headD v) v w)

def Inside (sides : List Form) (e : Point) : Prop := ∀ side ∈ sides, side.c = 0 ∧ 0 ≤ side.at e

theorem le_sound {sides low high e} (inside : Inside sides e) (h : le sides low high = true) :
    low.at e ≤ high.at e := by
  suffices 0 ≤ (high.sub low).at e by simp at this; omega
  simp only [le] at h
  generalize high.sub low = f at h
  simp only [isSum, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, List.any_eq_true] at h
  obtain ⟨hc, ⟨⟨hx, hy⟩, hz⟩ | ⟨⟨v, w⟩, mem, ⟨⟨du, dv⟩, dw⟩, d⟩⟩ := h
  · simpa [Form.at, hx, hy, hz] using hc
  have ⟨mv, mw⟩ := List.of_mem_zip mem
  have ⟨cv, hv⟩ := inside v mv
  have ⟨cw, hw⟩ := inside w (List.mem_of_mem_tail mw)
  have ⟨cu, hu⟩ := inside (sides.headD v) (by cases sides <;> simp at mv ⊢)
  simp only at du dv dw d
  generalize sides.headD v = u at *
  have cramer : det u v w * (f.at e - f.c) =
      det f v w * u.at e + det u f w * v.at e + det u v f * w.at e := by
    simp only [det, Form.at, cu, cv, cw]; clear du dv dw d hu hv hw inside; grind
  have := Int.mul_nonneg du hu
  have := Int.mul_nonneg dv hv
  have := Int.mul_nonneg dw hw
  have := Int.nonneg_of_mul_nonneg_right (a := det u v w) (b := f.at e - f.c) (by omega) d
  omega

/-- A block, and a place in its word. -/
structure Probe where (block phase : Nat)

/-- The heaps up to `stop`, of which the first `count` show all that happens.
Each probe says where they lie when some offset is added. -/
structure Segment where
  stop : Form
  count : Nat
  probes : List Probe

/-- Heaps whose codes repeat a word of `size` bytes. The segments show that they obey the rule. -/
structure Block where
  (start stop : Form)
  (word size : Nat)
  segments : List Segment

def Block.byte (b : Block) (place : Nat) : Nat := b.word >>> (8 * (place % b.size)) % 256

/-- The block holds the heap `h`, and spells the code `c` for it. -/
def Block.Spells (b : Block) (e : Point) (h : Int) (c : Nat) : Prop :=
  b.start.at e ≤ h ∧ h < b.stop.at e ∧ b.byte ((h - b.start.at e) % b.size).toNat = c

structure Claim where
  (sides moves : List Form)
  (largest preperiod period : Form)

/-- The claim is about this point, where it speaks of these moves and this period. -/
def Claim.Describes (c : Claim) (e : Point) (moves : List Nat) (q p : Nat) : Prop :=
  Inside c.sides e ∧ c.moves.map (·.at e) = moves.map Nat.cast ∧ c.preperiod.at e = q ∧
    c.period.at e = p ∧ 0 < p ∧ ∀ s ∈ c.moves.map (·.at e), 0 < s ∧ s ≤ c.largest.at e

section
variable (sides : List Form) (blocks : List Block)

/-- The code that a probe reads for the heap `t` of its segment. -/
def read (t : Nat) (p : Probe) : Nat := (blocks[p.block]?.map (·.byte (p.phase + t))).getD 0

def Shows (e : Point) (h : Int) (t : Nat) (p : Probe) : Prop :=
  ∃ b, blocks[p.block]? = some b ∧ b.Spells e h (read blocks t p)

/-- The heaps of a segment from `start` on, plus `offset`, lie where the probe says. -/
def fits (start : Form) (s : Segment) (offset : Form) (p : Probe) : Bool :=
  blocks[p.block]?.any fun b =>
    let f := (start.add offset).sub b.start
    le sides b.start (start.add offset) && le sides (s.stop.add offset) b.stop && 0 < b.size &&
      (f.c - p.phase) % b.size = 0 && f.x % b.size = 0 && f.y % b.size = 0 && f.z % b.size = 0 &&
      (s.count % b.size = 0 || le sides s.stop (start.add (constant s.count)))

/-- In two levels, which keeps the kernel's recursion shallow. -/
def allBelow (count : Nat) (test : Nat → Bool) : Bool :=
  (List.range (count / 64 + 1)).all fun i =>
    (List.range (min 64 (count - 64 * i))).all fun j => test (64 * i + j)

/-- The segments cover the heaps from `start` to `stop`, and each of their heaps passes `test`. -/
def covers (offsets : List Form) (test : List Probe → Nat → Bool) (start stop : Form) :
    List Segment → Bool
  | [] => le sides stop start
  | s :: rest =>
    0 < s.count && offsets.length = s.probes.length &&
      (offsets.zip s.probes).all (fun (offset, p) => fits sides blocks start s offset p) &&
      allBelow s.count (test s.probes) && covers offsets test s.stop stop rest

variable {sides blocks}

theorem fits_sound {start s offset p e h} (inside : Inside sides e)
    (ok : fits sides blocks start s offset p = true)
    (low : start.at e ≤ h) (high : h < s.stop.at e) :
    Shows blocks e (h + offset.at e) ((h - start.at e).toNat % s.count) p := by
  simp only [fits, Option.any_eq_true, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at ok
  obtain ⟨b, found, ⟨⟨⟨⟨⟨⟨first, last⟩, size⟩, hc⟩, hx⟩, hy⟩, hz⟩, short⟩ := ok
  have first := le_sound inside first
  have last := le_sound inside last
  simp only [at_add] at first last
  refine ⟨b, found, by omega, by omega, ?_⟩
  obtain ⟨t, ht⟩ : ∃ t : Nat, h - start.at e = t := ⟨(h - start.at e).toNat, by omega⟩
  have turns : (t % s.count) % b.size = t % b.size := by
    rcases short with divides | short
    · exact Nat.mod_mod_of_dvd t (Nat.dvd_of_mod_eq_zero divides)
    · have := le_sound inside short
      simp at this
      rw [Nat.mod_eq_of_lt (a := t) (b := s.count) (by omega)]
  have phase : (b.size : Int) ∣ ((start.add offset).sub b.start).at e - p.phase := by
    generalize (start.add offset).sub b.start = f at hc hx hy hz
    have part {c} (h : c % (b.size : Int) = 0) (x) :=
      Int.dvd_trans (Int.dvd_of_emod_eq_zero h) (Int.dvd_mul_right c x)
    rw [show f.at e - p.phase = f.c - p.phase + f.x * e.x + f.y * e.y + f.z * e.z by
      simp only [Form.at]; omega]
    exact Int.dvd_add (Int.dvd_add (Int.dvd_add (Int.dvd_of_emod_eq_zero hc) (part hx _))
      (part hy _)) (part hz _)
  obtain ⟨turn, phase⟩ := phase
  simp only [at_sub, at_add] at phase
  rw [show h + offset.at e - b.start.at e = (p.phase + t : Nat) + b.size * turn by omega,
    Int.add_mul_emod_self_left, ← Int.natCast_emod, ht]
  simp only [read, found, Option.map_some, Option.getD_some, Block.byte, Int.toNat_natCast]
  rw [Nat.mod_mod, Nat.add_mod _ (t % s.count), turns, ← Nat.add_mod]

theorem covers_sound {offsets test stop e h} (inside : Inside sides e) (high : h < stop.at e) :
    ∀ {segments start}, covers sides blocks offsets test start stop segments = true →
      start.at e ≤ h → ∃ probes t, test probes t = true ∧ offsets.length = probes.length ∧
        ∀ pair ∈ offsets.zip probes, Shows blocks e (h + pair.1.at e) t pair.2
  | [], _, ok, low => by have := le_sound inside ok; omega
  | s :: rest, start, ok, low => by
    simp only [covers, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at ok
    obtain ⟨⟨⟨⟨count, length⟩, fit⟩, tested⟩, later⟩ := ok
    if here : h < s.stop.at e then
      refine ⟨s.probes, _, ?_, length, fun pair mem => fits_sound inside (fit pair mem) low here⟩
      have below := Nat.mod_lt (h - start.at e).toNat count
      generalize (h - start.at e).toNat % s.count = t at below
      simp only [allBelow, List.all_eq_true, List.mem_range] at tested
      simpa [Nat.div_add_mod] using tested (t / 64) (by omega) (t % 64) (by omega)
    else exact covers_sound inside high later (by omega)
end

/-- The first probe is in the block `own`, and reads what the rule makes of the others. -/
def obeys (blocks : List Block) (own : Nat) : List Probe → Nat → Bool
  | p :: options, t => p.block = own && read blocks t p = next (options.map (read blocks t))
  | [], _ => false

def agree (blocks : List Block) (probes : List Probe) (t : Nat) : Bool :=
  match probes.map (read blocks t) with
  | [early, late] => early = late
  | _ => false

def blockIsRight (c : Claim) (blocks : List Block) (b : Block) (own : Nat) : Bool :=
  b.word = 0 && le c.sides b.stop (constant 0) || le c.sides (constant 0) b.start &&
    covers c.sides blocks (constant 0 :: c.moves.map (constant 0).sub) (obeys blocks own)
      b.start b.stop b.segments

def check (c : Claim) (blocks : List Block) (window : List Segment) : Bool :=
  blocks.zipIdx.all (fun (b, own) => blockIsRight c blocks b own) &&
    covers c.sides blocks [constant 0, c.period] (agree blocks)
      c.preperiod (c.preperiod.add c.largest) window

/-- The rule determines the values, so blocks that obey it spell them. -/
theorem spelled {c : Claim} {blocks : List Block} {e} (inside : Inside c.sides e)
    (positive : ∀ s ∈ c.moves.map (·.at e), 0 < s)
    (right : ∀ own b, blocks[own]? = some b → blockIsRight c blocks b own = true)
    {h t p} (shown : Shows blocks e h t p) : code (c.moves.map (·.at e)) h = read blocks t p := by
  obtain ⟨b, found, low, high, spelling⟩ := shown
  have ok := right _ _ found
  simp only [blockIsRight, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at ok
  rcases ok with ⟨zero, below⟩ | ⟨above, covered⟩
  · have := le_sound inside below
    rw [at_constant] at this
    simp [← spelling, code, Block.byte, zero, show h < 0 by omega]
  have above := le_sound inside above
  rw [at_constant] at above
  obtain ⟨_ | ⟨own, options⟩, u, tested, length, all⟩ := covers_sound inside high covered low
  · simp at length
  simp only [obeys, Bool.and_eq_true, decide_eq_true_eq] at tested
  obtain ⟨same, again, -, -, mine⟩ := all (constant 0, own) (by simp)
  obtain rfl : b = same := by simpa [tested.1, found] using again
  simp only [at_constant, Int.add_zero] at mine
  rw [← spelling, mine, tested.2, code_eq positive (by omega)]
  congr 1
  simp only [List.length_cons, List.length_map, Nat.add_right_cancel_iff] at length
  refine List.ext_getElem (by simpa using length) fun i hi _ => ?_
  have hi : i < c.moves.length := by simpa using hi
  have shown := all ((constant 0).sub c.moves[i], options[i]) <| List.mem_cons_of_mem _ <|
    List.mem_iff_getElem.mpr ⟨i, by simp; omega, by simp⟩
  have := positive (c.moves[i].at e) (List.mem_map_of_mem (List.getElem_mem hi))
  rw [at_sub, at_constant, Int.zero_sub, ← Int.sub_eq_add_neg] at shown
  simpa using spelled inside positive right shown
termination_by (h + 1).toNat
decreasing_by have := at_constant 0 e; omega

/-- What the probes of some segments read is the game's own values. -/
theorem covered {c : Claim} {blocks window moves q p e} (ok : check c blocks window = true)
    (described : c.Describes e moves q p) {offsets test start stop segments h}
    (covering : covers c.sides blocks offsets test start stop segments = true)
    (low : start.at e ≤ h) (high : h < stop.at e) :
    ∃ probes t, test probes t = true ∧
      probes.map (read blocks t) = offsets.map fun o => code (moves.map Nat.cast) (h + o.at e) := by
  obtain ⟨inside, same, -, -, -, bounded⟩ := described
  simp only [check, Bool.and_eq_true, List.all_eq_true] at ok
  have right own b (found : blocks[own]? = some b) :=
    ok.1 (b, own) (List.mem_zipIdx_iff_getElem?.mpr found)
  obtain ⟨probes, t, tested, length, all⟩ := covers_sound inside high covering low
  refine ⟨probes, t, tested, List.ext_getElem (by simp [length]) fun i hi _ => ?_⟩
  have hi : i < probes.length := by simpa using hi
  have shown := all (offsets[i], probes[i]) (List.mem_iff_getElem.mpr ⟨i, by simp; omega, by simp⟩)
  simpa [← same] using (spelled inside (fun s hs => (bounded s hs).1) right shown).symm

theorem sound {c : Claim} {blocks window moves q p} (ok : check c blocks window = true) (e : Point)
    (described : c.Describes e moves q p) : Repeats moves q p := by
  have ⟨_, same, hq, hp, positive, bounded⟩ := described
  have covering := (Bool.and_eq_true _ _ ▸ ok).2
  have all := repeats_of_window (moves := moves.map Nat.cast) (q := q) (p := p) (by omega) (by omega)
    (same ▸ bounded) fun h low high => by
      obtain ⟨probes, t, tested, codes⟩ :=
        covered (h := h) ok described covering (by omega) (by simp; omega)
      simp only [agree, codes] at tested
      simpa [hp, eq_comm] using tested
  refine ⟨positive, fun heap low => ?_⟩
  have := all heap (by omega)
  rw [code_cast moves (heap + p) (by omega), code_cast moves heap rfl] at this
  omega

/-- Some heaps of the period, the `anchors`, whose `codes` no shorter shift keeps. The segments show
those codes, the codes after each shift, and that the heap before the preperiod does not repeat. -/
structure Rigidity where
  anchors : List Form
  codes : List Nat
  (unshifted shifted before : List Segment)

def isLeast (c : Claim) (blocks : List Block) (r : Rigidity) : Bool :=
  let reads (probes : List Probe) (t : Nat) : Bool := probes.map (read blocks t) = r.codes
  r.anchors.all (le c.sides c.preperiod) &&
    covers c.sides blocks r.anchors reads (constant 0) (constant 1) r.unshifted &&
    covers c.sides blocks r.anchors (!reads · ·) (constant 1) c.period r.shifted &&
    covers c.sides blocks [constant 0, c.period] (!agree blocks · ·)
      (c.preperiod.sub (constant 1)) c.preperiod r.before

theorem least {c : Claim} {blocks window r moves q p} (ok : check c blocks window = true)
    (rigid : isLeast c blocks r = true) (e : Point) (described : c.Describes e moves q p) :
    Least moves q p := by
  have repeats := sound ok e described
  have ⟨inside, _, hq, hp, _⟩ := described
  simp only [isLeast, Bool.and_eq_true, List.all_eq_true] at rigid
  obtain ⟨⟨⟨late, unshifted⟩, shifted⟩, before⟩ := rigid
  refine ⟨repeats, fun q' p' other => ⟨Nat.le_of_not_lt fun early => ?_, Nat.le_of_not_lt fun short => ?_⟩⟩
  · obtain ⟨probes, t, tested, codes⟩ :=
      covered (h := q - 1) ok described before (by simp; omega) (by omega)
    simp only [agree, codes, List.map_cons, List.map_nil, at_constant] at tested
    rw [code_cast moves (q - 1) (by omega), code_cast moves (q - 1 + p) (by omega),
      (repeats_from other repeats).2 _ (by omega)] at tested
    simp at tested
  · have positive := other.1
    obtain ⟨_, _, yes, codes⟩ := covered (h := 0) ok described unshifted (by simp) (by simp)
    obtain ⟨_, _, no, later⟩ := covered (h := p') ok described shifted (by simp; omega) (by omega)
    simp only [codes, decide_eq_true_eq] at yes
    simp only [later, ← yes, Bool.not_eq_true', decide_eq_false_iff_not] at no
    refine no (List.map_congr_left fun anchor mem => ?_)
    have := le_sound inside (late anchor mem)
    rw [code_cast moves ((anchor.at e).toNat + p') (by omega),
      code_cast moves (anchor.at e).toNat (by omega), (repeats_from repeats other).2 _ (by omega)]

/-- Shows that the named claim describes what a theorem says. -/
macro "describe " claim:ident : tactic =>
  `(tactic| (simp [Claim.Describes, Inside, Form.at, $claim:ident, *] <;> omega))

end Checker
