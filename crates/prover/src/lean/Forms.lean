/-! Linear forms, and how they are compared throughout a region.

The kernel unfolds a recursor several times faster than a definition by cases. So whatever it runs
often is written with recursors, here and below. -/

def allOf (list : List α) (test : α → Bool) : Bool :=
  list.rec true fun a _ rest => (test a).rec false rest

def anyOf (list : List α) (test : α → Bool) : Bool :=
  list.rec false fun a _ rest => (test a).rec rest true

def atMost (a b : Int) : Bool :=
  a.rec (fun m => b.rec m.ble fun _ => false) fun m => b.rec (fun _ => true) fun n => n.ble m

def sum (a b : Int) : Int :=
  let mixed (m n : Nat) : Int := (m.ble n).rec (.ofNat (m.sub n.succ)) (.negSucc (n.sub m))
  a.rec (fun m => b.rec (fun n => .ofNat (m.add n)) (mixed m))
    fun m => b.rec (mixed · m) fun n => .negSucc (m.add n).succ

def product (a b : Int) : Int :=
  a.rec (fun m => b.rec (fun n => .ofNat (m.mul n)) fun _ => a.mul b) fun _ => a.mul b

def dot (u : List Int) : List Int → Int :=
  u.rec (fun _ => 0) fun a _ rest v => v.rec 0 fun b v _ => sum (product a b) (rest v)

def plus (u : List Int) : List Int → List Int :=
  u.rec id fun a u rest v => v.rec (a :: u) fun b v _ => sum a b :: rest v

@[simp] theorem branch (a no yes : Bool) : a.rec no yes = if a then yes else no := by cases a <;> rfl
@[simp] theorem allOf_eq (list : List α) (test) : allOf list test = list.all test := by
  induction list <;> simp_all [allOf]
@[simp] theorem anyOf_eq (list : List α) (test) : anyOf list test = list.any test := by
  induction list <;> simp_all [anyOf]
@[simp] theorem atMost_iff (a b) : atMost a b = true ↔ a ≤ b := by
  rcases a with m | m <;> rcases b with n | n <;> simp [atMost] <;> omega
@[simp] theorem sum_eq (a b) : sum a b = a + b := by
  rcases a with m | m <;> rcases b with n | n <;> simp only [sum]
  · rfl
  · cases h : m.ble n <;> simp [← Bool.not_eq_true] at h ⊢ <;> omega
  · cases h : n.ble m <;> simp [← Bool.not_eq_true] at h ⊢ <;> omega
  · rfl
@[simp] theorem product_eq (a b) : product a b = a * b := by
  rcases a with m | m <;> rcases b with n | n <;> rfl
@[simp] theorem nil_dot (v) : dot [] v = 0 := rfl
@[simp] theorem dot_nil (u) : dot u [] = 0 := by cases u <;> rfl
@[simp] theorem dot_cons (a b u v) : dot (a :: u) (b :: v) = a * b + dot u v := by simp [dot]

theorem dot_plus : ∀ u v w, dot (plus u v) w = dot u w + dot v w
  | [], _, _ => by simp [plus]
  | _ :: _, [], _ => by simp [plus]
  | _, _, [] => by simp
  | a :: u, b :: v, c :: w => by
    show dot (sum a b :: plus u v) _ = _
    simp only [dot_cons, sum_eq, dot_plus u v w]; grind

theorem dot_times (a : Int) : ∀ u w : List Int, dot (u.map (a * ·)) w = a * dot u w
  | [], _ | _, [] => by simp
  | b :: u, c :: w => by simp only [List.map_cons, dot_cons, dot_times a u w]; grind

theorem dvd_dot {d : Int} : ∀ u w : List Int, (∀ a ∈ u, a % d = 0) → d ∣ dot u w
  | [], _, _ | _, [], _ => by simp
  | a :: u, c :: w, all => dot_cons .. ▸
    Int.dvd_add (Int.dvd_trans (Int.dvd_of_emod_eq_zero (all a (by simp))) (Int.dvd_mul_right a c))
      (dvd_dot u w fun a mem => all a (by simp [mem]))

/-- Values of the variables. The counter of the innermost drift comes first. -/
abbrev Point := List Int

/-- A constant, and a coefficient of each variable. -/
structure Form where
  c : Int
  slopes : List Int

/-- A point with the weight 1, or a direction with the weight 0. -/
structure Corner where
  weight : Int
  place : List Int
deriving DecidableEq

def Form.on (f : Form) (g : Corner) : Int := sum (product f.1 g.1) (dot f.2 g.2)
def Form.at (f : Form) (e : Point) : Int := f.c + dot f.slopes e
def Form.add (f g : Form) : Form := ⟨sum f.1 g.1, plus f.2 g.2⟩
def Form.times (a : Int) (f : Form) : Form := ⟨a * f.c, f.slopes.map (a * ·)⟩
def Form.sub (f g : Form) : Form := f.add (g.times (-1))
def constant (c : Int) : Form := ⟨c, []⟩
/-- The same form inside a drift, whose counter it ignores. -/
def Form.inner (f : Form) : Form := ⟨f.c, 0 :: f.slopes⟩
/-- The form in the round that `round` gives. -/
def Form.put (round f : Form) : Form := Form.add ⟨f.c, f.slopes.tail⟩ (round.times (f.slopes.headD 0))
/-- The form in the next round. -/
def Form.later (f : Form) : Form := ⟨f.c + f.slopes.headD 0, f.slopes⟩

theorem on_eq (f : Form) (g) : f.on g = f.c * g.weight + dot f.slopes g.place := by simp [Form.on]
theorem at_eq (f : Form) (e) : f.at e = f.on ⟨1, e⟩ := by simp [on_eq, Form.at]
theorem dot_round (u : List Int) (j e) : dot u (j :: e) = u.headD 0 * j + dot u.tail e := by
  cases u <;> simp
@[simp] theorem on_add (f f' : Form) (g) : (f.add f').on g = f.on g + f'.on g := by
  simp only [on_eq, Form.add, dot_plus, sum_eq]; grind
@[simp] theorem on_times (a) (f : Form) (g) : (f.times a).on g = a * f.on g := by
  simp only [on_eq, Form.times, dot_times]; grind
theorem on_put (round f : Form) (g) : (round.put f).on g = f.on ⟨g.weight, round.on g :: g.place⟩ := by
  rw [Form.put, on_add, on_times]; simp only [on_eq, dot_round]; grind
@[simp] theorem at_add (f g : Form) (e) : (f.add g).at e = f.at e + g.at e := by simp [at_eq]
@[simp] theorem at_sub (f g : Form) (e) : (f.sub g).at e = f.at e - g.at e := by
  simp [at_eq, Form.sub]; omega
@[simp] theorem at_constant (c e) : (constant c).at e = c := by simp [Form.at, constant]
@[simp] theorem at_inner (f : Form) (j e) : f.inner.at (j :: e) = f.at e := by simp [Form.at, Form.inner]
theorem at_put (round f : Form) (e) : (round.put f).at e = f.at (round.at e :: e) := by
  simp only [at_eq, on_put]
theorem at_later (f : Form) (j e) : f.later.at (j :: e) = f.at ((j + 1) :: e) := by
  simp only [Form.at, Form.later, dot_round]; grind

/-- A convex region, given by its corners. -/
abbrev Region := List Corner

def Inside (region : Region) (e : Point) : Prop :=
  ∀ f : Form, (∀ g ∈ region, 0 ≤ f.on g) → 0 ≤ f.at e

/-- Whether `low ≤ high` throughout the region. -/
def le (region : Region) (low high : Form) : Bool :=
  region.rec true fun g _ rest => (atMost (low.on g) (high.on g)).rec false rest

theorem le_sound {region low high e} (inside : Inside region e) (ok : le region low high = true) :
    low.at e ≤ high.at e := by
  have ok : allOf region (fun g => atMost (low.on g) (high.on g)) = true := ok
  simp only [allOf_eq, List.all_eq_true, atMost_iff] at ok
  have := inside (high.sub low) fun g mem => by have := ok g mem; simp [Form.sub]; omega
  simp at this; omega

/-- The region of one set, which has no variable. -/
def single : Region := [⟨1, []⟩]

theorem inside_single : Inside single [] := fun f all => at_eq f _ ▸ all _ (by simp [single])

/-- The region of a family, in which one variable is any natural number. -/
def ray : Region := [⟨1, [0]⟩, ⟨0, [1]⟩]

theorem inside_ray (k : Nat) : Inside ray [k] := fun f all => by
  simp [ray, on_eq, dot_round] at all
  have := Int.mul_nonneg all.2 (Int.natCast_nonneg k)
  simp [Form.at, dot_round]; omega

/-- The region inside a drift of `count` rounds. -/
def Region.inner (count : Form) (region : Region) : Region :=
  ([constant 0, count.sub (constant 1)].flatMap fun round =>
    region.map fun g => Corner.mk g.weight (round.on g :: g.place)).eraseDups

theorem inside_inner {region e j} {count : Form} (inside : Inside region e) (low : 0 ≤ j)
    (high : j < count.at e) : Inside (region.inner count) (j :: e) := fun f all => by
  have ends round (mem : round ∈ [constant 0, count.sub (constant 1)]) :=
    inside (round.put f) fun g corner => on_put .. ▸ all _ <|
      List.mem_eraseDups.mpr (List.mem_flatMap.mpr ⟨round, mem, List.mem_map_of_mem corner⟩)
  have first := ends (constant 0) (by simp)
  have last := ends (count.sub (constant 1)) (by simp)
  simp only [at_put, at_constant, at_sub] at first last
  generalize count.at e = n at *
  simp only [Form.at, dot_round] at first last ⊢
  generalize f.slopes.headD 0 = a at *
  if rising : 0 ≤ a then have := Int.mul_nonneg rising low; omega
  else have := Int.mul_le_mul_of_nonpos_left (a := a) (b := n - 1) (c := j) (by omega) (by omega); omega

/-- The triple `e` lies in the cone over the triangle `u`, `v`, `w`, by Cramer's rule. -/
def InTriangle (u v w e : Int × Int × Int) : Prop :=
  let det (u v w : Int × Int × Int) := u.1 * (v.2.1 * w.2.2 - v.2.2 * w.2.1) +
    u.2.1 * (v.2.2 * w.1 - v.1 * w.2.2) + u.2.2 * (v.1 * w.2.1 - v.2.1 * w.1)
  0 ≤ det e v w ∧ 0 ≤ det u e w ∧ 0 ≤ det u v e ∧ 0 < det u v w

/-- The region of all triples in a cone with these edges. -/
def cone (edges : List (Int × Int × Int)) : Region :=
  ⟨1, []⟩ :: edges.map fun (a, b, c) => ⟨0, [a, b, c]⟩

theorem inside_cone {edges} (a b c)
    (fan : ∃ pair ∈ edges.zip edges.tail, InTriangle (edges.headD (0, 0, 0)) pair.1 pair.2 (a, b, c)) :
    Inside (cone edges) [a, b, c] := fun f all => by
  obtain ⟨⟨v, w⟩, mem, du, dv, dw, d⟩ := fan
  have ⟨mv, mw⟩ := List.of_mem_zip mem
  have edge u (mem : u ∈ edges) := all _ (List.mem_cons_of_mem _ (List.mem_map_of_mem mem))
  have hu := Int.mul_nonneg du (edge (edges.headD (0, 0, 0)) (by cases edges <;> simp at mv ⊢))
  have hv := Int.mul_nonneg dv (edge v mv)
  have hw := Int.mul_nonneg dw (edge w (List.mem_of_mem_tail mw))
  have origin := all ⟨1, []⟩ (by simp [cone])
  have := Int.nonneg_of_mul_nonneg_right (b := dot f.slopes [a, b, c]) (by
    refine Int.le_trans (Int.add_nonneg (Int.add_nonneg hu hv) hw) (Int.le_of_eq ?_)
    clear du dv dw d hu hv hw all edge origin mem mv mw
    simp only [on_eq, dot_round, dot_nil]; grind) d
  simp [on_eq] at origin
  simp only [Form.at]; omega
