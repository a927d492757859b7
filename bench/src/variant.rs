//! A core, and the options with which the runtime uses it.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use picmode_runtime::Options;
use picmode_sim::Config;
use serde::Serialize;

use crate::Error;
use crate::axes::AXES;

/// A key and its value.
type Setting<'a> = (&'a str, &'a str);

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
            let implied = axis.value(&applied, &config);
            let value = axis.set(&mut applied, given.unwrap_or(implied)).map_err(Error::Setting)?;
            options.insert(axis.name, value);
            if value != implied {
                name += &format!(",{}={value}", axis.name);
            }
        }
        if let Some((what, extension)) = applied.unmet(&config) {
            return Err(Error::Lacks { variant: name, extension, what });
        }
        Ok(Variant { name, config, options })
    }

    /// Every combination of one value for each key, the last key changing fastest. A core drops those that need
    /// an extension which it lacks, but has to keep one.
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
            variants.retain(|variant| !matches!(variant, Err(Error::Lacks { .. })));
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
        let chosen = AXES.iter().filter_map(|axis| Some((axis, self.options.get(axis.name)?)));
        chosen.for_each(|(axis, value)| _ = axis.set(options, value));
    }
}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Variant, Error> {
        Variant::split(text).and_then(|(base, settings)| Variant::new(base, &settings))
    }
}
