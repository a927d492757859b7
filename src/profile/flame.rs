//! The tree of calls as a flame graph, and as the folded stacks that other viewers read.

use inferno::flamegraph;
use picmode_runtime::profile::{Call, Profile};

use super::figures::unit;

pub fn folded(profile: &Profile) -> String {
    let line = |call: &Call| {
        let path = std::iter::successors(Some(call), |call| Some(&profile.calls[call.caller?]));
        let mut names: Vec<&str> = path.map(|call| &*call.name).collect();
        names.reverse();
        // Viewers would read the number in "at level 2" as a count.
        format!("{} {}\n", names.join(";").replace("at level ", "at level\u{a0}"), call.cycles)
    };
    profile.calls.iter().filter(|call| call.cycles > 0).map(line).collect()
}

pub fn svg(profile: &Profile) -> String {
    let (mut options, mut svg) = (flamegraph::Options::default(), Vec::new());
    (options.count_name, options.deterministic) = (unit(profile).to_owned(), true);
    // Each stack starts with the root, which the graph has anyway. With no stacks it draws its complaint.
    let stacks = folded(profile);
    _ = flamegraph::from_lines(
        &mut options,
        stacks.lines().filter_map(|stack| Some(stack.split_once(';')?.1)),
        &mut svg,
    );
    String::from_utf8_lossy(&svg).into_owned()
}
