#!/usr/bin/env bash
# Has Lean 4 check a theorem of each kind, and refuse false ones.
# Without `lean` on the path it is installed from conda-forge into LEAN_PREFIX (3.7 GB).
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v lean >/dev/null; then
    prefix=${LEAN_PREFIX:-$PWD/target/lean}
    [[ -x $prefix/bin/lean ]] || micromamba create -y -q -p "$prefix" -c conda-forge lean4
    PATH=$prefix/bin:$PATH
fi
if [[ -z ${SPRAGUE:-} ]]; then
    cargo build --release --quiet -p sprague
    SPRAGUE=target/release/sprague
fi
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

# Lean accepts the file without a word, and its theorems rest on Lean's own three axioms at most.
accepted() {
    local file=$folder/$1.lean start=$SECONDS output
    shift
    "$SPRAGUE" "$@" --quiet --lean "$file" >/dev/null
    printf '#print axioms %s\n' period zero_is_loss | cat "$file" - >"$folder/Axioms.lean"
    output=$(lean "$folder/Axioms.lean") || { echo "$output" >&2; exit 1; }
    if [[ -z $output ]] || grep -Ev 'axioms: \[((propext|Classical.choice|Quot.sound),? ?)*\]$' <<<"$output"; then
        echo "unexpected output from Lean for: $*" >&2
        exit 1
    fi
    echo "accepted in $((SECONDS - start)) s: $*"
}

# Lean refuses the file once the sed script has made it false.
refused() {
    sed -E "$2" "$folder/$1.lean" >"$folder/False.lean"
    if cmp -s "$folder/$1.lean" "$folder/False.lean" || lean "$folder/False.lean" >/dev/null; then
        echo "not refused: $1 with $2" >&2
        exit 1
    fi
    echo "refused: $1 with $2"
}

accepted Set prove 2,5,7
accepted Misere prove 2,8,13 --misere
accepted Long prove 50,101,151
accepted Huge prove 1,3,1000000001 --outcome
accepted Cone atlas --at 100,130,170
accepted Narrow atlas --at 1009,3571,7919 --misere --outcome
accepted Family prove --family 1,4,5n --for n=1..
accepted Residues prove --family 2,5,c --for c=6..
accepted Steps prove --family 1,2n,4n+1 --for 'n=1.. step 2' --outcome

# A false statement, a false claim behind it as well, and another game.
refused Set 's/^(theorem period.*) 22 :=/\1 21 :=/'
refused Set 's/^(theorem period.*) 22 :=/\1 21 :=/; /^def claim0/s/⟨22,/⟨21,/'
# A period that holds but is not the least, and likewise a preperiod.
refused Set 's/^(theorem period.*) 22 :=/\1 44 :=/; /^def claim0/s/⟨22,/⟨44,/'
refused Set 's/^(theorem period.*) 0 22 :=/\1 1 22 :=/'
refused Cone '/2\*a ≥ c/s/2\*a/3*a/'
refused Family 's/\(_ : 2 ≤ n\)/(_ : 1 ≤ n)/'
refused Set 's/:= mex options/:= mex options + 1/'
