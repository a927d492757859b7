//! A core, and the options with which the runtime uses it.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use picmode_runtime::{Arithmetic, Dispatch, Framing, Jit, Layout, Level, Options, Replace};
use picmode_sim::Config;
use serde::Serialize;

use crate::Error;

/// A key and its value.
type Setting<'a> = (&'a str, &'a str);
type Choice = (&'static str, fn(&mut Options));

/// An option of the runtime that can be varied.
pub struct Axis {
    pub name: &'static str,
    pub help: &'static str,
    choices: &'static [Choice],
    /// Which choice holds if none is given, once the axes before this one have been applied.
    implied: fn(&Config, &Options) -> usize,
}

/// A row here is all that an option needs to get its flag, its place in a variant's name and its column in results.
pub const AXES: &[Axis] = &[
    Axis {
        name: "dispatch",
        help: "How sends find their method",
        choices: &[
            ("pic", |options| options.dispatch = Some(Dispatch::Pic)),
            ("software", |options| options.dispatch = Some(Dispatch::Software)),
        ],
        implied: |config, _| usize::from(!config.has_xpic()),
    },
    Axis {
        name: "arith",
        help: "How integers are added and subtracted",
        choices: &[
            ("tagged", |options| options.arithmetic = Some(Arithmetic::Tagged)),
            ("software", |options| options.arithmetic = Some(Arithmetic::Software)),
        ],
        implied: |_, options| usize::from(options.dispatch == Some(Dispatch::Software)),
    },
    Axis {
        name: "jit",
        help: "Whether methods are optimised after they are copied",
        choices: &[
            ("adaptive", |options| options.jit = Jit::Adaptive),
            ("off", |options| options.jit = Jit::Off),
            ("eager", |options| options.jit = Jit::Eager),
        ],
        implied: |_, _| 0,
    },
    Axis {
        name: "replace",
        help: "Where a running method may move to optimised code",
        choices: &[
            ("preemptive", |options| options.replace = Replace::Preemptive),
            ("at-return", |options| options.replace = Replace::AtReturn),
            ("at-call", |options| options.replace = Replace::AtCall),
        ],
        implied: |_, _| 0,
    },
    Axis {
        name: "level",
        help: "The levels at which methods are optimised",
        choices: &[
            ("any", |options| options.level = None),
            ("1", |options| options.level = Some(Level::One)),
            ("2", |options| options.level = Some(Level::Two)),
        ],
        implied: |_, _| 0,
    },
    Axis {
        name: "layout",
        help: "How the copier arranges code",
        choices: &[
            ("method", |options| options.layout = Layout::Method),
            ("block", |options| options.layout = Layout::Block),
            ("merge", |options| options.layout = Layout::Merge),
            ("profile", |options| options.layout = Layout::Profile),
        ],
        implied: |_, _| 0,
    },
    Axis {
        name: "activation",
        help: "When and how a method builds its frame",
        choices: &[
            ("lazy", |options| options.activation = Framing::Lazy),
            ("eager", |options| options.activation = Framing::Eager),
            ("cloned", |options| options.activation = Framing::Cloned),
        ],
        implied: |_, _| 0,
    },
];

impl Axis {
    pub fn values(&self) -> impl Iterator<Item = &'static str> {
        self.choices.iter().map(|(value, _)| *value)
    }

    fn choice(&self, value: &str) -> Result<Choice, Error> {
        let wanted = || self.values().collect::<Vec<_>>().join(" or ");
        let found = self.choices.iter().find(|(known, _)| *known == value).copied();
        found.ok_or_else(|| Error::Setting(format!("{} is {value}, but must be {}", self.name, wanted())))
    }
}

/// It parses from `CONFIG[,KEY=VALUE]...`, where a key is an axis or a key of the configuration.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Variant {
    /// The configuration's name, and the settings that it does not imply: `default,arith=software`.
    pub name: String,
    pub config: Config,
    /// The value of every axis.
    pub options: BTreeMap<&'static str, &'static str>,
}

fn with_key(config: &Config, key: &str, value: &str) -> Result<Config, Error> {
    let mut keys = serde_json::to_value(config).expect("a configuration holds only integers and flags");
    let Some(old) = keys.get_mut(key) else {
        let axes: Vec<&str> = AXES.iter().map(|axis| axis.name).collect();
        return Err(Error::Setting(format!("{key} is not {}, or a key of a configuration", axes.join(", "))));
    };
    let wanted = if old.is_boolean() { "true or false" } else { "a whole number" };
    *old = value.parse().unwrap_or_default();
    serde_json::from_value(keys).map_err(|_| Error::Setting(format!("{key} is {value}, but must be {wanted}")))
}

impl Variant {
    /// `base` is a configuration's name or file. Of two settings with one key, the later holds.
    pub fn new(base: &Path, settings: &[Setting]) -> Result<Variant, Error> {
        let (mut name, base) = (base.display().to_string(), Config::load(base)?);
        let (mut settings, mut config) = (settings.iter().copied().collect::<BTreeMap<_, _>>(), base.clone());
        let given: Vec<Option<&str>> = AXES.iter().map(|axis| settings.remove(axis.name)).collect();
        for (key, value) in settings {
            let changed = with_key(&config, key, value)?;
            if std::mem::replace(&mut config, changed) != config {
                name += &format!(",{key}={value}");
            }
        }
        config.validate()?;
        let (mut applied, mut options) = (Options::default(), BTreeMap::new());
        for (axis, given) in AXES.iter().zip(given) {
            let (implied, _) = axis.choices[(axis.implied)(&config, &applied)];
            let (value, apply) = axis.choice(given.unwrap_or(implied))?;
            apply(&mut applied);
            options.insert(axis.name, value);
            if value != implied {
                name += &format!(",{}={value}", axis.name);
            }
        }
        let needs_xpic = applied.dispatch == Some(Dispatch::Pic) || applied.arithmetic == Some(Arithmetic::Tagged);
        if needs_xpic && !config.has_xpic() {
            return Err(Error::NeedsXpic(name));
        }
        Ok(Variant { name, config, options })
    }

    /// Every combination of one value for each key, the last key changing fastest. A core without Xpic drops those
    /// that need it, but has to keep one.
    pub fn product(base: &Path, keys: &[(String, Vec<String>)]) -> Result<Vec<Variant>, Error> {
        const MOST: usize = 10_000;
        if keys.iter().fold(1, |count, (_, values)| values.len().saturating_mul(count)) > MOST {
            return Err(Error::Setting(format!("these values make more than {MOST} combinations")));
        }
        let mut combinations = vec![Vec::new()];
        for (key, values) in keys {
            let extend =
                |earlier: Vec<_>| values.iter().map(move |value| [&earlier[..], &[(&**key, &**value)]].concat());
            combinations = combinations.into_iter().flat_map(extend).collect();
        }
        let mut variants: Vec<_> = combinations.iter().map(|settings| Variant::new(base, settings)).collect();
        if variants.iter().any(Result::is_ok) {
            variants.retain(|variant| !matches!(variant, Err(Error::NeedsXpic(_))));
        }
        variants.into_iter().collect()
    }

    /// The configuration and the settings in a variant's text.
    pub fn split(text: &str) -> Result<(&Path, Vec<Setting<'_>>), Error> {
        let mut parts = text.split(',');
        let base = Path::new(parts.next().unwrap_or(text));
        let settings =
            parts.map(|part| part.split_once('=').ok_or_else(|| Error::Setting(format!("{part} is not KEY=VALUE"))));
        Ok((base, settings.collect::<Result<_, _>>()?))
    }

    /// The value of an axis, or of a key of the configuration.
    pub fn value(&self, key: &str) -> Option<String> {
        let of_config = || Some(serde_json::to_value(&self.config).ok()?.get(key)?.to_string());
        self.options.get(key).map(|&value| value.to_owned()).or_else(of_config)
    }

    pub(crate) fn apply(&self, options: &mut Options) {
        let chosen = AXES.iter().filter_map(|axis| axis.choice(self.options.get(axis.name)?).ok());
        chosen.for_each(|(_, apply)| apply(options));
    }
}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Variant, Error> {
        Variant::split(text).and_then(|(base, settings)| Variant::new(base, &settings))
    }
}
