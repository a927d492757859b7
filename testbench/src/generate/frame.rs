//! What every program has around its loops: the set-up, the trap handler, some functions and the data.

use picmode_sim::devices;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::plain::{self, VALUES, run, value};
use super::{FAULTY, OBJECTS, Setting, Text, sends, several};

/// The functions that call no other.
pub const LEAVES: usize = 4;
/// The lines that the trap handler can give to a pair that has none.
pub const STOCK: usize = 32;

/// Turns a PC in `t0` and a type in `t1` into the address of their first entry, in `t0`.
pub const HOME: &str = "srli t0, t0, 2;slli t2, t1, 3;xor t0, t0, t2;srli t2, t1, 5;xor t0, t0, t2;\
    andi t0, t0, ENTRIES - 1;slli t0, t0, 4;la t1, table;add t0, t0, t1";

/// Lowers an interrupt, adds a line after a PIC miss, returns from a wild call, and steps over any other trap.
const HANDLER: &str = "bltz gp, interrupt;addi tp, gp, -24;beqz tp, miss;addi tp, gp, -1;beqz tp, lost;\
    step_over:;csrr tp, mepc;addi tp, tp, 4;csrw mepc, tp;mret;\
    lost:;csrw mepc, ra;mret;\
    interrupt:;andi gp, gp, 4;bnez gp, timer;sw zero, IRQ(zero);mret;\
    timer:;li tp, -1;sw tp, MTIMECMP + 4(zero);mret;\
    miss:;sw t0, -8(sp);sw t1, -12(sp);sw t2, -16(sp);csrr s3, mepc;csrr s4, mtval;csrr t1, mpicmask;csrr t2, mpictable;\
    srli gp, s3, 2;slli tp, s4, 3;xor gp, gp, tp;srli tp, s4, 5;xor gp, gp, tp;addi s4, gp, 16;\
    probe:;and tp, gp, t1;slli tp, tp, 4;or tp, tp, t2;\
    lw t0, 0(tp);andi t0, t0, 1;beqz t0, insert;addi gp, gp, 1;bne gp, s4, probe;\
    addi s3, s3, 4;csrw mepc, s3;j leave;\
    insert:;addi s3, s3, 1;sw s3, 0(tp);csrr s4, mtval;sw s4, 4(tp);\
    add s4, s4, s3;li t0, 0x9e3779b9;mul s4, s4, t0;srli s4, s4, 27;slli s4, s4, 3;la t0, stock;add t0, t0, s4;\
    lw t1, 0(t0);sw t1, 8(tp);lw t1, 4(t0);sw t1, 12(tp);\
    leave:;lw t0, -8(sp);lw t1, -12(sp);lw t2, -16(sp);mret";

const FUNCTIONS: &str = "return_late:;addi ra, ra, 4;ret;\
    descend:;addi sp, sp, -4;sw ra, 0(sp);addi t2, t2, -1;beqz t2, ascend;andi t0, t2, 1;beqz t0, even;\
    jal descend;j ascend;even:;jal descend;ascend:;lw ra, 0(sp);addi sp, sp, 4;ret";

pub fn start(setting: &Setting) -> Text {
    let devices = [
        ("HOST", devices::HOST),
        ("EXIT", devices::EXIT),
        ("IRQ", devices::EXTERNAL_INTERRUPT),
        ("MTIME", devices::MTIME),
        ("MTIMECMP", devices::MTIMECMP),
        ("UNMAPPED", devices::HOST + 64),
    ];
    let mut text: String = devices.map(|(name, address)| format!(".equ {name}, {};", address.0 as i32)).concat();
    text += "csrr t0, mie;csrr t0, mtvec;csrr t0, mstatus;la t0, handler;csrw mtvec, t0;la t0, table;csrw mpictable, t0;li t0, ENTRIES - 1;csrw mpicmask, t0;\
        la sp, stack;la s0, data;la s7, objects;";
    text += &format!("csrrwi t0, mcache, {};li t0, 0x2000;csrs mstatus, t0;", u32::from(setting.claims));
    if setting.config.fpu {
        text.extend((0..32).map(|n| format!("fld f{n}, {}(s0);", 4 * n)));
    }
    let [first, second] = setting.flips;
    for (number, (base, flip)) in [("s1", 0), ("s2", first), ("s8", second)].into_iter().enumerate() {
        text += &format!("li {base}, {:#x};la t0, far{number};", setting.window() ^ flip);
        text.extend((0..16).step_by(4).map(|at| format!("lw t1, {at}(t0);sw t1, {}({base});", 256 + at)));
    }
    let load = |values: Vec<u32>| {
        VALUES.iter().zip(values).map(|(reg, value)| format!("li {reg}, {value:#x};")).collect::<String>()
    };
    asm!(values in vec(value(), VALUES.len()).prop_map(load) => "{text}fence.i;{values}")
}

/// The fragments that follow the end of the program.
pub fn rest(setting: &Setting) -> impl Strategy<Value = Vec<String>> + use<> {
    let inspected = select(
        &["mtval", "mepc", "mstatus", "mip", "mpicslot", "mpictype", "mpicpc"]
            [..if setting.config.has_xpic() { 7 } else { 4 }],
    );
    let inspect = several(asm!(csr in inspected => "csrr tp, {csr}"), 0..3);
    let handler = asm!(inspect in inspect => "handler:;csrr gp, mcause;{inspect};{HANDLER};{FUNCTIONS}");
    let leaf =
        prop_oneof![2 => run(0..5), u32::from(setting.config.has_xpic()) + 1 => sends::by_register(setting, false)];
    (handler, vec(leaf, LEAVES), data(setting)).prop_map(|(handler, leaves, data)| {
        let leaves = leaves.iter().enumerate().map(|(number, body)| format!("leaf{number}:;{body};ret"));
        [handler].into_iter().chain(leaves).chain([data]).collect()
    })
}

/// Joins `items` after `format` has given each its number.
fn numbered<T>(items: Vec<T>, format: impl Fn(usize, T) -> String) -> String {
    items.into_iter().enumerate().map(|(number, item)| format(number, item) + ";").collect()
}

fn data(setting: &Setting) -> Text {
    let neighbour = prop_oneof![
        24 => asm!(object in prop_oneof![0..2usize, 0..OBJECTS] => "objects + {}", 16 * object + 1),
        6 => asm!(integer in any::<u32>() => "{:#x}", integer & !1),
        1 => Just("objects + 3".to_owned()),
        1 => asm!(address in setting.faulty() => "{:#x}", address + 1),
    ];
    let types = setting.types.clone();
    let objects = vec((neighbour, value(), value()), OBJECTS).prop_map(move |fields| {
        numbered(fields, |n, (next, a, b)| format!(".word {:#x}, {next}, {a:#x}, {b:#x}", types[n]))
    });
    let words = vec(value(), 64).prop_map(|words| numbered(words, |_, word| format!(".word {word:#x}")));
    let far = vec((plain::statement(), plain::statement()), 3)
        .prop_map(|bodies| numbered(bodies, |n, (before, after)| format!("far{n}:;{before};sendr t0;{after};ret")));
    let leaves = numbered(vec![(); LEAVES], |n, ()| format!(".word leaf{n}"));
    // `enter` may store to the word below `data`.
    asm!(objects in objects, words in words, far in far, stock in stock(setting), padding in 0..64 =>
        ".data;.zero {};data:;{words}objects:;{objects}leaves:;{leaves}{far}{stock}.zero 320;stack:", 4 * padding + 4)
}

/// Addresses and lengths of lines: pieces of one run of slots, and a few that cannot be run.
fn stock(setting: &Setting) -> Text {
    let longest = setting.config.pic_line_slots;
    let into_fault = setting.window() + FAULTY.start;
    let entry = prop_oneof![
        36 => asm!(offset in 0..160, length in prop_oneof![12 => 0..5u32, 1 => 0..=longest] => "slots + {offset}, {length}"),
        1 => asm!(length in prop_oneof![Just(longest + 1), (6..32u32).prop_map(|bit| 1u32 << bit | 1)] => "slots, {length:#x}"),
        1 => asm!(address in setting.faulty(), length in 0..3 => "{address:#x}, {length}"),
        1 => asm!(good in 1..4u32 => "{:#x}, 4", into_fault - 4 * good),
    ];
    let entries = vec(entry, STOCK).prop_map(|entries| numbered(entries, |_, entry| format!(".word {entry}")));
    asm!(entries in entries, slots in several(sends::portable_slot(), 72..73) => "stock:;{entries}slots:;{slots};")
}
