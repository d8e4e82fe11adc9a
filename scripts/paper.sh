#!/usr/bin/env bash
# Makes docs/paper/paper.pdf and paper-two-columns.pdf from paper.tex and sprague's untouched output.
# It fails on an overfull box, there or in the LaTeX of other commands, in one column or in two.
# Needs Debian's texlive-latex-recommended and lmodern.
#
#   scripts/paper.sh [FOLDER WITH THE BINARY]
set -euo pipefail
# shellcheck source=scripts/scratch.sh
source "$(dirname "$0")/scratch.sh"
mkdir parts

typeset_cleanly() {
    # The second pass settles the references. With a fixed date, the PDF has the same bytes each time.
    for _ in 1 2; do
        SOURCE_DATE_EPOCH=0 pdflatex -interaction=nonstopmode -halt-on-error "$1" >/dev/null ||
            { grep -A 5 '^!' "$1.log"; exit 1; }
    done
    if grep -A 3 -E '^Overfull|Float too large' "$1.log"; then exit 1; fi
}

figure() { sprague plot "${@:2}" --width "$width" --no-notes --quiet --out "parts/$1.tex"; }
latex() { sprague "${@:2}" --format latex --quiet >"parts/$1.tex" || [ $? = 3 ]; }

sprague sweep --family 1,b,c --for 'b=2..24 step 2' --for c=b+1..200 --outcome --quiet --rows rows.csv >/dev/null
sprague sweep --max 48 --out run --quiet >/dev/null

# paper NAME CLASS-OPTIONS WIDTH: typesets the paper, with figures and tables for a column of this width.
# shellcheck disable=SC2016 # The dollars are for LaTeX.
paper() {
    local width=$3
    figure families scatter rows.csv --where '4 <= b <= 8' --x c --series b --x-range 0..70 \
        --title 'The games $\{1,b,c\}$' --x-label '$c$' --y-label 'period $\pi$'
    figure preperiods heatmap rows.csv --x c --y b --colour preperiod --log
    figure sequence sequence 1,8,29 --outcome --title ''
    figure map period-map --largest 2000 --x-range 500..800 --y-range 1300..1600 --mark 640,1500,2000 --title ''
    figure putnam putnam 3 --title ''
    latex longest table rows.csv --width "$width" --number 'rank' --sort -preperiod --head 6 \
        --columns '"$S$"=set,"$\rho(S)$"=preperiod,"$\pi(S)$"=period,c//(b+1)'
    latex records table run --width "$width" --where 'largest >= 36' \
        --columns 'c=largest,"$\max \pi$"=longest_period,"at"=longest_period_set,"$\max \rho$"=longest_preperiod'
    sed "s/^\\\\documentclass{/\\\\documentclass[$2]{/" "$root/docs/paper/paper.tex" >"$1.tex"
    typeset_cleanly "$1"
    cp "$1.pdf" "$root/docs/paper"
}

latex fit fit rows.csv --by c --where 'b = 8'
latex conjecture fit rows.csv --column preperiod --by 'b,c,k=c//(b+1)' \
    --where 'k >= 1 and c > b+1 and c mod (b+1) mod 2 = 0 and 2k < b - c mod (b+1) - 2'
latex theorem prove --family 1,4,5n --for n=2..
latex law prove --family a,2a,c --for a=1.. --for c=2a+1..
paper paper onecolumn 345pt
paper paper-two-columns twocolumn 229pt

# tables CLASS-OPTIONS WIDTH: typesets the LaTeX of each command in the file `commands`.
tables() {
    {
        printf '%s\n' "\\documentclass[$1]{article}" '\usepackage{amsmath,amsthm,booktabs}' \
            '\newtheorem{theorem}{Theorem}\begin{document}'
        while read -ra command; do
            latex table "${command[@]}" --width "$2"
            cat parts/table.tex
            echo
        done <commands
        printf '%s\n' '\end{document}'
    } >tables.tex
    typeset_cleanly tables
}

cat >commands <<'END'
sweep --max 64
sweep --size any --max 18
sweep --max 10^12 --sample 20
sweep --codes 0.xx --limit 2000
period 1..200
period 1000000001,2000000003,3000000004
values squares --heaps 0..199
losing 2,5,7 --heaps 0..500
play 1,2@4 kayles@7
expansion 3,11,15
complexity 11,51,111
fit rows.csv --by c --where b=24
prove --family 1,20,c --for c=21..
atlas --at 100,130,370
putnam 1..10
putnam 3 --centrality
vector wythoff
chance subtraction 1,2 --heaps 0..300
chance subtraction --max 7
chance race --steps 1,2 --target 1..25
chance race --steps -1,2 --target 1..3
chance dice 1..6
chance leader 2..9
oeis --list
END
tables onecolumn 345pt
tables twocolumn 229pt
