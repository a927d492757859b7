//! What the host does for a C program.

use crate::{assert_in_order, compile, folder_with, run};

#[test]
fn a_c_program_gets_its_arguments_and_all_its_input_on_every_engine() {
    let folder = folder_with(&[("main.c", include_str!("../../examples/c/sum.c"))]);
    compile(&folder, "-O2");
    // The first line is longer than the program's buffer, and the last has no end.
    let input = format!("{}\r\n\n7", "10 ".repeat(100));
    for engine in ["model", "lockstep", "board --port virtual:icebreaker"] {
        let ran = run(&folder, &format!("picmode run --engine {engine} main.elf 500 -3"), &input);
        assert_eq!(ran.ends(0, &[]), "main.elf: 1504\n");
    }
    run(&folder, &format!("picmode run --engine model main.elf {}", "1".repeat(1024)), "")
        .ends(2, &["picmode_arguments has 1024"]);
}

const FAULTY: &str = "static inline void poke(volatile int *where) {
    *where = 1;
}
int main(int argc, char **argv) {
    if (argc > 1) ((void (*)(void))64)();
    poke((int *)16);
}";

#[test]
fn a_fault_names_its_function_and_line_and_a_trace_its_symbols() {
    let folder = folder_with(&[("main.c", FAULTY)]);
    compile(&folder, "-O2 -g -w");
    for engine in ["model", "lockstep"] {
        let line = format!("picmode run --engine {engine} --trace trace.txt main.elf");
        run(&folder, &line, "").ends(1, &["store access fault", "at poke (", "main.c:2)", "at main (", "main.c:6)"]);
        let trace = std::fs::read_to_string(folder.path().join("trace.txt")).unwrap();
        assert_in_order(&trace, &["in _start\n", "in memset\n", "in main\n"]);
        run(&folder, &format!("{line} wild"), "").ends(1, &["at 0x00000040", "after the call at main (", "main.c:5)"]);
    }
    compile(&folder, "-O2 -w");
    run(&folder, "picmode run --engine model main.elf", "").ends(1, &["at main+0x"]);
}
