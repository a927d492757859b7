//! Symbols and literals. They never move, so code can name them and sites can have them for keys.
//!
//! A symbol that only `asSymbol` has asked for is loose. When room runs short the core collects, and the host frees the
//! loose symbols that nothing then points to.

use std::char::{DecodeUtf16Error, REPLACEMENT_CHARACTER};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use picmode_runtime::abi::{Address, Value, object, types};
use picmode_runtime::error::Fallible;
use picmode_runtime::memory::{LOAN, Loan, Memory, heap};
use picmode_runtime::program::Program;

use crate::number::Number;
use crate::syntax::ast::Literal;

#[derive(Default)]
pub struct Symbols {
    by_name: HashMap<Rc<str>, Value>,
    pub names: HashMap<Value, Rc<str>>,
    /// With their sizes.
    loose: HashMap<Value, u32>,
    /// The gaps among them, by size.
    gaps: BTreeSet<(u32, Address)>,
    /// In bytes: what outlived the last sweep, and what has been made since.
    kept: u32,
    made: u32,
}

/// In a symbol's name, U+FFFD and four digits stand for half a surrogate pair, or for U+FFFD.
fn spell(units: &[u16]) -> String {
    let spell = |decoded: Result<char, DecodeUtf16Error>| match decoded {
        Ok(REPLACEMENT_CHARACTER) => format!("{REPLACEMENT_CHARACTER}FFFD"),
        Ok(character) => character.to_string(),
        Err(half) => format!("{REPLACEMENT_CHARACTER}{:04X}", half.unpaired_surrogate()),
    };
    char::decode_utf16(units.iter().copied()).map(spell).collect()
}

impl Symbols {
    pub fn named(&self, name: &str) -> Option<Value> {
        self.by_name.get(name).copied()
    }

    fn enter(&mut self, name: &str, symbol: Value) -> Value {
        let name = Rc::<str>::from(name);
        self.by_name.insert(name.clone(), symbol);
        self.names.insert(symbol, name);
        symbol
    }

    /// A symbol that stays for good.
    pub fn constant(&mut self, program: &mut Program, memory: &mut Memory, text: &str) -> Fallible<Value> {
        let units = Vec::from_iter(text.encode_utf16());
        let (name, words) = (spell(&units), object::text(types::SYMBOL, units));
        match self.named(&name) {
            Some(symbol) => Ok(self.loose.remove(&symbol).map_or(symbol, |_| program.declare_constant(symbol, &words))),
            None => Ok(self.enter(&name, program.new_constant(memory, &words)?)),
        }
    }

    /// The answer to `asSymbol`.
    pub fn intern(&mut self, program: &mut Program, memory: &mut Memory, units: Vec<u16>) -> Fallible<Value> {
        let (name, words) = (spell(&units), object::text(types::SYMBOL, units));
        if let Some(symbol) = self.named(&name) {
            return Ok(symbol);
        }
        let bytes = 4 * words.len() as u32;
        let mut address = self.fill_gap(bytes).or_else(|| memory.map.spare_statics(bytes as usize));
        // A sweep takes time for all that is kept, so it waits for a share of new ones while there is other room.
        if address.is_none() && (self.made > self.kept / 2 || memory.map.statics.free() < bytes && self.made > 0) {
            self.sweep(program, memory)?;
            address = self.fill_gap(bytes);
        }
        if address.is_none() && bytes <= LOAN {
            match heap::borrow(memory, true)? {
                Loan::At(start) => _ = self.gaps.insert((LOAN, start)),
                Loan::AfterCollection => return Err(heap::FULL_COLLECTION),
                Loan::Refused => {}
            }
            address = self.fill_gap(bytes);
        }
        let address = address.map_or_else(|| memory.map.statics.take_last(bytes as usize), Ok)?;
        memory.write(address, &words);
        self.made += bytes;
        self.loose.insert(Value::pointer(address), bytes);
        Ok(self.enter(&name, Value::pointer(address)))
    }

    fn fill_gap(&mut self, bytes: u32) -> Option<Address> {
        let (size, start) = *self.gaps.range((bytes, Address(0))..).next()?;
        self.gaps.remove(&(size, start));
        self.gaps.extend((size > bytes).then_some((size - bytes, start + bytes)));
        Some(start)
    }

    /// Frees the loose symbols that no word of the heap, the statics, the stack or the registers points to.
    fn sweep(&mut self, program: &mut Program, memory: &mut Memory) -> Fallible<()> {
        let mut dead = self.loose.clone();
        heap::live_words(memory)?.into_iter().for_each(|word| _ = dead.remove(&Value(word)));
        let mut gaps = Vec::from_iter(std::mem::take(&mut self.gaps).into_iter().map(|(size, start)| (start, size)));
        for (symbol, size) in dead {
            self.loose.remove(&symbol);
            self.names.remove(&symbol).map(|name| self.by_name.remove(&name));
            gaps.push((symbol.at(object::TYPE), size));
        }
        gaps.sort_unstable();
        let runs = gaps.chunk_by(|&(start, size), &(next, _)| start + size == next);
        self.gaps = runs.map(|run| (run.iter().map(|&(_, size)| size).sum(), run[0].0)).collect();
        (self.kept, self.made) = (self.loose.values().sum(), 0);
        program.forget_keys();
        Ok(())
    }

    pub fn literal(&mut self, program: &mut Program, memory: &mut Memory, literal: &Literal) -> Fallible<Value> {
        let words = match literal {
            Literal::Symbol(name) => return self.constant(program, memory, name),
            Literal::Integer(integer) => match Number::Integer(integer.clone()).encode() {
                Ok(small) => return Ok(small),
                Err(words) => words,
            },
            Literal::Double(double) => object::raw(types::DOUBLE, &double.to_le_bytes()),
            Literal::String(text) => object::text(types::STRING, text.encode_utf16()),
            Literal::Array(elements) => object::array(
                &elements.iter().map(|element| self.literal(program, memory, element)).collect::<Fallible<Vec<_>>>()?,
            ),
        };
        program.new_constant(memory, &words)
    }
}
