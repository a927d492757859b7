//! Stock GCC builds examples/c, and `picmode run` runs it in lockstep.

use std::process::Command;

#[test]
fn a_c_program_built_by_gcc_runs_on_every_built_in_core() {
    let folder = tempfile::tempdir().unwrap();
    let elf = folder.path().join("primes.elf");
    let mut make = Command::new("make");
    make.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/c")).arg(format!("OUT={}", elf.display()));
    let built = make.output().expect("make is installed (apt install make)");
    assert!(
        built.status.success(),
        "{}the example needs: apt install gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf",
        String::from_utf8_lossy(&built.stderr)
    );

    let primes: Vec<u64> = (2..10_000).filter(|n| (2..*n).all(|divisor| n % divisor != 0)).collect();
    let squares: u64 = primes.iter().map(|prime| prime * prime).sum();
    let reciprocals: f64 = primes.iter().map(|&prime| 1.0 / prime as f64).sum();
    let expected = format!(
        "1229 primes below 10000\n\
         their squares add up to {squares}, and their reciprocals to {reciprocals:.6}\n\
         the first sum does not fit in a long\n"
    );
    for config in picmode_sim::Config::NAMES {
        let mut picmode = Command::new(env!("CARGO_BIN_EXE_picmode"));
        picmode.args(["run", "--engine", "lockstep", "--max-cycles", "50000000", "--config", config]).arg(&elf);
        let ran = picmode.output().unwrap();
        assert!(ran.status.success(), "{config}: {}", String::from_utf8_lossy(&ran.stderr));
        assert_eq!(String::from_utf8_lossy(&ran.stdout), expected, "{config}");
    }
}
