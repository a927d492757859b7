//! A run from its start to its outcome.

use picmode_sim::Event;

use super::calls::Server;
use super::debuggee::Inspected;
use super::{halt, profiling};
use crate::abi::Variable;
use crate::error::{Error, Fallible, StackTrace, Stop};
use crate::outcome::{Outcome, Statistics};

/// Why the program could not start.
pub fn refusal(stop: Stop) -> Error {
    match stop {
        Stop::Error(error) | Stop::NoRoom(error) => *error,
        Stop::Fail(message) => Error::Runtime { message, backtrace: StackTrace::default() },
        Stop::Exit(_) | Stop::NeedHeap(_) => unreachable!("only a request ends or allocates"),
    }
}

pub fn run(mut server: Server) -> Outcome {
    let result = loop {
        let Err(stop) = serve_until_stopped(&mut server);
        let error = match stop {
            Stop::Exit(status) => break Ok(status),
            Stop::Fail(message) => {
                halt::backtrace(&mut server).map_or_else(refusal, |backtrace| Error::Runtime { message, backtrace })
            }
            stop => refusal(stop),
        };
        let is_the_programs = matches!(error, Error::Runtime { .. } | Error::Source(_) | Error::Interrupted(_));
        if !is_the_programs || !server.linker.language.starts_again(&error) {
            break Err(error);
        } else if let Err(stop) = server.start_again() {
            break Err(refusal(stop));
        }
    };
    let Server { options, mut linker, adaptive, .. } = server;
    let mut statistics = Statistics {
        // A machine that has failed may not tell.
        collections: linker.memory.get(Variable::Collections).unwrap_or_default().into(),
        full_collections: linker.memory.get(Variable::FullCollections).unwrap_or_default().into(),
        longest_pause_cycles: linker.memory.get(Variable::LongestPause).unwrap_or_default().into(),
        code_bytes: linker.cache.code_bytes(),
        pic_table_entries: linker.dispatcher.table_entries(),
        overflowed_sites: linker.dispatcher.overflowed_sites,
        ..linker.statistics
    };
    for uses in linker.entries.functions.values().filter_map(|code| code.frame_use) {
        *match (uses.builds, uses.leaves_without) {
            (false, _) => &mut statistics.methods_never_framed,
            (true, true) => &mut statistics.methods_sometimes_framed,
            (true, false) => &mut statistics.methods_always_framed,
        } += 1;
    }
    let sites = linker.feedback.sites(&linker.program);
    options.profiler.iter().for_each(|profiler| profiling::finish(&linker, profiler, &sites));
    Outcome { result, statistics, sites, compilations: adaptive.compilations }
}

fn serve_until_stopped(server: &mut Server) -> Fallible<std::convert::Infallible> {
    let mut named = 0;
    loop {
        profiling::update(&mut server.linker, server.options.profiler.as_ref());
        if let Some(names) = &server.options.names {
            named = profiling::name_types(&server.linker.program, names, named);
        }
        let budget = halt::budget(server)?;
        let event = match &server.options.debugger {
            Some(debugger) => debugger.run(&mut Inspected(&mut server.linker), budget),
            None => server.linker.memory.machine.run(budget),
        };
        match event? {
            Event::HostCall(reason) => server.serve(reason)?,
            Event::Exit(status) => return Err(Stop::Exit(status as i32)),
            Event::Budget => {}
        }
    }
}
