//! Sends through Xcheck: a site is `sendi` and the line of the type that it names. Other types have lines in the table.
//!
//! So a site with one type takes no entry of the table or of the PIC cache. While a site counts it names none, and the
//! core cannot be among its words.

use picmode_isa::{Instruction, Op, pic};

use super::inline_cache::{InlineCache, MAX_POLYMORPHIC, Pen};
use super::inline_words::{self, Head};
use super::site::{Case, Key, Line, PlacedSite};
use super::stub::Stub;
use crate::abi::{Type, types};
use crate::code::{Jump, Services};
use crate::error::Fallible;

/// No receiver has this type.
pub const NOTHING: Type = types::CELL;
/// The most words of such a site.
pub const MAX_ROOM: usize = pic::MAX_SKIPPED as usize + 1;

pub fn can_name(ty: Type) -> bool {
    ty.0 < pic::NAMED_TYPES
}

fn own_words(services: &Services, site: &PlacedSite, line: &Line) -> Option<Vec<u32>> {
    inline_words::words(services, (Head::Sendi, site), NOTHING, line, site.other)
}

/// The type that a site should name: its only one, or the commonest whose line fits.
pub fn choose(services: &Services, lines: &InlineCache) -> Type {
    let suits = |case: &&Case| {
        let fits = || matches!(case.line, Line::Leave(_)) || own_words(services, &lines.site, &case.line).is_some();
        // A variable often starts as `nil`, and never is again.
        can_name(case.key) && (lines.cases.len() == 1 || (case.key != types::NIL || case.uses > 0) && fits())
    };
    let chosen = lines.cases.iter().take(MAX_POLYMORPHIC).find(suits);
    chosen.filter(|_| !lines.is_counting).map_or(NOTHING, |case| case.key)
}

/// Has the site name `key`. Work that finds no room leaves its words as they were.
pub fn write(Pen { services, cache, memory, .. }: &mut Pen, lines: &InlineCache, key: Type) -> Fallible<()> {
    let (site, mut words, mut on_failure) = (&lines.site, vec![0], None);
    if let Some(case) = lines.case(key) {
        let fits = |line: &Line| matches!(line, Line::Leave(_)) || own_words(services, site, line).is_some();
        let mut by_stub = |line: Line| {
            let asm = Stub { site, services }.only(&Case::new(key, line, case.complete));
            cache.install(memory, &*site.stub_name, asm).map(|blob| Jump::to(blob.start))
        };
        let mut line = if fits(&case.line) { case.line.clone() } else { Line::Leave(by_stub(case.line.clone())?) };
        match &mut line {
            Line::Inline(_, exit) => on_failure = exit.map(Line::Leave).map(by_stub).transpose()?,
            Line::Leave(exit) => *exit = cache.reach(memory, site.pc, *exit)?,
        }
        words = own_words(services, site, &line).expect("a jump fits any site");
    }
    match on_failure {
        Some(jump) => cache.patch_jump(memory, site.other, jump)?,
        None => memory.write(site.other, &[Op::Ebreak.bits()]),
    }
    let Key::TypeOf(receiver) = site.site.key() else { unreachable!("no other site names a type") };
    words[0] = Instruction::expecting(receiver, key, (site.resume - site.pc) / 4 - 1).encode()?;
    memory.write(site.pc, &words);
    Ok(())
}
