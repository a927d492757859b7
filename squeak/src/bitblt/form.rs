//! Forms, and the parts of their bits that the host has read.

use std::ops::Range;

use picmode_runtime::abi::{Address, Value};

use crate::abort::{Attempt, OrFail, require};
use crate::objects::{Objects, small};

#[derive(Clone, Copy)]
pub struct Form {
    pub object: Value,
    bits: Address,
    pub width: i64,
    pub height: i64,
    pub depth: u32,
    /// Whether a word's first pixel is in its highest bits.
    pub is_big_endian: bool,
}

/// Some words of some rows.
pub struct Patch {
    pub form: Form,
    pub rows: Range<i64>,
    columns: Range<i64>,
    words: Vec<u32>,
}

/// An integer, or a float without its fraction.
pub fn coordinate(o: &mut Objects, value: Value) -> Attempt<i64> {
    let float = |o: &mut Objects| {
        o.float(value).ok().filter(|float| float.abs() <= f64::from(i32::MAX)).map(|float| float as i64)
    };
    value.as_small().map(i64::from).or_else(|| float(o)).or_fail()
}

impl Form {
    pub fn is_depth(depth: i32) -> bool {
        [1, 2, 4, 8, 16, 32].contains(&depth.abs())
    }

    pub fn load(o: &mut Objects, object: Value) -> Attempt<Form> {
        let &[bits, width, height, depth, ..] = &o.fields(object)?[..] else { return None.or_fail() };
        let (width, height, depth, (bits, bytes)) =
            (coordinate(o, width)?, coordinate(o, height)?, small(depth)?, o.data(bits)?);
        let form = Form { object, bits, width, height, depth: depth.unsigned_abs(), is_big_endian: depth > 0 };
        require(
            Form::is_depth(depth)
                && width >= 0
                && height >= 0
                && form.pitch().checked_mul(4 * height) == Some(bytes as i64),
        )?;
        Ok(form)
    }

    pub fn pixels_per_word(&self) -> i64 {
        i64::from(32 / self.depth)
    }

    /// In words.
    fn pitch(&self) -> i64 {
        (self.width * i64::from(self.depth) + 31) / 32
    }

    pub fn pixel_mask(&self) -> u32 {
        u32::MAX >> (32 - self.depth)
    }

    /// The word that holds a column's pixel.
    pub fn word_of(&self, x: i64) -> i64 {
        (x * i64::from(self.depth)) >> 5
    }

    /// Where in its word that pixel is.
    pub fn shift(&self, x: i64) -> u32 {
        let bit = (x as u32).wrapping_mul(self.depth) & 31;
        if self.is_big_endian { 32 - self.depth - bit } else { bit }
    }

    /// The ranges lie within the form, and are not empty.
    pub fn read(self, o: &mut Objects, xs: Range<i64>, rows: Range<i64>) -> Attempt<Patch> {
        let columns = self.word_of(xs.start)..self.word_of(xs.end - 1) + 1;
        // One access costs more than a few words.
        let columns = if self.pitch() - (columns.end - columns.start) <= 2 { 0..self.pitch() } else { columns };
        let mut patch = Patch { form: self, rows, columns, words: Vec::new() };
        let ranges = Vec::from_iter(patch.runs().into_iter().map(|(start, words)| (start, 4 * words.len())));
        patch.words = o.memory.gather(&ranges)?.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        Ok(patch)
    }

    /// As [`Form::read`], for pixels that will all be replaced.
    pub fn overwrite(self, o: &mut Objects, xs: Range<i64>, rows: Range<i64>) -> Attempt<Patch> {
        if xs.start % self.pixels_per_word() != 0 || xs.end % self.pixels_per_word() != 0 {
            return self.read(o, xs, rows);
        }
        let columns = self.word_of(xs.start)..self.word_of(xs.end);
        let words = vec![0; ((columns.end - columns.start) * (rows.end - rows.start)) as usize];
        Ok(Patch { form: self, rows, columns, words })
    }
}

impl Patch {
    fn stride(&self) -> usize {
        (self.columns.end - self.columns.start) as usize
    }

    /// The addresses of its contiguous parts, and where those are in `words`.
    fn runs(&self) -> Vec<(Address, Range<usize>)> {
        let (rows, stride) = ((self.rows.end - self.rows.start) as usize, self.stride());
        let address = |row: usize| {
            self.form.bits + (4 * ((self.rows.start + row as i64) * self.form.pitch() + self.columns.start)) as u32
        };
        match stride as i64 == self.form.pitch() {
            true => vec![(address(0), 0..rows * stride)],
            false => (0..rows).map(|row| (address(row), row * stride..(row + 1) * stride)).collect(),
        }
    }

    pub fn write(&self, o: &mut Objects) -> Attempt<()> {
        self.runs().into_iter().try_for_each(|(start, words)| o.write(start, &self.words[words]))
    }

    fn index(&self, column: i64, y: i64) -> usize {
        (y - self.rows.start) as usize * self.stride() + (column - self.columns.start) as usize
    }

    /// 0 beside what has been read.
    pub fn word(&self, column: i64, y: i64) -> u32 {
        if self.columns.contains(&column) { self.words[self.index(column, y)] } else { 0 }
    }

    pub fn word_mut(&mut self, column: i64, y: i64) -> &mut u32 {
        let index = self.index(column, y);
        &mut self.words[index]
    }

    pub fn pixel(&self, x: i64, y: i64) -> u32 {
        self.word(self.form.word_of(x), y) >> self.form.shift(x) & self.form.pixel_mask()
    }

    /// A word's worth of pixels from any column on, with zeros for the words that are not among `used`. Past its end, a row
    /// goes on into the next.
    pub fn word_from(&self, x: i64, y: i64, used: &Range<i64>) -> u32 {
        let (column, bit) = (self.form.word_of(x), (x as u32).wrapping_mul(self.form.depth) & 31);
        let word = |column| {
            if column == self.form.pitch() && y + 1 < self.rows.end {
                self.word(0, y + 1)
            } else {
                self.word(column, y)
            }
        };
        let [first, second] =
            [column, column + 1].map(|column| if used.contains(&column) { u64::from(word(column)) } else { 0 });
        (if self.form.is_big_endian { (first << 32 | second) >> (32 - bit) } else { (second << 32 | first) >> bit })
            as u32
    }
}
