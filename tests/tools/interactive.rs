//! SOM with a user: `--eval`, the REPL, input, files and the prompt of `halt`.

use std::fs::{self, File};

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, tcgetattr};
use tempfile::TempDir;

use crate::{Dialogue, assert_in_order, command, folder_with, run};

/// Also gives the terminal.
fn on_a_terminal(folder: &TempDir, line: &str) -> (Dialogue, File) {
    let master = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap());
    grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
    let name = ptsname(&master, []).unwrap().into_string().unwrap();
    let flags = rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
    let end = || File::from(rustix::fs::open(&name, flags, rustix::fs::Mode::empty()).unwrap());
    let mut command = command(folder.path(), "setsid --ctty --wait");
    command.arg(crate::under_test()).args(line.split(' ').skip(1));
    let child = command.env("TERM", "xterm").stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
    (Dialogue::over(master.try_clone().unwrap(), master.try_clone().unwrap(), child), master)
}

#[test]
fn eval_prints_what_its_statements_answer_and_fails_as_a_program_does() {
    let folder = folder_with(&[("Point.som", "Point = ( | x | x: n = ( x := n ) asString = ( ^ 'at ' + x ) )")]);
    let eval = |text: &str| {
        run(&folder, &format!("picmode run --engine model --eval {}", shlex::try_quote(text).unwrap()), "")
    };
    for (text, answer) in [
        ("3 + 4", "7"),
        ("-3 abs.", "3"),
        ("", "nil"),
        ("| a | a := 2. b := a * 3. #(1 2) do: [ :n | b := b + n ]. ^ b", "9"),
        ("Point new x: 5 \"a comment\"", "at 5"),
    ] {
        assert_eq!(eval(text).ends(0, &[]), format!("{answer}\n"));
    }
    eval("3 ) other = ( 4").ends(1, &["<input>:1:3: expected `.`, or the end of the input"]);
    eval("self := 3").ends(1, &["cannot assign to `self`"]);
    eval("3 zork").ends(1, &["doesNotUnderstand:", "(<input>:1)"]);
    run(&folder, "picmode run --eval 3 Point.som", "").ends(2, &["leave FILE out"]);
    assert_eq!(run(&folder, "picmode run --engine lockstep --eval '1 << 40'", "").ends(0, &[]), "1099511627776\n");
}

#[test]
fn the_repl_keeps_its_variables_through_every_kind_of_error() {
    let input = "x := 3\n\n\"nothing\"\nx zork\n1 / 0\n3 +\nBroken new\nBroken new
        f := [ :n |\n (f value: n) + 1 ]. 0\nf value: 1
        v := Vector new. [ true ] whileTrue: [ v append: (Array new: 1000) ]\nv := nil\n(Array new: 100000) length
        'a\nb' length\r\n[ ^ x + 1 ] value\nsystem exit: 5\n6";
    let folder = folder_with(&[("Broken.som", "Broken = Absent ( )")]);
    let errors = [
        "input2 (<input>:1)",
        "division by zero",
        "expected an expression",
        "superclass Absent",
        "superclass Absent",
        "stack overflow",
        "the heap is full",
    ];
    for options in ["", "--jit eager", "--config no-pic"] {
        let output = run(&folder, &format!("picmode repl --heap 2M {options}"), input).ends(5, &errors);
        assert_eq!(output, "3\n\nERROR: Method zork not found in class Integer\n0\nnil\n100000\n3\n4\n");
    }
}

#[test]
fn on_a_terminal_the_repl_has_history_and_ctrl_c_ends_only_the_statement() {
    let (mut repl, _terminal) = on_a_terminal(&folder_with(&[]), "picmode repl");
    for (keys, answer) in [("x := 20 + 1\r", "21\r\n"), ("\x1b[A00\r", "120\r\n")] {
        repl.expect("som> ");
        repl.say(keys).expect(answer);
    }
    repl.expect("som> ");
    repl.say("(x * 3) println. [ true ] whileTrue: [ ]\r").expect("360\r\n");
    repl.say("\x03").expect("interrupted");
    repl.expect("som> ");
    repl.say("x * 5\r").expect("600\r\n");
    repl.expect("som> ");
    assert_eq!(repl.say("\x04").status(), Some(0));
}

const COPY: &str = "Copy = ( run: arguments = ( | line |
    File write: '' to: (arguments at: 2).
    [ nil == (line := Terminal readLine) ] whileFalse: [ File append: '<' + line + '>' to: (arguments at: 2) ] ) )";

#[test]
fn a_program_reads_lines_however_they_were_saved_and_writes_only_where_it_may() {
    let (folder, other) = (folder_with(&[("Copy.som", COPY), ("copy.txt", "old")]), folder_with(&[]));
    for input in ["one\n\ndr\u{e9}i\n", "\u{feff}one\r\n\r\ndr\u{e9}i"] {
        run(&folder, "picmode run --engine model --collect always Copy.som copy.txt", input).ends(0, &[]);
        assert_eq!(fs::read_to_string(folder.path().join("copy.txt")).unwrap(), "<one><><dr\u{e9}i>");
    }
    std::os::unix::fs::symlink(other.path(), folder.path().join("link")).unwrap();
    run(&folder, "picmode run --engine model Copy.som link/a", "x")
        .ends(1, &["not allowed to write link/a; --allow-write"]);
    assert!(!other.path().join("a").exists());
    run(&folder, "picmode run --engine model --allow-write link Copy.som link/a", "x").ends(0, &[]);
    assert_eq!(fs::read_to_string(other.path().join("a")).unwrap(), "<x>");
    run(&folder, "picmode run --engine model Copy.som absent/a", "").ends(1, &["cannot write absent/a"]);
}

#[test]
fn keys_come_without_enter_and_the_terminal_gets_its_mode_back_after_an_error() {
    let keys = "Keys = ( run = ( | key | Terminal init. Terminal getChar println.
        [ nil == (key := Terminal getChar) ] whileTrue: [ Terminal sleepFor: 5 ]. ('got ' + key) println. 1 / 0 ) )";
    let folder = folder_with(&[("Keys.som", keys)]);
    let (mut program, terminal) = on_a_terminal(&folder, "picmode run --engine model Keys.som");
    program.expect("nil");
    program.say("\u{e9}").expect("got \u{e9}");
    assert_eq!(program.status(), Some(1));
    assert!(tcgetattr(&terminal).unwrap().local_modes.contains(LocalModes::ICANON | LocalModes::ECHO));
}

#[test]
fn only_a_program_with_its_own_terminal_primitives_draws_random_numbers_as_som_plus_plus_does() {
    let game = ("Game.som", "Game = ( run = ( Terminal init. (1 atRandom > 0) println ) )");
    let terminal = ("Terminal.som", "Terminal = ( ---- init = primitive )");
    for (files, printed) in [(&[game][..], "false\n"), (&[game, terminal], "true\n")] {
        assert_eq!(run(&folder_with(files), "picmode run --engine model Game.som", "").ends(0, &[]), printed);
    }
}

const CALLER: &str = "Caller = ( run = ( | total callee | total := 0. callee := Callee new.
    (Array new: 20000) doIndexes: [ :i | total := total + (callee add: i to: 0.5) ].
    total println ) )";
const CALLEE: &str = "Callee = ( | last |
    add: a to: b = ( | sum dead pair | dead := 'unused'. sum := a + b. last := a. pair := Pair withKey: a andValue: sum.
        a = 19999 ifTrue: [ | inner | inner := #(1 #two). self halt ].
        ^ sum ) )";

#[test]
fn halt_shows_the_same_frames_whichever_code_runs_them_and_the_program_goes_on() {
    let folder = folder_with(&[("Caller.som", CALLER), ("Callee.som", CALLEE)]);
    let shown = [
        "BREAKPOINT\n#0 Callee>>add:to: (Callee.som:3)\n    self = instance of Callee\n    a = 19999\n    b = 0.5\n",
        "    sum = 19999.5\n    dead = 'unused'\n    pair = instance of Pair\n    inner = an Array of 2\n",
        "#1 a block in Caller>>run (Caller.som:2)\n    self = instance of Caller\n    total = 199980000.0\n",
        "    i = 19999\n#2 Array>>doIndexes:",
        "instance of Pair\n    key = 19999\n    value = 19999.5\n#two\n19999\nframe 0 has no i\n",
        "there are only 5 frames\n#1 a block",
    ];
    let commands = "print pair\np inner.2\np last\np i\n9\nframe 1\ncontinue\nquit\n";
    for options in
        ["--jit off", "--jit off --activation cloned", "--jit adaptive", "--jit eager", "--jit eager --config no-pic"]
    {
        let ran = run(&folder, &format!("picmode run --engine model --jit-log jit.txt {options} Caller.som"), commands);
        assert_eq!(ran.ends(0, &shown), "2.0002E8\n", "{options}");
    }
    assert_in_order(&fs::read_to_string(folder.path().join("jit.txt")).unwrap(), &["Callee>>add:to:"]);
    assert_eq!(run(&folder, "picmode run --engine model Caller.som", "quit\n").ends(1, &["BREAKPOINT"]), "");
}

#[test]
fn halt_in_a_class_of_a_computed_name_says_which_frames_have_not_kept_their_variables() {
    let late = "Late = ( ---- stop: why = ( self halt ) )";
    let folder = folder_with(&[
        ("Early.som", "Early = ( run = ( (system load: ('La' + 'te') asSymbol) stop: 1 ) )"),
        ("Late.som", late),
    ]);
    run(&folder, "picmode run --engine model Early.som", "")
        .ends(0, &["self = Late\n    why = 1\n#1 Early>>run", "were not kept"]);
}
