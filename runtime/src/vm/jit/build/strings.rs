//! The comparisons and substrings that need no loop: those of symbols and of single characters.

use picmode_isa::Op as Machine;
use picmode_isa::pic::Type;

use super::dispatch::Site;
use super::{Builder, Path};
use crate::vm::jit::ir::{Cond, Inst, Op, Value, Word};
use crate::vm::object::types;

impl Builder<'_, '_> {
    /// The answer to `=` for a receiver that is a string or a symbol.
    pub(super) fn text_equals(&mut self, site: &Site, ty: Type, path: &Path) -> Option<Value> {
        let (receiver, argument) = (site.operands[0], site.operands[1]);
        let other = self.types(path, argument).only().filter(|other| [types::STRING, types::SYMBOL].contains(other))?;
        if (ty, other) == (types::SYMBOL, types::SYMBOL) {
            return Some(self.boolean(path, Cond::Eq, &site.operands));
        }
        let one = self.graph.small(1);
        let is_character = |text| self.graph.fixed_words.get(&(text, Word::Length)) == Some(&one);
        (is_character(receiver) || is_character(argument)).then(|| {
            let keys = [receiver, argument].map(|text| self.character_key(path, text));
            self.boolean(path, Cond::Eq, &keys)
        })
    }

    /// The first character in the upper half, and a low bit that is set unless that is the only one.
    fn character_key(&mut self, path: &Path, text: Value) -> Value {
        let (length, first) = (self.length(path, text), self.bits(path, Op::Load(Word::Half(0)), &[text]));
        let (excess, zero) = (self.alu(path, Machine::Xor, length, 2), self.graph.word(0));
        let parts = [self.alu(path, Machine::Sll, first, 16), self.bits(path, Op::Alu(Machine::Sltu), &[zero, excess])];
        self.bits(path, Op::Alu(Machine::Or), &parts)
    }

    /// The substring from an index to the same.
    pub(super) fn character_at(&mut self, site: &Site, path: &mut Path) -> Value {
        let (length, at) = (self.length(path, site.operands[0]), &site.operands[..2]);
        self.guard(path, Cond::Index, &[at[1], length], &site.before);
        let words = [self.graph.small(1), self.bits(path, Op::Load(Word::Character), at)];
        self.new_object(path, types::STRING, &words, &site.after)
    }

    /// An instruction whose result is no value of Smalltalk.
    pub(super) fn bits(&mut self, path: &Path, op: Op, operands: &[Value]) -> Value {
        let result = self.graph.bits();
        self.push(path, Inst::new(op, operands, &[result], None));
        result
    }
}
