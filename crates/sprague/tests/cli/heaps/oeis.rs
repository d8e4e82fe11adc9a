//! The OEIS entries of one-heap games.

use super::{answer, numbers};
use crate::command::run;

/// An entry, its offset, a number of terms, the last of them and their sum. The figures come from
/// the terms published by the OEIS Foundation (oeis.org).
const PUBLISHED: [(&str, u64, usize, u64, u64); 40] = [
    ("A000201", 1, 68, 110, 3762),
    ("A001581", 1, 56, 310, 8785),
    ("A001950", 1, 60, 157, 4761),
    ("A002186", 0, 105, 1, 386),
    ("A002187", 0, 132, 4, 311),
    ("A002188", 0, 105, 3, 275),
    ("A014586", 0, 99, 4, 216),
    ("A014587", 0, 99, 2, 129),
    ("A014588", 0, 99, 2, 207),
    ("A014589", 0, 98, 3, 394),
    ("A019307", 0, 15, 48652, 69957),
    ("A019509", 0, 99, 7, 224),
    ("A025043", 1, 57, 515, 14856),
    ("A030193", 0, 58, 340, 8876),
    ("A036685", 1, 42, 1222, 16548),
    ("A046695", 0, 102, 4, 274),
    ("A071074", 0, 90, 2, 649),
    ("A071430", 1, 102, 2, 274),
    ("A071433", 1, 102, 3, 282),
    ("A071434", 1, 102, 8, 366),
    ("A071435", 1, 102, 1, 335),
    ("A071436", 1, 92, 1, 521),
    ("A071464", 1, 87, 4, 303),
    ("A071503", 1, 87, 8, 345),
    ("A071504", 1, 82, 2, 488),
    ("A071509", 1, 85, 6, 392),
    ("A120904", 1, 40, 14643, 341912),
    ("A227691", 1, 66, 74, 2557),
    ("A229764", 0, 101, 1, 100),
    ("A242079", 1, 9, 1915, 3406),
    ("A242080", 0, 10, 1916, 3416),
    ("A242081", 0, 100, 2, 86),
    ("A242082", 0, 100, 0, 84),
    ("A275432", 0, 50, 106989, 902911),
    ("A297963", 0, 46, 23472, 290669),
    ("A355556", 0, 9, 40696, 96395),
    ("A355557", 0, 12, 156, 397),
    ("A389689", 1, 14, 94, 447),
    ("A389690", 1, 14, 144, 574),
    ("A395248", 0, 86, 2, 272),
];

#[test]
fn entries_have_their_published_offsets_and_terms() {
    let listed = run("oeis --list").exits(0);
    for (id, offset, count, last, sum) in PUBLISHED {
        let found = answer(&format!("oeis {id} --terms {count}"));
        let terms = numbers(&found["values"]);
        assert_eq!((found["first"].as_u64(), terms.len()), (Some(offset), count), "{id}");
        assert_eq!((terms[count - 1], terms.iter().sum()), (last, sum), "{id}");
        assert!(listed.contains(id));
    }
}

#[test]
fn losing_heaps_of_a_game_are_found_by_their_terms() {
    assert!(run("oeis --find 0,2,5,7,10,12,15,17,20,22,34").exits(0).starts_with("A030193"));
}
