//! A signature is the memory from `begin_signature` to `end_signature` when a program reaches `finish.s`.

use std::process::Command;

use picmode_sim::{Address, Config, Engine, Options};

use crate::image::{self, Image};
use crate::tools;

const BUDGET: u64 = 100_000_000;
const QEMU: &str = "qemu-system-riscv32 -machine virt -cpu rv32,c=false -m 64M -nodefaults -display none \
                    -semihosting -bios image";

fn place(image: &Image) -> (Address, usize) {
    let [begin, end] = ["begin_signature", "end_signature"].map(|symbol| image.address(symbol).unwrap());
    (begin, (end - begin) as usize)
}

pub fn from_qemu(image: &Image) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("image"), &image.bytes).unwrap();
    let mut command = Command::new("timeout");
    command.arg("60").args(QEMU.split_whitespace()).current_dir(folder.path());
    tools::run(&mut command, "coreutils");
    let signature = std::fs::read(folder.path().join("signature")).unwrap();
    let (begin, length) = place(image);
    assert_eq!(signature.len(), length, "the length of QEMU's signature");
    assert!(signature != image.bytes[(begin - image.origin) as usize..][..length], "QEMU left the signature blank");
    signature
}

pub fn require_qemu() {
    tools::run(Command::new("qemu-system-riscv32").arg("--version"), "qemu-system-misc");
}

/// Runs `image`, and names the first word in which its signature is not `expected`.
pub fn check(image: &Image, engine: Engine, config: &Config, options: Options, expected: &[u8]) -> Result<(), String> {
    let mut machine = image.load(engine, config, options);
    image::finish(&mut *machine, BUDGET)?;
    let (begin, length) = place(image);
    let mut signature = vec![0; length];
    machine.read(begin, &mut signature).map_err(|error| error.to_string())?;
    let words = |bytes: &[u8]| bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect::<Vec<_>>();
    match words(&signature).into_iter().zip(words(expected)).enumerate().find(|(_, (ours, theirs))| ours != theirs) {
        Some((index, (ours, theirs))) => {
            Err(format!("the word at {} is {ours:#010x}, and {theirs:#010x} on QEMU", begin + 4 * index as u32))
        }
        None => Ok(()),
    }
}
