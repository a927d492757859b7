//! Reads an image's bytes. Invariant: in what it returns, every reference leads to an object, and every class is one.

use picmode_runtime::abi::Value;

use super::snapshot::{Contents, HEADER_BYTES, Header, Object, Snapshot, VERSION, field, index_of, reference, special};

pub const MAX_FILE_BYTES: u64 = 128 << 20;
/// An image that a shell can run has this many bytes of script before its header.
const SCRIPT_BYTES: usize = 512;
const MAX_CLASS_DEPTH: usize = 256;

/// An object whose pointers are still addresses.
struct Placed {
    address: u32,
    class: Class,
    object: Object,
}

enum Class {
    At(u32),
    Compact(usize),
}

struct Reader<'a> {
    bytes: &'a [u8],
    decode: fn([u8; 4]) -> u32,
}

/// The error names the cause.
pub fn read(bytes: &[u8]) -> Result<Snapshot, String> {
    let starts = [0, SCRIPT_BYTES].into_iter().filter_map(|start| bytes.get(start..));
    let mut readers =
        starts.flat_map(|bytes| [u32::from_le_bytes, u32::from_be_bytes].map(|decode| Reader { bytes, decode }));
    let reader = readers.find(|reader| reader.word(0) == Some(VERSION)).ok_or_else(|| other_format(bytes))?;
    let header = (1..7).map(|index| reader.word(4 * index)).collect::<Option<Vec<u32>>>();
    let Some(&[start, length, base, specials, _, window]) = header.as_deref() else {
        return Err("it is cut short in its header".to_owned());
    };
    let (start, end) = (start as usize, start as usize + length as usize);
    if start < HEADER_BYTES
        || !start.is_multiple_of(4)
        || !length.is_multiple_of(4)
        || base.checked_add(length).is_none()
    {
        return Err("its header is damaged".to_owned());
    }
    let Some(memory) = reader.bytes.get(start..end) else {
        return Err(format!("it is cut short: its header promises {end} bytes, and it has {}", reader.bytes.len()));
    };
    let placed = Reader { bytes: memory, ..reader }.objects(base);
    let snapshot = placed.and_then(|placed| link(placed, specials, (window >> 16, window & 0xffff)));
    snapshot.and_then(|it| check(&it).map(|()| it)).map_err(|problem| format!("it is damaged: {problem}"))
}

fn other_format(bytes: &[u8]) -> String {
    let word = |at: usize| bytes.get(at..at + 4).and_then(|word| word.try_into().ok());
    let versions = [word(0).map(u32::from_le_bytes), word(0).map(u32::from_be_bytes), word(4).map(u32::from_be_bytes)];
    let named = versions.into_iter().flatten().find_map(|version| {
        let name = match version {
            6504 | 6505 => "an image with closures",
            6521 | 6533 | 7033 => "a 32-bit Spur image",
            68000..=68003 => "a 64-bit image",
            68019 | 68021 | 68533 => "a 64-bit Spur image",
            _ => return None,
        };
        Some(format!("it is {name} (format {version}); only format {VERSION} runs"))
    });
    named.unwrap_or_else(|| match bytes {
        [] => "it is empty".to_owned(),
        [0x1f, 0x8b, ..] | [b'P', b'K', ..] => "it is compressed; unpack it first".to_owned(),
        _ => format!("it is no Squeak image: it does not start with the format number {VERSION}"),
    })
}

impl Reader<'_> {
    fn word(&self, at: usize) -> Option<u32> {
        Some((self.decode)(self.bytes.get(at..at + 4)?.try_into().ok()?))
    }

    /// In the order of their addresses.
    fn objects(&self, base: u32) -> Result<Vec<Placed>, String> {
        let (mut objects, mut at) = (Vec::new(), 0);
        while at < self.bytes.len() {
            let (object, end) =
                self.chunk(at, base).ok_or_else(|| format!("the object at byte {at} has a bad header"))?;
            objects.extend(object);
            at = end;
        }
        Ok(objects)
    }

    /// An object or free space, and where it ends.
    fn chunk(&self, start: usize, base: u32) -> Option<(Option<Placed>, usize)> {
        let first = self.word(start)?;
        let (at, class) = match first & 3 {
            0 => (start + 8, Some(self.word(start + 4)? & !3)),
            1 => (start + 4, Some(first & !3)),
            2 => return (first > 3).then_some((None, start + (first & !3) as usize)),
            _ => (start, None),
        };
        let header = self.word(at)?;
        let size = if first & 3 == 0 { first } else { header & 0xfc } as usize;
        let (body, code) = (self.bytes.get(at + 4..at + size)?, header >> 8 & 15);
        let words = || body.as_chunks().0.iter().map(|&word| (self.decode)(word));
        let (contents, unpadded) = (Contents::of(code)?, || body.len().checked_sub(code as usize & 3));
        let (pointers, bytes) = match contents {
            Contents::Words => (0, words().flat_map(u32::to_le_bytes).collect()),
            Contents::Bytes => (0, body[..unpadded()?].to_vec()),
            Contents::Method => {
                let pointers = 1 + Header(words().next().filter(|header| header & 1 == 1)? as i32 >> 1).literals();
                (pointers, body.get(4 * pointers..unpadded()?)?.to_vec())
            }
            _ => (body.len() / 4, Vec::new()),
        };
        // The file's tag bit marks integers, and ours marks pointers.
        let pointers = words().take(pointers).map(|word| Value(word ^ 1)).collect();
        let object = Object { class: 0, hash: header >> 17 & 0xfff, contents, pointers, bytes };
        let class = class.map_or(Class::Compact(header as usize >> 12 & 31), Class::At);
        Some((Some(Placed { address: base + at as u32, class, object }), at + size))
    }
}

fn link(placed: Vec<Placed>, specials: u32, window: (u32, u32)) -> Result<Snapshot, String> {
    let addresses = Vec::from_iter(placed.iter().map(|it| it.address));
    let find =
        |address: u32| addresses.binary_search(&address).map_err(|_| format!("there is no object at {address:#x}"));
    let specials = find(specials)?;
    let listed = placed[specials].object.pointers.get(..special::REQUIRED).ok_or("it lacks special objects")?;
    let (nil, contexts) = (listed[special::NIL], [listed[special::METHOD_CONTEXT], listed[special::BLOCK_CONTEXT]]);
    let compact = placed[find(listed[special::COMPACT_CLASSES].0 ^ 1)?].object.pointers.clone();
    let objects = placed.into_iter().map(|Placed { class, mut object, .. }| {
        let class = match class {
            Class::At(address) => Value(address ^ 1),
            Class::Compact(index) => *compact.get(index.wrapping_sub(1)).ok_or("an object has no class")?,
        };
        // What lies above a context's stack is left over, and may point anywhere.
        if contexts.contains(&class) {
            let top = object.pointers.get(field::STACK_POINTER).and_then(|top| top.as_small()).unwrap_or(0);
            object.pointers.iter_mut().skip(field::CONTEXT + top.max(0) as usize).for_each(|slot| *slot = nil);
        }
        for pointer in object.pointers.iter_mut().filter(|pointer| pointer.as_small().is_none()) {
            *pointer = reference(find(pointer.0 ^ 1)?);
        }
        Ok(Object { class: find(class.0 ^ 1)?, ..object })
    });
    Ok(Snapshot { objects: objects.collect::<Result<_, String>>()?, specials, window })
}

fn check(snapshot: &Snapshot) -> Result<(), String> {
    let listed = &snapshot.objects[snapshot.specials].pointers;
    let (nil, mut checked) = (listed[special::NIL], vec![false; snapshot.objects.len()]);
    let is_bare =
        |value: &Value| snapshot.object(*value).is_some_and(|it| it.pointers.is_empty() && it.bytes.is_empty());
    if !listed[..3].iter().all(is_bare) || listed[1..3].contains(&nil) || listed[1] == listed[2] {
        return Err("it lacks nil, false or true".to_owned());
    }
    for object in &snapshot.objects {
        if !std::mem::replace(&mut checked[object.class], true) {
            let above = |class: &Value| snapshot.field(*class, field::SUPERCLASS).filter(|it| *it != nil);
            let chain =
                Vec::from_iter(std::iter::successors(Some(reference(object.class)), above).take(MAX_CLASS_DEPTH));
            if chain.len() == MAX_CLASS_DEPTH || chain.iter().any(|&class| snapshot.format(class).is_none()) {
                return Err("an object's class, or one above that, is no class".to_owned());
            }
        }
    }
    let context = snapshot.active_process().and_then(|process| snapshot.field(process, field::SUSPENDED_CONTEXT));
    context.filter(|it| *it != nil).and_then(index_of).map(drop).ok_or("it has no process to run".to_owned())
}
