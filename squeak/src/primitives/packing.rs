//! Bitmaps as images store them: packed into runs.

use super::table::Table;
use crate::abort::{OrFail, require};
use crate::layout::Kind;
use crate::mirror::Key;
use crate::objects::{count, position};

pub fn declare(table: &mut Table) {
    for key in [Key::Number(234), "primitiveDecompressFromByteArray".into()] {
        table.does(key, 3, |vm| {
            let ([_, bitmap, packed, index], (start, bytes)) = (vm.take()?, vm.o.data(vm.operands[1])?);
            require(vm.kind(bitmap)? == Kind::Words)?;
            let words = unpack(vm.bytes(packed)?.get(position(index)?..).or_fail()?, bytes / 4).or_fail()?;
            vm.write(start, &words)
        });
    }
    for key in [Key::Number(237), "primitiveCompressToByteArray".into()] {
        table.answers(key, 2, |vm| {
            let [_, bitmap, buffer] = vm.take()?;
            let (packed, (start, room)) = (pack(&vm.words(bitmap)?), vm.data(buffer)?);
            require(packed.len() <= room)?;
            vm.memory.write_bytes(start, &packed)?;
            Ok(count(packed.len()))
        });
    }
}

/// A packed bitmap is runs. Each starts with a number of words, times four, plus its kind.
fn unpack(packed: &[u8], room: usize) -> Option<Vec<u32>> {
    let (mut bytes, mut words) = (packed.iter().map(|&byte| u32::from(byte)), Vec::new());
    let word = |bytes: &mut dyn Iterator<Item = u32>| (0..4).try_fold(0, |word, _| Some(word << 8 | bytes.next()?));
    while let Some(first) = bytes.next() {
        let head = match first {
            ..224 => first,
            224..255 => (first - 224) << 8 | bytes.next()?,
            _ => word(&mut bytes)?,
        };
        let end = Some(words.len() + head as usize / 4).filter(|end| *end <= room)?;
        match head & 3 {
            0 => {}
            1 => words.resize(end, bytes.next()? * 0x0101_0101),
            2 => words.resize(end, word(&mut bytes)?),
            _ => (words.len()..end).try_for_each(|_| word(&mut bytes).map(|word| words.push(word)))?,
        }
    }
    Some(words)
}

/// The number of words, and then their runs.
fn pack(mut words: &[u32]) -> Vec<u8> {
    let number = |number: usize| match number {
        ..224 => vec![number as u8],
        224..7936 => vec![224 + (number >> 8) as u8, number as u8],
        _ => [&[255][..], &(number as u32).to_be_bytes()].concat(),
    };
    let mut packed = number(words.len());
    while let Some(&first) = words.first() {
        let (same, bytes) = (words.iter().take_while(|&&word| word == first).count(), first.to_be_bytes());
        let (length, kind, data) = if bytes == [bytes[0]; 4] {
            (same, 1, vec![bytes[0]])
        } else if same > 1 {
            (same, 2, bytes.to_vec())
        } else {
            let length = words.windows(2).position(|pair| pair[0] == pair[1]).unwrap_or(words.len());
            (length, 3, words[..length].iter().flat_map(|word| word.to_be_bytes()).collect())
        };
        packed.extend(number(4 * length + kind).into_iter().chain(data));
        words = &words[length..];
    }
    packed
}
