//! Reads the form that is the image's display.

use super::form::Form;
use crate::abort::{Attempt, require};
use crate::format::snapshot::special;
use crate::input::MAX_EXTENT;
use crate::objects::Objects;
use crate::picture::{Picture, colour};

pub fn picture(o: &mut Objects) -> Attempt<Picture> {
    let form = o.special(special::DISPLAY).and_then(|display| Form::load(o, display))?;
    require([form.width, form.height].iter().all(|extent| (1..=i64::from(MAX_EXTENT)).contains(extent)))?;
    let patch = &form.read(o, 0..form.width, 0..form.height)?;
    let pixels =
        (0..form.height).flat_map(|y| (0..form.width).map(move |x| colour(patch.pixel(x, y), form.depth))).collect();
    Ok(Picture { width: form.width as u32, height: form.height as u32, pixels })
}
