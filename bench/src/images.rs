//! The standard workloads of a Squeak image.

use std::path::Path;

use picmode_sim::Config;
use picmode_squeak::{Image, MARK_ATTRIBUTE, Settings};

use crate::Benchmark;
use crate::meter::MARK;

/// The one workload that has no iterations: it is measured once, from the first instruction on.
pub const START_UP: &str = "StartUp";
/// So that runs repeat.
const CLOCK: u32 = 1_700_000_000;

macro_rules! workloads {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../workloads/", $name, ".st")))),*] };
}

/// Each is statements that answer a block, which takes the size and answers whether its result was right.
const WORKLOADS: [(&str, &str); 7] =
    workloads!("StartUp", "Redraw", "Compile", "Decompile", "Project", "Bytecodes", "Sends");

/// Only Scratch has projects, and keeps them beside its image.
pub(crate) fn names(image: &Path) -> Vec<String> {
    let has_projects = image.with_file_name("Projects").is_dir();
    WORKLOADS.iter().filter(|(name, _)| *name != "Project" || has_projects).map(|(name, _)| name.to_string()).collect()
}

/// Statements that answer a workload's block. The image compiles the expression as a method, so that it may declare
/// variables and return.
fn repeated(expression: &str) -> String {
    let method = format!("picmodeExpression\r{expression}").replace('\'', "''");
    format!(
        "UndefinedObject addSelector: #picmodeExpression withMethod:
            ((Compiler new compile: '{method}' in: UndefinedObject notifying: nil ifFail: [nil]) generate: #(0 0 0 0)).
        [:size | size timesRepeat: [nil perform: #picmodeExpression]. true]"
    )
}

/// What has the image run a workload again and again, or else an expression, whose answer is always right.
pub(crate) fn settings(Benchmark { name, size }: &Benchmark, expression: Option<&str>) -> Settings {
    let own = WORKLOADS.iter().find(|(known, _)| known == name).map_or("", |(_, source)| source);
    let source = expression.map_or(own.to_owned(), repeated).replace('\'', "''");
    let (mark, check) =
        (format!("Smalltalk getSystemAttribute: {MARK_ATTRIBUTE}"), format!("(work value: {size}) == true"));
    let turn = if name == START_UP { format!("{check} and: [{mark}]") } else { format!("{mark}. {check}") };
    let mut settings = Settings::default();
    settings.eval =
        Some(format!("| work | work := Compiler evaluate: '{source}'. [{turn}] whileTrue. 'the result is wrong'"));
    (settings.clock, settings.mark, settings.marks_start) = (Some(CLOCK), Some(MARK.to_owned()), name == START_UP);
    settings
}

/// A simulator of a built-in configuration that can run images gets as much RAM as this one is comfortable in. Any other
/// keeps its own.
pub fn widen_ram(name: &Path, config: &mut Config, image: &Image) {
    if ["default", "no-pic", "baseline"].iter().any(|known| name == *known) {
        config.ram_bytes = config.ram_bytes.max(image.ample_ram());
    }
}
