//! Makes a server, has the front end load its program, and points the core at the start.

use picmode_isa::{Instruction, Op, csr};
use picmode_sim::Machine;

use super::calls::Server;
use crate::abi::Address;
use crate::abi::registers::*;
use crate::adaptive::{Adaptive, Journal, Sampler};
use crate::choices::Jit;
use crate::code::{Asm, CodeCache, Emit, Note, Place, Request, Safepoint, Services};
use crate::copier::Points;
use crate::dispatch::{Dispatcher, Sequences};
use crate::error::{Error, Fallible};
use crate::language::{FirstSend, Language};
use crate::linker::{Copying, Linker};
use crate::memory::{Map, Memory};
use crate::options::Options;
use crate::program::{Lookup, Program};
use crate::routines::{collector, services};

pub fn start<'a>(
    machine: &'a mut dyn Machine,
    options: &'a Options,
    language: &'a mut dyn Language,
    mut copying: Copying,
) -> Fallible<Server<'a>> {
    options.dna.check().map_err(Error::Unsupported)?;
    let config = machine.config().clone();
    let mut memory = Memory::new(
        machine,
        Map::new(Address(config.ram_base), config.ram_bytes, options.heap_bytes, language.needs(), options.placement)?,
    );
    options.gauge.iter().for_each(|gauge| gauge.attach(&memory.map));
    let (program, map) = (Program::new(&mut memory, options.wants_ranges_of_types(&config))?, &memory.map);
    let (gp, floor) = (map.global_pointer(), map.has_floor().then_some(STACK_LIMIT));
    let (polls, has_fpu, nil, booleans) = (map.polls(), config.fpu, program.nil, program.booleans);
    let services = Services { gp, floor, polls, has_fpu, nil, booleans, ..Services::default() };
    let dispatcher = Dispatcher::new(&mut memory, Sequences::new(&config, options, services)?);
    let (journal, cache, primitives) = (Journal::open(options)?, CodeCache::new(&mut memory), language.primitives());
    let resting = if options.jit == Jit::Eager { Op::Ebreak } else { Op::Addi };
    copying.points = (options.jit != Jit::Off).then_some(Points { replace: options.replace, resting });
    let (entries, routines, links, feedback, statistics) = Default::default();
    #[rustfmt::skip]
    let mut linker = Linker {
        language, program, primitives, memory, cache, dispatcher, copying, entries, routines, links, feedback, statistics,
    };
    linker.cache.recent = options.profiler.as_ref().map(|_| Vec::new());
    install_services(&mut linker, options.collect_always)?;
    let (language, image) = linker.front_end();
    let first = language.load(image)?;
    linker.program.take_changes();
    let sampler = (options.jit == Jit::Adaptive).then(|| Sampler::new(&mut linker.memory)).transpose()?;
    if sampler.is_none() && linker.memory.map.polls() {
        Sampler::tick_only(&mut linker.memory);
    }
    let operands = first.operands.clone();
    let (start, send) = install_start(&mut linker, first, sampler.as_ref(), options.collect_always)?;
    linker.cache.seal();
    linker.memory.flush()?;
    linker.memory.machine.jump(start)?;
    let adaptive = Adaptive::new(options, journal, sampler);
    Ok(Server { options, linker, adaptive, stopped_at: Place::default(), first: (send, operands) })
}

fn assemble(linker: &mut Linker, name: &str, write: impl FnOnce(&Linker, &mut Asm)) -> Fallible<Address> {
    let mut asm = Asm::default();
    write(linker, &mut asm);
    Ok(linker.install(name, asm)?.start)
}

fn install_services(linker: &mut Linker, collects_always: bool) -> Fallible<()> {
    linker.dispatcher.sequences.services.host =
        assemble(linker, "the call to the host", |linker, asm| services::host(asm, &linker.dispatcher))?;
    linker.dispatcher.sequences.services.collect = assemble(linker, "the collector", |linker, asm| {
        collector::collect(asm, &linker.memory.map, &linker.dispatcher, collects_always);
    })?;
    linker.dispatcher.sequences.services.remember =
        assemble(linker, "the write barrier", |linker, asm| collector::remember(asm, &linker.memory.map))?;
    linker.dispatcher.sequences.services.return_to_home = assemble(linker, "non-local return", |linker, asm| {
        services::return_to_home(asm);
        linker.language.home_has_returned(asm, &linker.dispatcher.sequences);
    })?;
    Ok(())
}

/// The code that sets up the core and makes the first send; and the call in it.
fn install_start(
    linker: &mut Linker,
    first: FirstSend,
    sampler: Option<&Sampler>,
    collects_always: bool,
) -> Fallible<(Address, Address)> {
    let ticks = sampler.is_some() || linker.memory.map.polls();
    let handler = assemble(linker, "the trap handler", |linker, asm| {
        if ticks {
            Sampler::on_interrupt(sampler, asm, &linker.dispatcher, &linker.memory.map);
        }
        services::trap_handler(asm, &linker.dispatcher);
    })?;
    let send = assemble(linker, "a routine", |linker, asm| {
        linker.dispatcher.sequences.tail_send(asm, first.message, Lookup::Receiver);
    })?;
    let start = assemble(linker, "a routine", |linker, asm| {
        let (map, services) = (&linker.memory.map, linker.services());
        let registers = [
            (GP, map.global_pointer().0),
            (SP, map.stack.end.0),
            // A frame's return address is stored before the check.
            (STACK_LIMIT, map.stack.start.0 + 4),
            (NIL, services.nil.0),
            (FALSE, services.booleans[0].0),
            (TRUE, services.booleans[1].0),
            (T0, handler.0),
        ];
        registers.into_iter().for_each(|(register, word)| asm.li(register, word));
        asm.csrw(csr::MTVEC, T0);
        collector::start(asm, map, collects_always);
        services.publish_nursery(asm);
        if services.groups.frames {
            asm.csrw(csr::MSTACK, if services.polls { ZERO } else { STACK_LIMIT });
        }
        first.operands.iter().zip(VALUES).for_each(|(value, register)| asm.li(register, value.0));
        asm.li(T0, csr::MCACHE_CLAIM);
        asm.csrw(csr::MCACHE, T0);
        linker.dispatcher.start(asm);
        if ticks {
            Sampler::start(asm);
        }
        services::start_fpu(asm, &services);
        asm.jal(RA, send);
        // The only return address whose map has no frame: a walk of the stack ends here, and finds it in `ra`.
        asm.note(Note::Safepoint(Safepoint::default()));
        if services.groups.frames {
            asm.emit(Instruction::new(Op::Auipc, RA, ZERO, ZERO, 0));
        }
        match map.polls() {
            true => services.ask_host_for_object(asm, Request::Finished, &Safepoint::leaf(None, 1), Asm::ret),
            false => services.ask_host(asm, Request::Finished, Place::default()),
        }
    })?;
    let back = (0..).map(|word| start + 4 * word).find(|&pc| linker.cache.waiting_at(pc).is_some());
    Ok((start, Address(back.expect("the first send has a return address").0 - 4)))
}
