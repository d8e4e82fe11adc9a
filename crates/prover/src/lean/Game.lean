/-- The least natural number that is not among `values`. -/
def mex (values : List Nat) : Nat :=
  ((List.range (values.length + 1)).find? (· ∉ values)).getD 0

/-- The value of a heap, from the values of its options. -/
def rule (options : List Nat) : Nat := mex options

/-- The value of `heap` in the game where a move takes away one of `moves`. -/
def value (moves : List Int) (heap : Int) : Nat :=
  rule <| moves.filterMap fun s =>
    if _ : 0 < s ∧ s ≤ heap then some (value moves (heap - s)) else none
termination_by heap.toNat
decreasing_by omega

/-- From the heap `preperiod` on, the values repeat with `period`. -/
def Repeats (moves : List Int) (preperiod period : Int) : Prop :=
  0 < period ∧ ∀ heap, preperiod ≤ heap → value moves (heap + period) = value moves heap
