//! What to run, and how.

use std::io;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use picmode_sim::{CodeNames, Config, Debugger};

use crate::choices::{Arithmetic, Dispatch, Framing, Groups, Jit, Layout, Level, Replace};
use crate::dna::Dna;
use crate::error::Error;
use crate::profile::Profiler;
use crate::terminal::Terminal;

/// A way to stop a run from another thread.
#[derive(Clone, Debug)]
pub struct Interruption {
    pub flag: Arc<AtomicBool>,
    /// The most cycles between two looks at the flag.
    pub period: NonZeroU32,
}

/// A way to read the collector's figures during a run. It learns where they are, and the size of a nursery.
#[derive(Clone, Debug, Default)]
pub struct HeapGauge(pub(crate) Arc<OnceLock<(u32, u32)>>);

/// What to run, and within which limits.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The file, or the name, that the front end loads.
    pub program: PathBuf,
    pub arguments: Vec<String>,
    /// Further folders in which the front end may look for classes.
    pub classpath: Vec<PathBuf>,
    /// `None` for all the RAM that is left, of which it lends what a large program's code needs.
    pub heap_bytes: Option<u64>,
    /// `None` for `Pic` on a core with Xpic, and otherwise `Software`.
    pub dispatch: Option<Dispatch>,
    /// `None` for `Tagged` under `Dispatch::Pic`, and otherwise `Software`.
    pub arithmetic: Option<Arithmetic>,
    /// With `None`, and as far as the core has the group, `compare` follows the arithmetic and the others the dispatch.
    pub groups: Groups<Option<bool>>,
    /// The seed by which code and data are moved from their usual places, which 0 keeps.
    pub placement: u64,
    pub layout: Layout,
    pub activation: Framing,
    pub jit: Jit,
    pub replace: Replace,
    /// The only level to optimise at. `None` lets `Jit::Adaptive` choose, and is the highest for `Jit::Eager`.
    pub level: Option<Level>,
    /// What each host call is charged, and what the optimiser reckons with.
    pub dna: Dna,
    /// A file for the optimiser's decisions.
    pub jit_log: Option<PathBuf>,
    /// A file for each graph after each pass. With one, the verifiers run in a release build too.
    pub jit_dump: Option<PathBuf>,
    /// Collect at every allocation, to test the collector.
    pub collect_always: bool,
    pub gauge: Option<HeapGauge>,
    /// In the core's time: cycles on hardware, instructions on the model.
    pub max_cycles: Option<u64>,
    pub interruption: Option<Interruption>,
    /// It must be attached to the machine too.
    pub profiler: Option<Profiler>,
    pub debugger: Option<Rc<dyn Debugger>>,
    /// It learns the class of each type.
    pub names: Option<CodeNames>,
    /// With `None`, the program's input is empty.
    pub terminal: Option<Rc<dyn Terminal>>,
}

impl Options {
    pub fn is_interrupted(&self) -> bool {
        self.interruption.as_ref().is_some_and(|it| it.flag.load(Ordering::Relaxed))
    }

    /// Uses the terminal. With none, the input is empty.
    pub fn ask<T: Default>(&self, question: impl FnOnce(&dyn Terminal) -> io::Result<T>) -> Result<T, Error> {
        let answer = self.terminal.as_deref().map_or(Ok(T::default()), question);
        answer.map_err(|source| Error::Unreadable { path: "standard input".into(), source })
    }

    /// With no arguments or limits.
    pub fn new(program: impl Into<PathBuf>) -> Options {
        Options { program: program.into(), ..Options::default() }
    }

    /// The dispatch and the arithmetic that hold on a core.
    pub fn modes(&self, config: &Config) -> (Dispatch, Arithmetic) {
        let sends = self.dispatch.unwrap_or(if config.has_xpic() { Dispatch::Pic } else { Dispatch::Software });
        let usual = if sends == Dispatch::Pic { Arithmetic::Tagged } else { Arithmetic::Software };
        (sends, self.arithmetic.unwrap_or(usual))
    }

    /// Whether a hierarchy's types should be consecutive, so that one test covers them.
    pub(crate) fn wants_ranges_of_types(&self, config: &Config) -> bool {
        self.modes(config).0 == Dispatch::Software
    }

    /// The groups that hold on a core.
    pub fn groups_on(&self, config: &Config) -> Groups {
        let ((sends, sums), Groups { guards, compare, index, barrier, frames }) = (self.modes(config), self.groups);
        let usual = sends == Dispatch::Pic && config.has_checks();
        Groups {
            guards: guards.unwrap_or(sends == Dispatch::Pic),
            compare: compare.unwrap_or(sums == Arithmetic::Tagged && config.has_checks()),
            index: index.unwrap_or(usual),
            barrier: barrier.unwrap_or(usual),
            frames: frames.unwrap_or(usual),
        }
    }

    /// The first choice that the core cannot carry out, and the extension that it needs.
    pub fn unmet(&self, config: &Config) -> Option<(&'static str, &'static str)> {
        let ((sends, sums), groups) = (self.modes(config), self.groups_on(config));
        let (xpic, xcheck) = (("Xpic", config.has_xpic()), ("Xcheck", config.has_checks()));
        let needs = [
            (sends == Dispatch::Pic, "PIC dispatch", xpic),
            (sums == Arithmetic::Tagged, "tagged arithmetic", xpic),
            (groups.guards, "a guard in hardware", xpic),
            (groups.compare, "a comparison in hardware", xcheck),
            (groups.index, "indexing in hardware", xcheck),
            (groups.barrier, "a write barrier in hardware", xcheck),
            (groups.frames, "a frame in hardware", xcheck),
        ];
        needs.into_iter().find_map(|(is_used, what, (name, is_there))| (is_used && !is_there).then_some((what, name)))
    }
}
