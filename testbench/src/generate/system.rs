//! CSRs, devices, interrupts, faults, and the edits that need a fence.

use picmode_isa::csr::{self, Csr};
use picmode_isa::{Class, Format, Instruction, Op, Reg};
use proptest::prelude::*;
use proptest::sample::select;

use super::frame::{HOME, STOCK};
use super::plain::{self, count, destination, gap, instruction, of_class, operations, source, value};
use super::{Setting, Text, sends, several};

/// A wrong value in one of these would derail the program.
const VITAL: [Csr; 4] = [csr::MTVEC, csr::MCACHE, csr::MPICTABLE, csr::MPICMASK];

/// The others that hold what is written to them.
const WRITABLE: &[&str] = &[
    "fcsr",
    "mstatus",
    "mie",
    "mscratch",
    "mepc",
    "mcause",
    "mtval",
    "mpicpc",
    "mpictype",
    "mpicslot",
    "mold",
    "mstack",
    "mcycle",
    "mcycleh",
    "minstret",
    "minstreth",
];

/// Reads the event counters, whose high bits are set only late in a program.
pub fn read_counters() -> String {
    csr::Event::ALL.iter().map(|event| format!("csrr t0, {};", event.counter())).collect()
}

pub fn csr(setting: &Setting) -> Text {
    let (numbered, named): (Vec<Csr>, Vec<Csr>) = Csr::all().partition(|csr| csr.to_string().starts_with("mhpm"));
    let number = prop_oneof![
        12 => select(named),
        3 => select(csr::Event::ALL).prop_map(csr::Event::counter),
        1 => select(numbered),
        6 => (select(Csr::all().collect::<Vec<_>>()), 0..12u32).prop_map(|(csr, bit)| Csr(csr.0 ^ 1u16 << bit)),
    ];
    let access = (instruction(operations(|op| op.class() == Class::Csr)), number, any::<bool>());
    let access = access.prop_map(|(access, csr, writes)| {
        let (op, rs1) = if writes && !VITAL.contains(&csr) { (access.op, access.rs1) } else { (Op::Csrrs, Reg::ZERO) };
        format!("{};csrr t0, {csr}", Instruction { op, rs1, imm: csr.0.into(), ..access })
    });
    prop_oneof![
        12 => access,
        u32::from(setting.claims) => asm!(value in source() => "csrw mcache, {value};csrr t0, mcache"),
        3 * u32::from(setting.claims) => Just("csrwi mcache, 1".to_owned()),
        2 => asm!(csr in select(&VITAL), value in source(), rd in destination() =>
            "csrrci t0, mstatus, 8;csrrw t1, {csr}, {value};csrrw {rd}, {csr}, t1;csrw mstatus, t0"),
        6 => asm!(csr in select(WRITABLE), value in prop_oneof![value(), any::<u32>()], op in select(&["csrw", "csrw", "csrs", "csrc"]) =>
            "li t0, {value:#x};{op} {csr}, t0;csrr t0, {csr};li t0, 0x2000;csrs mstatus, t0"),
        2 => asm!(counter in select(&["mcycle", "minstret"]), before in prop_oneof![1..5, 1..40], high in value(), gap in gap() =>
            "li t0, {high:#x};csrw {counter}h, t0;li t0, -{before};csrw {counter}, t0;{gap};csrr a0, {counter};csrr a1, {counter}h"),
        1 => asm!(status in select(&[0, csr::MSTATUS_MPIE]), skipped in gap() =>
            "li t0, {status} | 0x2000;csrw mstatus, t0;la t0, out@;csrw mepc, t0;mret;{skipped};out@:;csrrsi a0, mstatus, 8"),
        1 => asm!(op in select(&["wfi", "fence", "fence.tso"]) => "{op}"),
    ]
    .boxed()
}

/// A word that is no instruction, and mostly one bit away from being one.
pub fn illegal() -> Text {
    let near = (select(Op::ALL), any::<u32>(), 0..32u32)
        .prop_map(|(op, rest, bit)| (op.bits() | rest & !op.mask()) ^ 1u32 << bit);
    let word = prop_oneof![8 => near, 1 => any::<u32>(), 1 => select(&[0, u32::MAX])];
    asm!(word in word.prop_filter("legal", |&word| Instruction::decode(word).is_none()) => ".word {word:#010x}")
}

/// A jump or branch to a misaligned target, which shows every bit of its offset in `mtval`.
pub fn stray_jump() -> Text {
    let jump = instruction(operations(|op| matches!(op.format(), Format::Branch | Format::Jump)));
    asm!(jump in jump => "{}", Instruction { imm: jump.imm | 2, ..jump })
}

pub fn fault(setting: &Setting) -> Text {
    let faulty = || setting.faulty();
    let access = || operations(|op| matches!(op.class(), Class::Load | Class::Store));
    let fault = prop_oneof![
        6 => illegal(),
        2 => stray_jump(),
        1 => of_class(Class::Skip),
        1 => of_class(Class::Load),
        1 => of_class(Class::Send),
        1 => asm!(op in select(&["ecall", "ebreak"]) => "{op}"),
        3 => asm!(address in faulty(), op in access(), data in destination(), offset in 0..4 =>
            "li t0, {address:#x};{} {data}, {offset}(t0)", op.mnemonic()),
        1 => asm!(address in faulty() => "li t0, {address:#x} + 1;send -1(t0)"),
        2 => asm!(address in faulty(), offset in 0..4 => "li t0, {address:#x};jalr {offset}(t0)"),
        1 => asm!(address in faulty() => "li t0, {address:#x};site@:;sendr zero;.line site@, 0;jalr t0;.endline"),
    ];
    asm!(before in gap(), fault in fault, after in gap() => "{before};{fault};{after}")
}

/// Sets the timer so that, turn by turn, it rises in each cycle of what follows.
pub fn alarm() -> Text {
    asm!(delay in 10..60, count in count() =>
        "lw t0, MTIME(zero);add t0, t0, {count};addi t0, t0, {delay};sw t0, MTIMECMP(zero);sw zero, MTIMECMP + 4(zero)")
}

pub fn device() -> Text {
    let access = prop_oneof![
        3 => alarm(),
        2 => asm!(value in source(), op in select(&["sb", "sh", "sw"]), device in select(&["HOST", "IRQ"]) =>
            "{op} {value}, {device}(zero)"),
        2 => asm!(rd in destination(), op in operations(|op| op.class() == Class::Load), offset in 0..16 =>
            "{} {rd}, MTIME + {offset}(zero)", op.mnemonic()),
        1 => asm!(value in source(), op in select(&["sb", "sh"]), offset in 0..4 => "{op} {value}, MTIME + {offset}(zero)"),
        2 => asm!(enabled in select(&[0, csr::TIMER, csr::EXTERNAL, csr::TIMER | csr::EXTERNAL]), gap in gap() =>
            "csrci mstatus, 8;li t0, {enabled};csrrw t1, mie, t0;sw zero, MTIMECMP(zero);sw zero, MTIMECMP + 4(zero);\
            sw s6, IRQ(zero);csrr a0, mip;csrsi mstatus, 8;{gap};csrw mie, t1"),
    ];
    asm!(access in access, after in gap() => "{access};{after}")
}

/// Swaps the instruction at `label` with `other`, which is kept where it never runs.
fn toggle(label: &str, other: Instruction) -> String {
    format!("j swap@;other@:;{other};swap@:;lw t1, {label};lw t2, other@;sw t2, {label}, t0;sw t1, other@, t0;fence.i")
}

/// Runs code and sends, changes what they were, and runs them again.
pub fn fenced(setting: &Setting) -> Text {
    let config = &setting.config;
    let simple = || instruction(operations(|op| op.class() == Class::Alu));
    let hop = Instruction::new(Op::Jal, Reg::ZERO, Reg::ZERO, Reg::ZERO, 8);
    let send = Instruction::new(Op::Sendr, Reg::ZERO, Reg::ZERO, Reg::ZERO, 0);
    let code = || prop_oneof![2 => simple(), 1 => select(vec![hop, send])];
    let (spare, spare_bytes) = if config.ram_bytes < 512 << 10 {
        (0x1_4000, 0x4000)
    } else {
        (config.ram_bytes / 4 * 3, config.ram_bytes / 4)
    };
    let table = prop_oneof![
        3 => (Just(config.ram_base + spare), (0..=(spare_bytes / 16).ilog2().min(20)).prop_map(|bits| (1 << bits) - 1)),
        1 => (setting.faulty(), Just(0)),
    ];
    let edit = prop_oneof![
        asm!(alarm in alarm() => "{alarm};fence.i"),
        asm!(old in code(), new in code(), after in plain::statement() => "{};code@:;{old};{after}", toggle("code@", new)),
        asm!(old in simple(), new in simple(), after in several(sends::portable_slot(), 0..3) =>
            "{};site@:;sendr zero;.line site@, 0;slot@:;{old};{after};.endline", toggle("slot@", new)),
        asm!(change in select(&["li t1, 2;sw t1, 0(t0)", "lw t1, 0(t2);sw t1, 8(t0);lw t1, 4(t2);sw t1, 12(t0)"]), stock in 0..STOCK =>
            "sendr zero;csrr t0, mpicpc;csrr t1, mpictype;{HOME};lw t1, 0(t0);andi t1, t1, 1;beqz t1, out@;\
            la t2, stock + 8 * {stock};{change};out@:;fence.i"),
        asm!(table in table, types in several(asm!(ty in value() => "li t0, {ty:#x};sendr t0"), 1..5) =>
            "li t0, {:#x};csrrw t1, mpictable, t0;li t0, {:#x};csrrw t2, mpicmask, t0;fence.i;{types};\
            csrw mpictable, t1;csrw mpicmask, t2;fence.i", table.0, table.1),
    ];
    // A fence takes two cycles for each row of the largest array.
    let rows = (config.icache_bytes.max(config.dcache_bytes) / config.cache_line_bytes)
        .max(config.pic_sets().max(config.branch_predictor_entries));
    let seldom = (rows / 64).clamp(1, 16) - 1;
    asm!(edit in edit => "andi t0, s5, {seldom};bnez t0, past@;li s6, 2;edit@:;{edit};addi s6, s6, -1;bnez s6, edit@;past@:")
}
