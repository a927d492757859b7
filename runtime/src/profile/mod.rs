//! Where a run's cycles went. `docs/profiling.md` says how to read it.
//!
//! Every step of the core is counted and nothing is sampled, so the program runs exactly as it does unprofiled.
//! Invariant: the cycles of all words add up to the core's, up to its last step.

mod frames;
mod recorder;
mod stacks;
mod stalls;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use picmode_isa::pic::Type;
use picmode_sim::{Address, Engine};

use crate::Activation;
pub use frames::Activations;
pub(crate) use frames::FrameEvent;
use recorder::Recorder;
pub use stacks::Call;
pub use stalls::{Cycles, Use};

/// Joins a machine's steps to the runtime's code. Attach it to the machine, and give a clone to [`crate::Options`].
#[derive(Clone, Debug, Default)]
pub struct Profiler(Arc<Mutex<Recorder>>);

impl Profiler {
    /// Has the machine that is made from these report to the profiler. On the model a step counts as one cycle.
    pub fn attach(&self, engine: Engine, options: &mut picmode_sim::Options) {
        let profiler = self.clone();
        if engine == Engine::Model {
            let mut other = options.observer.take();
            options.observer = Some(Box::new(move |cycle, step| {
                profiler.recorder().step(step, None);
                other.as_mut().map_or(Ok(()), |other| other(cycle, step))
            }));
        } else {
            options.probe = Some(Box::new(move |step, activity| profiler.recorder().step(step, Some(activity))));
        }
    }

    /// Stops or resumes the counting, to leave out a warm-up. Calls are followed either way.
    pub fn pause(&self, paused: bool) {
        self.recorder().paused = paused;
    }

    /// Says that the program has run on another machine, so that its callers are no longer known.
    pub fn forget_callers(&self) {
        self.recorder().stacks.forget_callers();
    }

    /// The profile of the run that has ended.
    pub fn finish(self) -> Profile {
        std::mem::take(&mut *self.recorder()).finish()
    }

    pub(crate) fn recorder(&self) -> MutexGuard<'_, Recorder> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Profile {
    /// Whether the Verilog counted the cycles. If not, they are steps of the model.
    pub timed: bool,
    /// All that the host installed, in that order, and whether or not it ran.
    pub code: Vec<Code>,
    /// The tree of calls. The first is its root, and each comes after its caller.
    pub calls: Vec<Call>,
    pub activations: Activations,
}

/// A method, block, optimised unit, stub or routine at one place in the code cache.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Code {
    pub name: String,
    pub start: Address,
    pub words: Vec<Word>,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Word {
    /// As it last ran, since a word can be patched.
    pub bits: u32,
    pub runs: u64,
    /// With those of its lines.
    pub cycles: Cycles,
    /// The bytecodes whose code starts here. All but the last have none.
    pub bytecodes: Vec<Bytecode>,
    pub site: Option<Box<Site>>,
    /// The runs that did not go on to the next word.
    pub(crate) taken: u64,
    pub(crate) frame: Option<FrameEvent>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bytecode {
    pub place: Activation,
    pub index: usize,
    pub text: String,
}

/// A send at one address.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Site {
    /// `None` in a routine.
    pub place: Option<Activation>,
    pub selector: String,
    /// For a tagged instruction, its failures.
    pub sends: u64,
    /// The sends whose line was predicted, or that the inline cache's own test served.
    pub hits: u64,
    /// The sends whose line was not in the PIC cache.
    pub refills: u64,
    /// Of the send and its lines, or of the inline cache's own words. Callees and stubs are apart.
    pub cycles: u64,
    /// By the type's number. An inline cache has none.
    pub lines: BTreeMap<u32, Line>,
    /// The classes of the receivers that the send's bytecode has met, in the whole run.
    pub receivers: Vec<String>,
    pub(crate) index: usize,
    /// Whether its lines are chosen by a receiver's type.
    pub(crate) by_type: bool,
    /// For an inline cache: the number of its words.
    pub(crate) cache: Option<usize>,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Line {
    pub receiver: String,
    pub sends: u64,
    /// Each slot's instruction and cycles.
    pub slots: Vec<(u32, u64)>,
}

/// All the code of one name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Method<'a> {
    pub name: &'a str,
    pub cycles: Cycles,
    /// With all that it called.
    pub inclusive: u64,
}

impl Profile {
    pub fn cycles(&self) -> Cycles {
        self.code.iter().flat_map(|code| &code.words).map(|word| &word.cycles).sum()
    }

    /// Those that ran, the costliest first.
    pub fn methods(&self) -> Vec<Method<'_>> {
        let mut by_name = BTreeMap::<&str, Method>::new();
        for Code { name, words, .. } in &self.code {
            let method = by_name.entry(name).or_insert(Method { name, ..Method::default() });
            method.cycles = words.iter().map(|word| &word.cycles).chain([&method.cycles]).sum();
        }
        for call in &self.calls {
            let mut callers = std::iter::successors(call.caller, |&caller| self.calls[caller].caller);
            if let Some(method) = by_name.get_mut(&*call.name)
                && callers.all(|caller| self.calls[caller].name != call.name)
            {
                method.inclusive += call.inclusive;
            }
        }
        let mut methods: Vec<Method> = by_name.into_values().filter(|method| method.cycles.total() > 0).collect();
        methods.sort_by_key(|method| std::cmp::Reverse(method.cycles.total()));
        methods
    }

    /// Those that sent, the costliest first, each with its code and its address.
    pub fn sites(&self) -> Vec<(&Code, Address, &Site)> {
        let mut sites = Vec::new();
        for code in &self.code {
            let placed = code.placed().filter_map(|(pc, word)| Some((code, pc, word.site.as_deref()?)));
            sites.extend(placed.filter(|(.., site)| site.sends > 0));
        }
        sites.sort_by_key(|(.., site)| std::cmp::Reverse(site.cycles));
        sites
    }

    /// Gives each site the names of its receivers.
    pub(crate) fn name_receivers(&mut self, known: &[crate::SendSite], mut name: impl FnMut(Type) -> String) {
        let words = self.code.iter_mut().flat_map(|code| &mut code.words);
        for site in words.filter(|word| word.runs > 0).filter_map(|word| word.site.as_deref_mut()) {
            for (&key, line) in &mut site.lines {
                line.receiver = if site.by_type { name(Type(key)) } else { format!("{key:#x}") };
            }
            let same = |send: &&crate::SendSite| {
                (send.index, &send.selector, Some(&send.place)) == (site.index, &site.selector, site.place.as_ref())
            };
            site.receivers = known.iter().find(same).map(|send| send.receivers.clone()).unwrap_or_default();
        }
    }
}

impl Code {
    /// Each word with its address.
    pub fn placed(&self) -> impl Iterator<Item = (Address, &Word)> {
        self.words.iter().enumerate().map(|(index, word)| (self.start + 4 * index as u32, word))
    }
}
