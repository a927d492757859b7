//! Options that take one of several names.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use picmode_bench::{AXES, Axis};
use picmode_runtime::Options;
use picmode_sim::{Config, Engine};

/// The engines by their names on the command line and in `--stats`.
pub const ENGINES: [(&str, Engine); 3] =
    [("lockstep", Engine::Lockstep), ("rtl", Engine::Rtl), ("model", Engine::Model)];

/// What `run` can run on.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Simulated(Engine),
    Board,
}

pub const TARGETS: [(&str, Target); 4] = [
    (ENGINES[0].0, Target::Simulated(ENGINES[0].1)),
    (ENGINES[1].0, Target::Simulated(ENGINES[1].1)),
    (ENGINES[2].0, Target::Simulated(ENGINES[2].1)),
    ("board", Target::Board),
];

/// Takes the names in a table such as `ENGINES`.
pub fn one_of<T: Copy + Send + Sync>(table: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(table.iter().map(|(name, _)| name)).try_map(|chosen| {
        table.iter().find(|(name, _)| *name == chosen).map(|&(_, value)| value).ok_or("no such choice")
    })
}

/// A flag for each of the runtime's axes, and the values of those that were given. With `MANY`, each takes a list.
pub struct Axes<const MANY: bool>(pub Vec<(String, Vec<String>)>);

impl Axes<false> {
    pub fn apply(&self, options: &mut Options) -> Result<(), String> {
        let mut given = self.0.iter().filter_map(|(name, values)| Axis::named(name).zip(values.last()));
        given.try_for_each(|(axis, value)| axis.set(options, value).map(drop))
    }
}

impl<const MANY: bool> Args for Axes<MANY> {
    fn augment_args(command: Command) -> Command {
        command.args(AXES.iter().map(|axis| {
            let flag = Arg::new(axis.name).long(axis.name).value_parser(axis.values().collect::<Vec<_>>());
            let default = axis.default.unwrap_or(axis.value(&Options::default(), &Config::default()));
            let flag = flag.help(format!("{} [default: {default}]", axis.help));
            if MANY {
                flag.action(ArgAction::Append).value_name("VALUE,..").value_delimiter(',').conflicts_with("variant")
            } else {
                flag.value_name("VALUE")
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const MANY: bool> FromArgMatches for Axes<MANY> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name: &str| Some((name.to_owned(), matches.get_many(name)?.cloned().collect()));
        Ok(Self(AXES.iter().filter_map(|axis| given(axis.name)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|axes| *self = axes)
    }
}
