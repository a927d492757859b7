//! Sends in plain RV32IM: the stubs of polymorphic and megamorphic sites.
//!
//! A stub belongs to one site, so it holds bodies on that site's registers, just as a line does. A new stub replaces the
//! old one, which stays until the code cache is reclaimed, since an activation may return into it.

use std::ops::RangeInclusive;

use picmode_isa::{Instruction, Op};

use super::inline_words::write_body;
use super::rows;
use super::site::{Calling, Case, Key, Line, MissOf, PlacedSite, Send};
use crate::abi::{Address, RA, Reg, T0, T1, T2, T3, Type, ZERO, object};
use crate::code::{Asm, Emit, Jump, Label, Note, Services, Test};

/// The most that one `andi` can select.
const MAX_BUCKETS: usize = 512;

pub struct Stub<'s> {
    pub site: &'s PlacedSite,
    pub services: &'s Services,
}

/// The tag of the line that a row's entries lead to for these keys.
pub struct LineOf(pub Vec<Type>);

/// The table of a megamorphic site that has no row: a word of code for each hash, which jumps to the cases that have it, or traps.
pub struct Buckets {
    pub table: Address,
    cases: Vec<Vec<Case>>,
}

impl Buckets {
    /// Whether the table is big enough for this many cases.
    pub fn hold(&self, cases: usize) -> bool {
        2 * cases <= self.cases.len() || self.cases.len() == MAX_BUCKETS
    }
}

/// Emits the start of a test whether `key` is one of `keys`, and returns its end. It overwrites `T1` and `T3`.
pub fn among(asm: &mut Asm, key: Reg, keys: &RangeInclusive<u32>) -> Test {
    let (&first, &last) = (keys.start(), keys.end());
    if first == last {
        asm.li(T1, first);
        return Test::Eq(key, T1);
    }
    asm.addi(T1, key, -(first as i32));
    asm.li(T3, last - first);
    Test::Geu(T3, T1)
}

impl Stub<'_> {
    /// The register that holds the key once `load_key` has run.
    fn key(&self) -> Reg {
        match self.site.site.key() {
            Key::Word(word) => word,
            _ => T0,
        }
    }

    /// Consecutive types differ in their low bits, and words are addresses.
    fn bucket(&self, key: Type, buckets: usize) -> usize {
        (if self.key() == T0 { key.0 } else { key.0 >> 2 }) as usize % buckets
    }

    fn miss(&self, asm: &mut Asm) {
        asm.trap(MissOf(self.site.pc));
    }

    fn leave(&self, asm: &mut Asm, exit: Jump) {
        asm.jal(exit.rd, exit.to);
        if let (Some(Send { calling: Calling::Direct(safepoint), .. }), RA) = (self.site.site.send(), exit.rd) {
            asm.note(Note::Safepoint(safepoint.clone()));
            asm.jump(self.site.resume);
        }
    }

    fn line(&self, asm: &mut Asm, case: &Case, missed: Label) {
        case.counter.into_iter().for_each(|counter| asm.count_down(counter, missed));
        match &case.line {
            Line::Leave(exit) => self.leave(asm, *exit),
            Line::Inline(body, exit) => {
                let failed = exit.map_or(missed, |exit| asm.cold(|asm| self.leave(asm, exit)));
                write_body(asm, self.services, body, failed);
                asm.jump(self.site.resume);
            }
        }
    }

    /// Leaves the key in its register, unless it `is_loaded` already. The load traps for a small integer.
    fn load_key(&self, asm: &mut Asm, is_loaded: bool) {
        if let (Key::TypeOf(receiver), false) = (self.site.site.key(), is_loaded) {
            asm.note(Note::tag(MissOf(self.site.pc)));
            asm.lw(T0, receiver, object::TYPE);
        }
    }

    /// Sends a small integer to its case, if it has one, and returns the other cases.
    fn sort_out_integers(&self, asm: &mut Asm, cases: &[Case], missed: Label) -> Vec<Case> {
        let by = self.site.site.key();
        let (integer, others): (Vec<Case>, _) = cases.iter().cloned().partition(|case| by.means_integer(case.key));
        if let (Key::TypeOf(receiver), [case]) = (by, &integer[..]) {
            let line = asm.cold(|asm| self.line(asm, case, missed));
            asm.branch(Test::Integer(receiver), line);
        }
        others
    }

    /// Compares the key with each case's, and runs the line. Equal lines are written once.
    fn compare(&self, asm: &mut Asm, cases: &[Case], mut is_loaded: bool, missed: Label) {
        let mut matches = |asm: &mut Asm, case: &Case| {
            self.site.site.key().only_instance(case.key).unwrap_or_else(|| {
                self.load_key(asm, std::mem::replace(&mut is_loaded, true));
                among(asm, self.key(), &case.kin)
            })
        };
        let (last, others) = cases.split_last().expect("a stub has a case");
        let mut lines = vec![(last, asm.label())];
        for case in others {
            let same = |(other, _): &(&Case, _)| (&other.line, other.counter) == (&case.line, case.counter);
            let known = lines.iter().position(same).unwrap_or_else(|| {
                lines.push((case, asm.label()));
                lines.len() - 1
            });
            let test = matches(asm, case);
            asm.branch(test, lines[known].1);
        }
        let test = matches(asm, last);
        asm.branch(!test, missed);
        for (case, label) in lines {
            asm.bind(label);
            self.line(asm, case, missed);
        }
    }

    /// A line with no test.
    pub fn only(&self, case: &Case) -> Asm {
        let mut asm = Asm::default();
        let missed = asm.cold(|asm| self.miss(asm));
        self.line(&mut asm, case, missed);
        asm
    }

    /// A stub that jumps by the row at `row`. Equal lines are written once.
    pub fn by_row(&self, cases: &[Case], row: Address, is_loaded: bool) -> Asm {
        let mut asm = Asm::default();
        let missed = asm.cold(|asm| self.miss(asm));
        let mut lines = Vec::<(Case, Vec<Type>)>::new();
        for case in self.sort_out_integers(&mut asm, cases, missed) {
            match lines.iter_mut().find(|(other, _)| (&other.line, other.counter) == (&case.line, case.counter)) {
                Some((_, keys)) => keys.push(case.key),
                None => lines.push((case.clone(), vec![case.key])),
            }
        }
        self.load_key(&mut asm, is_loaded);
        let (base, offset) = asm.reach(ZERO, row.0 as i32);
        asm.slli(T1, T0, rows::ENTRY_SHIFT);
        asm.add(T1, T1, base);
        asm.lw(T2, T1, offset);
        asm.lw(T1, T1, offset + 4);
        asm.branch(Test::Ne(T2, T0), missed);
        asm.jalr(ZERO, T1, 0);
        for (case, keys) in lines {
            asm.note(Note::tag(LineOf(keys)));
            self.line(&mut asm, &case, missed);
        }
        asm
    }

    /// `is_loaded` says that the site has left the receiver's type in `T0`.
    pub fn polymorphic(&self, cases: &[Case], is_loaded: bool) -> Asm {
        let (mut asm, by) = (Asm::default(), self.site.site.key());
        let missed = asm.cold(|asm| self.miss(asm));
        match cases {
            [only] if by.means_integer(only.key) => {
                if let Key::TypeOf(receiver) = by {
                    asm.branch(Test::Pointer(receiver), missed);
                }
                self.line(&mut asm, only, missed);
            }
            _ => {
                let others = self.sort_out_integers(&mut asm, cases, missed);
                self.compare(&mut asm, &others, is_loaded, missed);
            }
        }
        asm
    }

    /// A stub that jumps through a table, by the key's low bits. The table's address counts from the stub's so far.
    pub fn hashed(&self, cases: &[Case], is_loaded: bool) -> (Asm, Buckets) {
        let (mut asm, size) = (Asm::default(), (3 * cases.len()).next_power_of_two().min(MAX_BUCKETS));
        let missed = asm.cold(|asm| self.miss(asm));
        let mut buckets = vec![Vec::new(); size];
        let others = self.sort_out_integers(&mut asm, cases, missed);
        others.into_iter().for_each(|case| buckets[self.bucket(case.key, size)].push(case.alone()));
        self.load_key(&mut asm, is_loaded);
        // This comes first, since it need not wait for the load.
        asm.emit(Instruction::new(Op::Auipc, T2, ZERO, ZERO, 0));
        asm.slli(T1, self.key(), if self.key() == T0 { 2 } else { 0 });
        asm.andi(T1, T1, 4 * (size as i32 - 1));
        asm.add(T1, T1, T2);
        asm.jalr(ZERO, T1, 5 * 4);
        // The integer's line comes early among the cold code, so the branch to it stays one word.
        let table = asm.hot_size() as u32;
        for cases in &buckets {
            let compare = (!cases.is_empty()).then(|| asm.cold(|asm| self.compare(asm, cases, true, missed)));
            asm.jump(compare.unwrap_or(missed));
        }
        (asm, Buckets { table: Address(table), cases: buckets })
    }

    /// The new code for the bucket of `case`, and the word that must jump to it.
    pub fn bucket_with(&self, buckets: &mut Buckets, case: &Case) -> (Asm, Address) {
        let index = self.bucket(case.key, buckets.cases.len());
        let (cases, mut asm) = (&mut buckets.cases[index], Asm::default());
        cases.retain(|old| old.key != case.key);
        cases.push(case.clone().alone());
        let missed = asm.cold(|asm| self.miss(asm));
        self.compare(&mut asm, cases, true, missed);
        (asm, buckets.table + 4 * index as u32)
    }
}
