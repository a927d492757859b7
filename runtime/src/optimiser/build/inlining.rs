//! Which calls are inlined.

use super::stack::Stack;
use crate::choices::Level;
use crate::ir::{CallSite, GraphBuilder};
use crate::optimiser::plan::can_optimise;
use crate::program::{FunctionId, Op, Variant};

/// In ops. A function this short is no longer than the code that would call it.
const TINY: usize = 16;
/// In ops. Inlining a block, or a function that is given one, does away with a closure and its cells.
const WITH_BLOCK: usize = 200;
/// In instructions of HIR: the most that one function may add, outside loops and where it is hot.
const PLAIN: usize = 90;
const HOT: usize = 260;
/// In instructions of HIR: the size at which only the cheapest functions are still inlined, and that at which none is.
const BUDGET: usize = 800;
const LIMIT: usize = 1600;
/// Beyond this, a path is too rare for the code that a function which sends would add to it.
const MAX_FAN_OUT: usize = 4;
const MAX_DEPTH: usize = 16;

pub fn should_inline(b: &GraphBuilder, stack: &Stack, site: &CallSite, function: FunctionId) -> bool {
    let Stack { plan, feedback, activations, .. } = stack;
    // A long function has earned a larger budget by itself.
    let size = b.size.saturating_sub(activations[0].code.ops.len());
    if !can_optimise(b.program, feedback, function) || activations.len() >= MAX_DEPTH || size > LIMIT {
        return false;
    }
    let (code, optimised_size) = (b.program[function].analysed(Variant::Fast).0, feedback.history(function).size);
    if code.opens_home && plan.real_homes.contains(&function) {
        return false;
    }
    let (ops, open) = (code.ops.len(), activations.iter().filter(|open| open.function == function).count());
    if site.operands.iter().any(|operand| stack.closures.contains_key(operand)) && ops <= WITH_BLOCK {
        return open < 3;
    }
    if stack.fan_out > MAX_FAN_OUT && code.ops.iter().any(Op::is_plain_send) {
        return false;
    }
    if ops <= TINY && open == 0 && optimised_size.is_none_or(|size| size <= PLAIN) {
        return true;
    }
    let (caller, at) = (stack.current().function, stack.current().at);
    let is_hot = activations.iter().any(|open| open.flow.is_in_loop(open.at)) || feedback.is_hot((caller, at));
    let weight = optimised_size.unwrap_or(ops);
    plan.level == Level::Two
        && size + weight <= BUDGET
        && open <= usize::from(weight <= PLAIN)
        && weight <= if is_hot { HOT } else { PLAIN }
}
