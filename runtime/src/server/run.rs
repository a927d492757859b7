//! A run from its start to its outcome.

use picmode_sim::Event;

use super::calls::Server;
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
    let Err(stop) = serve_until_stopped(&mut server);
    let result = match stop {
        Stop::Exit(status) => Ok(status),
        Stop::Fail(message) => {
            Err(halt::backtrace(&mut server).map_or_else(refusal, |backtrace| Error::Runtime { message, backtrace }))
        }
        stop => Err(refusal(stop)),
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
    options.profiler.iter().for_each(|profiler| profiling::finish(&linker.program, profiler, &sites));
    Outcome { result, statistics, sites, compilations: adaptive.compilations }
}

fn serve_until_stopped(server: &mut Server) -> Fallible<std::convert::Infallible> {
    loop {
        profiling::update(&mut server.linker, server.options.profiler.as_ref());
        let budget = halt::budget(server)?;
        match server.linker.memory.machine.run(budget)? {
            Event::HostCall(reason) => server.serve(reason)?,
            Event::Exit(status) => return Err(Stop::Exit(status as i32)),
            Event::Budget => {}
        }
    }
}
