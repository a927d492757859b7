//! Strings and symbols. As in som-java, a character is one unit of UTF-16.

use picmode_isa::Op as Machine;
use picmode_runtime::abi::{Type, object, types};
use picmode_runtime::code::{Asm, Emit, Services};
use picmode_runtime::error::fail;
use picmode_runtime::ir::{CallSite, Cond, GraphBuilder, Op, Path, Types, Value, Word};
use picmode_runtime::primitive::Routine;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use super::string_routines as routines;
use super::table::Table;
use crate::values::Invocation;

fn is_text(ty: Type) -> bool {
    ty == types::STRING || ty == types::SYMBOL
}

/// Makes a routine one for strings and symbols only.
fn on_text(write: impl Fn(&mut Asm, &Services, &Routine)) -> impl Fn(&mut Asm, &mut Routine) {
    move |asm, it| {
        if is_text(it.ty) {
            write(asm, &it.sequences.services, it);
        }
    }
}

pub fn declare(table: &mut Table) {
    let misused =
        |it: &mut Invocation| it.expect_units(0).and_then(|_| it.wrong_type(it.operands.len() - 1, "a String"));
    let string = || Types::one(types::STRING);
    table
        .declare("String", "length", misused)
        .line_for(is_text, |body, it| body.lw(it.result, it.operands[0], object::LENGTH))
        .optimised(|b, site, ty, path| is_text(ty).then(|| b.length(path, site.operands[0])));
    table
        .declare("String|Symbol", "=", misused)
        .routine(on_text(|asm, _, _| routines::equal(asm)))
        .optimised(equal)
        .quiet(Types::booleans());
    table
        .declare("String", "hashcode", misused)
        .routine(on_text(|asm, services, _| routines::hash(asm, services)))
        .quiet(Types::any());
    table
        .declare("String", "concatenate:", misused)
        .routine(on_text(|asm, services, it| routines::concatenate(asm, services, it.safepoint, it.host)))
        .quiet(string());
    let out_of_bounds = |it: &mut Invocation| {
        let (length, from, to) = (it.expect_units(0)?.len(), it.expect_integer(1)?, it.expect_integer(2)?);
        fail(format!("{from} to {to} is out of bounds: the length is {length}"))
    };
    table
        .declare("String", "primSubstringFrom:to:", out_of_bounds)
        .routine(on_text(|asm, services, it| routines::substring(asm, services, it.safepoint, it.host)))
        .optimised(character_at)
        .quiet(string());
    let copy = |it: &mut Invocation| {
        it.expect_units(0).and_then(|units| it.host.memory.new_object(&object::text(types::STRING, units)))
    };
    table
        .declare("Symbol", "asString", copy)
        .routine(on_text(|asm, services, it| routines::duplicate(asm, services, it.safepoint)))
        .quiet(string());
    let intern = |it: &mut Invocation| {
        it.expect_units(0).and_then(|units| it.world.symbols.intern(it.host.program, it.host.memory, units))
    };
    table.declare("String", "asSymbol", intern).quiet(Types::any());
    declare_test(table, "isDigits", &[('0', '9')], |it| it.general_category() == GeneralCategory::DecimalNumber);
    declare_test(table, "isLetters", &[('a', 'z'), ('A', 'Z')], |it| {
        it.general_category_group() == GeneralCategoryGroup::Letter
    });
    declare_test(table, "isWhiteSpace", &[('\x1c', ' '), ('\t', '\r')], is_white_space);
}

/// Whether there are characters, and all pass. `ascii` has the ranges of those that the core knows.
fn declare_test(table: &mut Table, selector: &str, ascii: &'static [(char, char)], passes: fn(char) -> bool) {
    let all = move |it: &mut Invocation| {
        let units = it.expect_units(0)?;
        Ok(it.boolean(!units.is_empty() && units.iter().all(|&unit| char::from_u32(unit.into()).is_some_and(passes))))
    };
    table
        .declare("String", selector, all)
        .routine(on_text(move |asm, _, it| routines::all_within(asm, ascii, it.host)))
        .quiet(Types::booleans());
}

/// The separators other than the spaces that do not break, and nine controls.
fn is_white_space(character: char) -> bool {
    match character {
        '\t'..='\r' | '\x1c'..='\x1f' => true,
        '\u{a0}' | '\u{2007}' | '\u{202f}' => false,
        _ => character.general_category_group() == GeneralCategoryGroup::Separator,
    }
}

/// The comparisons that need no loop: those of symbols and of single characters.
fn equal(b: &mut GraphBuilder, site: &CallSite, ty: Type, path: &mut Path) -> Option<Value> {
    let (receiver, argument) = (site.operands[0], site.operands[1]);
    let other = b.types(path, argument).only().filter(|other| is_text(ty) && is_text(*other))?;
    if (ty, other) == (types::SYMBOL, types::SYMBOL) {
        return Some(b.boolean(path, Cond::Eq, &site.operands));
    }
    let one = b.graph.small(1);
    let is_character = |text| b.graph.fixed_words.get(&(text, Word::Length)) == Some(&one);
    (is_character(receiver) || is_character(argument)).then(|| {
        let lengths = [receiver, argument].map(|text| b.length(path, text));
        let starts = [receiver, argument].map(|text| b.bits(path, Op::Load(Word::Raw), &[text]));
        let [length, start] = [lengths, starts].map(|both| b.bits(path, Op::Alu(Machine::Xor), &both));
        let differences = [length, b.alu(path, Machine::Sll, start, 16)];
        let compared = [b.bits(path, Op::Alu(Machine::Or), &differences), b.graph.word(0)];
        b.boolean(path, Cond::Eq, &compared)
    })
}

/// The substring from an index to the same.
fn character_at(b: &mut GraphBuilder, site: &CallSite, ty: Type, path: &mut Path) -> Option<Value> {
    (is_text(ty) && site.guesses && site.operands[1] == site.operands[2]).then_some(())?;
    let (length, at) = (b.length(path, site.operands[0]), &site.operands[..2]);
    b.guard(path, Cond::Index, &[at[1], length], &site.before);
    let words = [b.graph.small(1), b.bits(path, Op::Load(Word::Character), at)];
    Some(b.new_object(path, types::STRING, &words, &site.after))
}
