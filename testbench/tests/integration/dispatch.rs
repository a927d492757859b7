//! The miss handler of `examples/hostless`, in lockstep: on numbers that do not fit one instruction, and against C++'s way.

use std::fs;
use std::process::Command;

use picmode_sim::{Address, Config, Engine, Event, Options};

use crate::make_hostless;
use crate::tools::{project, run};

/// Two sends from one site, of which the first misses. The host is called with the answer.
const PROGRAM: &str = r#"
#include "dispatch.h"

// The host writes these.
#define CASE ((volatile const struct Case *)0x80008000)
struct Case { struct Method method; Value receiver; };

static struct Method method;
static uint32_t asked;

const struct Method *lookup(uint32_t type, uint32_t selector) {
    asked = selector;
    method = CASE->method;
    return &method;
}

static __attribute__((noinline)) int send(void) { return SEND(CASE->receiver, SELECTOR); }

void send_twice(void) {
    start_dispatch();
    int first = send(), second = send();
    *(volatile int *)0xfffff800 = first;
    EXIT = first != second ? 100 : misses != 1 ? 101 : asked != (uint32_t)SELECTOR ? 102 : 0;
    for (;;) {}
}

__asm__(".pushsection .text.start, \"ax\"; .globl start; start: la sp, stack_top; j send_twice; .popsection");
"#;

const RAM: u32 = 0x8000_0000;
const CASE: u32 = RAM + 0x8000;
const FIELD: u32 = 0;
const CONSTANT: u32 = 1;
const FUNCTION: u32 = 2;

fn image(selector: i32) -> Vec<u8> {
    let (folder, example) = (tempfile::tempdir().unwrap(), project().join("examples/hostless"));
    fs::write(folder.path().join("program.c"), PROGRAM).unwrap();
    let mut gcc = Command::new("riscv64-unknown-elf-gcc");
    gcc.args("-march=rv32im_zicsr -mabi=ilp32 -O2 -ffreestanding -nostdlib -mno-relax program.c".split(' '));
    gcc.arg(format!("-DSELECTOR={selector}")).arg("-I").arg(&example).arg("-T").arg(example.join("link.ld"));
    run(gcc.arg(example.join("dispatch.c")).current_dir(&folder), "gcc-riscv64-unknown-elf");
    let mut objcopy = Command::new("riscv64-unknown-elf-objcopy");
    run(objcopy.args(["-O", "binary", "a.out", "image"]).current_dir(&folder), "gcc-riscv64-unknown-elf");
    fs::read(folder.path().join("image")).unwrap()
}

/// What `receiver` answers with a method of this kind and number, when RAM holds `words` at `address`.
fn answer(image: &[u8], [kind, number, receiver]: [u32; 3], (address, words): (u32, &[u32])) -> u32 {
    let bytes = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let mut machine = Engine::Lockstep.machine(&Config::default(), Options::default()).unwrap();
    machine.write(Address(RAM), image).unwrap();
    machine.write(Address(CASE), &bytes(&[kind, number, receiver])).unwrap();
    machine.write(Address(address), &bytes(words)).unwrap();
    let Event::HostCall(answer) = machine.run(100_000).unwrap() else { panic!("no answer for {number:#x}") };
    assert_eq!(machine.run(1000).unwrap(), Event::Exit(0), "{number:#x}");
    answer
}

#[test]
fn a_constant_keeps_all_its_bits() {
    let image = image(0);
    for constant in [0, -1, 2047, 2048, -2048, -2049, 3000, 4096, 0x1234_5800, 0x7fff_f800, i32::MAX, i32::MIN] {
        assert_eq!(answer(&image, [CONSTANT, constant as u32, 0], (RAM, &[])) as i32, constant);
    }
}

#[test]
fn a_field_may_lie_at_any_offset() {
    let (image, object) = (image(0), RAM + 0x40_0000);
    for offset in [4, 2048, 2052, 4096, 6148, 0x12_3800, -2044, -2048, -0x10_0000] {
        let field = (object.wrapping_add_signed(offset), &[77][..]);
        assert_eq!(answer(&image, [FIELD, offset as u32, object + 1], field), 77, "{offset}");
    }
}

#[test]
fn a_function_may_lie_at_any_distance() {
    let image = image(0);
    let code = picmode_isa::assemble("function", "addi a0, a0, 7; ret", RAM).unwrap().bytes;
    let code: Vec<u32> = code.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let send = image.as_chunks().0.iter().position(|&word| u32::from_le_bytes(word) == 0xfff5_000b).unwrap();
    for distance in [0x1_0000, 0xf_fffc, 0x10_0000, 0x20_0000, 0x123_4800, 0x123_4000] {
        let function = RAM + 4 * send as u32 + distance;
        assert_eq!(answer(&image, [FUNCTION, function, 70], (function, &code)), 77, "{distance:#x}");
    }
}

#[test]
fn the_lookup_gets_the_selector_that_was_sent() {
    for selector in [2047, -1, -2048] {
        assert_eq!(answer(&image(selector), [CONSTANT, 5, 0], (RAM, &[])), 5, "{selector}");
    }
}

/// What a program of the example prints, and how often it has entered PIC mode.
fn printed(program: &str, config: &str) -> (String, u64) {
    let folder = tempfile::tempdir().unwrap();
    let hex = folder.path().join("program.hex");
    make_hostless(folder.path(), &[&format!("PROGRAM={program}"), hex.to_str().unwrap()]);
    let mut machine = Engine::Lockstep.machine(&Config::named(config).unwrap(), Options::default()).unwrap();
    machine.write(Address(RAM), &fs::read(folder.path().join("program.bin")).unwrap()).unwrap();
    assert_eq!(machine.run(200_000).unwrap(), Event::Exit(0));
    (String::from_utf8(machine.take_console()).unwrap(), machine.counters().sends)
}

#[test]
fn a_sites_first_type_needs_no_pic_mode_unless_the_core_lacks_sendi() {
    let text = "1040 in area, 90 corners, 8 misses in 40 sends\n".to_owned();
    assert_eq!(["default", "small"].map(|config| printed("shapes", config)), [(text.clone(), 30), (text, 40)]);
}

#[test]
fn a_send_takes_the_cycles_that_the_manual_gives_beside_a_call_through_a_table() {
    let manual = fs::read_to_string(project().join("docs/integration.md")).unwrap();
    let (text, _) = printed("versus", "default");
    assert!(text.lines().count() == 3 && manual.contains(&text), "{text}");
}
