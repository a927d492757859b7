//! Writes an image's bytes, with the low byte of each word first.

use picmode_runtime::abi::Value;

use super::snapshot::{Contents, HEADER_BYTES, Object, Snapshot, VERSION, index_of, reference, special};

/// Any address would do: a reader moves the objects.
const BASE: u32 = 0x1000;
/// The largest size that the last word of a header holds.
const SHORT_BYTES: u32 = 252;

/// With the last word of its header.
fn size(object: &Object) -> u32 {
    (4 + 4 * object.pointers.len() + object.bytes.len().next_multiple_of(4)) as u32
}

fn compact_index(snapshot: &Snapshot, object: &Object) -> u32 {
    let class = reference(object.class);
    let listed = |index: &u32| {
        snapshot
            .special(special::COMPACT_CLASSES)
            .and_then(|all| snapshot.field(all, (*index as usize).checked_sub(1)?))
    };
    snapshot
        .format(class)
        .map(|format| format.compact_index())
        .filter(|index| listed(index) == Some(class))
        .unwrap_or(0)
}

fn code(snapshot: &Snapshot, object: &Object) -> u32 {
    let has_fields = snapshot.format(reference(object.class)).is_some_and(|format| format.fields() > 0);
    let padding = object.bytes.len().wrapping_neg() as u32 & 3;
    match object.contents {
        Contents::Fields => u32::from(!object.pointers.is_empty()),
        Contents::Elements => 2 + u32::from(has_fields),
        Contents::WeakElements => 4,
        Contents::Words => 6,
        Contents::Bytes => 8 + padding,
        Contents::Method => 12 + padding,
    }
}

pub fn write(snapshot: &Snapshot) -> Vec<u8> {
    let extra_words = |object| match (size(object) > SHORT_BYTES, compact_index(snapshot, object)) {
        (true, _) => 2,
        (false, index) => u32::from(index == 0),
    };
    let (mut addresses, mut end) = (Vec::new(), BASE);
    for object in &snapshot.objects {
        addresses.push(end + 4 * extra_words(object));
        end += 4 * extra_words(object) + size(object);
    }
    let window = snapshot.window.0 << 16 | snapshot.window.1;
    let header = [VERSION, HEADER_BYTES as u32, end - BASE, BASE, addresses[snapshot.specials], 1, window];
    let mut bytes = Vec::from_iter(header.into_iter().flat_map(u32::to_le_bytes));
    bytes.resize(HEADER_BYTES, 0);
    for object in &snapshot.objects {
        let (size, class) = (size(object), addresses[object.class]);
        let last = object.hash << 17 | compact_index(snapshot, object) << 12 | code(snapshot, object) << 8;
        let header = match extra_words(object) {
            0 => vec![last | size | 3],
            1 => vec![class | 1, last | size | 1],
            _ => vec![size, class, last],
        };
        let word = |&pointer: &Value| index_of(pointer).map_or(pointer.0 | 1, |index| addresses[index]);
        bytes.extend(header.into_iter().chain(object.pointers.iter().map(word)).flat_map(u32::to_le_bytes));
        bytes.extend(&object.bytes);
        bytes.resize(bytes.len().next_multiple_of(4), 0);
    }
    bytes
}
