//! Files that are not good images.

use std::fs;

use picmode_runtime::Options;
use picmode_sim::{Config, Engine};
use picmode_squeak::{Image, Settings};

use crate::{Folder, IMAGE, scratch};

#[test]
fn the_message_names_what_is_wrong_with_a_file() {
    let (folder, good) = (Folder::new(), fs::read(scratch().join(IMAGE)).unwrap());
    let with = |at: usize, word: [u8; 4]| [&good[..at], &word, &good[at + 4..]].concat();
    for (bytes, message) in [
        (Vec::new(), "it is empty"),
        (good[..20].to_vec(), "cut short in its header"),
        (good[..good.len() / 2].to_vec(), "it is cut short"),
        (with(0, 6521u32.to_le_bytes()), "32-bit Spur"),
        (with(0, 68021u32.to_le_bytes()), "64-bit Spur"),
        (with(0, 6504u32.to_be_bytes()), "with closures"),
        (with(16, [8; 4]), "it is damaged"),
        (b"<html>".to_vec(), "no Squeak image"),
    ] {
        folder.write("Bad.image", bytes);
        folder.picmode("run --eval 1 Bad.image").fails_with(2, message);
    }
}

/// Damages seeded copies, and runs those that load for a while. Returns how many were refused.
fn refused_among(seeds: std::ops::Range<u64>, instructions: u64) -> usize {
    let (good, folder) = (fs::read(scratch().join(IMAGE)).unwrap(), Folder::new());
    let is_refused = |seed: &u64| {
        let (mut random, mut bytes) = (fastrand::Rng::with_seed(*seed), good.clone());
        // The header and the special objects come early.
        let reach = [64, 4096, 200_000, bytes.len()][*seed as usize % 4];
        for at in Vec::from_iter((0..1 << random.u32(..4)).map(|_| random.usize(..reach / 4) * 4)) {
            match random.u32(..3) {
                0 => bytes[at + random.usize(..4)] ^= 1 << random.u32(..8),
                1 => bytes[at..at + 4].copy_from_slice(&good[random.usize(..reach / 4) * 4..][..4]),
                _ => bytes[at..at + 4].fill([0, 1, 255][random.usize(..3)]),
            }
        }
        let Ok(image) = Image::from_bytes(&bytes) else { return true };
        let (mut options, mut settings) = (Options::new(folder.at(IMAGE)), Settings::default());
        (options.max_cycles, settings.eval, settings.clock) = (Some(instructions), Some("3".to_owned()), Some(0));
        let mut machine = Engine::Model.machine(&Config::default(), Default::default()).unwrap();
        image.run(&mut *machine, &options, &settings, &mut std::io::sink()).outcome.statistics.host_calls == 0
    };
    seeds.filter(is_refused).count()
}

#[test]
fn damage_is_refused_or_runs_and_never_panics() {
    assert!((1..32).contains(&refused_among(0..32, 100_000)));
}

#[test]
#[ignore = "takes minutes; `make images` runs it"]
fn nor_does_it_in_a_long_campaign() {
    assert!((1..1000).contains(&refused_among(32..1032, 3_000_000)));
}
