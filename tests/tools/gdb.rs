//! Real `gdb-multiarch` against the stub.

use std::net::{Ipv4Addr, TcpListener};

use tempfile::TempDir;

use crate::{Dialogue, assert_in_order, command, compile, folder_with, run};

const PROMPT: &str = "(gdb) ";
const SIMULATORS: [&str; 2] = ["model", "lockstep"];
const BOARDS: [&str; 2] = ["board --port virtual:icebreaker", "board --port virtual:ulx3s"];

const PROGRAM: &str = "#include <stdio.h>
volatile int total, spins = 1;
int square(int n) {
    return n * n;
}
int main(void) {
    int sum = 0;
    for (int i = 1; i <= 3; i++)
        sum += square(i);
    total = sum;
    puts(\"spinning\");
    while (spins) {}
    if (total == 0) *(volatile int *)16 = 1;
    return total;
}";

struct Session {
    picmode: Dialogue,
    gdb: Dialogue,
    port: u16,
}

impl Session {
    fn start(folder: &TempDir, engine: &str, program: &str) -> Session {
        let mut picmode =
            Dialogue::start(command(folder.path(), &format!("picmode run --gdb 0 --engine {engine} {program}")));
        picmode.expect("target remote 127.0.0.1:");
        let port = picmode.expect("\n").parse().unwrap();
        let symbols = if program.ends_with(".elf") { program } else { "" };
        let line = format!(
            "gdb-multiarch -q -nx -iex 'set confirm off' -iex 'set remotetimeout 600' -iex 'set width 0' {symbols}"
        );
        let mut session = Session { picmode, gdb: Dialogue::start(command(folder.path(), &line)), port };
        session.gdb.expect(PROMPT);
        session
    }

    fn connected(mut self) -> Session {
        self.check(&format!("target remote 127.0.0.1:{}", self.port), &["Remote debugging"]);
        self
    }

    #[track_caller]
    fn check(&mut self, line: &str, answers: &[&str]) -> String {
        let answer = self.gdb.say(&format!("{line}\n")).expect(PROMPT);
        assert_in_order(&answer, answers);
        answer
    }

    /// Goes on until the program prints `text`, and then presses Ctrl-C.
    fn interrupt_at(&mut self, text: &str) {
        self.gdb.say("continue\n");
        self.picmode.expect(text);
        assert!(
            command(".".as_ref(), &format!("sh -c 'kill -INT {}'", self.gdb.child.id())).status().unwrap().success()
        );
        assert_in_order(&self.gdb.expect(PROMPT), &["SIGINT"]);
    }
}

fn c_program() -> TempDir {
    let folder = folder_with(&[("main.c", PROGRAM)]);
    compile(&folder, "-O0 -g");
    folder
}

#[test]
fn gdb_breaks_steps_changes_and_interrupts_a_program_on_the_model_in_lockstep_and_on_a_board() {
    let folder = c_program();
    for engine in SIMULATORS.into_iter().chain([BOARDS[0]]) {
        let mut session = Session::start(&folder, engine, "main.elf").connected();
        session.check("break square", &["line 4"]);
        session.check("continue", &["square (n=1)"]);
        session.check("backtrace", &["#0  square", "#1", "main () at main.c:9"]);
        session.check("finish", &["Value returned is $1 = 1"]);
        session.check("continue", &["square (n=2)"]);
        session.check("set var n = 10", &[]);
        session.check("delete", &[]);
        session.check("next", &["5\t}"]);
        // That is the function's result, which grows from 100 to 200.
        session.check("print $a5 += 100", &["= 200"]);
        session.check("x/x 16", &["Cannot access memory"]);
        session.interrupt_at("spinning");
        session.check("print total", &["= 210"]);
        session.check("set var spins = 0", &[]);
        session.check("continue", &["exited with code 0322"]);
        assert_eq!(session.picmode.status(), Some(210), "{engine}");
    }
}

#[test]
fn watchpoints_stop_right_after_the_access_and_a_fault_at_its_instruction() {
    let folder = c_program();
    for engine in SIMULATORS {
        let mut session = Session::start(&folder, engine, "main.elf").connected();
        session.check("hbreak square", &[]);
        session.check("continue", &["square (n=1)"]);
        session.check("delete", &[]);
        session.check("watch total", &["Hardware watchpoint"]);
        session.check("continue", &["Old value = 0", "New value = 14"]);
        session.check("x/i $pc - 4", &["sw\t"]);
        session.check("rwatch spins", &[]);
        session.check("continue", &["Value = 1", "while (spins)"]);
        session.check("delete", &[]);
        session.check("set var spins = total = 0", &[]);
        session.check("continue", &["SIGSEGV", "main.c:13"]);
        session.check("print sum", &["= 14"]);
        session.check("continue", &["exited with code 01"]);
        assert_eq!(session.picmode.status(), Some(1));
    }
}

/// Each kind of instruction that holds up decode or commit, and an interrupt that waits while GDB reads the registers.
const STEPS: &str = "la t0, handler; csrw mtvec, t0; la t0, table; csrw mpictable, t0; li t0, 3; csrw mpicmask, t0
    li a0, 7; div a1, a0, a0; la t1, table; lw t2, (t1); add t2, t2, t2
    csrr t0, misa; andi t0, t0, 8; beqz t0, site
    li t0, 0x2000; csrs mstatus, t0; fcvt.d.w f1, a0; fsqrt.d f2, f1; fsd f2, 64(t1); fld f3, 64(t1)
site: sendr zero
    li t0, 0x800; csrw mie, t0; li t0, 1; sw t0, -2036(zero); csrsi mstatus, 8
    addi a0, a0, 1; sw a0, -2044(zero)
handler: sw zero, -2036(zero); addi a0, a0, 30; mret
    .line site, 0; addi a0, a0, 2; addi a0, a0, 2; .endline
    .data; table: .pictable 4; .zero 8";

#[test]
fn each_step_is_one_instruction_on_every_engine_as_on_the_model() {
    let script = "while $_isvoid($_exitcode)\nprintf \"at %x with %d %d\\n\", $pc, $a0, $mstatus & 8\nstepi\nend\n";
    let folder = folder_with(&[("steps.s", STEPS), ("steps.gdb", script)]);
    let steps = |engine: &str| {
        let mut session = Session::start(&folder, engine, "steps.s").connected();
        let answer = session.check("source steps.gdb", &["exited with code 052"]);
        Vec::from_iter(answer.lines().filter(|line| line.starts_with("at ")).map(str::to_owned))
    };
    for (config, board, count) in [("small", BOARDS[0], 30), ("default", BOARDS[1], 36)] {
        let expected = steps(&format!("model --config {config}"));
        assert_eq!(expected.len(), count, "{expected:#?}");
        assert_eq!(steps(&format!("lockstep --config {config}")), expected);
        assert_eq!(steps(board), expected);
    }
}

const SPIN: &str = "Spin = (
    depth: n of: e = ( n = 0 ifTrue: [ ^ e isNil ]. ^ (self depth: n - 1 of: e) == e )
    run = ( | all | all := #(1 'two' #three) copy. all do: [ :e | self depth: 1 of: e ]. 'spinning' println.
        [ true ] whileTrue: [ all do: [ :e | self depth: 2 of: e ] ] )
)";

#[test]
fn monitor_commands_give_the_lines_of_a_site_and_the_smalltalk_backtrace_at_every_instruction() {
    let folder = folder_with(&[("Spin.som", SPIN)]);
    for engine in SIMULATORS.into_iter().chain([BOARDS[0]]) {
        let mut session = Session::start(&folder, engine, "--jit off Spin.som").connected();
        session.interrupt_at("spinning");
        let code = session.check("monitor code Spin>>depth:", &[" to ", "Spin>>depth:of:", "send"]);
        let sites =
            code.lines().filter(|line| line.contains("send")).map(|line| line.split_whitespace().next().unwrap());
        let lines: String = sites.map(|site| session.check(&format!("monitor lines {site}"), &[site])).collect();
        assert!(
            ["for Integer, ", "for String, ", "for Symbol, ", "for Spin, "].iter().all(|it| lines.contains(it)),
            "{lines}"
        );

        session.check(&format!("break *{}", code.split(' ').next().unwrap()), &[]);
        let depth = |session: &mut Session| {
            let frames = session.check(
                "monitor backtrace",
                &["Spin>>depth:of: (Spin.som:2)", "a block in Spin>>run (Spin.som:4)", "Array>>do:", "Spin>>run"],
            );
            frames.matches("depth:of:").count()
        };
        // The outermost call has the tagged 2 as its argument.
        session.check("condition 1 $a1 == 4", &[]);
        session.check("continue", &["Breakpoint 1"]);
        session.check("delete", &[]);
        let mut depths = vec![depth(&mut session)];
        while depths.len() < 5 {
            session.check("stepi", &[]);
            depths.push(depth(&mut session));
            depths.dedup();
        }
        assert_eq!(depths, [1, 2, 3, 2, 1], "{engine}");
        session.check("kill", &["killed"]);
        assert_eq!(session.picmode.status(), Some(130));
    }
}

#[test]
fn the_stub_listens_on_the_loopback_address_only_and_a_program_goes_on_when_gdb_leaves() {
    let folder = folder_with(&[("exit.s", "li a0, 5; sw a0, -2044(zero)")]);
    let session = Session::start(&folder, "model", "exit.s");
    // This would fail if the stub had bound all addresses.
    TcpListener::bind((Ipv4Addr::new(127, 0, 0, 2), session.port)).unwrap();
    run(&folder, &format!("picmode run --engine model --gdb {} exit.s", session.port), "")
        .ends(2, &["cannot listen for GDB"]);
    let mut session = session.connected();
    session.check("monitor lines", &["runs no line"]);
    session.check("detach", &["detached"]);
    assert_eq!(session.picmode.status(), Some(5));
}
