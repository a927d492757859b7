//! From options to experiments.

use std::rc::Rc;

use super::cloned::{Cloned, Templates};
use super::eager::Eager;
use super::{block, merge, profile};
use crate::choices::{Framing, Layout};
use crate::copier::Prologue;
use crate::linker::Copying;
use crate::options::Options;

pub fn copying(options: &Options) -> Copying {
    let layout = match options.layout {
        Layout::Method => None,
        Layout::Block => Some(block::layout(Rc::new(block::Alone))),
        Layout::Merge => Some(block::layout(Rc::new(merge::Merging::default()))),
        Layout::Profile => Some(block::layout(Rc::new(profile::Counting::default()))),
    };
    let templates = Templates::default();
    let prologue: Option<Rc<dyn Fn() -> Box<dyn Prologue>>> = match options.activation {
        Framing::Lazy => None,
        Framing::Eager => Some(Rc::new(|| Box::new(Eager))),
        Framing::Cloned => Some(Rc::new(move || Box::new(Cloned::new(templates.clone())))),
    };
    Copying { points: None, layout, prologue }
}
