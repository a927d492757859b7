//! riscv-tests on the Verilog. Each program checks itself, and lockstep checks it again.

use std::path::{Path, PathBuf};

use picmode_sim::{Config, Engine, Options};

use crate::image::{self, Image};
use crate::tools;

const BUDGET: u64 = 1_000_000;
/// The first needs the debug specification's triggers. The second is for RV64, and its suite's makefile leaves it out too.
const NOT_APPLICABLE: [(&str, &str); 2] = [("rv32mi", "breakpoint"), ("rv32ud", "move")];

/// The sources in a suite's folder, by name. There must be `count`, so that a changed package cannot pass as empty.
pub fn sources(folder: &Path, count: usize) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "S"));
    paths.sort();
    assert_eq!(paths.len(), count, "the number of tests in {}", folder.display());
    paths
}

fn build(source: &Path, floats: bool) -> Image {
    let isa = if floats { "-march=rv32imfd" } else { "-march=rv32im" };
    let folders = [".".into(), tools::suite("riscv-test-env"), tools::suite("riscv-tests/isa/macros/scalar")];
    let includes = folders.iter().flat_map(|folder| [Path::new("-I"), folder]);
    Image::compile([isa, "-nostdlib", "-Tlink.ld"].map(Path::new).into_iter().chain(includes).chain([source]))
}

fn verdict(image: &Image, config: &Config, options: Options) -> Result<(), String> {
    image::finish(&mut *image.load(Engine::Lockstep, config, options), BUDGET)
}

fn passes(suite: &str, count: usize) {
    let (mut failures, floats) = (Vec::new(), ["rv32uf", "rv32ud"].contains(&suite));
    for source in sources(&tools::suite("riscv-tests/isa").join(suite), count) {
        let test = source.file_stem().unwrap().to_str().unwrap();
        if NOT_APPLICABLE.contains(&(suite, test)) {
            continue;
        }
        let images = [false, true].map(|fpu| (fpu || !floats).then(|| build(&source, fpu)));
        for name in Config::NAMES {
            let config = Config::named(name).unwrap();
            let Some(image) = &images[usize::from(config.fpu)] else { continue };
            let verdict = verdict(image, &config, Options::default());
            failures.extend(verdict.err().map(|problem| format!("{test} on {name}: {problem}")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn rv32ui_passes() {
    passes("rv32ui", 39);
}

#[test]
fn rv32um_passes() {
    passes("rv32um", 8);
}

#[test]
fn rv32uf_passes() {
    passes("rv32uf", 11);
}

#[test]
fn rv32ud_passes() {
    passes("rv32ud", 11);
}

#[test]
fn rv32mi_passes() {
    passes("rv32mi", 14);
}

#[test]
fn a_wrong_result_or_a_stray_trap_is_reported_with_its_case() {
    for (body, expected) in [
        ("TEST_RR_OP(2, add, 2, 1, 1)", Ok(())),
        ("TEST_RR_OP(2, add, 2, 1, 1); TEST_RR_OP(3, add, 5, 2, 2)", Err("case 3 failed")),
        ("TEST_CASE(4, a0, 0, ebreak)", Err("case 4 failed")),
        ("ecall", Err("case 1 failed")),
        ("j .", Err("it did not end: Budget")),
    ] {
        let source = tempfile::Builder::new().suffix(".S").tempfile().unwrap();
        let includes = "#include \"riscv_test.h\"\n#include \"test_macros.h\"";
        let text = format!("{includes}\nRVTEST_CODE_BEGIN\n{body}\nTEST_PASSFAIL\n.data\nRVTEST_DATA_BEGIN\n");
        std::fs::write(&source, text).unwrap();
        let verdict = verdict(&build(source.path(), false), &Config::default(), Options::default());
        assert_eq!(verdict, expected.map_err(str::to_owned), "{body}");
    }
}
