//! Counts the activations of the copier's code that build a frame, and those that end without one.

use picmode_isa::{Op, Reg};
use picmode_sim::Retired;

use super::stalls::{is, is_annulled};

/// What a word of the copier's code means for its activation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameEvent {
    Build,
    Leave,
}

/// A method that runs as a line, a primitive and optimised code are none of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Activations {
    pub framed: u64,
    pub frameless: u64,
    /// More than `framed` if a site's stub builds a frame for each call that it makes.
    pub frames_built: u64,
}

/// An activation cannot call before it has a frame, so only the newest can be without one.
#[derive(Debug, Default)]
pub(super) struct Frames {
    newest_has_none: bool,
}

impl Frames {
    pub fn step(&mut self, step: &Retired, event: Option<FrameEvent>, counts: Option<&mut Activations>) {
        if step.trap.is_some() || is_annulled(step) {
            return;
        }
        if let Some(event) = event.filter(|_| step.slot.is_none()) {
            let first = u64::from(std::mem::take(&mut self.newest_has_none));
            match (event, counts) {
                (FrameEvent::Build, Some(counts)) => {
                    counts.framed += first;
                    counts.frames_built += 1;
                }
                (FrameEvent::Leave, Some(counts)) => counts.frameless += first,
                (_, None) => {}
            }
        }
        if is(step, Op::Jal) || is(step, Op::Jalr) || is(step, Op::Leave) {
            let returns = is(step, Op::Leave) || is(step, Op::Jalr) && Reg::from_field(step.word >> 15) == Reg::RA;
            self.newest_has_none = matches!(step.write, Some((Reg::RA, _))) || self.newest_has_none && !returns;
        }
    }
}
