//! The definitions and lemmas that tell Lean a walk.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::rc::Rc;

use dashu_int::UBig;

use super::block::{Block, total};
use super::form::{Form, Region, listed};
use super::mark::{self, Anchor, Marked};
use super::too_large;
use super::walk::{Flaw, Leg, Origin, Walk, Walker, Window, in_round};

/// Lean's kernel keeps all that it computes for a passage, and so much takes some gigabytes.
const MOST_PASSAGE_STEPS: u64 = 100_000;
/// The longest numeral that is written in one piece.
const NUMERAL_BYTES: usize = 512;

/// The text of a file between the checker and the theorem, as it grows.
#[derive(Default)]
pub(super) struct Script {
    pub(super) text: String,
    /// The name of each term that has been defined.
    names: HashMap<String, String>,
    /// The name of each word.
    words: HashMap<Rc<[u8]>, String>,
    lemmas: usize,
}

/// A proof that some legs lead from their first window to their last, and their `Length`.
struct Leads {
    proof: String,
    length: String,
}

/// What the legs of a walk have in common.
#[derive(Clone, Copy)]
struct Setting<'a> {
    walker: &'a Walker<'a>,
    region: &'a Region,
    /// The name of the moves and the anchors.
    game: &'a str,
    anchors: &'a [Anchor],
}

impl Script {
    /// Adds a walk, and returns a proof that its claim `Holds`. Each passage is checked once more, so
    /// that the `walker` counts the steps that Lean will take.
    pub(super) fn walk(
        &mut self,
        walker: &Walker,
        region: &Region,
        walk: &Walk,
        marked: Option<&Marked>,
    ) -> Result<String, Flaw> {
        let moves = listed(walker.moves.iter().map(|&s| region.written(s)));
        let game = &format!("⟨[{moves}], []⟩");
        let plain = Setting { walker, region, game, anchors: &[] };
        let (lead, width) = (self.legs(plain, &walk.lead)?.proof, region.written(walk.width));
        let Some(Marked { anchors, before, step, after }) = marked else {
            let around = self.legs(plain, &walk.around)?.proof;
            return Ok(format!("(repeats {width} {lead} {around} (by decide +kernel))"));
        };
        let anchor = |&(back, code): &Anchor| format!("⟨{}, {code}⟩", region.written(back));
        let mark = self.define(
            "mark",
            "List Anchor",
            &format!("[{}]", listed(anchors.iter().map(anchor))),
        );
        let with_mark = Setting { game: &format!("⟨[{moves}], {mark}⟩"), anchors, ..plain };
        let before = self.legs(with_mark, before)?.proof;
        let step = self.leg(plain, step)?.proof;
        let after = self.legs(with_mark, after)?.proof;
        Ok(format!("(least {width} {lead} {before} {step} {after} (by decide +kernel))"))
    }

    /// Adds a lemma, and returns its name.
    pub(super) fn lemma(&mut self, stem: &str, rest: &str) -> String {
        self.lemmas += 1;
        let name = format!("{stem}{}", self.lemmas);
        let _ = writeln!(self.text, "theorem {name} {rest}");
        name
    }

    /// The name of a term, which is defined unless it has been.
    fn define(&mut self, stem: &str, kind: &str, term: &str) -> String {
        let name = format!("{stem}{}", self.names.len());
        let name = self.names.entry(format!("{kind} := {term}")).or_insert_with_key(|definition| {
            let _ = writeln!(self.text, "noncomputable def {name} : {definition}");
            name
        });
        name.clone()
    }

    /// The legs are joined in halves, which keeps the terms shallow.
    fn legs(&mut self, setting: Setting, legs: &[Leg]) -> Result<Leads, Flaw> {
        match legs {
            [] => Err(Flaw::Tangled),
            [leg] => self.leg(setting, leg),
            _ => {
                let (first, second) = legs.split_at(legs.len() / 2);
                let (first, second) = (self.legs(setting, first)?, self.legs(setting, second)?);
                Ok(Leads {
                    proof: format!("({}.then {})", first.proof, second.proof),
                    length: format!("(.add {} {})", first.length, second.length),
                })
            }
        }
    }

    fn leg(&mut self, setting: Setting, leg: &Leg) -> Result<Leads, Flaw> {
        let Setting { walker, region, game, anchors } = setting;
        let (source, target, length, proof) = match leg {
            Leg::Passage(passage) => {
                let before = walker.steps.get();
                walker.check(region, passage)?;
                if !anchors.is_empty() {
                    mark::check(walker, region, passage, anchors)?;
                }
                if walker.steps.get() - before > MOST_PASSAGE_STEPS {
                    return Err(Flaw::Fatal(too_large("steps in one passage", MOST_PASSAGE_STEPS)));
                }
                let length = format!("(.form {})", region.written(total(&passage.blocks)));
                let proof = format!("passage {}", self.blocks(region, &passage.blocks));
                (passage.source.clone(), passage.target.clone(), length, proof)
            }
            Leg::Drift(count, window, round) => {
                let (inner, game) = (&region.inner(*count), &format!("(Game.inner {game})"));
                let round = self.legs(Setting { region: inner, game, ..setting }, round)?;
                let [first, last] =
                    [Form::default(), *count].map(|round| in_round(window, inner.variables, round));
                let length = format!("(.sum {} {})", region.written(*count), round.length);
                (first, last, length, format!("drift {}", round.proof))
            }
        };
        let (source, target) = (self.window(region, &source), self.window(region, &target));
        let statement = format!("Leads {game} {} {source} {target} {length}", region.name);
        let proof = self.lemma("leg", &format!(": {statement} :=\n  {proof} (by decide +kernel)"));
        Ok(Leads { proof, length })
    }

    fn window(&mut self, region: &Region, Window { blocks, origin }: &Window) -> String {
        match origin {
            Origin::Listed => self.list(region, blocks),
            Origin::Nowhere => format!("(nowhere {})", region.written(total(blocks))),
            Origin::Letter => {
                format!("(letter {} :: {})", blocks[0].word[0], self.list(region, &blocks[1..]))
            }
            Origin::Round(round, blocks) => {
                let window = self.list(&region.inner(*round), blocks);
                format!("(change (Form.put {}) {window})", region.written(*round))
            }
            Origin::Later(blocks) => format!("(change Form.later {})", self.list(region, blocks)),
        }
    }

    /// The name of a list of blocks.
    fn list(&mut self, region: &Region, blocks: &[Block]) -> String {
        let list = self.blocks(region, blocks);
        self.define("window", "List Block", &list)
    }

    /// Lean reads a name much faster than numbers, and most blocks occur many times.
    fn blocks(&mut self, region: &Region, blocks: &[Block]) -> String {
        let name = |block: &Block| {
            let (word, length) = (self.word(&block.word), region.written(block.length));
            self.define(
                "b",
                "Block",
                &format!("⟨{word}, {}, {}, {length}⟩", block.size(), block.phase),
            )
        };
        format!("[{}]", listed(blocks.iter().map(name)))
    }

    fn word(&mut self, word: &Rc<[u8]>) -> String {
        if let [code] = word[..] {
            return format!(".all {code}");
        } else if let Some(name) = self.words.get(word) {
            return name.clone();
        }
        let codes: Vec<_> = word.iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
        let name = format!("word{}", self.words.len());
        let _ = writeln!(self.text, "noncomputable def {name} : Word := {}", tree(word, &codes));
        self.words.insert(word.clone(), name.clone());
        name
    }
}

/// A `Word` of `Search.lean` that is right wherever the `word` has one of the `codes`, which ascend.
fn tree(word: &[u8], codes: &[u8]) -> String {
    if let [code] = codes {
        return format!("(.all {code})");
    }
    let (low, high) = codes.split_at(codes.len() / 2);
    let byte =
        |codes: &[u8]| codes.iter().rfold(0, |byte, x| byte << 1 | u8::from(high.contains(x)));
    let mask = number(&word.chunks(8).map(byte).collect::<Vec<_>>());
    format!("(.mix {mask} {} {})", tree(word, high), tree(word, low))
}

/// The number with these bytes, the lowest first. Lean reads a numeral in quadratic time, so a long
/// one is written in halves.
fn number(bytes: &[u8]) -> String {
    if bytes.len() <= NUMERAL_BYTES {
        return format!("{:#x}", UBig::from_le_bytes(bytes));
    }
    let (low, high) = bytes.split_at(bytes.len() / 2);
    format!("(Nat.lor {}\n  (Nat.shiftLeft {} {}))", number(low), number(high), 8 * low.len())
}
