//! A file per built-in variant, with its rule, its drawing and its saved form.

mod anti_chess;
mod anti_taxicab;
mod arrow;
mod between;
mod cage;
mod clones;
mod connected;
mod contents;
mod count_distinct;
mod counting_circles;
mod diagonal;
mod disjoint_groups;
mod doppelganger;
mod double_arrow;
mod either;
mod entropic;
mod equal_sums;
mod equality_cage;
mod extra_region;
mod flatmates;
mod fortress;
mod full_rank;
mod greater_than;
mod indexer;
mod jigsaw;
mod kropki;
mod little_killer;
mod lockout;
mod lunchbox;
mod margin;
mod modelling;
mod modular;
mod numbered_room;
mod palindrome;
mod parity;
mod pattern;
mod quadruple;
mod region_sum;
mod relation;
mod rellik;
mod renban;
mod same_values;
mod sandwich;
mod shared;
mod skyscrapers;
mod slow_thermometer;
mod squares;
mod sum;
mod sum_line;
mod thermometer;
mod value_indexing;
mod whispers;
mod x_sum;
mod xv;
mod zipper;

pub use anti_chess::{AntiKing, AntiKnight};
pub use anti_taxicab::AntiTaxicab;
pub use arrow::Arrow;
pub use between::BetweenLine;
pub use cage::Cage;
pub use clones::Clones;
pub use connected::ConnectedDigits;
pub use contents::Contents;
pub use count_distinct::CountDistinct;
pub use counting_circles::CountingCircles;
pub use diagonal::Diagonal;
pub use disjoint_groups::DisjointGroups;
pub use doppelganger::Doppelganger;
pub use double_arrow::DoubleArrow;
pub use either::Either;
pub use entropic::EntropicLine;
pub use equal_sums::EqualSums;
pub use equality_cage::EqualityCage;
pub use extra_region::{ExtraRegion, Windoku};
pub use flatmates::DutchFlatmates;
pub use fortress::Fortress;
pub use full_rank::{FullRank, RankTies};
pub use greater_than::GreaterThan;
pub use indexer::Indexer;
pub use jigsaw::Jigsaw;
pub(crate) use jigsaw::pieces;
pub use kropki::{Kropki, NegativeRatio, NonConsecutive};
pub use little_killer::LittleKiller;
pub use lockout::LockoutLine;
pub use lunchbox::Lunchbox;
pub use margin::Margin;
pub use modular::ModularLine;
pub use numbered_room::NumberedRoom;
pub use palindrome::Palindrome;
pub use parity::Parity;
pub use pattern::Pattern;
pub use quadruple::Quadruple;
pub use region_sum::RegionSumLine;
pub use relation::Relation;
pub use rellik::RellikCage;
pub use renban::Renban;
pub use same_values::{SameDigitsThroughout, SameValues};
pub use sandwich::Sandwich;
pub use skyscrapers::{HiddenSkyscraper, Skyscrapers};
pub use slow_thermometer::SlowThermometer;
pub use squares::MixedSquares;
pub use sum::Sum;
pub use sum_line::SumLine;
pub use thermometer::Thermometer;
pub use value_indexing::ValueIndexing;
pub use whispers::Whispers;
pub use x_sum::XSum;
pub use xv::{NegativeXv, Xv};
pub use zipper::Zipper;

use super::ReadTerm;

/// How to read the terms of a built-in kind.
pub(crate) fn term_reader(kind: &str) -> Option<ReadTerm> {
    const ALL: &[shared::Terms] = &[
        anti_chess::TERMS,
        anti_taxicab::TERMS,
        arrow::TERMS,
        between::TERMS,
        cage::TERMS,
        connected::TERMS,
        contents::TERMS,
        count_distinct::TERMS,
        counting_circles::TERMS,
        diagonal::TERMS,
        disjoint_groups::TERMS,
        doppelganger::TERMS,
        double_arrow::TERMS,
        entropic::TERMS,
        equal_sums::TERMS,
        equality_cage::TERMS,
        extra_region::TERMS,
        flatmates::TERMS,
        full_rank::TERMS,
        greater_than::TERMS,
        indexer::TERMS,
        kropki::TERMS,
        little_killer::TERMS,
        lockout::TERMS,
        lunchbox::TERMS,
        modular::TERMS,
        numbered_room::TERMS,
        palindrome::TERMS,
        pattern::TERMS,
        quadruple::TERMS,
        region_sum::TERMS,
        relation::TERMS,
        rellik::TERMS,
        renban::TERMS,
        same_values::TERMS,
        sandwich::TERMS,
        skyscrapers::TERMS,
        squares::TERMS,
        sum::TERMS,
        sum_line::TERMS,
        thermometer::TERMS,
        value_indexing::TERMS,
        whispers::TERMS,
        x_sum::TERMS,
        xv::TERMS,
        zipper::TERMS,
    ];
    ALL.iter().copied().flatten().find(|(own, _)| *own == kind).map(|&(_, read)| read)
}
