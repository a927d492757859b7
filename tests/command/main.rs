//! The command as a user meets it: output, exit status and messages.

mod files;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

struct Ran {
    status: i32,
    output: String,
    errors: String,
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn picmode_with(folder: &Path, words: &str, adjust: impl FnOnce(&mut Command)) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_picmode"));
    adjust(command.args(words.split(' ')).current_dir(folder));
    let ran = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: ran.status.code().unwrap(), output: text(ran.stdout), errors: text(ran.stderr) }
}

fn picmode(folder: &Path, words: &str) -> Ran {
    picmode_with(folder, words, |_| ())
}

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

impl Ran {
    #[track_caller]
    fn fails_with(&self, status: i32, message: &str) {
        assert!(self.status == status && self.errors.contains(message), "status {}: {}", self.status, self.errors);
    }
}

const HELLO: (&str, &str) = ("Hello.som", "Hello = ( run = ( 'hello' println ) )");

#[test]
fn the_examples_print_the_same_on_every_engine_and_summarise_on_standard_error() {
    for (example, printed) in [("Shapes.som", "^^^^^"), ("sends.s", "cow dog 7")] {
        let runs = ["lockstep", "rtl", "model"]
            .map(|engine| picmode(project(), &format!("run --engine {engine} examples/{example}")));
        assert!(runs.iter().all(|run| run.status == 0 && run.output == runs[0].output && run.output.contains(printed)));
        assert!(["cycles", "sends", "hit rate", "checked"].iter().all(|figure| runs[0].errors.contains(figure)));
    }
}

#[test]
fn words_after_the_file_go_to_the_program_and_its_status_is_the_commands() {
    let folder =
        folder_with(&[("Echo.som", "Echo = ( run: words = ( words do: [ :w | w println ]. system exit: 7 ) )")]);
    let ran = picmode(folder.path(), "run --engine model Echo --engine -cp x");
    assert_eq!((ran.status, &*ran.output), (7, "Echo\n--engine\n-cp\nx\n"));
}

#[test]
fn classes_come_from_the_files_folder_and_then_the_class_path_in_order() {
    let folder = folder_with(&[("Main.som", "Main = ( run = ( A new name println. B new name println ) )")]);
    for (place, class) in [(".", "A"), ("x", "A"), ("x", "B"), ("y", "B")] {
        fs::create_dir_all(folder.path().join(place)).unwrap();
        fs::write(folder.path().join(format!("{place}/{class}.som")), format!("{class} = ( name = ( ^ '{place}' ) )"))
            .unwrap();
    }
    assert_eq!(picmode(folder.path(), "run --engine model -cp y:x Main.som").output, ".\ny\n");
}

#[test]
fn sites_are_listed_with_their_receivers_even_after_an_error() {
    let source = "Mixed = ( run = (\n #(1.5 'a' #b) do: [ :it | it hashcode ]. #() at: 1 ) )";
    let folder = folder_with(&[("Mixed.som", source), ("stop.s", "ebreak")]);
    for dispatch in ["pic", "software"] {
        picmode(folder.path(), &format!("run --engine model --dispatch {dispatch} --sites s.json Mixed.som"))
            .fails_with(1, "out of bounds");
        let listed: Value = serde_json::from_slice(&fs::read(folder.path().join("s.json")).unwrap()).unwrap();
        let site = listed["sites"].as_array().unwrap().iter().find(|site| site["selector"] == "hashcode").unwrap();
        assert_eq!(site["receivers"], serde_json::json!(["Double", "String", "Symbol"]));
        assert!(listed["version"] == 1 && site["method"] == "Mixed>>run" && site["line"] == 2, "{site}");
    }
    picmode(folder.path(), "run --engine model --sites Mixed.som Mixed.som").fails_with(2, "will not be overwritten");
    picmode(folder.path(), "run --engine model --sites s.json stop.s").fails_with(2, "only a SOM program");
}

#[test]
fn stats_have_the_promised_keys_and_cycles_only_from_the_verilog() {
    let folder = folder_with(&[HELLO]);
    for engine in ["rtl", "model"] {
        assert_eq!(picmode(folder.path(), &format!("run --engine {engine} --stats s.json Hello.som")).status, 0);
        let stats: Value = serde_json::from_slice(&fs::read(folder.path().join("s.json")).unwrap()).unwrap();
        assert!(
            ["version", "instructions", "sends", "pic_misses", "host_calls"]
                .iter()
                .all(|key| stats[key].as_u64() > Some(0))
        );
        assert!(["collections", "optimized_methods", "deoptimizations"].iter().all(|key| stats[key].is_u64()));
        assert_eq!(stats["cycles"].is_null(), engine == "model");
    }
}

#[test]
fn a_syntax_error_shows_the_file_the_place_and_the_line() {
    let folder = folder_with(&[("Bad.som", "Bad = (\n  run = ( 1 + ] )\n)"), ("bad.s", "nop\n  addi a0, a0\n")]);
    for (file, place, line) in [("Bad.som", "Bad.som:2:15", "run = ( 1 + ] )"), ("bad.s", "bad.s:2:", "addi a0, a0")] {
        let ran = picmode(folder.path(), &format!("run --engine model {file}"));
        ran.fails_with(1, place);
        ran.fails_with(1, line);
    }
}

#[test]
fn what_is_missing_or_unusable_is_named_with_status_2() {
    let folder = folder_with(&[HELLO, ("notes.txt", "?"), ("cut.elf", "\x7fELF\x01\x01"), ("c.toml", "pic_ways = 3")]);
    for (words, message) in [
        ("Absent.som", "Absent.som"),
        ("Absent", "Absent"),
        ("absent.s", "cannot read absent.s"),
        ("notes.txt", "not a .som file"),
        ("cut.elf", "damaged or cut short"),
        ("--config c.toml Hello.som", "pic_ways is 3"),
        ("--config tiny Hello.som", "default, small, no-pic"),
        ("--heap lots Hello.som", "--heap"),
        ("--stats nowhere/s.json Hello.som", "cannot write nowhere/s.json"),
        ("--trace Hello.som Hello.som", "will not be overwritten"),
        ("--vcd w.vcd Hello.som", "--engine lockstep or rtl"),
    ] {
        picmode(folder.path(), &format!("run --engine model {words}")).fails_with(2, message);
    }
    assert_eq!(fs::read_to_string(folder.path().join(HELLO.0)).unwrap(), HELLO.1);
}

#[test]
fn an_endless_program_stops_at_the_limit_with_status_4() {
    let folder = folder_with(&[("Loop.som", "Loop = ( run = ( [ true ] whileTrue: [ ] ) )"), ("loop.s", "1: j 1b")]);
    for file in ["Loop.som", "loop.s"] {
        picmode(folder.path(), &format!("run --max-cycles 100000 {file}")).fails_with(4, "100000 cycles");
    }
}

#[test]
fn without_verilator_the_default_engine_says_so_and_uses_the_model() {
    let folder = folder_with(&[HELLO]);
    let bare =
        |words| picmode_with(folder.path(), words, |command| _ = command.env("PATH", "").env_remove("VERILATOR_ROOT"));
    let fallen_back = bare("run Hello.som");
    assert_eq!((fallen_back.status, &*fallen_back.output), (0, "hello\n"));
    assert!(fallen_back.errors.contains("Running on the model"));
    bare("run --engine rtl Hello.som").fails_with(2, "apt install verilator");
    let doctor = bare("doctor");
    assert!(doctor.status == 2 && doctor.output.contains("missing  verilator"), "{}", doctor.output);
    assert_eq!(picmode(folder.path(), "doctor").status, 0);
}

#[test]
fn verilog_goes_to_the_folder_that_is_asked_for() {
    let folder = folder_with(&[]);
    assert_eq!(picmode(folder.path(), "verilog --config no-pic --out a/b").status, 0);
    let text = fs::read_to_string(folder.path().join("a/b/picmode_core.v")).unwrap();
    assert!(text.contains("module picmode_core (") && text.contains("pic_entries = 0"));
}

#[test]
fn the_help_has_examples_and_each_shells_completions_have_the_options() {
    assert!(picmode(project(), "--help").output.contains("\n  picmode run Hello.som\n"));
    let own = picmode(project(), "cosim --help").output;
    assert!(own.contains("\n  picmode cosim --merge ") && !own.contains("picmode run Hello.som"), "{own}");
    for shell in ["bash", "zsh", "fish"] {
        let ran = picmode(project(), &format!("completions {shell}"));
        assert!(ran.status == 0 && ran.output.contains("max-cycles") && ran.output.contains("lockstep"), "{shell}");
    }
    picmode(project(), "completions dos").fails_with(2, "bash");
}

#[test]
fn the_manual_names_every_command_option_and_key_of_stats() {
    let manual = fs::read_to_string(project().join("docs/cli.md")).unwrap();
    let words = |text: &str| -> BTreeSet<String> {
        text.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_').map(str::to_owned).collect()
    };
    let mut names = words(&picmode(project(), "completions bash").output);
    names.retain(|word| word.starts_with("--") && word.len() > 2);
    let help = picmode(project(), "--help").output;
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    names.extend(commands.map_while(|line| line.split_whitespace().next()).map(str::to_owned));
    let folder = folder_with(&[HELLO]);
    picmode(folder.path(), "run --engine model --stats s.json Hello.som");
    let stats: Value = serde_json::from_slice(&fs::read(folder.path().join("s.json")).unwrap()).unwrap();
    names.extend(stats.as_object().unwrap().keys().cloned());

    assert!(["--vary", "doctor", "cycles"].iter().all(|name| names.contains(*name)), "{names:?}");
    let missing = &names - &words(&manual);
    assert!(missing.is_empty(), "docs/cli.md lacks {missing:?}");
}

#[test]
fn an_elf_marked_as_compressed_runs_with_a_warning_only_if_it_is_a_risc_v_test() {
    for (symbol, status, message) in [("tohost", 0, "warning: "), ("other", 2, "-march=rv32im")] {
        let source = format!(
            ".option rvc; .option norvc; .globl _start\n\
             _start: li t0, 1; sw t0, {symbol}, t1; 1: j 1b; .data; {symbol}: .word 0, 0\n"
        );
        let folder = folder_with(&[("test.s", &source)]);
        let mut gcc = Command::new("riscv64-unknown-elf-gcc");
        gcc.args("-march=rv32im -mabi=ilp32 -mno-relax -nostdlib -Wl,-Ttext=0x80000000 test.s -o test.elf".split(' '));
        assert!(gcc.current_dir(&folder).status().expect("apt install gcc-riscv64-unknown-elf").success());
        let ran = picmode(folder.path(), "run --engine model --max-cycles 1000 test.elf");
        ran.fails_with(status, message);
        ran.fails_with(status, "compressed instructions");
    }
}
