//! Decides when the warm-up is over, where the engines change places, and when enough has been measured.
//!
//! Invariant: a run ends only at a mark, so the result of every iteration that was measured has been checked.

use std::collections::VecDeque;
use std::num::NonZeroU32;

use crate::sample::Reading;
use crate::{Method, Phases};

/// Compiling has settled after this many quiet iterations, however short they are.
const QUIET_ITERATIONS: u32 = 200;
/// The warm-up gives up once it has passed both this many iterations and this many times the quiet stretch.
const PATIENCE: u32 = 30;
/// What the Verilog runs to fill its caches and predictors before it is measured.
const PRIMING_INSTRUCTIONS: u64 = 500_000;
/// A window is cut into slices that are spread over the iteration, which may have phases. Each is primed.
const SLICES: u64 = 8;
const SLICE_PRIMING_INSTRUCTIONS: u64 = 125_000;
/// Unless their number is given, steady iterations go on until either of these.
const STEADY_INSTRUCTIONS: u64 = 1_000_000;
const STEADY_ITERATIONS: usize = 100;
/// They also go on until they have filled a nursery, and so paid for a collection, if that takes at most these.
const FILLING_INSTRUCTIONS: u64 = 10_000_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Stage {
    #[default]
    Start,
    WarmUp,
    /// The last iteration of the warm-up, whose end the Verilog runs unless there is a window.
    Priming,
    Steady,
    Done,
}

#[derive(Clone, Copy)]
enum Cue {
    Swap,
    OpenWindow,
    CloseWindowAndSwap,
}

#[derive(Default)]
pub(crate) struct Schedule {
    pub stage: Stage,
    pub phases: Phases,
    /// Each with the instruction count at which it is due.
    cues: VecDeque<(u64, Cue)>,
    first_mark: Reading,
    last_mark: Reading,
    /// The instructions of each slice, if the iterations are long enough for a window.
    slice: Option<u64>,
    window_opened: Option<Reading>,
    /// Iterations and instructions since the last iteration that compiled.
    quiet: (u32, u64),
}

impl Schedule {
    /// Takes the reading at the end of the start, or of an iteration.
    pub fn mark(&mut self, now: Reading, method: &Method) {
        let sample = now.since(&std::mem::replace(&mut self.last_mark, now));
        let phases = &mut self.phases;
        match self.stage {
            Stage::Start => (phases.start, self.first_mark, self.stage) = (sample, now, Stage::WarmUp),
            Stage::WarmUp | Stage::Priming => {
                phases.warm_up = now.since(&self.first_mark);
                phases.warm_up_iterations += 1;
                let (iterations, instructions) = self.quiet;
                self.quiet =
                    if sample.is_quiet() { (iterations + 1, instructions + sample.instructions) } else { (0, 0) };
            }
            Stage::Steady | Stage::Done => {
                phases.steady.push(sample);
                phases.settled &= sample.is_quiet();
            }
        }
        self.stage = match self.stage {
            Stage::WarmUp if self.is_warm(method) => {
                self.phases.settled = method.warm_up.is_some() || self.has_settled(method);
                self.hand_over(if self.phases.warm_up_iterations > 0 { sample.instructions } else { 0 }, method)
            }
            Stage::Priming if self.cues.is_empty() => {
                self.slice.into_iter().for_each(|slice| self.plan_window(slice, sample.instructions, method));
                Stage::Steady
            }
            Stage::Steady if self.cues.is_empty() && self.has_enough(method) => Stage::Done,
            stage => stage,
        };
    }

    /// Whether the steps from here on are measured.
    pub fn is_measuring(&self) -> bool {
        self.stage == Stage::Steady && (self.cues.is_empty() || self.window_opened.is_some())
    }

    fn has_settled(&self, method: &Method) -> bool {
        self.quiet.0 >= QUIET_ITERATIONS || self.quiet.0 > 0 && self.quiet.1 >= method.quiet
    }

    fn is_warm(&self, method: &Method) -> bool {
        let Phases { warm_up, warm_up_iterations: done, .. } = self.phases;
        let gave_up = done >= PATIENCE * QUIET_ITERATIONS
            || done >= PATIENCE && warm_up.instructions / u64::from(PATIENCE) >= method.quiet;
        method.warm_up.map_or(self.has_settled(method) || gave_up, |wanted| done >= wanted)
    }

    fn has_enough(&self, method: &Method) -> bool {
        let Phases { steady, .. } = &self.phases;
        let instructions: u64 = steady.iter().map(|sample| sample.instructions).sum();
        let bytes: u64 = steady.iter().map(|sample| sample.allocated_bytes).sum();
        let nursery = self.last_mark.heap.nursery_bytes;
        let has_paid = bytes >= nursery || bytes * FILLING_INSTRUCTIONS < nursery * instructions;
        let by_default = has_paid && (instructions >= STEADY_INSTRUCTIONS || steady.len() >= STEADY_ITERATIONS);
        method.iterations.map_or(by_default, |wanted| steady.len() >= wanted.get() as usize)
    }

    /// Plans the next iteration, which should be as long as the last.
    fn hand_over(&mut self, length: u64, method: &Method) -> Stage {
        if !method.hands_over() {
            return Stage::Steady;
        }
        let slice = method.window.map(|window| window.get().div_ceil(SLICES));
        self.slice = slice.filter(|slice| slice + SLICE_PRIMING_INSTRUCTIONS < length / SLICES);
        if self.slice.is_none() {
            let now = self.last_mark.counters.instructions;
            self.cues.push_back((now + length.saturating_sub(PRIMING_INSTRUCTIONS), Cue::Swap));
        }
        Stage::Priming
    }

    /// Deals the slices out to the steady iterations, each at another eighth of one.
    fn plan_window(&mut self, slice: u64, length: u64, method: &Method) {
        let (now, iterations) = (self.last_mark.counters.instructions, method.iterations.map_or(1, NonZeroU32::get));
        let middle = |index: u64| index % u64::from(iterations) * length + (2 * index + 1) * length / (2 * SLICES);
        let mut opens: Vec<u64> = (0..SLICES).map(|index| now + middle(index).saturating_sub(slice / 2)).collect();
        opens.sort_unstable();
        for open in opens {
            let swap = open.saturating_sub(SLICE_PRIMING_INSTRUCTIONS);
            self.cues.extend([(swap, Cue::Swap), (open, Cue::OpenWindow), (open + slice, Cue::CloseWindowAndSwap)]);
        }
    }

    /// Acts on the next cue if it is due, and says whether the engines change places.
    pub fn cue(&mut self, now: Reading) -> bool {
        let Some(&(_, cue)) = self.cues.front().filter(|(due, _)| *due <= now.counters.instructions) else {
            return false;
        };
        self.cues.pop_front();
        match cue {
            Cue::Swap => {}
            Cue::OpenWindow => self.window_opened = Some(now),
            Cue::CloseWindowAndSwap => {
                self.phases.window.extend(self.window_opened.take().map(|opened| now.since(&opened)))
            }
        }
        !matches!(cue, Cue::OpenWindow)
    }

    /// The cycles that cannot take the core past the next cue, since it retires at most one instruction in each.
    pub fn budget(&self, now: Reading) -> u64 {
        self.cues.front().map_or(u64::MAX, |(due, _)| due.saturating_sub(now.counters.instructions).max(1))
    }
}
