//! Configuration files, as people write them.

use picmode_hdl::{Config, ConfigError};

fn load(text: &str) -> Result<Config, ConfigError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), text).unwrap();
    Config::load(file.path())
}

#[test]
fn every_built_in_configuration_reads_back_from_its_own_text() {
    for name in Config::NAMES {
        let config = Config::named(name).unwrap();
        assert_eq!(load(&config.to_toml()).unwrap(), config);
    }
}

#[test]
fn a_file_gives_only_what_differs_and_may_come_from_windows() {
    let mut expected = Config::default();
    (expected.pic_ways, expected.ram_base) = (4, 0x4000_0000);
    assert_eq!(
        load("\u{feff}version = 2\r\n\r\n# vier Wege\r\npic_ways\t= 4\r\nram_base = 0x4000_0000").unwrap(),
        expected
    );
}

#[test]
fn a_file_of_version_1_describes_the_core_that_it_always_did() {
    let mut expected = Config::default();
    (expected.pic_ways, expected.history_entries, expected.second_alu, expected.fpu) = (4, 0, false, false);
    (expected.icache_bytes, expected.dcache_bytes, expected.checks) = (8192, 8192, false);
    (expected.type_predictor_entries, expected.branch_predictor_entries) = (512, 512);
    assert_eq!(load("version = 1\npic_ways = 4").unwrap(), expected);
    assert_eq!(load("pic_ways = 4").unwrap(), expected);
    expected.fpu = true;
    assert_eq!(load("pic_ways = 4\nfpu = true").unwrap(), expected);
}

#[test]
fn a_bad_file_is_refused_with_the_key_and_the_rule() {
    for (text, complaint) in [
        ("pic_ways = 3", "pic_ways is 3, but must be a power of two from 1 to 4"),
        ("dcache_bytes = 32", "dcache_bytes is 32, but must be a power of two from 64 to 131072, or 0"),
        ("pic_line_slots = 11", "from 12 to 32"),
        ("ram_bytes = 0", "ram_bytes is 0"),
        ("ram_base = 0x1000", "a multiple of ram_bytes"),
        ("ram_base = 0xfe00_0000", "devices end the address space"),
        ("icache_ways = 4294967295", "icache_ways is 4294967295"),
        ("reset_address = 0", "reset_address is 0, but must be a word of RAM or of a region"),
        ("reset_address = 0x8000_0002", "a word of RAM"),
        ("regions = [{ base = 0, bytes = 5000 }]", "a region's bytes is 5000"),
        ("regions = [{ base = 4096, bytes = 8192 }]", "a multiple of its bytes"),
        ("regions = [{ base = 0x8000_1000, bytes = 4096 }]", "clear of RAM"),
        ("regions = [{ base = 4096, bytes = 4096 }, { base = 0, bytes = 8192 }]", "the other regions"),
        ("regions = [{ base = 0xffff_f000, bytes = 4096 }]", "devices end the address space"),
        ("version = 3", "must be 1 or 2"),
        ("pic_way = 2", "unknown field `pic_way`"),
        ("\nclock_mhz = \"fast\"", "line 2"),
    ] {
        let error = load(text).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn an_unknown_name_lists_the_known_ones() {
    assert!(Config::load("tiny".as_ref()).unwrap_err().to_string().contains("default, small, no-pic"));
}

#[test]
fn the_manual_gives_every_key_with_its_built_in_values() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/configuration.md")).unwrap();
    let [default, small] = ["default", "small"].map(|name| Config::named(name).unwrap().to_toml());
    for (default, small) in default.lines().zip(small.lines()) {
        let ((key, default), (_, small)) = (default.split_once(" = ").unwrap(), small.split_once(" = ").unwrap());
        let row = format!("| `{key}` | {default} | {small} |").replace("2147483648", "0x8000_0000");
        assert!(manual.contains(&row), "{row}");
    }
}
