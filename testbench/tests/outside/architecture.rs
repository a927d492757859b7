//! The RISC-V architecture tests on the Verilog. They check nothing themselves: QEMU's signatures are the reference.

use std::path::{Path, PathBuf};

use picmode_isa::{Instruction, Op};
use picmode_sim::{Config, Engine, Options};

use crate::image::Image;
use crate::riscv_tests::sources;
use crate::{signature, tools};

/// `jal-01` is 1.8 MB long, which is more than the RAM of `small`.
const LEAST_RAM: u32 = 4 << 20;

fn folder(extension: &str) -> PathBuf {
    tools::suite("riscv-arch-tests/riscv-test-suite/rv32i_m").join(extension).join("src")
}

fn build(source: &Path) -> Image {
    let flags = ["-nostdlib", "-Tlink.ld", "-ervtest_entry_point", "-DXLEN=32", "-DTEST_CASE_1=True", "-I.", "-I"];
    let environment = tools::suite("riscv-arch-tests/riscv-test-suite/env");
    Image::compile(flags.map(Path::new).into_iter().chain([&environment, source]))
}

fn matches_qemu(extension: &str, count: usize) {
    signature::require_qemu();
    let mut failures = Vec::new();
    for source in sources(&folder(extension), count) {
        let image = build(&source);
        let expected = signature::from_qemu(&image);
        for name in Config::NAMES {
            let mut config = Config::named(name).unwrap();
            config.ram_bytes = config.ram_bytes.max(LEAST_RAM);
            let verdict = signature::check(&image, Engine::Lockstep, &config, Options::default(), &expected);
            let test = source.file_stem().unwrap().display();
            failures.extend(verdict.err().map(|problem| format!("{test} on {name}: {problem}")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "part of the long run"]
fn i_matches_qemu() {
    matches_qemu("I", 39);
}

#[test]
#[ignore = "part of the long run"]
fn m_matches_qemu() {
    matches_qemu("M", 8);
}

#[test]
#[ignore = "part of the long run"]
fn zifencei_matches_qemu() {
    matches_qemu("Zifencei", 1);
}

/// The core is given a program in which one operation stands for another, as a fault in its decoder would have it.
#[test]
fn a_core_that_confuses_two_operations_fails() {
    signature::require_qemu();
    for (extension, test, right, wrong) in
        [("I", "sra-01.S", Op::Sra, Op::Srl), ("I", "lh-align-01.S", Op::Lh, Op::Lhu)]
    {
        let mut image = build(&folder(extension).join(test));
        let expected = signature::from_qemu(&image);
        let check =
            |image: &Image| signature::check(image, Engine::Rtl, &Config::default(), Options::default(), &expected);
        assert_eq!(check(&image), Ok(()));

        let code = (image.address("rvtest_code_end").unwrap() - image.origin) as usize;
        for word in image.bytes[..code].as_chunks_mut().0 {
            if let Some(instruction) = Instruction::decode(u32::from_le_bytes(*word)).filter(|found| found.op == right)
            {
                *word = Instruction { op: wrong, ..instruction }.encode().unwrap().to_le_bytes();
            }
        }
        assert!(check(&image).is_err_and(|problem| problem.ends_with("on QEMU")), "{test}");
    }
}
