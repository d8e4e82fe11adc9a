/-! The sequence of a game as a walk from window to window.

A window is a list of blocks that the last heaps spell, at least as many as the largest move. A passage
leads from one window to another, and a drift does so by induction on its rounds. No position is ever
computed, so every form stays linear. -/

/-- A number of heaps. -/
inductive Length where
  | form (f : Form)
  | add (first second : Length)
  | sum (count : Form) (round : Length)

/-- A sum follows Newton's formula, which is right for rounds whose length has degree 2 at most. -/
def Length.at : Length → Point → Rat
  | form f, e => f.at e
  | add first second, e => first.at e + second.at e
  | sum count round, e =>
    let n : Rat := count.at e
    let x := round.at (0 :: e); let y := round.at (1 :: e); let z := round.at (2 :: e)
    n * (x + (n - 1) / 2 * (y - x + (n - 2) / 3 * (z - 2 * y + x)))

/-- The heaps outside of drifts. -/
def Length.floor : Length → Form
  | form f => f
  | add first second => first.floor.add second.floor
  | sum .. => constant 0

def Length.depth : Length → Nat
  | form _ => 0
  | add first second => max first.depth second.depth
  | sum _ round => round.depth + 1

theorem linear (e) : ∀ l : Length, l.depth = 0 →
    ∃ a b c : Rat, ∀ i j : Int, l.at (j :: i :: e) = a + b * i + c * j
  | .form f, _ => ⟨f.at (0 :: 0 :: e), (f.slopes.tail.headD 0 : Int), (f.slopes.headD 0 : Int), fun i j => by
      simp only [Length.at, Form.at, dot_round, Rat.intCast_add, Rat.intCast_mul, Rat.intCast_zero]; grind⟩
  | .add first second, flat => by
    rw [Length.depth] at flat
    obtain ⟨a, b, c, one⟩ := linear e first (by omega)
    obtain ⟨a', b', c', other⟩ := linear e second (by omega)
    exact ⟨a + a', b + b', c + c', fun i j => by rw [Length.at, one, other]; grind⟩

theorem form_linear (f : Form) (e) : ∃ a b : Rat, ∀ i : Int, (f.at (i :: e) : Rat) = a + b * i :=
  ⟨f.at (0 :: e), (f.slopes.headD 0 : Int), fun i => by
    simp only [Form.at, dot_round, Rat.intCast_add, Rat.intCast_mul, Rat.intCast_zero]; grind⟩

theorem quadratic (e) : ∀ l : Length, l.depth ≤ 1 →
    ∃ a b c : Rat, ∀ i : Int, l.at (i :: e) = a + b * i + c * i * i
  | .form f, _ => by
    obtain ⟨a, b, same⟩ := form_linear f e
    exact ⟨a, b, 0, fun i => by rw [Length.at, same]; grind⟩
  | .add first second, flat => by
    rw [Length.depth] at flat
    obtain ⟨a, b, c, one⟩ := quadratic e first (by omega)
    obtain ⟨a', b', c', other⟩ := quadratic e second (by omega)
    exact ⟨a + a', b + b', c + c', fun i => by rw [Length.at, one, other]; grind⟩
  | .sum count round, flat => by
    rw [Length.depth] at flat
    obtain ⟨m, n, rounds⟩ := form_linear count e
    obtain ⟨a, b, c, each⟩ := linear e round (by omega)
    refine ⟨m * a + c * m * (m - 1) / 2, n * a + m * b + c * n * (2 * m - 1) / 2,
      n * b + c * n * n / 2, fun i => ?_⟩
    simp only [Length.at, rounds, each, Rat.intCast_ofNat]; clear rounds each; grind

/-- The heap so far `back` has this code. -/
structure Anchor where
  back : Form
  code : Nat

/-- The moves, and a mark: some anchors that hold together at just one heap of the cycle. -/
structure Game where
  moves : List Form
  mark : List Anchor

def Game.inner (g : Game) : Game := ⟨g.moves.map (·.inner), g.mark.map fun a => ⟨a.back.inner, a.code⟩⟩
def change (f : Form → Form) (blocks : List Block) : List Block :=
  blocks.map fun b => ⟨b.word, b.size, b.phase, f b.length⟩

/-- The heaps before `h` spell the window. -/
def Seen (codes : Int → Nat) (window : List Block) (e : Point) (h : Int) : Prop :=
  ∀ t, 0 ≤ t → t < (total window).at e → codes (h - (total window).at e + t) = text e window t

def Marked (codes : Int → Nat) (mark : List Anchor) (e : Point) (h : Int) : Prop :=
  ∀ a ∈ mark, codes (h - a.back.at e) = a.code

/-- Wherever `source` is seen, `target` is seen so many heaps later, and no heap on the way is marked.
A game without anchors has no mark. -/
def Leads (g : Game) (region : Region) (source target : List Block) (length : Length) : Prop :=
  ∀ e moves, Inside region e → g.moves.map (·.at e) = moves → (∀ s ∈ moves, 0 < s) →
    ∀ h, 0 ≤ h → Seen (code moves) source e h → ∃ d : Nat, d = length.at e ∧ length.floor.at e ≤ d ∧
      Seen (code moves) target e (h + d) ∧
      ∀ t, h ≤ t → t < h + d → Marked (code moves) g.mark e t → g.mark = []

def obeys (codes : List Nat) : Bool := codes.rec false fun own options _ => own.beq (next options)

def agree : List Nat → Bool
  | [one, other] => one.beq other
  | _ => false

def same (region : Region) (f g : Form) : Bool := le region f g && le region g f

/-- The `blocks` obey the rule after `source`, hold no mark, and end in `target`. -/
def isPassage (g : Game) (region : Region) (source blocks target : List Block) (length : Form) : Bool :=
  let view (back : Form) : (Nat → Bool) → View := .mk (back.sub (total source)) (source ++ blocks)
  let known := view (constant 0) fun _ => true
  let last := length.sub (total target)
  same region length (total blocks) && le region (constant 0) length &&
    always region obeys (constant 0) blocks (known :: g.moves.map (view · fun _ => true)) &&
    always region agree last target [⟨last, target, fun _ => true⟩, known] &&
    (g.mark.isEmpty || g.mark.all (le region (constant 0) ·.back) &&
      always region (fun _ => false) (constant 0) blocks (g.mark.map fun a => view a.back a.code.beq))

theorem same_sound {region f g e} (inside : Inside region e) (ok : same region f g = true) :
    f.at e = g.at e := by
  rw [same, Bool.and_eq_true] at ok
  exact Int.le_antisymm (le_sound inside ok.1) (le_sound inside ok.2)

theorem text_append {e later} : ∀ {blocks t}, 0 ≤ t → t < (total blocks).at e →
    text e (blocks ++ later) t = text e blocks t
  | [], _, _, below => by simp at below; omega
  | b :: rest, t, _, below => by
    simp only [List.cons_append, text]
    split
    · rfl
    · exact text_append (by omega) (by simp at below; omega)

theorem origin_sound {region test low stretches views e} (inside : Inside region e)
    (ok : always region test low stretches views = true) : ∀ v ∈ views, v.origin.at e ≤ low.at e := by
  simp only [always, Bool.and_eq_true, List.all_eq_true] at ok
  exact fun v mem => le_sound inside (ok.1 v mem)

theorem passage {g region source target length} (blocks)
    (ok : isPassage g region source blocks target length = true) :
    Leads g region source target (.form length) := by
  intro e moves inside listed positive h late seen
  simp only [isPassage, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true, List.isEmpty_iff] at ok
  obtain ⟨⟨⟨⟨long, forward⟩, ruled⟩, ends⟩, clear⟩ := ok
  have long := same_sound inside long
  obtain ⟨d, whole⟩ := Int.eq_ofNat_of_zero_le (at_constant 0 e ▸ le_sound inside forward)
  have spelled : ∀ n : Nat, ∀ t, t < (n : Int) → t < d → -(total source).at e ≤ t →
      code moves (h + t) = text e (source ++ blocks) (t + (total source).at e) := by
    have early t (_ : t < 0) (_ : -(total source).at e ≤ t) :
        code moves (h + t) = text e (source ++ blocks) (t + (total source).at e) := by
      rw [text_append (by omega) (by omega), ← seen _ (by omega) (by omega)]; congr 1; omega
    intro n
    induction n with
    | zero => exact fun t below _ => early t below
    | succ n ih =>
      intro t _ _ above
      if before : t < 0 then exact early t before above else
      have rule := always_sound inside ruled t (by simp; omega) (by simp; omega) (by simp)
      have reach := origin_sound inside ruled
      simp [obeys, View.at] at rule reach
      rw [rule, code_eq positive (by omega)]
      congr 1
      conv => lhs; arg 2; rw [← listed]
      rw [List.map_map]
      refine List.map_congr_left fun s mem => ?_
      have := positive _ (listed ▸ List.mem_map_of_mem mem)
      have := reach.2 s mem
      simp only [Function.comp, at_sub]
      rw [Int.add_sub_assoc, ih _ (by omega) (by omega) (by omega)]; congr 1; omega
  refine ⟨d, by rw [Length.at, whole]; rfl, Int.le_of_eq whole, fun t _ _ => ?_, fun t _ _ marked => ?_⟩
  · have equal := always_sound inside ends (d - (total target).at e + t)
      (by simp; omega) (by simp; omega) (by simp)
    have reach := origin_sound inside ends
    simp [agree, View.at, whole] at equal reach
    rw [Int.add_sub_assoc, Int.add_assoc, spelled d _ (by omega) (by omega) (by omega), ← equal]
    congr 1; omega
  · refine clear.resolve_right fun ⟨back, never⟩ => ?_
    refine Bool.false_ne_true <| always_sound inside never (t - h) (by simp; omega) (by simp; omega) <|
      List.forall_mem_map.mpr fun a mem => ?_
    have := le_sound inside (back a mem)
    have reach := origin_sound inside never _ (List.mem_map_of_mem mem)
    simp only [View.at, at_sub, at_constant, Nat.beq_eq] at *
    rw [← marked a mem, show t - a.back.at e = h + (t - h - a.back.at e) by omega,
      spelled d _ (by omega) (by omega) (by omega)]
    congr 1; omega

theorem Leads.then {g region source middle target first second} (one : Leads g region source middle first)
    (other : Leads g region middle target second) : Leads g region source target (first.add second) := by
  intro e moves inside listed positive h late seen
  obtain ⟨d, long, floor, seen, clear⟩ := one e moves inside listed positive h late seen
  obtain ⟨d', long', floor', seen, clear'⟩ := other e moves inside listed positive _ (by omega) seen
  refine ⟨d + d', by simp [Length.at, long, long'], by simp [Length.floor]; omega,
    by simpa [Int.add_assoc] using seen, fun t _ _ => ?_⟩
  if t < h + d then exact clear t ‹_› ‹_› else exact clear' t (by omega) (by omega)

theorem seen_change {f : Form → Form} {e e'} (equal : ∀ x, (f x).at e = x.at e') (codes window h) :
    Seen codes (change f window) e h ↔ Seen codes window e' h := by
  have both : (total (change f window)).at e = (total window).at e' ∧
      ∀ t, text e (change f window) t = text e' window t := by
    induction window <;> simp_all [change, text, Block.at]
  simp only [Seen, both]

/-- If each round leads from its window to that of the next, the drift leads from the first to the last. -/
theorem drift {g : Game} {region : Region} {count window length}
    (round : Leads g.inner (region.inner count) window (change .later window) length)
    (ok : (le region (constant 0) count && length.depth ≤ 1) = true) :
    Leads g region (change (constant 0).put window) (change count.put window) (.sum count length) := by
  intro e moves inside listed positive h late seen
  simp only [Bool.and_eq_true, decide_eq_true_eq] at ok
  obtain ⟨rounds, whole⟩ := Int.eq_ofNat_of_zero_le (at_constant 0 e ▸ le_sound inside ok.1)
  obtain ⟨a, b, c, each⟩ := quadratic e length ok.2
  rw [seen_change (at_put _ · e), at_constant] at seen
  suffices ∀ j : Nat, j ≤ rounds → ∃ d : Nat,
      d = (Length.sum (constant j) length).at e ∧ Seen (code moves) window (j :: e) (h + d) ∧
      ∀ t, h ≤ t → t < h + d → Marked (code moves) g.mark e t → g.mark = [] by
    obtain ⟨d, long, seen, clear⟩ := this rounds (Nat.le_refl _)
    exact ⟨d, by simpa only [Length.at, at_constant, whole] using long, by simp [Length.floor],
      by rwa [seen_change (at_put _ · e), whole], clear⟩
  intro j
  induction j with
  | zero => exact fun _ => ⟨0, by simp [Length.at], by simpa using seen, by omega⟩
  | succ j ih =>
    intro _
    obtain ⟨d, long, seen, clear⟩ := ih (by omega)
    obtain ⟨d', long', -, seen, clear'⟩ := round (j :: e) moves (inside_inner inside (by omega) (by omega))
      (by simpa [Game.inner, Function.comp_def] using listed) positive _ (by omega) seen
    rw [seen_change (at_later · j e)] at seen
    refine ⟨d + d', ?_, by simpa [Int.add_assoc] using seen, fun t _ _ marked => ?_⟩
    · simp only [Rat.natCast_add, long, long', Length.at, each, at_constant, Rat.intCast_natCast,
        Rat.intCast_ofNat, Rat.natCast_ofNat]
      generalize (j : Rat) = x
      clear ih clear clear' long long' each positive; grind
    if t < h + d then exact clear t ‹_› ‹_› marked else
    simpa [Game.inner] using clear' t (by omega) (by omega) (by simpa [Marked, Game.inner] using marked)
