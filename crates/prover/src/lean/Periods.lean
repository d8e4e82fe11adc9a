/-! Facts about the values of a game and their periods. -/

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
