//! The short, seeded part of the random campaign, and tests of the harness itself on cores with planted faults.

use std::path::{Path, PathBuf};

use picmode_sim::{Config, Engine, Options};
use picmode_testbench::{Campaign, Configurations, Failure, Summary};
use tempfile::TempDir;

fn campaign(programs: u64, config: &str, folder: &Path) -> Campaign {
    let config = Config::load(Path::new(config)).unwrap();
    Campaign::new(1, programs, Configurations::One(config), folder.to_owned())
}

fn run_clean(campaign: &Campaign) -> Summary {
    let summary = campaign.run(|_| ()).unwrap();
    assert_eq!((summary.divergences, summary.programs), (0, campaign.share()), "{:#?}", summary.failures);
    summary
}

/// Writes the default core with every `old` replaced by `new`.
fn altered(folder: &TempDir, edits: &[(&str, &str)]) -> PathBuf {
    let mut verilog = picmode_hdl::verilog(&Config::default()).unwrap();
    for (old, new) in edits {
        assert!(verilog.contains(old), "the Verilog no longer has {old}");
        verilog = verilog.replace(old, new);
    }
    let path = folder.path().join("altered.v");
    std::fs::write(&path, verilog).unwrap();
    path
}

/// The failure that a planted fault leads to, and the shrunk program's text.
fn shrunk(old: &str, new: &str) -> (Failure, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut campaign = campaign(50, "default", folder.path());
    campaign.verilog = Some(altered(&folder, &[(old, new)]));
    let failure = campaign.run(|_| ()).unwrap().failures.pop().expect("the fault is found");
    let source = std::fs::read_to_string(&failure.file).unwrap();
    println!("program {}, {} instructions:\n{source}\n{}", failure.program, failure.instructions, failure.report);
    let waves = std::fs::read_to_string(failure.waves.as_ref().expect("the shrunk program diverges too")).unwrap();
    assert!(waves.contains("rvfi_valid") && source.contains(&failure.replay));
    (failure, source)
}

#[test]
fn random_programs_agree_with_the_model_and_hit_most_bins() {
    let folder = tempfile::tempdir().unwrap();
    let summary = run_clean(&campaign(75, "default", folder.path()));
    assert!(
        summary.instructions > 1_000_000 && 100 * summary.bins_hit > 80 * summary.bins_total,
        "{}",
        summary.bins_hit
    );
}

#[test]
fn random_programs_agree_with_the_model_on_the_other_built_in_cores_and_the_extreme_ones() {
    let folder = tempfile::tempdir().unwrap();
    for config in ["small", "no-pic", "../hdl/tests/configurations/least.toml", "../hdl/tests/configurations/most.toml"]
    {
        run_clean(&campaign(3, config, folder.path()));
    }
}

#[test]
fn random_programs_agree_with_the_model_on_a_random_core() {
    let folder = tempfile::tempdir().unwrap();
    run_clean(&Campaign::new(1, 2, Configurations::Random(1), folder.path().to_owned()));
}

#[test]
fn a_broken_assertion_is_a_divergence_that_names_it() {
    let config = Config::named("small").unwrap();
    let verilog = picmode_hdl::verilog_with_assertions(&config).unwrap();
    let mut options = Options::default();
    options.verilog = Some(verilog.replace("active <= 1'd1;", "active <= 1'd0;"));
    let report = Engine::Lockstep.machine(&config, options).err().expect("reset breaks it").to_string();
    assert!(report.ends_with("the assertion active_with_a_task fails"), "{report}");
}

/// Block RAM on a device promises neither, though the simulator gives both.
#[test]
fn the_core_relies_on_no_first_contents_of_a_ram_nor_on_a_word_read_while_it_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut campaign = campaign(10, "default", folder.path());
    let collision = "if (read_enable) word <= (read_address ^ write_address) % $size(words) == 0 \
        ? spoilt(words[read_address % $size(words)]) : words[read_address[";
    let spoilt = "function automatic [$bits(word)-1:0] spoilt(input [$bits(word)-1:0] old);
        for (int b = 0; b < $bits(word); b++)
            spoilt[b] = old[b] ^ (1'($random) & 1'(write_lanes >> (b * $bits(write_lanes) / $bits(word))));
        endfunction\nassign read_data = word;";
    let edits = [
        ("if (read_enable) word <= words[read_address[", collision),
        ("assign read_data = word;", spoilt),
        // The register file, whose loop ends at 32, is left at zero as the model's is.
        ("i = i + 1) words[i] = 0;", "i = i + 1) words[i] = $size(words) == 32 ? 0 : {$random, $random};"),
    ];
    campaign.verilog = Some(altered(&folder, &edits));
    run_clean(&campaign);
}

#[test]
fn a_planted_forwarding_fault_shrinks_to_twelve_instructions_or_fewer() {
    // The older result wins over the newer.
    let newer = "used && from_execute_writes && (from_execute_rd == register)";
    let (failure, _) = shrunk(newer, &format!("{newer} && !(from_memory_writes && from_memory_rd == register)"));
    assert!((3..=12).contains(&failure.instructions) && failure.report.contains("differs"));
}

#[test]
fn a_planted_fault_in_the_pic_tag_shrinks_to_twelve_instructions_or_fewer() {
    // The comparison with a guessed line's tag overlooks one bit of the type.
    let (failure, source) = shrunk("outcome_expected == outcome_rs1", "outcome_expected[31:1] == outcome_rs1[31:1]");
    assert!((3..=12).contains(&failure.instructions) && source.contains("send"));
}

#[test]
fn shards_add_up_to_the_whole_and_may_not_overlap() {
    let folder = tempfile::tempdir().unwrap();
    let mut campaign = campaign(5, "default", folder.path());
    campaign.jobs = 2;
    let whole = run_clean(&campaign);
    let files = ["1/2", "2/2", "3/4"].map(|shard| {
        campaign.shard = shard.parse().unwrap();
        let path = folder.path().join(shard.replace('/', "of"));
        std::fs::write(&path, run_clean(&campaign).to_json()).unwrap();
        path
    });
    let merged = Summary::merge(&files[..2]).unwrap();
    assert_eq!((merged.programs, merged.instructions, merged.cycles), (5, whole.instructions, whole.cycles));
    assert!(merged.coverage().eq(whole.coverage()));
    assert!(Summary::merge(&files).unwrap_err().to_string().contains("repeats programs"));
}
