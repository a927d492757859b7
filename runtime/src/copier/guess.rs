//! What to expect of a send before it has run: the lines that its selector's methods would make. A wrong guess costs
//! only time.

use super::lines;
use crate::abi::{A0, Type, VALUES, types};
use crate::code::{Asm, Body};
use crate::dispatch::{Calling, Key, Send, Site};
use crate::primitive::Context;
use crate::program::{Callee, Lookup, Message, MethodId};

/// A site that is not ready for a call holds all its operands in registers besides its live values.
const MAX_INLINE_ARGUMENTS: usize = 4;
/// How many of a selector's methods are tried.
const MAX_TRIED: usize = 12;

/// For each method, its line at this send for the type that it usually runs on.
fn usual_lines(context: Context, send: &Send) -> Vec<(MethodId, Type, Option<Body>)> {
    let program = context.program;
    let line = |&method: &MethodId| {
        let (holder, built_in) = (program[method].holder, [types::SMALL_INTEGER, types::ARRAY, types::STRING]);
        let ty =
            built_in.into_iter().find(|&ty| program[ty].class == Some(holder)).unwrap_or(program[holder].instances);
        (method, ty, lines::line(context, send, program.callee(method, ty), ty).map(|(body, _)| body))
    };
    // An image's arrays inherit their primitives.
    let inherited = program.find(&send.message.selector, Lookup::Receiver, types::ARRAY).and_then(|method| {
        let callee = Some(program.callee(method, types::ARRAY)).filter(|it| matches!(it, Callee::Primitive(..)))?;
        Some((method, types::ARRAY, Some(lines::line(context, send, callee, types::ARRAY)?.0)))
    });
    program.implementors(&send.message.selector).iter().take(MAX_TRIED).map(line).chain(inherited).collect()
}

fn is_short_primitive(context: Context, (method, _, body): &(MethodId, Type, Option<Body>)) -> bool {
    body.is_some() && context.program.function_of(*method).is_none()
}

/// Whether a send will probably call.
pub fn expects_call(context: Context, message: &Message) -> bool {
    if message.to_super || message.arguments > MAX_INLINE_ARGUMENTS || message.special.is_some() {
        return message.to_super || message.special.is_none();
    }
    let lines =
        usual_lines(context, &Send::new(message.clone(), VALUES[..=message.arguments].to_vec(), A0, Calling::Tail));
    let are_all_short = !lines.is_empty() && lines.iter().all(|(.., body)| body.is_some());
    !are_all_short && !lines.iter().any(|line| is_short_primitive(context, line))
}

/// Emits a send, with room for the line that it will probably have.
pub fn emit(context: Context, asm: &mut Asm, mut send: Send) {
    send.room = context.sequences.needs_room().then(|| expected_room(context, &send));
    context.sequences.site(asm, Site::Send(send));
}

fn expected_room(context: Context, send: &Send) -> usize {
    let (Context { program, sequences, .. }, by, integer) = (context, send.key(), types::SMALL_INTEGER);
    let mut lines = usual_lines(context, send);
    let is_for_integers =
        |line: &(_, Type, _)| line.1 == integer && (lines.len() == 1 || is_short_primitive(context, line));
    if matches!(by, Key::Integer) || lines.iter().any(is_for_integers) {
        let method = program.find(&send.message.selector, Lookup::Receiver, integer);
        let line = method.and_then(|method| lines::line(context, send, program.callee(method, integer), integer));
        return sequences.room_for(by, integer, line.map(|(body, _)| body));
    }
    let (call, may_call) = (sequences.room_for(by, types::ARRAY, None), !matches!(send.calling, Calling::Stub(_)));
    if lines.iter().any(|line| is_short_primitive(context, line)) {
        lines.retain(|line| is_short_primitive(context, line));
    }
    let room = |(_, ty, body): (_, Type, Option<Body>)| Some((ty, sequences.room_for(by, ty, Some(body?))));
    let mut rooms = Vec::from_iter(lines.into_iter().filter_map(room));
    rooms.sort_by_key(|&(_, room)| room);
    // A line that does not fit takes two jumps. Spare words take no time in an inline cache, and one after `sendi`.
    match sequences.starts_with_sendi(by) {
        false => rooms.iter().map(|&(_, room)| room).chain(may_call.then_some(call)).max(),
        true if may_call => None,
        true => rooms.iter().find(|(ty, _)| *ty == types::ARRAY).or(rooms.get(rooms.len() / 2)).map(|&(_, room)| room),
    }
    .unwrap_or(call)
}
