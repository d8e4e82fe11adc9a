#!/usr/bin/env bash
# Makes docs/gallery.md, its figures in docs/figures, and the quick tables in data.
# Usage: scripts/gallery.sh [FOLDER WITH THE BINARY]; without a folder it builds a release binary.
set -euo pipefail
# shellcheck source=scripts/scratch.sh
source "$(dirname "$0")/scratch.sh"
mkdir figures data

# figure NAME CAPTION COMMAND: runs the command, and prints it above what it drew.
figure() {
    local command="$3 --out $1.svg"
    (cd figures && bash -o pipefail -c "$command --quiet")
    # shellcheck disable=SC2016 # The backticks are Markdown.
    printf '\n%s\n\n```sh\n%s\n```\n\n![%s](figures/%s.svg)\n' "$2" "$command" "$1" "$1"
}

# table NAME CONTENT COMMAND: saves what the command prints, and prints a row about it.
table() {
    bash -o pipefail -c "$3 --quiet" > "data/$1.csv"
    # shellcheck disable=SC2016
    printf '| [%s.csv](../data/%s.csv) | %s | `%s` |\n' "$1" "$1" "$2" "$3"
}

section() {
    printf '\n## %s\n' "$1"
}

{
    cat << 'END'
# Gallery

This page shows every kind of figure that `sprague plot` draws, below the command that draws it.
[Figures](figures.md) explains the flags. `scripts/gallery.sh` writes this page, its figures and its tables.
END

    section 'Sequences'
    figure period 'One period to a row.' \
        'sprague plot sequence 2,5,7'
    figure sequence 'The longest preperiod of three moves up to 256. Its pattern drifts until the period takes over.' \
        'sprague plot sequence 73,182,254'
    figure kayles 'Kayles, with its last exception at heap 70.' \
        'sprague plot sequence kayles --width 8.5cm'
    figure growth 'Subtract-a-square: the losing heaps and the largest nim-value.' \
        'sprague plot growth squares --heaps 2^20'

    section 'Sweeps'
    figure period-map "Flammenkamp's picture. The period divides none of the sums only on the line c = a + b." \
        'sprague plot period-map --largest 1024'
    figure exact-map 'The same for all large c at once, from proved cones.' \
        'sprague plot period-map --exact --cover 0.75'
    figure zoomed-map 'A part of that map, enlarged, with a marked set.' \
        'sprague plot period-map --exact --x-range 0.3..0.45 --y-range 0.75..0.9 --cover 0.9 --mark 35,82,100'
    figure preperiod-map 'The preperiods over the same triangle.' \
        'sprague plot period-map --largest 400 --view preperiod'
    figure records 'The longest period grows about as the square of the largest move.' \
        'sprague plot records --max 256 --log --fit power'
    figure histogram 'The periods of all three-move sets up to 128.' \
        'sprague plot histogram --max 128 --log'
    figure scatter 'Their preperiods against their periods, as a density. The strip holds those without a preperiod.' \
        'sprague plot scatter --max 128 --x period --y preperiod --log'
    figure family 'A family with its conjectured formulas, at the width of a column.' \
        'sprague plot scatter --family 2,5,c --for c=8..60 --x c --fit formula --width 8.5cm'

    figure series 'Three families in one plot.' \
        "sprague plot scatter --family 1,b,c --for 'b=4..8 step 2' --for c=9..70 --x c --series b"
    figure heatmap 'The preperiods of {1, b, c}.' \
        "sprague plot heatmap --family 1,b,c --for 'b=2..40 step 2' --for c=b+1..120 --x c --y b --colour preperiod --log"
    figure classes 'Which sum is the period of {3, b, c}.' \
        "sprague plot heatmap --family 3,b,c --for b=4..60 --for c=b+1..120 --x c --y b --class '3+b: period = 3+b' --class '3+c: period = 3+c' --class 'b+c: period = b+c'"

    section 'Graphs'
    figure putnam "Putnam 2025 A3. Bob answers along the orange edges. They pair off each small grid but for its corner, and the corners form that pattern again." \
        'sprague plot putnam 4'
    figure putnam-matching 'The matching that the program finds by itself.' \
        'sprague plot putnam 4 --view matching'
    figure putnam-graph 'The graph alone, for three digits and in greys.' \
        'sprague plot putnam 3 --view graph --greyscale'
    figure putnam-centrality 'The string 1111 is the closest to all others.' \
        'sprague plot putnam 4 --view centrality'
    figure putnam-degrees 'The degrees.' \
        'sprague plot putnam 4 --view degrees --width 8.5cm'
    figure putnam-adjacency 'The adjacency matrix.' \
        'sprague plot putnam 4 --view adjacency --width 8.5cm'
    figure geography 'Vertex geography: a start wins if every maximum matching covers it.' \
        "echo 'graph { a--b--c--a; c--d--e; d--f; d--g--h--i--j--g }' | sprague plot geography -"

    section 'Vector games'
    figure vector 'Three moves give three wedges, each with its own mosaic.' \
        "sprague plot vector '(1,2),(2,3),(3,1)' --size 120 --outcome"
    figure vector-values 'The nim-values near the origin.' \
        "sprague plot vector '(1,2),(2,3),(3,1)' --size 24x16"
    figure wythoff "The losing positions of Wythoff's game." \
        'sprague plot vector wythoff --size 500 --outcome --width 8.5cm'

    section 'Games of chance'
    figure chance 'With random moves that are all odd, the chances of even and odd heaps have different limits.' \
        'sprague plot chance subtraction 3,5 --heaps 0..120 --distance'
    figure race "The first player's advantage fades as the target grows." \
        'sprague plot chance race --steps 1,2 --target 1..40'
    figure dice 'How long six dice last.' \
        'sprague plot chance dice 6'
    figure leader 'The rounds of an election grow with the logarithm of the number of players.' \
        'sprague plot chance leader 1..64'
    figure learning "Noisy learning in the prisoner's dilemma." \
        "printf '%s\\n' me,you,mine,yours C,C,3,3 C,D,0,4 D,C,4,0 D,D,1,1 | sprague plot chance learning - --population"
    figure burn-off 'Burn-off chip-firing on the Petersen graph.' \
        "echo 'IheA@GUAo' | sprague plot burn-off -"

    section 'Tables'
    printf '\n| File | Content | Command |\n|---|---|---|\n'
    table three-moves-256 'Totals and records of the three-move sets, by largest move' \
        'sprague sweep --max 256 --format csv'
    table any-moves-nim 'The same for sets of any size' \
        'sprague sweep --max 18 --size any --format csv'
    table any-moves-outcome 'The same for their outcomes' \
        'sprague sweep --max 18 --size any --outcome --format csv'
    table cubic-family 'The family of Althöfer and Bültermann' \
        'sprague sweep --family n,4n,12n+1,16n+1 --for n=1..26 --outcome --rows -'
    table squares-growth 'Subtract-a-square: losing heaps and largest value up to n' \
        'sprague plot growth squares --heaps 2^20 --out /dev/null --data -'
    table putnam 'The Putnam state graphs' \
        'sprague putnam 1..10 --format csv'
    table chance-limits 'The limits of the randomised subtraction games with two moves' \
        'sprague chance subtraction --max 25 --size 2 --format csv'
} > gallery.md

# Nothing is replaced until everything is made.
mkdir -p "$root/docs/figures" "$root/data"
cp figures/*.svg "$root/docs/figures"
cp data/*.csv "$root/data"
cp gallery.md "$root/docs"
