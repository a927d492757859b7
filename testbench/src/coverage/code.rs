//! Verilator's line and toggle coverage.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::add_counts;
use crate::Error;

/// How often each point of the Verilog was hit. The instances of a module count together.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CodeCoverage {
    /// Blocks, and both arms of each `if`, as `module:line:column kind`.
    pub lines: BTreeMap<String, u64>,
    /// Bits, as `module signal[bit]`.
    pub toggles: BTreeMap<String, u64>,
}

impl CodeCoverage {
    /// Reads one of Verilator's files of counts, and deletes it.
    pub(crate) fn take(path: &Path) -> Result<CodeCoverage, Error> {
        let mut coverage = CodeCoverage::default();
        for (point, count) in crate::read(path)?.lines().filter_map(|line| line.strip_prefix("C '")?.rsplit_once("' "))
        {
            let field = |name| {
                point.split('\x01').find_map(|field| field.strip_prefix(name)?.strip_prefix('\x02')).unwrap_or("")
            };
            let (kind, module) = field("page").split_once('/').unwrap_or_default();
            let counted = match kind {
                "v_toggle" => coverage.toggles.entry(format!("{module} {}", field("o"))),
                _ => coverage.lines.entry(format!("{module}:{}:{} {}", field("l"), field("n"), field("o"))),
            };
            *counted.or_default() += count.parse::<u64>().unwrap_or(0);
        }
        std::fs::remove_file(path).map_err(|source| Error::File { path: path.to_owned(), source })?;
        Ok(coverage)
    }

    pub(crate) fn same_points(&self, other: &CodeCoverage) -> bool {
        self.lines.keys().eq(other.lines.keys()) && self.toggles.keys().eq(other.toggles.keys())
    }

    pub(crate) fn absorb(&mut self, other: CodeCoverage) {
        add_counts(&mut self.lines, other.lines);
        add_counts(&mut self.toggles, other.toggles);
    }
}
