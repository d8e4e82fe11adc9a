/-- The least natural number that is not among `values`. -/
def mex (values : List Nat) : Nat :=
  ((List.range values.length).find? (· ∉ values)).getD values.length

/-- The value of a heap, from the values of its options. -/
def rule (options : List Nat) : Nat := mex options

/-- The value of `heap` in the game where a move takes away one of `moves`. -/
def value (moves : List Nat) (heap : Nat) : Nat :=
  rule <| moves.filterMap fun s =>
    if _ : 0 < s ∧ s ≤ heap then some (value moves (heap - s)) else none
termination_by heap

/-- The player who moves from `heap` can force a win. -/
def Wins (moves : List Nat) (heap : Nat) : Prop :=
  ∃ s ∈ moves, ∃ _ : 0 < s ∧ s ≤ heap, ¬ Wins moves (heap - s)
termination_by heap

/-- From the heap `preperiod` on, the values repeat with `period`. -/
def Repeats (moves : List Nat) (preperiod period : Nat) : Prop :=
  0 < period ∧ ∀ heap, preperiod ≤ heap → value moves (heap + period) = value moves heap

/-- They do, and neither number could be smaller. -/
def Least (moves : List Nat) (preperiod period : Nat) : Prop :=
  Repeats moves preperiod period ∧ ∀ q p, Repeats moves q p → preperiod ≤ q ∧ period ≤ p

theorem mex_eq_zero (values : List Nat) : mex values = 0 ↔ 0 ∉ values := by
  cases values with
  | nil => simp [mex]
  | cons first rest =>
    rw [mex, List.length_cons, List.range_succ_eq_map, List.find?_cons]
    by_cases zero : 0 ∈ first :: rest
    · simp only [zero, not_true, decide_false, List.find?_map]
      cases List.find? _ (List.range rest.length) <;> simp
    · simp only [zero, not_false_eq_true, decide_true, Option.getD_some]

/-- The value 0 means a loss for the player who moves. -/
theorem zero_is_loss (moves : List Nat) (heap : Nat) : value moves heap = 0 ↔ ¬ Wins moves heap := by
  induction heap using Nat.strongRecOn with | ind heap smaller => ?_
  rw [value, Wins]
  generalize listed : moves.filterMap _ = options
  have none : options = [] ↔ ∀ s ∈ moves, ¬ (0 < s ∧ s ≤ heap) := by simp [← listed]
  have zero : 0 ∈ options ↔ ∃ s ∈ moves, ∃ _ : 0 < s ∧ s ≤ heap, ¬ Wins moves (heap - s) := by
    simp only [← listed, List.mem_filterMap, Option.dite_none_right_eq_some, Option.some.injEq]
    exact exists_congr fun s => and_congr_right fun _ => exists_congr fun _ => smaller _ (by omega)
  have := mex_eq_zero options
  simp only [rule, ← zero]
  try simp only [← none]
  clear smaller listed none zero
  grind
