//! `picmode bench`. Invariant: after every run, the files hold all the results so far.

pub mod measuring;
mod table;

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use picmode_bench::{Axis, Error, Variant};

use crate::choices::Axes;
use crate::failure::Failure;
use crate::output;
use crate::profile;
use measuring::Measuring;

#[derive(Args)]
pub struct Bench {
    /// CONFIG[,KEY=VALUE].., with options or keys of the configuration. Repeat it; the first is the baseline
    /// [default: no-pic, then default]
    #[arg(long, conflicts_with = "config")]
    variant: Vec<Variant>,
    /// In place of --variant: every combination of these and the next options' values that a core can run
    #[arg(long, value_name = "CONFIG,..", value_delimiter = ',')]
    config: Vec<PathBuf>,
    #[command(flatten)]
    options: Axes<true>,
    #[command(flatten)]
    measuring: Measuring,
    /// Write all figures as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write a row for each run
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Profile what is measured, into DIR/BENCHMARK/VARIANT
    #[arg(long, value_name = "DIR")]
    profile: Option<PathBuf>,
}

impl Bench {
    fn variants(&self) -> Result<Vec<Variant>, Error> {
        if !self.variant.is_empty() {
            return Ok(self.variant.clone());
        }
        let chooses_baseline =
            self.options.0.iter().any(|(axis, _)| Axis::named(axis).is_some_and(|it| it.default.is_some()));
        let configs = match &self.config[..] {
            [] if chooses_baseline => &["default".into()][..],
            [] => &["no-pic".into(), "default".into()],
            given => given,
        };
        let products = configs.iter().map(|config| Variant::product(config, &self.options.0));
        Ok(products.collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn check_files(&self) -> Result<(), Failure> {
        for path in [&self.json, &self.csv].into_iter().flatten() {
            if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("som") || it.eq_ignore_ascii_case("toml")) {
                return Err(Failure::usage(format_args!("{} is named like an input, not results", path.display())));
            }
            output::check(path, &[])?;
        }
        Ok(())
    }

    fn write_files(&self, json: &str, csv: &str) -> Result<(), Failure> {
        let write = |path: &Option<PathBuf>, text| path.iter().try_for_each(|path| output::write(path, text));
        write(&self.json, json).and(write(&self.csv, csv))
    }
}

/// A variant's name may hold the path of its configuration.
pub fn file_name(variant: &Variant) -> String {
    variant.name.replace(std::path::is_separator, "_")
}

pub fn bench(arguments: &Bench) -> Result<u8, Failure> {
    let mut plan = arguments.measuring.plan(arguments.variants().map_err(Failure::usage)?)?;
    plan.method.profile = arguments.profile.is_some();
    arguments.check_files()?;
    let (mut written, mut profiled) = (Ok(()), Ok(()));
    arguments.profile.iter().try_for_each(|folder| output::create_folder(folder))?;
    let results = plan.run(arguments.measuring.manner.jobs(), |results, new| {
        measuring::announce(&plan, results, new);
        written = arguments.write_files(&format!("{:#}\n", results.to_json()), &results.to_csv());
        if let (Some(folder), Some(profile), Ok(())) = (&arguments.profile, &new.profile, &profiled) {
            profiled = profile::write_files(profile, &folder.join(&new.benchmark.name).join(file_name(new.variant)));
        }
    });
    std::io::stdout().write_all(table::table(&results).as_bytes()).map_err(Failure::output)?;
    written.and(profiled)?;
    measuring::verdict(&results)
}
