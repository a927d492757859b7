//! Sends in plain RV32IM: the inline cache.
//!
//! A site is a few words that hold the test and the line of one key, and one cold word, to which they branch for
//! anything else. That word traps until there is a stub for it to jump to. A site has no tag test until it meets an
//! integer: loading the type of one is misaligned, and traps too.
//!
//! Invariant: a call among a site's own words is the last of them, so they can be rewritten under any activation.

use std::rc::Rc;

use picmode_isa::pic::Type;
use picmode_isa::{Format, Instruction, Op};

use super::stub::{Buckets, Stub};
use super::{Key, Line};
use crate::vm::asm::{Asm, Emit, Label, Test};
use crate::vm::code::{Mark, Note, PlacedSite, Services};
use crate::vm::link::{Body, Site, Step};
use crate::vm::memory::Memory;
use crate::vm::object::{self, types};
use crate::vm::registers::{RA, T0, T1, ZERO};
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
}

#[derive(Default)]
pub(super) struct Cache {
    /// The oldest first.
    cases: Vec<Case>,
    buckets: Option<Buckets>,
}

impl Cache {
    pub fn has(&self, key: Type) -> bool {
        self.cases.iter().any(|case| case.key == key)
    }
}

impl Key {
    pub(super) fn means_integer(self, key: Type) -> bool {
        key == types::SMALL_INTEGER && !matches!(self, Key::Word(_))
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
        Key::TypeOf(receiver) => {
            asm.lw(T0, receiver, object::TYPE);
            asm.li(T1, key.0);
            asm.branch(Test::Ne(T0, T1), other);
        }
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

    /// The site's own words for `case`, if they fit and reach its cold word.
    fn inline_words(&self, site: &PlacedSite, case: &Case) -> Option<Vec<u32>> {
        let words = fast_path(&self.services, site.site.key(), case.key, &case.line).finish(site.pc).ok()?.words;
        let mut code: Vec<Instruction> = words.into_iter().map(Instruction::decode).collect::<Option<_>>()?;
        let spare = site.site.room().checked_sub(code.len())?;
        for (index, branch) in code.iter_mut().enumerate().filter(|(_, word)| word.op.format() == Format::Branch) {
            branch.imm = (site.other - site.pc) as i32 - 4 * index as i32;
        }
        let call = code.pop_if(|last| last.op == Op::Jal && last.rd == RA);
        // A jump over one word would take a row of the branch predictor.
        let (op, bytes) = if spare == 1 { (Op::Addi, 0) } else { (Op::Jal, 4 * spare as i32) };
        code.extend((0..spare).map(|_| Instruction::new(op, ZERO, ZERO, ZERO, bytes)));
        code.extend(call.map(|call| Instruction { imm: call.imm - 4 * spare as i32, ..call }));
        code.into_iter().map(|instruction| instruction.encode().ok()).collect()
    }

    pub(super) fn add_case(&mut self, site: &PlacedSite, case: Case) -> Fallible<()> {
        let mut cache = self.dispatch.caches.remove(&site.pc).unwrap_or_default();
        match cache.cases.iter_mut().find(|old| old.key == case.key) {
            Some(old) => *old = case.clone(),
            None => cache.cases.push(case.clone()),
        }
        let stub = Stub { site, services: self.services };
        let is_integer = site.site.key().means_integer(case.key);
        match cache.buckets.as_mut().filter(|buckets| !is_integer && buckets.hold(cache.cases.len())) {
            Some(buckets) => self.add_to_bucket(&stub, buckets, &case)?,
            None if cache.cases.len() > MAX_POLYMORPHIC => {
                let (start, buckets) = self.hashed_stub(&stub, &cache.cases)?;
                cache.buckets = Some(buckets);
                self.patch_jump(site.pc, start)?;
            }
            None => self.rewrite_site(&stub, &cache.cases)?,
        }
        self.dispatch.caches.insert(site.pc, cache);
        Ok(())
    }

    /// Puts one case in the site itself, and the others in a polymorphic stub.
    fn rewrite_site(&mut self, stub: &Stub, cases: &[Case]) -> Fallible<()> {
        let (site, by) = (stub.site, stub.site.site.key());
        // Once integers come, the first test must be that of the tag.
        let integer = cases.iter().find(|case| by.means_integer(case.key));
        let candidates = integer.map_or(cases, std::slice::from_ref);
        let Some((inline, words)) = candidates.iter().find_map(|case| Some((case, self.inline_words(site, case)?)))
        else {
            let start = self.install_for(site, stub.polymorphic(cases, false))?;
            return self.patch_jump(site.pc, start);
        };
        let mut rest: Vec<Case> = cases.iter().filter(|case| case.key != inline.key).cloned().collect();
        rest.extend(inline.complete.then(|| match inline.line {
            Line::Inline(_, Some(exit)) => Case { line: Line::Leave(exit), ..inline.clone() },
            _ => inline.clone(),
        }));
        if !rest.is_empty() {
            let body_gives_up = matches!(&inline.line, Line::Inline(body, _) if body.requirements() > 0);
            let start = self.install_for(site, stub.polymorphic(&rest, integer.is_none() && !body_gives_up))?;
            self.patch_jump(site.other, start)?;
        }
        self.memory.write(site.pc, &words);
        Ok(())
    }
}
