//! The display as 24-bit colours, and the palette of the depths that have one.

use std::io::Write;

pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Row by row, each `0x00RRGGBB`.
    pub pixels: Vec<u32>,
}

impl Picture {
    pub fn write_png(&self, out: impl Write) -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(out, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let bytes = Vec::from_iter(self.pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        writer.finish()
    }
}

/// Squeak's 256 colours: ten named ones, greys in eighths and in thirty-seconds, and a cube of six levels.
pub fn palette(index: u32) -> u32 {
    const NAMED: [u32; 10] =
        [0xffffff, 0, 0xffffff, 0x808080, 0xff0000, 0x00ff00, 0x0000ff, 0x00ffff, 0xffff00, 0xff00ff];
    let grey = |thirty_seconds: u32| (255 * thirty_seconds + 16) / 32 * 0x01_0101;
    match index {
        0..10 => NAMED[index as usize],
        10..16 => grey(4 * (index - 9 + u32::from(index > 12))),
        16..40 => grey(index - 15 + (index - 16) / 3),
        _ => 0x33 * (((index - 40) / 36) << 16 | ((index - 40) % 6) << 8 | ((index - 40) / 6 % 6)),
    }
}

/// The colour of a pixel of any depth.
pub fn colour(pixel: u32, depth: u32) -> u32 {
    let widen = |five: u32| (five & 31) << 3 | (five & 31) >> 2;
    match depth {
        32 => pixel & 0xff_ffff,
        16 => widen(pixel >> 10) << 16 | widen(pixel >> 5) << 8 | widen(pixel),
        _ => palette(pixel),
    }
}
