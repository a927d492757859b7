//! The JPEG plug-in. Scratch keeps photographs in its projects in this form.

use jpeg_encoder::{ColorType, Encoder};
use picmode_runtime::abi::{Address, Value};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::table::Table;
use crate::abort::{Attempt, OrFail, require};
use crate::bitblt::Form;
use crate::objects::{count, small};
use crate::vm::Vm;

/// The image allocates the plug-in's state as bytes. Ours is a picture's width and height, which are 0 for a bad file.
const STATE_WORDS: usize = 2;
/// What is added to a channel, by a pixel's place in a square, before its three low bits go.
const DITHER: [[u8; 2]; 2] = [[1, 5], [7, 3]];

pub fn declare(table: &mut Table) {
    table.answers("primJPEGPluginIsPresent", 0, |vm| Ok(vm.boolean(true)));
    for name in ["primJPEGCompressStructSize", "primJPEGDecompressStructSize", "primJPEGErrorMgr2StructSize"] {
        table.answers(name, 0, |_| Ok(count(4 * STATE_WORDS)));
    }
    for (index, name) in [(0, "primImageWidth"), (4, "primImageHeight")] {
        table.answers(name, 1, move |vm| {
            let state = state(vm)?;
            let extent = vm.read(state + index, 1)?[0];
            vm.new_integer(extent)
        });
    }
    table.does("primJPEGReadHeaderfromByteArrayerrorMgr", 3, |vm| {
        let (state, file) = (state(vm)?, vm.o.bytes(vm.operands[2])?);
        let mut decoder = decoder(&file);
        let (width, height) = decoder.decode_headers().ok().and_then(|()| decoder.dimensions()).unwrap_or((0, 0));
        vm.write(state, &[width as u32, height as u32])
    });
    table.does("primJPEGReadImagefromByteArrayonFormdoDitheringerrorMgr", 5, read);
    table.answers("primJPEGWriteImageonByteArrayformqualityprogressiveJPEGerrorMgr", 6, write);
}

fn state(vm: &mut Vm) -> Attempt<Address> {
    let (start, bytes) = vm.o.data(vm.operands[1])?;
    (bytes >= 4 * STATE_WORDS).then_some(start).or_fail()
}

fn decoder(file: &[u8]) -> JpegDecoder<ZCursor<&[u8]>> {
    JpegDecoder::new_with_options(
        ZCursor::new(file),
        DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB),
    )
}

fn true_colour(vm: &mut Vm, form: Value) -> Attempt<Form> {
    Form::load(vm, form).ok().filter(|form| form.depth >= 16).or_fail()
}

/// A file that is damaged, or of another size, leaves the form as it is.
fn read(vm: &mut Vm) -> Attempt<()> {
    let [_, _, file, form, dithers, _] = vm.take()?;
    let (file, form, dithers) = (vm.bytes(file)?, true_colour(vm, form)?, dithers == vm.boolean(true));
    let mut decoder = decoder(&file);
    let fits =
        decoder.decode_headers().is_ok() && decoder.dimensions() == Some((form.width as usize, form.height as usize));
    let Some(colours) = fits.then(|| decoder.decode().ok()).flatten().filter(|it| !it.is_empty()) else {
        return Ok(());
    };
    let mut patch = form.overwrite(vm, 0..form.width, 0..form.height)?;
    for (index, &[red, green, blue]) in (0..form.width * form.height).zip(colours.as_chunks().0) {
        let (x, y) = (index % form.width, index / form.width);
        let lift = if dithers { DITHER[y as usize % 2][x as usize % 2] } else { 0 };
        let narrow = |pixel, channel: &u8| pixel << 5 | u32::from(channel.saturating_add(lift) >> 3);
        // 0 would be transparent.
        let pixel = match form.depth {
            32 => u32::from_be_bytes([255, red, green, blue]),
            _ => [red, green, blue].iter().fold(0, narrow).max(1),
        };
        let word = patch.word_mut(form.word_of(x), y);
        *word = *word & !(form.pixel_mask() << form.shift(x)) | pixel << form.shift(x);
    }
    patch.write(vm)
}

/// Answers the file's length, or 0 if there is no room for it.
fn write(vm: &mut Vm) -> Attempt<Value> {
    let [_, _, buffer, form, quality, progressive, _] = vm.take()?;
    let ((start, room), form) = (vm.data(buffer)?, true_colour(vm, form)?);
    let (width, height) = (u16::try_from(form.width).or_fail()?, u16::try_from(form.height).or_fail()?);
    require(width > 0 && height > 0)?;
    let patch = form.read(vm, 0..form.width, 0..form.height)?;
    let channels = |index| match (patch.pixel(index % form.width, index / form.width), form.depth) {
        (pixel, 32) => [16, 8, 0].map(|shift| (pixel >> shift) as u8),
        (pixel, _) => [10, 5, 0].map(|shift| (pixel >> shift << 3) as u8),
    };
    let (colours, mut file) = (Vec::from_iter((0..form.width * form.height).flat_map(channels)), Vec::new());
    let mut encoder = Encoder::new(&mut file, small(quality)?.clamp(1, 100) as u8);
    encoder.set_progressive(progressive == vm.boolean(true));
    encoder.encode(&colours, width, height, ColorType::Rgb).or_fail()?;
    file.truncate(if file.len() <= room { room } else { 0 });
    vm.memory.write_bytes(start, &file)?;
    Ok(count(file.len()))
}
