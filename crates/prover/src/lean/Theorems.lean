/-! From a walk that comes back to its window, to the statement of a theorem. -/

/-- The heaps below 0. -/
def nowhere (largest : Form) : List Block := [⟨.all 0, 1, 0, largest⟩]
/-- One heap. -/
def letter (code : Nat) : Block := ⟨.all code, 1, 0, constant 1⟩

theorem seen_nowhere (moves largest e) : Seen (code moves) (nowhere largest) e 0 := fun t _ below => by
  simp [nowhere] at below ⊢
  simp [code, text, Block.at, Word.at]; omega

theorem seen_letter {codes c window e h} (seen : Seen codes (letter c :: window) e h)
    (long : 0 ≤ (total window).at e) : codes (h - (total window).at e - 1) = c ∧ Seen codes window e h := by
  simp only [Seen, total_cons, at_add, letter, at_constant, text] at seen
  refine ⟨Eq.trans (by congr 1; omega) (seen 0 (by omega) (by omega)), fun t _ _ => ?_⟩
  have := seen (t + 1) (by omega) (by omega)
  rw [if_neg (by omega), Int.add_sub_cancel] at this
  rw [← this]; congr 1; omega

/-- At every point of the region the claim holds, with a preperiod and a period of these lengths. -/
def Holds (claim : List Nat → Nat → Nat → Prop) (region : Region) (forms : List Form)
    (preperiod period : Length) : Prop :=
  ∀ e moves, Inside region e → forms.map (·.at e) = moves.map Nat.cast → (∀ s ∈ moves, 0 < s) →
    0 < period.floor.at e → ∃ q p : Nat, q = preperiod.at e ∧ p = period.at e ∧ claim moves q p

/-- The window has `width` heaps, which no move exceeds, and which all lie in the lead. -/
def isWindow (region : Region) (moves : List Form) (window : List Block) (width : Form)
    (lead : Length) : Bool :=
  same region width (total window) && le region (constant 0) width && le region width lead.floor &&
    moves.all (le region · width)

theorem window_sound {region forms window width lead e} {moves : List Nat} {h : Nat}
    (ok : isWindow region forms window width lead = true) (inside : Inside region e)
    (listed : forms.map (·.at e) = moves.map Nat.cast) (positive : ∀ s ∈ moves, 0 < s)
    (long : h = lead.at e) (floor : lead.floor.at e ≤ h) :
    0 ≤ (total window).at e ∧ ∃ q : Nat, q = (lead.add (.form (width.times (-1)))).at e ∧
      h = q + (total window).at e ∧ width.at e = (total window).at e ∧
      ∀ p : Nat, 0 < p → Seen (code (moves.map Nat.cast)) window e h →
        Seen (code (moves.map Nat.cast)) window e (h + p) → Repeats moves q p := by
  simp only [isWindow, Bool.and_eq_true, List.all_eq_true] at ok
  obtain ⟨⟨⟨wide, forward⟩, fits⟩, bounded⟩ := ok
  have wide := same_sound inside wide
  have forward := at_constant 0 e ▸ le_sound inside forward
  have fits := le_sound inside fits
  obtain ⟨q, start⟩ : ∃ q : Nat, q = h + (width.times (-1)).at e :=
    ⟨(h - width.at e).toNat, by simp only [at_eq, on_times] at *; omega⟩
  have : (width.times (-1)).at e = -width.at e := by simp [at_eq]
  refine ⟨by omega, q, ?_, by omega, wide, fun p _ first second => ⟨‹_›, fun heap _ => ?_⟩⟩
  · rw [← Rat.intCast_natCast q, start, Rat.intCast_add, Rat.intCast_natCast, long]; rfl
  have := repeats_of_window (moves := moves.map Nat.cast) (q := q) (p := p) (largest := width.at e)
    (by omega) (by omega)
    (fun s mem => ⟨by obtain ⟨s, move, rfl⟩ := List.mem_map.mp mem; have := positive s move; omega,
      by obtain ⟨s, move, rfl⟩ := List.mem_map.mp (listed ▸ mem); exact le_sound inside (bounded s move)⟩)
    (fun t _ _ => by
      have := (second (t - q) (by omega) (by omega)).trans (first (t - q) (by omega) (by omega)).symm
      refine Eq.trans ?_ (this.trans ?_) <;> congr 1 <;> omega) heap (by omega)
  rw [code_cast moves (heap + p) (by omega), code_cast moves heap rfl] at this
  omega

theorem repeats {forms region largest window lead loop} (width)
    (first : Leads ⟨forms, []⟩ region (nowhere largest) window lead)
    (second : Leads ⟨forms, []⟩ region window window loop)
    (ok : isWindow region forms window width lead = true) :
    Holds Repeats region forms (lead.add (.form (width.times (-1)))) loop := by
  intro e moves inside listed positive _
  have cast : ∀ s ∈ moves.map (Nat.cast (R := Int)), 0 < s := by simpa using positive
  obtain ⟨h, long, floor, seen, -⟩ := first e _ inside listed cast 0 (by omega) (seen_nowhere _ _ _)
  rw [Int.zero_add] at seen
  obtain ⟨p, period, _, again, -⟩ := second e _ inside listed cast h (by omega) seen
  obtain ⟨-, q, preperiod, -, -, repeats⟩ := window_sound ok inside listed positive long floor
  exact ⟨q, p, preperiod, period, repeats p (by omega) seen again⟩

/-- The last heap of the window is marked, and the anchors lie no more than `width` heaps back. -/
def isMarked (region : Region) (mark : List Anchor) (window : List Block) (width : Form) : Bool :=
  !mark.isEmpty && mark.all fun a => le region (constant 0) a.back && le region a.back width &&
    always region (· == [a.code]) (constant 0) [letter 0]
      [⟨(a.back.add (constant 1)).sub (total window), window, fun _ => true⟩]

/-- The preperiod is least as the window follows two different codes. The period is least as just one of
its heaps is marked, and a shorter period would shift that heap onto another marked one. -/
theorem least {forms mark region largest a b window marked next lead up down} (width)
    (first : Leads ⟨forms, []⟩ region (nowhere largest) (letter a :: window) lead)
    (before : Leads ⟨forms, mark⟩ region (letter a :: window) marked up)
    (step : Leads ⟨forms, []⟩ region marked next (.form ⟨1, []⟩))
    (after : Leads ⟨forms, mark⟩ region next (letter b :: window) down)
    (ok : (isWindow region forms window width lead && isMarked region mark next width &&
      a != b) = true) :
    Holds Least region forms (lead.add (.form (width.times (-1)))) (up.add (.add (.form ⟨1, []⟩) down)) := by
  intro e moves inside listed positive _
  simp only [isMarked, Bool.and_eq_true, List.all_eq_true, bne_iff_ne, Bool.not_eq_true',
    List.isEmpty_eq_false_iff] at ok
  obtain ⟨⟨ok, some, anchors⟩, differ⟩ := ok
  have cast : ∀ s ∈ moves.map (Nat.cast (R := Int)), 0 < s := by simpa using positive
  obtain ⟨h, long, floor, seen, -⟩ := first e _ inside listed cast 0 (by omega) (seen_nowhere _ _ _)
  rw [Int.zero_add] at seen
  obtain ⟨u, upward, -, shown, early⟩ := before e _ inside listed cast h (by omega) seen
  obtain ⟨one, single, -, stepped, -⟩ := step e _ inside listed cast _ (by omega) shown
  obtain rfl : one = 1 := Rat.natCast_inj.mp single
  obtain ⟨d, downward, -, again, late⟩ := after e _ inside listed cast _ (by omega) stepped
  obtain ⟨forward, q, preperiod, start, wide, repeats⟩ := window_sound ok inside listed positive long floor
  obtain ⟨p, sum⟩ : ∃ p, p = u + (1 + d) := ⟨_, rfl⟩
  rw [show (h + u + (1 : Nat) + d : Int) = h + p by omega] at again late
  have ⟨hasA, seen⟩ := seen_letter seen forward
  have ⟨hasB, again⟩ := seen_letter again forward
  have repeats := repeats p (by omega) seen again
  refine ⟨q, p, preperiod, by rw [sum, Rat.natCast_add, Rat.natCast_add, upward, downward]; rfl, repeats,
    fun q' p' other => ⟨Nat.le_of_not_lt fun _ => ?_, Nat.le_of_not_lt fun _ => ?_⟩⟩
  · rw [code_cast moves (q - 1) (by omega)] at hasA
    rw [code_cast moves (q - 1 + p) (by omega), (repeats_from other repeats).2 _ (by omega)] at hasB
    omega
  have shift {p} (repeats : Repeats moves q p) t (_ : (h : Int) ≤ t) :
      Marked (code (moves.map Nat.cast)) mark e (t + p) ↔ Marked (code (moves.map Nat.cast)) mark e t :=
    forall_congr' fun a => forall_congr' fun mem => by
      have := le_sound inside (anchors a mem).1.2
      rw [code_cast moves ((t - a.back.at e).toNat + p) (by omega),
        code_cast moves (t - a.back.at e).toNat (by omega), repeats.2 _ (by omega)]
  have here : Marked (code (moves.map Nat.cast)) mark e (h + u) := fun a mem => by
    have back := le_sound inside (anchors a mem).1.1
    have reach := origin_sound inside (anchors a mem).2
    have read := always_sound inside (anchors a mem).2 0 (by simp) (by simp [letter]) (by simp)
    simp [View.at] at back reach read
    rw [← read, ← stepped _ (by omega) (by omega)]; congr 1; omega
  have there := (shift (repeats_from repeats other) _ (by omega)).mpr here
  have := other.1
  if u + p' < p then exact some (late _ (by omega) (by omega) there) else
  refine some (early (h + u + p' - p) (by omega) (by omega) ((shift repeats _ (by omega)).mp ?_))
  rwa [Int.sub_add_cancel]

/-- A formula as a theorem states it: a difference of natural numbers, over a denominator. -/
structure Formula where (added taken denominator : Nat)

abbrev Formula.Gives (f : Formula) (n : Nat) (length : Rat) : Prop :=
  (0 < f.denominator ∧ n = (f.added - f.taken) / f.denominator) ∧ f.added = f.taken + f.denominator * length

theorem Formula.Gives.eq {f : Formula} {n m : Nat} (gives : f.Gives n m) : n = m := by
  have : f.added = f.taken + f.denominator * m := Rat.natCast_inj.mp (by simpa using gives.2)
  rw [gives.1.2, this, Nat.add_sub_cancel_left, Nat.mul_div_cancel_left _ gives.1.1]

theorem Holds.at {claim region forms preperiod period e} {moves : List Nat} {q p : Nat}
    (holds : Holds claim region forms preperiod period) (inside : Inside region e) (first second : Formula)
    (described : (forms.map (·.at e) = moves.map Nat.cast ∧ (∀ s ∈ moves, 0 < s) ∧ 0 < period.floor.at e) ∧
      first.Gives q (preperiod.at e) ∧ second.Gives p (period.at e)) : claim moves q p := by
  obtain ⟨⟨listed, positive, floor⟩, one, other⟩ := described
  obtain ⟨q', p', start, long, claimed⟩ := holds e moves inside listed positive floor
  rw [← start] at one
  rw [← long] at other
  rwa [Formula.Gives.eq one, Formula.Gives.eq other]

theorem restate {claim : List Nat → Nat → Nat → Prop} {moves q p q' p'} (claimed : claim moves q p)
    (one : q' = q) (other : p' = p) : claim moves q' p' := one ▸ other ▸ claimed

/-- Shows that the moves and the formulas of a theorem are those of a walk. -/
macro "describe" : tactic => `(tactic| (
  refine ⟨?_, ⟨by dsimp only; omega, ?_⟩, by dsimp only; omega, ?_⟩
  · simp only [Length.floor, at_add, at_constant]
    simp [Form.at] <;> omega
  all_goals
    simp only [Length.at, Form.at, Form.times, List.map, dot_cons, nil_dot, Rat.intCast_add,
      Rat.intCast_mul, Rat.intCast_neg, Rat.intCast_ofNat, Rat.intCast_natCast, Rat.natCast_add,
      Rat.natCast_mul, Rat.natCast_pow, Rat.natCast_ofNat]
    grind only))
