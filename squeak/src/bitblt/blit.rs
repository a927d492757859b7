//! One BitBlt: its fields, its clipping, and the loop over the destination's words.

use std::ops::Range;

use picmode_runtime::abi::Value;

use super::blend;
use super::colours::ColourMap;
use super::form::{Form, Patch, coordinate};
use super::rules::{COMPONENT_ALPHA, Rule, STORE};
use crate::abort::{Attempt, OrFail, require};
use crate::layout::Kind;
use crate::objects::{Objects, natural, small};

/// Positions among a BitBlt's fields. A pair has x first.
pub const DESTINATION: usize = 4;
const EXTENT: usize = 6;
const SOURCE: usize = 8;
const CLIP: usize = 10;
const COLOUR_MAP: usize = 14;
pub const FIELDS: usize = 15;

pub struct Blit {
    pub destination: Form,
    pub source: Option<Form>,
    /// A word for each row, in turn.
    halftone: Vec<u32>,
    pub rule: Rule,
    pub map: ColourMap,
    pub at: [i64; 2],
    pub extent: [i64; 2],
    pub from: [i64; 2],
    clip: [Range<i64>; 2],
    pub has_drawn: bool,
}

fn overlap(a: &Range<i64>, b: Range<i64>) -> Range<i64> {
    a.start.max(b.start)..a.end.min(b.end)
}

fn halftone(o: &mut Objects, object: Value) -> Attempt<Vec<u32>> {
    if o.kind(object)? == Kind::Words {
        return o.words(object);
    }
    let (bits, height) = (o.field(object, 0)?, natural(o.field(object, 2)?)?);
    if o.kind(bits)? == Kind::Words {
        o.words(bits)?.get(..height).map(Vec::from).or_fail()
    } else {
        Ok(vec![u32::MAX])
    }
}

fn rule(o: &mut Objects, number: u32, depth: u32, arguments: &[Value]) -> Attempt<Rule> {
    let mut rule = Rule { number, depth, alpha: 255, ..Rule::default() };
    match (number, arguments) {
        (30 | 31, &[alpha]) => rule.alpha = u8::try_from(small(alpha)?).or_fail()?.into(),
        (COMPONENT_ALPHA, &[colour]) => rule.colour = small(colour)? as u32,
        (COMPONENT_ALPHA, &[colour, alpha, ref tables @ ..]) => {
            (rule.colour, rule.alpha) = (small(colour)? as u32, small(alpha)? as u32 & 255);
            rule.gamma = [1, 0].map(|index| o.bytes(*tables.get(index)?).ok().filter(|table| table.len() >= 256));
        }
        _ => require(Rule::exists(number) && ![30, 31, COMPONENT_ALPHA].contains(&number))?,
    }
    Ok(rule)
}

impl Blit {
    pub fn load(o: &mut Objects, object: Value, arguments: &[Value]) -> Attempt<Blit> {
        let (fields, nil) = (o.fields(object).ok().filter(|fields| fields.len() >= FIELDS).or_fail()?, o.nil());
        let destination = Form::load(o, fields[0])?;
        let rule = rule(o, natural(fields[3])? as u32, destination.depth, arguments)?;
        let used = |index: usize| Some(fields[index]).filter(|field| *field != nil && !rule.ignores_source());
        let source = used(1).map(|form| Form::load(o, form)).transpose()?;
        let halftone = used(2).map_or(Ok(vec![u32::MAX]), |it| halftone(o, it))?;
        let mut map = ColourMap::load(o, if source.is_some() { fields[COLOUR_MAP] } else { nil })?;
        source.into_iter().for_each(|source| map.fit(source.depth, destination.depth));
        let whole = [destination.width, destination.height];
        let mut pair = |first: usize, usual: [i64; 2]| -> Attempt<[i64; 2]> {
            let [x, y] = [0, 1].map(|axis| {
                if fields[first + axis] == nil { Ok(usual[axis]) } else { coordinate(o, fields[first + axis]) }
            });
            Ok([x?, y?])
        };
        let (at, extent, corner, room) =
            (pair(DESTINATION, [0; 2])?, pair(EXTENT, whole)?, pair(CLIP, [0; 2])?, pair(CLIP + 2, whole)?);
        let from = if source.is_some() { pair(SOURCE, [0; 2])? } else { [0; 2] };
        let clip = [0, 1].map(|axis| overlap(&(0..whole[axis]), corner[axis]..corner[axis] + room[axis]));
        require(!halftone.is_empty())?;
        Ok(Blit { destination, source, halftone, rule, map, at, extent, from, clip, has_drawn: false })
    }

    /// The destination's columns and rows that are drawn, if any are.
    pub fn area(&self, source: Option<Form>) -> Option<[Range<i64>; 2]> {
        let area = [0, 1].map(|axis| {
            let wanted = overlap(&self.clip[axis], self.at[axis]..self.at[axis] + self.extent[axis]);
            let first = self.at[axis] - self.from[axis];
            source.map_or(wanted.clone(), |source| overlap(&wanted, first..first + [source.width, source.height][axis]))
        });
        area.iter().all(|range| !range.is_empty()).then_some(area)
    }

    /// Returns the count, if the rule makes one. The source is read before anything is written, so the two may overlap.
    pub fn copy(&mut self, o: &mut Objects) -> Attempt<Option<u64>> {
        let Some(area) = self.area(self.source) else { return Ok(self.rule.counts().then_some(0)) };
        let [dx, dy] = [0, 1].map(|axis| self.from[axis] - self.at[axis]);
        let [xs, ys] = [(&area[0], dx), (&area[1], dy)].map(|(range, by)| range.start + by..range.end + by);
        let to = self.destination;
        match self.source {
            None => self.combine(o, &area, false, |_, _, _, _| u32::MAX),
            Some(from) if from.depth == 32 && from.object != to.object && blend::applies(&self.rule, &self.map) => {
                from.read(o, xs, ys).and_then(|source| self.blend(o, &area, &source, [dx, dy]))
            }
            Some(from)
                if self.map.is_identity() && (from.depth, from.is_big_endian) == (to.depth, to.is_big_endian) =>
            {
                // The rules that work on whole words also see what lies beside the source's pixels, in the words that Squeak
                // loads: one for each of the destination's, and one ahead if the first of those needs it.
                let (per_word, first) = (to.pixels_per_word(), from.word_of(xs.start));
                let ahead =
                    xs.start % per_word + (xs.end - xs.start).min(per_word - area[0].start % per_word) >= per_word;
                let used =
                    first..first + to.word_of(area[0].end - 1) - to.word_of(area[0].start) + 1 + i64::from(ahead);
                let (xs, ys) = match used.end * per_word {
                    _ if per_word == 1 || !self.rule.mixes_pixels() => (xs, ys),
                    end if end < from.width + per_word => (xs.start..end.min(from.width), ys),
                    _ => (0..from.width, ys.start..from.height.min(ys.end + 1)),
                };
                let source = from.read(o, xs, ys)?;
                self.combine(o, &area, false, |_, x, _, y| source.word_from(x + dx, y + dy, &used))
            }
            Some(from) => {
                let source = from.read(o, xs, ys)?;
                self.combine_pixels(o, &area, |map, x, y| map.apply(source.pixel(x + dx, y + dy)))
            }
        }?;
        Ok(self.rule.counts().then_some(self.rule.count))
    }

    /// Draws at each point between here and `delta` from here, by Bresenham's steps, but not at the two ends.
    pub fn draw_line(&mut self, o: &mut Objects, delta: [i32; 2]) -> Attempt<()> {
        let major = usize::from(delta[0].abs() <= delta[1].abs());
        let (steps, slope) = (delta[major].abs(), delta[1 - major].abs());
        let mut error = steps / 2;
        for step in 1..=steps {
            self.at[major] += i64::from(delta[major].signum());
            error -= slope;
            if error < 0 {
                self.at[1 - major] += i64::from(delta[1 - major].signum());
                error += steps;
            }
            if step < steps {
                self.copy(o)?;
            }
        }
        require(self.at.iter().all(|at| at.abs() < 1 << 30))
    }

    /// For a source that is given pixel by pixel.
    pub fn combine_pixels(
        &mut self,
        o: &mut Objects,
        area: &[Range<i64>; 2],
        pixel: impl Fn(&ColourMap, i64, i64) -> u32,
    ) -> Attempt<()> {
        let form = self.destination;
        self.combine(o, area, true, |map, _, xs, y| {
            xs.fold(0, |word, x| word | (pixel(map, x, y) & form.pixel_mask()) << form.shift(x))
        })
    }

    /// `source` gets the first column of a word, those of its columns that are drawn, and the row. With `hides_rest`, the
    /// rule sees no other pixels of the destination.
    fn combine(
        &mut self,
        o: &mut Objects,
        [xs, ys]: &[Range<i64>; 2],
        hides_rest: bool,
        source: impl Fn(&ColourMap, i64, Range<i64>, i64) -> u32,
    ) -> Attempt<()> {
        let (form, open) = (self.destination, if self.rule.number == STORE { Form::overwrite } else { Form::read });
        let mut patch = open(form, o, xs.clone(), ys.clone())?;
        let columns = Vec::from_iter((form.word_of(xs.start)..=form.word_of(xs.end - 1)).map(|column| {
            let first = column * form.pixels_per_word();
            let drawn = overlap(xs, first..first + form.pixels_per_word());
            (column, first, drawn.clone(), drawn.fold(0, |mask, x| mask | form.pixel_mask() << form.shift(x)))
        }));
        for y in ys.clone() {
            let halftone = self.halftone[y as usize % self.halftone.len()];
            for &(column, first, ref drawn, mask) in &columns {
                let (new, word) = (source(&self.map, first, drawn.clone(), y) & halftone, patch.word_mut(column, y));
                *word = self.rule.merge(new, if hides_rest { *word & mask } else { *word }, mask, &mut self.map) & mask
                    | *word & !mask;
            }
        }
        if self.rule.tallies() {
            return if self.map.table.is_empty() { Ok(()) } else { o.write(self.map.address, &self.map.table) };
        }
        self.has_drawn |= !self.rule.counts();
        if self.rule.counts() { Ok(()) } else { patch.write(o) }
    }

    fn blend(
        &mut self,
        o: &mut Objects,
        [xs, ys]: &[Range<i64>; 2],
        source: &Patch,
        [dx, dy]: [i64; 2],
    ) -> Attempt<()> {
        let (form, mut patch) = (self.destination, self.destination.read(o, xs.clone(), ys.clone())?);
        for (x, y) in ys.clone().flat_map(|y| xs.clone().map(move |x| (x, y))) {
            // The pattern starts each row afresh, and flips once more for each row of an odd width.
            let is_odd = (x + y + (y - ys.start) * (xs.end - xs.start)) & 1 == 1;
            let new = blend::pixel(
                &self.rule,
                &self.map,
                [source.pixel(x + dx, y + dy), patch.pixel(x, y)],
                [x + dx, y],
                is_odd,
            );
            let word = patch.word_mut(form.word_of(x), y);
            *word = *word & !(form.pixel_mask() << form.shift(x)) | (new & form.pixel_mask()) << form.shift(x);
        }
        self.has_drawn = true;
        patch.write(o)
    }
}
