//! The committed Verilog runs a PIC-mode program under a second, four-state simulator, on a plain Wishbone slave.

use std::path::Path;
use std::process::Command;

#[test]
fn icarus_runs_the_committed_verilog() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let source = std::fs::read_to_string(project.join("examples/sends.s")).unwrap();
    let mut image = picmode_isa::assemble("sends.s", &source, 0x8000_0000).unwrap().bytes;
    image.resize(64 << 10, 0);
    let words = image.as_chunks().0.iter().map(|&word| format!("{:08x}\n", u32::from_le_bytes(word)));

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("program.hex"), words.collect::<String>()).unwrap();
    let run = |command: &mut Command| {
        let output = command.current_dir(folder.path()).output().expect("Icarus is installed");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    run(Command::new("iverilog")
        .args(["testbench/icarus/bench.v", "verilog-out/picmode_core.v"].map(|file| project.join(file))));
    let printed = run(Command::new("vvp").arg("a.out"));
    assert!(printed.starts_with("cow dog 7\nexit 0\n"), "{printed}");
}
