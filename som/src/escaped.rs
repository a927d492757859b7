//! A `^` whose home has returned. `escapedBlock:` goes to the `self` of the activation that ran the block, which keeps
//! its slot 0 across such a send. The host looks it up, so that a block that does not escape pays nothing.

use picmode_runtime::abi::{A0, A1, A2, A3, Address, NIL, Part, SP, Value, frame, object};
use picmode_runtime::code::{Asm, Emit, Place, Request, Safepoint, Test};
use picmode_runtime::dispatch::Sequences;
use picmode_runtime::error::{Fallible, fail};
use picmode_runtime::language::Host;
use picmode_runtime::program::{Capture, Lookup, Message, Origin};

/// Sends `escapedBlock: A3` to `A2`. If that is `nil`, the host first finds the receiver.
pub fn emit(asm: &mut Asm, sequences: &Sequences) {
    let found = asm.label();
    asm.mv(A0, A2);
    asm.mv(A1, A3);
    asm.branch(Test::Ne(A0, NIL), found);
    sequences.services.ask_host_for_object(asm, Request::Caller, &Safepoint::leaf(None, 2), |asm| asm.jump(found));
    asm.bind(found);
    sequences.tail_send(asm, Message::new("escapedBlock:", 1), Lookup::Receiver);
}

pub fn find_receiver(host: Host) -> Fallible<Value> {
    let Some(&Place { origin: Some(Origin { bytecode: Some((function, ..)), .. }), frame_bytes, .. }) = host.caller()
    else {
        return fail("a block has escaped, and no method has run it");
    };
    let own = Value(host.memory.word(Address(host.memory.register(SP)) + frame_bytes + frame::entry(0) as u32)?);
    match host.program[function].captures.iter().flatten().position(|&capture| capture == Capture::Receiver) {
        Some(index) => host.memory.word(own.at(object::offset(Part::Field(index as u32)))).map(Value),
        None => Ok(own),
    }
}
