//! Sends in plain RV32IM: the inline cache.
//!
//! A site is a few words that hold the test and the line of one key, and one cold word, to which they branch for
//! anything else. That word traps until there is a stub for it to jump to. A site has no tag test until it meets an
//! integer: loading the type of one is misaligned, and traps too.
//!
//! Invariant: a call among a site's own words is the last of them, so they can be rewritten under any activation.

use std::rc::Rc;

use picmode_isa::pic::Type;
use picmode_isa::{Format, Instruction, Op, Reg};
use picmode_sim::Address;

use super::stub::{Buckets, Stub};
use super::{Key, Line};
use crate::vm::asm::{Asm, Emit, Label, Test};
use crate::vm::code::{Mark, Note, PlacedSite, Services};
use crate::vm::link::{Body, Site, Step};
use crate::vm::memory::Memory;
use crate::vm::object::{self, types};
use crate::vm::registers::{FALSE, NIL, T0, T1, TRUE, ZERO};
use crate::vm::{Fallible, Vm};

/// The words of a site that tests an object's type, and then calls, jumps or reads a field.
pub(in crate::vm) const CALL_ROOM: usize = 4;
/// With more keys than this, hashing is faster than comparing.
const MAX_POLYMORPHIC: usize = 8;

#[derive(Clone)]
pub(super) struct Case {
    pub key: Type,
    pub line: Line,
    /// Even if this case is the one in the site, the stub has it too.
    pub complete: bool,
    /// The word that counts this key's uses, while the site counts.
    pub counter: Option<Address>,
    /// Over all the counts that have ended.
    pub uses: u32,
}

#[derive(Default)]
pub(super) struct Cache {
    /// The commonest first, and among equals the oldest.
    pub cases: Vec<Case>,
    buckets: Option<Buckets>,
}

impl Cache {
    pub fn case(&self, key: Type) -> Option<&Case> {
        self.cases.iter().find(|case| case.key == key)
    }
}

impl Key {
    pub(super) fn means_integer(self, key: Type) -> bool {
        key == types::SMALL_INTEGER && !matches!(self, Key::Word(_))
    }

    /// The test for a type that has one instance, which a register holds. It needs no load.
    pub(super) fn only_instance(self, key: Type) -> Option<Test> {
        let Key::TypeOf(receiver) = self else { return None };
        let instances: [(Type, Reg); 3] = [(types::NIL, NIL), (types::FALSE, FALSE), (types::TRUE, TRUE)];
        instances.into_iter().find_map(|(ty, instance)| (ty == key).then_some(Test::Eq(receiver, instance)))
    }
}

pub(super) fn site(asm: &mut Asm, site: Rc<Site>) {
    asm.note(Note::Site(site.clone(), Mark::Start));
    (0..site.room()).for_each(|_| asm.bare(Op::Ebreak));
    asm.note(Note::Site(site.clone(), Mark::Resume));
    asm.cold(|asm| {
        asm.note(Note::Site(site, Mark::Other));
        asm.bare(Op::Ebreak);
    });
}

/// None of `types` is that of small integers, for which the load traps.
pub(super) fn guard_types(asm: &mut Asm, value: picmode_isa::Reg, types: &[Type], trap: Note) {
    let (last, others) = types.split_last().expect("a guard allows some type");
    let (passed, failed) = (
        asm.label(),
        asm.cold(|asm| {
            asm.note(trap);
            asm.bare(Op::Ebreak);
        }),
    );
    asm.lw(T0, value, object::TYPE);
    for ty in others {
        asm.li(T1, ty.0);
        asm.branch(Test::Eq(T0, T1), passed);
    }
    asm.li(T1, last.0);
    asm.branch(Test::Ne(T0, T1), failed);
    asm.bind(passed);
}

/// Makes every key trap again.
pub(super) fn empty(memory: &mut Memory, site: &PlacedSite) -> Fallible<()> {
    let trap = Instruction::new(Op::Ebreak, ZERO, ZERO, ZERO, 0).encode()?;
    [site.pc, site.other].into_iter().for_each(|word| memory.write(word, &[trap]));
    Ok(())
}

pub(super) fn write_body(asm: &mut Asm, services: &Services, body: &Body, failed: Label) {
    for step in &body.steps {
        match *step {
            Step::Do(instruction) => asm.emit(instruction),
            Step::Require(Test::Integer(value)) => services.expect_integers(asm, &[value], failed),
            Step::Require(test) => asm.branch(!test, failed),
        }
    }
}

/// The test and the line of one key. Every branch in it gives up.
fn fast_path(services: &Services, by: Key, key: Type, line: &Line) -> Asm {
    let mut asm = Asm::default();
    let other = asm.label();
    match by {
        Key::Integer => {}
        Key::TypeOf(receiver) if by.means_integer(key) => services.expect_integers(&mut asm, &[receiver], other),
        Key::TypeOf(receiver) => match by.only_instance(key) {
            Some(test) => asm.branch(!test, other),
            None => {
                asm.lw(T0, receiver, object::TYPE);
                asm.li(T1, key.0);
                asm.branch(Test::Ne(T0, T1), other);
            }
        },
        Key::Word(word) => {
            asm.li(T1, key.0);
            asm.branch(Test::Ne(word, T1), other);
        }
    }
    match line {
        Line::Leave(exit) => asm.jal(exit.link, exit.to),
        Line::Inline(body, _) => write_body(&mut asm, services, body, other),
    }
    asm.bind(other);
    asm
}

impl Vm<'_> {
    /// The words that a site needs for a receiver of type `ty` and this body, or with none, for a jump.
    pub(in crate::vm) fn room_for(&self, by: Key, ty: Type, body: Option<Body>) -> usize {
        let jump = usize::from(body.is_none());
        (fast_path(&self.services, by, ty, &Line::Inline(body.unwrap_or_default(), None)).size() / 4 + jump).max(1)
    }

    /// The site's own words for `case`, if they fit. For any other key they go to `other`, by way of the cold word if a
    /// branch does not reach it.
    fn inline_words(&self, site: &PlacedSite, case: &Case, other: Address) -> Option<Vec<u32>> {
        let words = fast_path(&self.services, site.site.key(), case.key, &case.line).finish(site.pc).ok()?.words;
        let mut code: Vec<Instruction> = words.into_iter().map(Instruction::decode).collect::<Option<_>>()?;
        let spare = site.site.room().checked_sub(code.len())?;
        let offset = |to: Address, index: usize| (to - site.pc) as i32 - 4 * index as i32;
        let plain = |op, imm| Instruction::new(op, ZERO, ZERO, ZERO, imm);
        let is_branch = |instruction: &Instruction| instruction.op.format() == Format::Branch;

        // The spare words follow the first test, which branches over them if it passes, so they take no time.
        let test = code.iter().position(is_branch).filter(|_| spare > 0);
        let gap = test.map_or(0, |test| test + 1);
        code[gap..].iter_mut().filter(|jump| jump.op == Op::Jal).for_each(|jump| jump.imm -= 4 * spare as i32);
        let first = plain(Op::Jal, if test.is_some() { offset(other, gap) } else { 4 * spare as i32 });
        code.splice(gap..gap, std::iter::once(first).chain(std::iter::repeat(plain(Op::Ebreak, 0))).take(spare));
        for (index, branch) in code.iter_mut().enumerate().filter(|(_, instruction)| is_branch(instruction)) {
            if test == Some(index) {
                (branch.op, branch.imm) = (opposite(branch.op), 4 * (spare as i32 + 1));
            } else {
                let reaches = Format::Branch.immediates().contains(&offset(other, index));
                branch.imm = offset(if reaches { other } else { site.other }, index);
            }
        }
        code.into_iter().map(|instruction| instruction.encode().ok()).collect()
    }

    pub(super) fn add_case(&mut self, site: &PlacedSite, key: Type, line: Line, complete: bool) -> Fallible<()> {
        let mut cache = self.dispatch.caches.remove(&site.pc).unwrap_or_default();
        let mut changes_all = site.site.key().means_integer(key);
        match cache.cases.iter_mut().find(|old| old.key == key) {
            Some(old) => (old.line, old.complete) = (line, complete),
            None => {
                cache.cases.push(Case { key, line, complete, counter: None, uses: 0 });
                changes_all |= self.start_count(site.pc, &mut cache);
            }
        }
        let case = cache.case(key).expect("it is there now").clone();
        match cache.buckets.as_mut().filter(|buckets| !changes_all && buckets.hold(cache.cases.len())) {
            Some(buckets) => self.add_to_bucket(&Stub { site, services: self.services }, buckets, &case)?,
            None => self.rewrite_site(site, &mut cache)?,
        }
        self.dispatch.caches.insert(site.pc, cache);
        Ok(())
    }

    /// The case that is best put in the site itself.
    fn inline_case<'c>(&self, site: &PlacedSite, cases: &'c [Case]) -> Option<&'c Case> {
        let fits = |case: &&Case| self.inline_words(site, case, site.other).is_some();
        if self.dispatch.counting.contains_key(&site.pc) {
            return None;
        }
        // Once integers come, the first test must be that of the tag.
        if let Some(integer) = cases.iter().find(|case| site.site.key().means_integer(case.key)) {
            return Some(integer).filter(fits);
        }
        // Its test delays every other key. At a polymorphic site the stub would make that test anyway.
        let least = match cases.len() {
            ..=MAX_POLYMORPHIC => cases[0].uses / 2,
            _ => cases.iter().map(|case| case.uses).sum::<u32>() / 4 + 1,
        };
        cases.iter().filter(|case| case.uses >= least).find(fits)
    }

    /// Puts at most one case in the site itself, and the others in a stub.
    pub(super) fn rewrite_site(&mut self, site: &PlacedSite, cache: &mut Cache) -> Fallible<()> {
        let (stub, by) = (Stub { site, services: self.services }, site.site.key());
        let inline = self.inline_case(site, &cache.cases);
        let is_loaded = inline.is_some_and(|case| {
            let gives_up = matches!(&case.line, Line::Inline(body, _) if body.requirements() > 0);
            !gives_up && !by.means_integer(case.key) && by.only_instance(case.key).is_none()
        });
        let mut rest = cache.cases.clone();
        if let Some(inline) = inline {
            rest.retain(|case| case.key != inline.key);
            rest.extend(inline.complete.then(|| match inline.line {
                Line::Inline(_, Some(exit)) => Case { line: Line::Leave(exit), ..inline.clone() },
                _ => inline.clone(),
            }));
        }
        let other = if cache.cases.len() > MAX_POLYMORPHIC {
            let (start, buckets) = self.hashed_stub(&stub, &rest, is_loaded)?;
            cache.buckets = Some(buckets);
            start
        } else if rest.is_empty() {
            site.other
        } else {
            self.install_for(site, stub.polymorphic(&rest, is_loaded))?
        };
        let Some(words) = inline.and_then(|case| self.inline_words(site, case, other)) else {
            return self.patch_jump(site.pc, other);
        };
        self.memory.write(site.pc, &words);
        if other == site.other { Ok(()) } else { self.patch_jump(site.other, other) }
    }
}

fn opposite(branch: Op) -> Op {
    let pairs = [(Op::Beq, Op::Bne), (Op::Blt, Op::Bge), (Op::Bltu, Op::Bgeu)];
    let mut both_ways = pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    both_ways.find(|(op, _)| *op == branch).expect("it is a branch").1
}
