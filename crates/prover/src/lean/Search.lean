/-! Blocks of heaps, and the search that sees a test hold at all their heaps.

A view is a list of blocks, laid out from some origin. At each heap the views show one code each. The
search tries every choice of a block from each view, unless two of them share no heap. Then it tries
every choice of a code from each word, for all heaps at once, with one bit for each heap. -/

/-- The codes at the places 0, 1, 2, ... Those whose bit is set in `mask` are taken from `yes`. -/
inductive Word where
  | all (code : Nat)
  | mix (mask : Nat) (yes no : Word)

def Word.at : Word → Nat → Nat
  | all code, _ => code
  | mix mask yes no, place => if mask.testBit place then yes.at place else no.at place

/-- `length` heaps that repeat the first `size` codes of a word, beginning at the place `phase`. -/
structure Block where
  word : Word
  (size phase : Nat)
  length : Form

def Block.at (b : Block) (t : Int) : Nat := b.word.at ((b.phase + t) % b.size).toNat

def total (blocks : List Block) : Form := blocks.rec (constant 0) fun b _ rest => b.length.add rest

@[simp] theorem total_nil : total [] = constant 0 := rfl
@[simp] theorem total_cons (b rest) : total (b :: rest) = b.length.add (total rest) := rfl

/-- The code that some blocks spell at their heap `t`. -/
def text (e : Point) : List Block → Int → Nat
  | [], _ => 0
  | b :: rest, t => if t < b.length.at e then b.at t else text e rest (t - b.length.at e)

/-- Nothing is claimed about a heap at which a view shows a code that is not `wanted`. -/
structure View where
  origin : Form
  blocks : List Block
  wanted : Nat → Bool

def View.at (v : View) (e : Point) (t : Int) : Nat := text e v.blocks (t - v.origin.at e)
def View.Shows (v : View) (e : Point) (t : Int) : Prop := v.origin.at e ≤ t ∧ v.wanted (v.at e t)

/-- A block of a view, in its place. -/
structure Span where
  start : Form
  block : Block
  wanted : Nat → Bool

def Span.at (s : Span) (e : Point) (t : Int) : Nat := s.block.at (t - s.start.at e)

/-- The first `size` bits of `mask`, repeated until there are `bits` of them. -/
def tile (bits fuel : Nat) : Nat → Nat → Nat :=
  fuel.rec (fun mask _ => mask) fun _ again mask size =>
    (bits.ble size).rec (again (mask % 2 ^ size ||| mask <<< size) (2 * size)) mask

theorem tile_sound {bits t} (below : t < bits) : ∀ fuel mask size, 0 < size → bits ≤ size + fuel →
    (tile bits fuel mask size).testBit t = mask.testBit (t % size)
  | 0, _, _, _, _ => by rw [Nat.mod_eq_of_lt (by omega)]; rfl
  | fuel + 1, mask, size, _, _ => by
    show Nat.testBit ((bits.ble size).rec (tile bits fuel _ _) mask) t = _
    cases enough : bits.ble size
    · have short := Nat.mod_lt t (y := 2 * size) (by omega)
      rw [← Nat.mod_mul_left_mod t 2 size]
      simp only [tile_sound below fuel _ (2 * size) (by omega) (by omega), Nat.testBit_or,
        Nat.testBit_mod_two_pow, Nat.testBit_shiftLeft]
      generalize t % (2 * size) = u at short
      if early : u < size then simp [early, Nat.mod_eq_of_lt, Nat.not_le.mpr early] else
      rw [Nat.mod_eq_sub_mod (by omega), Nat.mod_eq_of_lt (by omega)]
      simp [early, Nat.not_lt.mp early]
    · rw [Nat.mod_eq_of_lt (Nat.lt_of_lt_of_le below (Nat.le_of_ble_eq_true enough))]

section
variable (region : Region) (test : List Nat → Bool) (low : Form) (period count : Nat)

/-- Whether the heap `low` has one place in the word for all values of the variables, and the word
repeats within `period`. -/
def Span.isAligned (s : Span) : Bool :=
  0 < s.block.size && period % s.block.size = 0 && (low.sub s.start).slopes.all (· % s.block.size = 0)

/-- The bits of a mask of the word, for `count` heaps from `low` on. -/
def Span.bits (s : Span) (mask : Nat) : Nat :=
  let phase := ((s.block.phase + (low.sub s.start).c) % s.block.size).toNat
  tile (phase + count) (phase + count) mask s.block.size >>> phase

/-- Goes on with each code of a word, and with those `live` heaps that have it. If the word is not
aligned, each of the heaps may have any of its codes. -/
def eachCode (s : Span) (go : Nat → Nat → Bool) (word : Word) : Nat → Bool :=
  word.rec (fun code live => (s.wanted code).rec true (go code live)) fun mask _ _ yes no live =>
    let hit := live.land (s.bits low count mask)
    (s.isAligned low period).rec ((yes live).and' (no live)) <|
      ((hit.beq 0).or' (yes hit)).and' (((live.xor hit).beq 0).or' (no (live.xor hit)))

def eachCodes (spans : List Span) : List Nat → Nat → Bool :=
  spans.rec (fun codes _ => test codes) fun s _ rest codes =>
    eachCode low period count s (fun code => rest (code :: codes)) s.block.word

/-- The heaps from `low` on repeat after a common period of the words, unless they end before. -/
def fromLow (highs : List Form) (chosen : List Span) : Bool :=
  let period := max 1 <| chosen.foldr (init := 1) fun s period =>
    if s.isAligned low s.block.size then s.block.size.lcm period else period
  let count := highs.foldr (init := period) fun high count =>
    if (high.sub low).slopes.all (· = 0) then min count (high.sub low).c.toNat else count
  eachCodes test low period count chosen [] (2 ^ count - 1)

/-- Adds a bound to others, and keeps only those that no other one implies. -/
def bound (implies : Form → Form → Bool) (new : Form) (old : List Form) : List Form :=
  (allOf old fun f => (implies f new).rec true false).rec old <|
    new :: old.rec [] fun f _ rest => (implies new f).rec (f :: rest) rest

/-- Goes on with each block from `start` on that may hold a heap below `high`. -/
def eachBlock (high : Form) (go : Form → Form → Block → Bool) (blocks : List Block) : Form → Bool :=
  blocks.rec (fun start => le region high start) fun b _ rest start =>
    (go start (start.add b.length) b).rec false <|
      (le region high (start.add b.length)).rec (rest (start.add b.length)) true

/-- The heaps in question are at least all `lows`, are below all `highs`, and lie in all `chosen`. -/
def search (high : Form) (views : List View) : List Form → List Form → List Span → Bool :=
  views.rec (fun lows highs chosen => anyOf lows fun low => fromLow test low highs chosen)
    fun v _ rest lows highs chosen => eachBlock region high (fun start stop b =>
      (b.word.rec v.wanted (fun _ _ _ _ _ => true) : Bool).rec true <|
        (anyOf lows fun low => le region stop low).or' <|
        (anyOf highs fun high => le region high start).or' <| (le region stop start).or' <|
        rest (bound (fun f g => le region g f) start lows) (bound (le region) stop highs)
          (⟨start, b, v.wanted⟩ :: chosen)) v.blocks v.origin

/-- The view without the blocks that end before `low`. -/
def View.from (v : View) : View := v.rec fun origin blocks wanted =>
  blocks.rec (motive := fun _ => Form → View) (⟨·, [], wanted⟩) (fun b blocks rest start =>
    (le region (start.add b.length) low).rec ⟨start, b :: blocks, wanted⟩ (rest (start.add b.length)))
    origin

def sweep (stretches : List Block) : Form → List View → Bool :=
  stretches.rec (fun _ _ => true) fun b _ rest low views =>
    let views : List View := views.rec [] fun v _ rest => v.from region low :: rest
    let high := low.add b.length
    (search region test high views [low] [high] []).rec false (rest high views)

/-- Whether the codes of the views pass the test at all heaps of `stretches`, which start at `low`. -/
def always (stretches : List Block) (views : List View) : Bool :=
  views.all (le region ·.origin low) && sweep region test stretches low views

variable {region test low period count} {e : Point} {t : Int}

theorem bits_sound {s : Span} {u : Nat} (aligned : s.isAligned low period = true)
    (place : t = low.at e + u) (below : u % period < count) (mask) :
    (s.bits low count mask).testBit (u % period) =
      mask.testBit ((s.block.phase + (t - s.start.at e)) % s.block.size).toNat := by
  simp only [Span.isAligned, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at aligned
  obtain ⟨⟨size, divides⟩, slopes⟩ := aligned
  obtain ⟨turns, whole⟩ := dvd_dot _ e slopes
  have gap := at_sub low s.start e
  rw [Form.at, whole] at gap
  rw [Span.bits, Nat.testBit_shiftRight, tile_sound (by omega) _ _ _ size (by omega),
    ← Nat.add_mod_mod, Nat.mod_mod_of_dvd _ (Nat.dvd_of_mod_eq_zero divides), Nat.add_mod_mod,
    show s.block.phase + (t - s.start.at e) =
      s.block.phase + (low.sub s.start).c + u + s.block.size * turns by omega,
    Int.add_mul_emod_self_left, ← Int.emod_add_emod _ _ u]
  have := Int.emod_nonneg (s.block.phase + (low.sub s.start).c) (b := s.block.size) (by omega)
  obtain ⟨phase, same⟩ := Int.eq_ofNat_of_zero_le this
  rw [same]; rfl

theorem eachCodes_sound {u : Nat} (place : t = low.at e + u) (below : u % period < count) :
    ∀ {spans codes live}, eachCodes test low period count spans codes live = true →
      live.testBit (u % period) → (∀ s ∈ spans, s.wanted (s.at e t)) →
      test ((spans.map (·.at e t)).reverse ++ codes)
  | [], _, _, ok, _, _ => ok
  | s :: rest, codes, live, ok, alive, wanted => by
    suffices ∀ go word live, eachCode low period count s go word live = true →
        live.testBit (u % period) → ∀ code, s.wanted code →
        word.at ((s.block.phase + (t - s.start.at e)) % s.block.size).toNat = code →
        ∃ live, go code live ∧ live.testBit (u % period) by
      obtain ⟨_, ok, alive⟩ := this _ _ _ ok alive _ (wanted s (by simp)) rfl
      simpa using eachCodes_sound place below (spans := rest) ok alive
        fun s mem => wanted s (by simp [mem])
    intro go word
    induction word with
    | all c => rintro live ok alive _ wanted rfl; exact ⟨live, by simp_all [eachCode, Word.at], alive⟩
    | mix mask yes no ifYes ifNo =>
      intro live ok alive code wanted
      let each := eachCode low period count s go
      replace ok : ((s.isAligned low period).rec ((each yes live).and' (each no live)) <|
        (Bool.or' _ (each yes _)).and' (Bool.or' _ (each no _)) : Bool) = true := ok
      cases aligned : s.isAligned low period <;> simp only [aligned, Bool.and'_eq_and, Bool.or'_eq_or, Bool.and_eq_true, Bool.or_eq_true,
        Nat.beq_eq, Nat.land_eq, Nat.xor_eq] at ok
      · rw [Word.at]
        split
        · exact ifYes _ ok.1 alive _ wanted
        · exact ifNo _ ok.2 alive _ wanted
      rw [Word.at, ← bits_sound aligned place below]
      split
      · have alive : (live &&& s.bits low count mask).testBit (u % period) := by simp [*]
        exact ifYes _ (ok.1.resolve_left fun zero => by simp [zero] at alive) alive _ wanted
      · have alive : (live ^^^ live &&& s.bits low count mask).testBit (u % period) := by simp [*]
        exact ifNo _ (ok.2.resolve_left fun zero => by simp [zero] at alive) alive _ wanted

theorem fromLow_sound {highs chosen} (ok : fromLow test low highs chosen = true)
    (above : low.at e ≤ t) (below : ∀ high ∈ highs, t < high.at e)
    (wanted : ∀ s ∈ chosen, s.wanted (s.at e t)) : test (chosen.map (·.at e t)).reverse := by
  obtain ⟨u, place⟩ : ∃ u : Nat, t = low.at e + u := ⟨(t - low.at e).toNat, by omega⟩
  simp only [fromLow] at ok
  generalize long : max 1 _ = period at ok
  generalize counted : highs.foldr _ period = count at ok
  suffices early : u % period < count by
    simpa using eachCodes_sound place early ok (by simpa using early) wanted
  subst counted
  clear ok
  induction highs with
  | nil => exact Nat.mod_lt _ (by omega)
  | cons high rest ih =>
    have ih := ih fun f mem => below f (by simp [mem])
    rw [List.foldr_cons]
    split
    next flat =>
      have zero := dvd_dot (d := 0) (high.sub low).slopes e (by simpa using flat)
      have gap := at_sub high low e
      rw [Form.at, Int.zero_dvd.mp zero] at gap
      have := below high (by simp)
      have := Nat.mod_le u period
      exact Nat.lt_min.mpr ⟨ih, by omega⟩
    exact ih

theorem bound_sound {P : Form → Prop} {implies new old} (first : P new) (others : ∀ f ∈ old, P f) :
    ∀ f ∈ bound implies new old, P f := by
  rw [bound]
  cases allOf old _
  · exact others
  refine List.forall_mem_cons.mpr ⟨first, ?_⟩
  induction old with
  | nil => simp
  | cons f rest ih => dsimp only; cases implies new f <;> simp_all

theorem eachBlock_sound {high go} (inside : Inside region e) (below : t < high.at e) :
    ∀ {blocks start}, eachBlock region high go blocks start = true → start.at e ≤ t →
      ∃ first stop b, go first stop b ∧ first.at e ≤ t ∧ t < stop.at e ∧
        b.at (t - first.at e) = text e blocks (t - start.at e)
  | [], _, ok, _ => by have := le_sound inside ok; omega
  | b :: rest, start, ok, above => by
    replace ok : (Bool.and' _ (Bool.or' _ (eachBlock region high go rest _))) = true := ok
    simp only [Bool.and'_eq_and, Bool.or'_eq_or, Bool.and_eq_true, Bool.or_eq_true] at ok
    rw [text]
    split
    · exact ⟨_, _, b, ok.1, above, by simp; omega, rfl⟩
    have later := ok.2.resolve_left fun ends => by have := le_sound inside ends; simp at this; omega
    simpa [Int.sub_sub] using eachBlock_sound inside below (blocks := rest) later (by simp; omega)

theorem search_sound {high} (inside : Inside region e) (below : t < high.at e) :
    ∀ {views lows highs chosen}, search region test high views lows highs chosen = true →
      (∀ v ∈ views, v.Shows e t) → (∀ f ∈ lows, f.at e ≤ t) → (∀ f ∈ highs, t < f.at e) →
      (∀ s ∈ chosen, s.wanted (s.at e t)) →
      test ((chosen.map (·.at e t)).reverse ++ views.map (·.at e t))
  | [], _, _, _, ok, _, lows, highs, wanted => by
    obtain ⟨low, mem, ok⟩ := List.any_eq_true.mp ((anyOf_eq ..).symm.trans ok)
    simpa using fromLow_sound ok (lows low mem) highs wanted
  | v :: rest, _, _, _, ok, shown, lows, highs, wanted => by
    obtain ⟨⟨above, mine⟩, shown⟩ := List.forall_mem_cons.mp shown
    rw [search] at ok
    dsimp only at ok
    obtain ⟨start, stop, b, ok, first, last, same⟩ := eachBlock_sound inside below ok above
    rw [← View.at] at same
    have possible : (b.word.rec v.wanted (fun _ _ _ _ _ => true) : Bool) := by
      rw [← same, Block.at] at mine
      cases word : b.word <;> simp_all [Word.at]
    rw [possible] at ok
    replace ok : (Bool.or' _ <| Bool.or' _ <| Bool.or' _ <| search region test high rest _ _ _) = true := ok
    simp only [Bool.or'_eq_or, Bool.or_eq_true, anyOf_eq, List.any_eq_true] at ok
    rcases ok with ⟨f, mem, apart⟩ | ⟨f, mem, apart⟩ | apart | ok
    · have := le_sound inside apart; have := lows f mem; omega
    · have := le_sound inside apart; have := highs f mem; omega
    · have := le_sound inside apart; omega
    simpa [Span.at, same] using search_sound inside below (views := rest) ok shown
      (bound_sound first lows) (bound_sound last highs)
      (List.forall_mem_cons.mpr ⟨by simpa [Span.at, same] using mine, wanted⟩)

theorem from_sound (inside : Inside region e) (above : low.at e ≤ t) {v : View} (shown : v.Shows e t) :
    (v.from region low).Shows e t ∧ (v.from region low).at e t = v.at e t := by
  obtain ⟨origin, blocks, wanted⟩ := v
  induction blocks generalizing origin with
  | nil => exact ⟨shown, rfl⟩
  | cons b rest ih =>
    simp only [View.from]
    cases ends : le region (origin.add b.length) low
    · exact ⟨shown, rfl⟩
    have ends := le_sound inside ends
    rw [at_add] at ends
    have same : View.at ⟨origin, b :: rest, wanted⟩ e t =
        View.at ⟨origin.add b.length, rest, wanted⟩ e t := by
      simp [View.at, text, show ¬ t - origin.at e < b.length.at e by omega, Int.sub_sub]
    exact same ▸ ih (origin.add b.length) ⟨by rw [at_add]; omega, same ▸ shown.2⟩

theorem sweep_sound (inside : Inside region e) : ∀ {stretches low views},
    sweep region test stretches low views = true → low.at e ≤ t →
      t < low.at e + (total stretches).at e → (∀ v ∈ views, v.Shows e t) → test (views.map (·.at e t))
  | [], _, _, _, _, below, _ => by simp at below; omega
  | b :: rest, low, views, ok, above, below, shown => by
    have mapped : ∀ views : List View, (views.rec [] fun v _ rest => v.from region low :: rest) =
        views.map (·.from region low) := fun views => by induction views <;> simp [*]
    replace ok : (Bool.and' _ (sweep region test rest _ _)) = true := ok
    simp only [mapped views, Bool.and'_eq_and, Bool.and_eq_true] at ok
    have moved v mem := from_sound inside above (shown v mem)
    have shown : ∀ v ∈ views.map (·.from region low), v.Shows e t :=
      List.forall_mem_map.mpr fun v mem => (moved v mem).1
    rw [← List.map_congr_left fun v mem => (moved v mem).2]
    if here : t < (low.add b.length).at e then
      simpa [Function.comp_def] using
        search_sound inside here ok.1 shown (by simpa) (by simpa using here) (by simp)
    else simpa [Function.comp_def] using
      sweep_sound inside (stretches := rest) ok.2 (by omega) (by simp at below ⊢; omega) shown

theorem always_sound {stretches views} (inside : Inside region e)
    (ok : always region test low stretches views = true) (t : Int) (above : low.at e ≤ t)
    (below : t < low.at e + (total stretches).at e) (wanted : ∀ v ∈ views, v.wanted (v.at e t)) :
    test (views.map (·.at e t)) := by
  simp only [always, Bool.and_eq_true, List.all_eq_true] at ok
  exact sweep_sound inside ok.2 above below fun v mem =>
    ⟨Int.le_trans (le_sound inside (ok.1 v mem)) above, wanted v mem⟩
end
