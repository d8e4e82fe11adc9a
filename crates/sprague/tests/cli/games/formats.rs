//! Every kind of result in every format.

use crate::command::pipe;

/// Each question, with words of its text and the header of its table.
const QUESTIONS: [(&str, &str, &str); 22] = [
    ("stones 30", "Alice wins after 3 moves", "stones,winner,moves,left"),
    ("putnam 2", "Bob wins", "n,vertices,edges,"),
    ("putnam 2 --centrality", "closeness", "vertex,degree,partner,closeness"),
    ("geography -", "wins from every start", "graph,vertices,edges,matching,"),
    ("oeis A224327 --verify --terms 3", "three ways", "n,formula,edges,matrices,agree"),
    ("vector 2,1 1,3 --size 10", "loses 50 of 100", "size,positions,losing"),
    ("vector 2,1 1,3 --size 3 --values --outcome", "1  PP.", "x,y,outcome"),
    ("vector 2,1 1,3 --position 2,1", "by moving to (0,0)", "x,y,nim,winner"),
    ("vector 2,1 1,3 --row 0", "period 1 and preperiod 0", "row,kind,"),
    ("connected 1,2 --graph -", "nim-value is 1", "value,winner,move"),
    ("connected 1,2 --star 1,1,1", "nim-value is 1", "value,winner,move"),
    ("connected 1,2,3 --star 2,2 --grow", "period 4", "k,value"),
    ("burn-off -", "40 legal configurations", "length,games,probability"),
    ("burn-off - --count", "40 legal configurations", "vertices,edges,configurations"),
    ("burn-off - --seed a_1", "length 4", "seed,length,fired,chips"),
    ("chance subtraction 3,5", "tends to 3/8 for even n", "heap,chance"),
    ("chance subtraction --max 3", "limits", "set,gcd,period,alpha,even,odd"),
    ("chance race --steps -2,1 --target 1", "chance 0.14589803", "first_target,"),
    ("chance race --steps 1,2 --target 3 --law", "chance 3/16", "target,turns,chance"),
    ("chance race --steps 1,-1 --target 1..3 --floor", "48/91", "first_target,"),
    ("chance dice 2", "mean 96/11", "rounds,chance"),
    ("chance leader 2..4", "368/105", "n,mean,variance"),
];

#[test]
fn every_result_has_words_tables_and_json() {
    for (question, words, header) in QUESTIONS {
        let ask =
            |format| pipe(&format!("{question} --format {format}"), "a_1 b\na_1 c\nb c\nc d\n");
        let [text, csv, latex] = ["text", "csv", "latex"].map(|format| ask(format).exits(0));
        assert!(text.contains(words), "{question}: {text}");
        assert!(csv.starts_with(header), "{question}: {csv}");
        let rows = latex.lines().filter(|line| line.ends_with("\\\\")).count();
        // A wide table is set in parts.
        assert_eq!(
            rows,
            csv.lines().count() * latex.matches("toprule").count(),
            "{question}: {latex}"
        );
        assert!(!latex.replace("\\_", "").contains('_'), "{question}: {latex}");
        assert!(ask("json").json(0).is_object(), "{question}");
    }
}
