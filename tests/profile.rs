//! Profiles of programs whose costs are known.

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = "Work = (
    run = (
        | both |
        both := Array with: self with: 'text'.
        1 to: 500 do: [ :i |
            self divide: i.
            (both at: (i & 1) + 1) hashcode.
            self find: 20 ].
        self last )
    divide: n = ( n < 0 ifTrue: [ ^ 0 ]. ^ 1073741823 / n )
    find: depth = ( self descend: depth then: [ ^ 1 ] )
    descend: depth then: block = ( depth = 0 ifTrue: [ block value ]. self descend: depth - 1 then: block )
    last = ( 1 to: 100 do: [ :i | ] )
)";

struct Profiled {
    folder: TempDir,
    errors: String,
}

fn picmode(words: &str) -> Profiled {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Work.som"), PROGRAM).unwrap();
    let ran = Command::new(env!("CARGO_BIN_EXE_picmode")).args(words.split(' ')).current_dir(&folder).output().unwrap();
    let errors = String::from_utf8(ran.stderr).unwrap();
    assert!(ran.status.success(), "{errors}");
    Profiled { folder, errors }
}

impl Profiled {
    fn text(&self, file: impl AsRef<Path>) -> String {
        std::fs::read_to_string(self.folder.path().join(file)).unwrap()
    }

    fn json(&self, file: impl AsRef<Path>) -> Value {
        serde_json::from_str(&self.text(file)).unwrap()
    }
}

fn find<'a>(list: &'a Value, key: &str, value: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|item| item[key] == value).unwrap_or_else(|| panic!("no {value} in {list}"))
}

fn count(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

#[test]
fn every_cycle_goes_to_the_method_the_site_and_the_cause_that_took_it() {
    let run = picmode("run --engine rtl --jit off --profile=out --stats stats.json Work.som");
    let (profile, cycles) = (run.json("out/profile.json"), count(&run.json("stats.json")["cycles"]));
    assert_eq!(picmode("run --engine rtl --jit off --stats stats.json Work.som").json("stats.json")["cycles"], cycles);
    let by_method: u64 = profile["methods"].as_array().unwrap().iter().map(|method| count(&method["self"])).sum();
    // The core halts a few cycles after its last step.
    assert!(by_method == profile["total"] && cycles - by_method < 20, "{by_method} of {cycles}");

    let divide = &find(&profile["methods"], "name", "Work>>divide:")["uses"];
    assert!(count(&divide["divide"]) > 500 * 30 && count(&divide["system"]) < 100, "{divide}");
    let site = find(&profile["sites"], "selector", "hashcode");
    assert!(site["line"] == 7 && site["sends"] == 500 && site["refills"] == 1, "{site}");
    // The two classes come in turn, which takes a few sends to learn.
    let missed = 500 - count(&site["hits"]);
    assert!((1..20).contains(&missed), "{site}");
    assert_eq!(find(&site["lines"], "receiver", "String")["sends"], 250);
    assert!(count(&find(&profile["methods"], "name", "Work>>run")["uses"]["type"]) >= (missed - 1) * 4);
}

#[test]
fn stacks_fold_recursion_and_survive_non_local_returns_under_both_dispatches() {
    for config in ["default", "no-pic"] {
        let run = picmode(&format!("run --engine model --config {config} --jit off --profile=out Work.som"));
        let (folded, profile) = (run.text("out/stacks.folded"), run.json("out/profile.json"));
        assert!(
            folded.contains(";Work>>run;Work>>find:;Work>>descend:then:;a block in Work>>find: (line 11)"),
            "{folded}"
        );
        assert!(folded.contains(";Work>>run;Work>>last ") && !folded.contains("then:;Work>>descend"), "{folded}");
        let steps: u64 = folded.lines().map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap()).sum();
        assert!(profile["total"] == steps && profile["unit"] == "steps");
        let site = find(&profile["sites"], "selector", "hashcode");
        // An inline cache runs again once the host has given it the second type.
        let sends = 500 + u64::from(config == "no-pic");
        assert!(site["sends"] == sends && site["receivers"] == serde_json::json!(["String", "Work"]), "{site}");
        assert!(run.text("out/flame.svg").contains("<title>Work&gt;&gt;descend:then: ("));
    }
}

#[test]
fn a_listing_puts_bytecodes_beside_their_code_and_lines_under_their_send() {
    let errors = picmode("run --engine model --jit off --listing Work>>run --profile -cp . Work.som").errors;
    let after = |text: &str| errors.lines().skip_while(|line| !line.contains(text)).take(14).collect::<Vec<_>>();
    let send = after("send #hashcode").join("\n");
    let parts = ["sendi ", "| for String:", "| for Work:", "|   j"];
    assert!(send.trim_start().starts_with("7 ") && parts.iter().all(|part| send.contains(part)), "{errors}");
    assert!(after("steps")[0].starts_with("Work>>run: ") && errors.contains("receivers [slots]"), "{errors}");
}

#[test]
fn an_inline_cache_hits_for_the_one_class_that_it_holds() {
    let run = picmode("bench --only Trees --variant no-pic,jit=off --engine model --warm-up 3 --profile out");
    let sites = {
        let variant = std::fs::read_dir(run.folder.path().join("out/Trees")).unwrap().next().unwrap().unwrap().path();
        &run.json(variant.join("profile.json"))["sites"]
    };
    let rate = |selector| ["hits", "sends"].map(|key| count(&find(sites, "selector", selector)[key]) as f64);
    // About one `with:` in ten goes to a leaf.
    let ([hits, sends], new) = (rate("with:"), rate("new"));
    assert!((0.85..0.95).contains(&(hits / sends)) && new[0] == new[1], "{hits} {sends} {new:?}");
}

#[test]
fn a_benchmarks_profile_holds_its_steady_state_alone() {
    let run = picmode("bench --only Expressions --variant default --iterations 1 --profile out --json out.json");
    let cycles = count(&run.json("out.json")["measurements"][0]["phases"]["steady"][0]["cycles"]);
    assert!(count(&run.json("out/Expressions/default/profile.json")["total"]).abs_diff(cycles) < 20);
}

#[test]
fn a_check_in_optimised_code_has_the_selector_the_line_and_the_classes_of_its_send() {
    let profile = picmode("run --engine rtl --jit eager --profile=out Work.som").json("out/profile.json");
    let is_optimised = |site: &&Value| site["code"].as_str().unwrap().contains("optimised");
    let sites: Vec<Value> = profile["sites"].as_array().unwrap().iter().filter(is_optimised).cloned().collect();
    assert!(sites.iter().all(|site| site["selector"] != "" && site["line"].is_u64()), "{sites:#?}");
    let sites = Value::from_iter(sites.into_iter().filter(|site| site["file"] == "Work.som"));
    let site = find(&sites, "selector", "at:");
    assert!(site["line"] == 7 && site["lines"][0]["receiver"] == "Array", "{site}");
}
