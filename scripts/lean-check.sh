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

# Lean refuses the file once the sed script has made it false. Its first error is shown.
refused() {
    local output
    sed -E "$2" "$folder/$1.lean" >"$folder/False.lean"
    if cmp -s "$folder/$1.lean" "$folder/False.lean" || output=$(lean "$folder/False.lean") ||
        ! output=$(grep -m 1 -o 'error.*' <<<"$output"); then
        echo "not refused: $1 with $2" >&2
        exit 1
    fi
    echo "refused: $1 with $2 ($output)"
}

accepted Set prove 2,5,7
accepted Misere prove 2,8,13 --misere
accepted Long prove 500,1001,1501
accepted Huge prove 1,3,1000000001 --outcome
accepted Cone atlas --at 100,130,170
accepted Narrow atlas --at 1009,3571,7919 --misere --outcome
accepted Family prove --family 1,4,5n --for n=1..
accepted Residues prove --family 2,5,c --for c=6..
accepted Steps prove --family 1,2n,4n+1 --for 'n=1.. step 2' --outcome
accepted Drift prove --family n+1,2n+3,3n+4 --for n=1..
accepted Preperiod prove --family 5n-2,5n+3,10n+2 --for n=1..
accepted Cubic prove --family 2n,5n,6n+1,8n+1 --for n=1.. --outcome
accepted LongCubic prove --family n,4n,12n+1,16n+1 --for n=1.. --outcome

# A false statement, and false lemmas behind it as well.
refused Set 's/^(theorem period.*) 22 :=/\1 21 :=/'
refused Set 's/ 22 :=/ 21 :=/; s/⟨22, 0, 1⟩/⟨21, 0, 1⟩/'
refused Drift 's/11\*n\+7/11*n+8/g'
refused Cubic 's/14\*n\^3\+11\*n/14*n^3+n^2+10*n/g'
# A period that holds but is not the least, and likewise a preperiod.
refused Set 's/ 22 :=/ 44 :=/; s/⟨22, 0, 1⟩/⟨44, 0, 1⟩/'
refused Set 's/ 0 22 :=/ 1 22 :=/; s/⟨0, 0, 1⟩/⟨1, 0, 1⟩/'
refused Drift 's/4\*n\^2\+11\*n\+7/8*n^2+22*n+14/g'
refused Preperiod 's/5\*n-3/5*n-2/g; s/5\*n, 3, 1⟩/5*n, 2, 1⟩/'
# More members than the theorem is true of.
refused Cone '/2\*a ≥ c/s/2\*a/3*a/'
refused Family 's/\(_ : 2 ≤ n\)/(_ : 1 ≤ n)/'
refused Preperiod 's/\(_ : 2 ≤ n\)/(_ : 1 ≤ n)/'
# Another rule, and another move in the statement and in the data alike.
refused Set 's/:= mex options/:= mex options + 1/'
refused Drift 's/3\*n\+4/3*n+5/; s/⟨7, \[3\]⟩\]/⟨8, [3]⟩]/g'
# False data: a wrong value inside a drift, and a mark of one anchor, which many heaps show.
refused Drift 's/\.all 3(, 1, 0, ⟨[0-9], \[-1, 1\]⟩)/.all 4\1/'
refused Drift '/def mark/s/⟩, ⟨⟨.*/⟩]/'
