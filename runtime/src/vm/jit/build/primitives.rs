//! The primitives that optimised code does itself, or calls without a send.

use picmode_isa::pic::Type;

use super::dispatch::Site;
use super::{Answers, Builder, Path};
use crate::vm::Fallible;
use crate::vm::classes::MethodId;
use crate::vm::jit::ir::{Callee, Cond, Op, Types, Value, Word};
use crate::vm::object::{MAX_LENGTH, types};
use crate::vm::primitive::{Binary, Primitive, Unary};

impl Builder<'_, '_> {
    pub(super) fn primitive(
        &mut self,
        site: &Site,
        method: MethodId,
        primitive: Primitive,
        ty: Type,
        mut path: Path,
    ) -> Fallible<Answers> {
        let (operands, receiver, info) = (&site.operands[..], site.operands[0], self.vm.classes[ty]);
        let answer = match (primitive, ty, info.describes) {
            (Primitive::Identical, ..) => self.boolean(&path, Cond::Eq, operands),
            (Primitive::Class, ..) => self.constant(self.vm.classes.object_or(info.class, self.vm.services.nil))?,
            (Primitive::Hash | Primitive::Unary(Unary::Signed32), types::SMALL_INTEGER, _) => receiver,
            (Primitive::ArrayLength, types::ARRAY, _) | (Primitive::StringLength, types::STRING | types::SYMBOL, _) => {
                self.length(&path, receiver)
            }
            (Primitive::At | Primitive::AtPut, types::ARRAY, _) if site.guesses => {
                let length = self.length(&path, receiver);
                self.guard(&mut path, Cond::Index, &[operands[1], length], &site.before);
                if primitive == Primitive::At {
                    self.compute(&path, Op::Load(Word::Element(0)), operands, Types::any(), None)
                } else {
                    self.effect(&path, Op::Store(Word::Element(0)), operands, None);
                    receiver
                }
            }
            (Primitive::StringEqual, types::STRING | types::SYMBOL, _) => match self.text_equals(site, ty, &path) {
                Some(answer) => answer,
                None => return self.routine(site, method, primitive, ty, path),
            },
            (Primitive::Substring, types::STRING | types::SYMBOL, _) if site.guesses && operands[1] == operands[2] => {
                self.character_at(site, &mut path)
            }
            (Primitive::NewArray, ..) if site.guesses => {
                let bounds = [operands[1], self.graph.word(MAX_LENGTH + 2)];
                self.guard(&mut path, Cond::Is(Types::integer()), &bounds[..1], &site.before);
                self.guard(&mut path, Cond::Ltu, &bounds, &site.before);
                self.compute(
                    &path,
                    Op::NewArray,
                    &bounds[..1],
                    Types::one(types::ARRAY),
                    Some(site.after.for_backtrace()),
                )
            }
            (Primitive::New, _, class) => {
                let class = class.map(|class| &self.vm.classes[class]);
                // A class's first instance may break what code has assumed, so only a send makes it.
                let Some(class) = class.filter(|class| self.vm.jit.world.has_instances(class.instances)) else {
                    return Ok(self.real_send(site, path));
                };
                self.new_object(&path, class.instances, &vec![self.graph.nil(); class.fields.len()], &site.after)
            }
            (Primitive::Binary(_) | Primitive::Unary(_), types::SMALL_INTEGER | types::DOUBLE, _) => {
                match self.on_doubles(site, primitive, ty, path) {
                    Ok(answers) => return Ok(answers),
                    Err(path) => return self.routine(site, method, primitive, ty, *path),
                }
            }
            _ => return self.routine(site, method, primitive, ty, path),
        };
        Ok(vec![(path, answer)])
    }

    pub(super) fn length(&mut self, path: &Path, object: Value) -> Value {
        self.compute(path, Op::Load(Word::Length), &[object], Types::integer(), None)
    }

    pub(super) fn boolean(&mut self, path: &Path, cond: Cond, operands: &[Value]) -> Value {
        let result = self.compute(path, Op::Boolean(cond.clone()), operands, Types::booleans(), None);
        self.conditions.insert(result, (cond, operands.into()));
        result
    }

    fn routine(
        &mut self,
        site: &Site,
        method: MethodId,
        primitive: Primitive,
        ty: Type,
        path: Path,
    ) -> Fallible<Answers> {
        use Primitive::*;
        let address = self.vm.primitive_routine(method, primitive, ty)?;
        let quiet = match primitive {
            Binary(self::Binary::Less | self::Binary::Equal) | StringEqual | IsWhiteSpace | IsLetters | IsDigits => {
                Some(Types::booleans())
            }
            Concatenate | Substring | SymbolAsString | NumberAsString => Some(Types::one(types::STRING)),
            Binary(_) | Unary(_) | Hash | StringHash | AsSymbol | At | NewArray | Name | Superclass => {
                Some(Types::any())
            }
            _ => None,
        };
        let callee = if quiet.is_some() { Callee::Quiet(address) } else { Callee::Routine(address) };
        Ok(self.call(site, callee, quiet.unwrap_or_else(Types::any), path))
    }
}
