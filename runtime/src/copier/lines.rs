//! Makes a short method or block a line, by the copier's templates, on a site's operands and three scratch registers.

use super::moves;
use super::state::{Entry, Location, State};
use crate::abi::{FALSE, NIL, Reg, T0, T1, T2, TRUE, Type, Value, ZERO, object, registers, types};
use crate::code::{Asm, Body, Emit, Step, Test, fits_immediate, select_boolean};
use crate::dispatch::Send;
use crate::primitive::{Context, Inline};
use crate::program::{Assumption, Callee, GlobalId, Lookup, Message, Op, Special, Variant};

const SCRATCH: [Reg; 3] = [T0, T1, T2];
/// No longer bytecode fits a line.
const MAX_OPS: usize = 40;
/// How deep sends to `self` are followed.
const MAX_NESTING: usize = 3;

/// The callee as the line of a send, if it fits one, and what that takes for granted. It tests no tag that is known.
pub fn line(context: Context, send: &Send, callee: Callee, ty: Type) -> Option<(Body, Vec<Assumption>)> {
    let mut maker = LineMaker { context, ty, assumptions: Vec::new() };
    let mut body = maker.body(callee, &send.operands, send.result, 0)?;
    let known = |value| send.is_integer(value) || ty == types::SMALL_INTEGER && value == send.operands[0];
    body.steps.retain(|step| !matches!(*step, Step::Require(Test::Integer(value)) if known(value)));
    let body = body.without_barriers(|value| known(value) || [ZERO, NIL, FALSE, TRUE].contains(&value))?;
    let chosen = context.sequences.fits(&body).then(|| body.spelt_out(context.sequences.services.groups))??;
    Some((chosen, maker.assumptions))
}

struct LineMaker<'a> {
    context: Context<'a>,
    ty: Type,
    assumptions: Vec<Assumption>,
}

impl LineMaker<'_> {
    fn body(&mut self, callee: Callee, operands: &[Reg], result: Reg, nesting: usize) -> Option<Body> {
        let (Context { program, primitives, sequences }, ty) = (self.context, self.ty);
        let services = &sequences.services;
        let function = match callee {
            Callee::Primitive(_, id) => {
                return primitives[id.0].body(&Inline { program, services, ty, operands, result });
            }
            Callee::Function(function) => function,
        };
        let code =
            program[function].code(Variant::Fast).filter(|code| code.ops.len() <= MAX_OPS && !code.opens_home)?;
        let (mut asm, mut body) = (Asm::default(), Body::default());
        let mut state = State::on_entry(code, operands, program.origin((function, 0)), *services);
        state.pool = &SCRATCH;
        for op in &code.ops[1..] {
            state.unpin();
            match *op {
                Op::Return => return finish(body, &state, result),
                Op::Global(global) | Op::MaybeGlobal(global, ..) if let Some(value) = self.cheap_value(global) => {
                    state.drop(usize::from(matches!(op, Op::MaybeGlobal(..))));
                    state.push(Location::Constant(value));
                }
                Op::Poll(_) => {}
                Op::Put(part) if state.peek(1).may_be_young() => {
                    let operands = state.pop(&mut asm, 2);
                    body.steps.extend(asm.take_straight()?.into_iter().map(Step::Do));
                    body.store_in_object(operands[0], operands[1], object::offset(part));
                }
                Op::Identical => {
                    let operands = state.pop(&mut asm, 2);
                    let result = state.result(&mut asm, &SCRATCH);
                    select_boolean(&mut asm, result, Test::Eq(operands[0], operands[1]), result);
                    state.push(Location::Register(result));
                }
                Op::Send(Message { to_super: true, .. }) => return None,
                Op::Send(ref message) if state.peek(message.arguments).location == Location::Register(operands[0]) => {
                    body.steps.extend(self.send_to_self(message, &mut state, nesting + 1)?.steps);
                }
                Op::Send(ref message) => with_integer(message.special?, (&mut asm, &mut state), &mut body)?,
                _ => moves::template(op, program, (&mut asm, &mut state), |asm, state, _| state.result(asm, &SCRATCH))
                    .then_some(())?,
            }
            body.steps.extend(asm.take_straight()?.into_iter().map(Step::Do));
        }
        None
    }

    /// The value of a global, if it has never changed and takes no load to make.
    fn cheap_value(&mut self, global: GlobalId) -> Option<Value> {
        let value = self.context.program[global].steady?;
        let is_immediate = value.as_small().is_some() && fits_immediate(value.0 as i32);
        (is_immediate || self.context.sequences.services.register_of(value).is_some()).then(|| {
            self.assumptions.push(Assumption::Global(global));
            value
        })
    }

    /// The nested body will use every scratch register, so no value may be in one.
    fn send_to_self(&mut self, message: &Message, state: &mut State, nesting: usize) -> Option<Body> {
        let is_idle = nesting < MAX_NESTING && state.used() & registers::mask(SCRATCH) == 0;
        let register = |depth| match state.peek(depth).location {
            Location::Register(register) => Some(register),
            Location::Constant(value) => state.services.register_of(value),
            _ => None,
        };
        let operands: Vec<Reg> = (0..=message.arguments).rev().map(register).collect::<Option<_>>()?;
        let method = self.context.program.find(&message.selector, Lookup::Receiver, self.ty).filter(|_| is_idle)?;
        self.assumptions.push(Assumption::Lookup(message.selector.clone()));
        state.drop(operands.len());
        state.push(Location::Register(T0));
        self.body(self.context.program.callee(method, self.ty), &operands, T0, nesting)
    }
}

/// A sum or comparison with a small constant, whose receiver is then probably a small integer.
fn with_integer(special: Special, (asm, state): (&mut Asm, &mut State), body: &mut Body) -> Option<()> {
    let Location::Constant(constant) = state.peek(0).location else { return None };
    constant.as_small()?;
    state.drop(1);
    let (left, result) = (state.pop(asm, 1)[0], state.fresh(asm));
    body.steps.extend(asm.take_straight()?.into_iter().map(Step::Do));
    body.require(Test::Integer(left));
    match special {
        Special::Compare { relation, swapped } => {
            let right = state.services.hold(body, constant, result);
            let (a, b) = if swapped { (right, left) } else { (left, right) };
            select_boolean(body, result, Test::of(relation, a, b), result);
        }
        Special::Sum { subtract } => {
            let addend = if subtract { (constant.0 as i32).checked_neg()? } else { constant.0 as i32 };
            fits_immediate(addend).then(|| body.addi(result, left, addend))?;
            body.require(if addend < 0 { Test::Lt(result, left) } else { Test::Ge(result, left) });
        }
    }
    state.entries.push(Entry { integer: matches!(special, Special::Sum { .. }), ..Location::Register(result).into() });
    Some(())
}

fn finish(mut body: Body, state: &State, result: Reg) -> Option<Body> {
    match (state.peek(0).location, body.steps.last_mut()) {
        _ if result == ZERO => {}
        (Location::Register(value), Some(Step::Do(last))) if SCRATCH.contains(&value) && last.rd == value => {
            last.rd = result;
        }
        (Location::Register(value), _) => body.mv(result, value),
        (Location::Constant(value), _) => state.services.load(&mut body, result, value),
        _ => return None,
    }
    body.can_restart().then_some(body)
}
