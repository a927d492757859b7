//! The options that `cosim` and `mutate` share.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use crate::failure::Failure;
use crate::output;

#[derive(Args)]
pub struct Common {
    /// Chooses everything that is random
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Threads [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Write the results as JSON
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
}

impl Common {
    pub fn jobs(&self) -> usize {
        self.jobs.or(std::thread::available_parallelism().ok()).map_or(1, usize::from)
    }

    pub fn check_json(&self) -> Result<(), Failure> {
        self.json.iter().try_for_each(|path| output::check(path, &[]))
    }

    pub fn publish(&self, report: &str, json: String) -> Result<(), Failure> {
        self.json.iter().try_for_each(|path| output::write(path, &format!("{json}\n")))?;
        std::io::stdout().write_all(report.as_bytes()).map_err(Failure::output)
    }
}
