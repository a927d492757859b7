//! Wherever RAM lies and whatever its size, a program either runs rightly or is refused at the start.

use picmode_runtime::Error;
use picmode_sim::Config;

use crate::{Run, run_classes};

fn run_in(ram_base: u32, ram_bytes: u32, members: &str) -> Run {
    let mut config = Config::default();
    (config.ram_base, config.ram_bytes) = (ram_base, ram_bytes);
    run_classes(&config, &[&format!("Test = ( {members} )")], |_| ())
}

/// The lowest place for RAM of this size, the two around the change of sign, and the highest.
fn bases(ram_bytes: u32) -> [u32; 4] {
    [ram_bytes, (1 << 31) - ram_bytes, 1 << 31, 0u32.wrapping_sub(2 * ram_bytes)]
}

#[test]
fn ram_at_address_zero_or_below_128_kib_is_refused_with_the_reason() {
    let cases = [
        (0, 128 << 10, "Smalltalk cannot run with ram_base = 0"),
        (0, 32 << 20, "Smalltalk cannot run with ram_base = 0"),
        (1 << 31, 16 << 10, "Smalltalk needs ram_bytes of at least 131072; this machine has 16384"),
        (1 << 31, 64 << 10, "Smalltalk needs ram_bytes of at least 131072; this machine has 65536"),
    ];
    for (base, bytes, reason) in cases {
        let run = run_in(base, bytes, "run = ( )");
        assert!(matches!(run.result, Err(Error::Unsupported(_))) && run.error().starts_with(reason), "{}", run.error());
        assert_eq!(run.counters.instructions, 0);
    }
}

#[test]
fn the_lowest_pointer_is_no_index_into_the_longest_array() {
    for (bytes, length) in [(128 << 10, 2000), (4 << 20, 140_000)] {
        for (base, access) in bases(bytes).into_iter().flat_map(|base| [(base, "at: i"), (base, "at: i put: 0")]) {
            let members =
                format!("run = ( | a | a := Array new: {length}. (Array with: 1 with: nil) do: [ :i | a {access} ] )");
            let error = run_in(base, bytes, &members).error();
            assert!(error.starts_with("expected an Integer, not an instance of Nil"), "{base:#x}: {error}");
        }
    }
}

#[test]
fn objects_move_and_the_stack_overflows_wherever_ram_is() {
    let members = "down = ( self down. self down )
        run = ( | kept | kept := Array with: 'a' + 'b' with: 0.5 * 3 with: 1 << 40.
            3000 timesRepeat: [ Array new: 50 ]. kept do: [ :each | each println ]. self down )";
    for (base, bytes) in [128 << 10, 1 << 20].into_iter().flat_map(|bytes| bases(bytes).map(|base| (base, bytes))) {
        let run = run_in(base, bytes, members);
        assert_eq!(run.output, "ab\n1.5\n1099511627776\n", "{base:#x}");
        assert!(run.statistics.collections > 1 && run.error().starts_with("stack overflow"), "{base:#x}");
    }
}
