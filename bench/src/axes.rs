//! The names of the options that choose how the runtime works, and of their values, for `run` and `bench` alike.

use picmode_runtime::{Arithmetic, Dispatch, Framing, Jit, Layout, Level, Options, Replace};
use picmode_sim::Config;

type Choice = (&'static str, fn(&mut Options));

pub struct Axis {
    pub name: &'static str,
    pub help: &'static str,
    /// In words, if it depends on the core.
    pub default: Option<&'static str>,
    choices: &'static [Choice],
}

/// The axis of one of the runtime's groups of instructions.
macro_rules! group {
    ($group:ident, $help:literal, $default:literal) => {
        Axis {
            name: stringify!($group),
            help: $help,
            default: Some($default),
            choices: &[
                ("hardware", |options| options.groups.$group = Some(true)),
                ("software", |options| options.groups.$group = Some(false)),
            ],
        }
    };
}

/// A row here is all that an option needs to get its flags, its place in a variant's name and its column in results.
pub const AXES: &[Axis] = &[
    Axis {
        name: "dispatch",
        help: "How sends find their method",
        default: Some("pic, or software on a core without Xpic"),
        choices: &[
            ("pic", |options| options.dispatch = Some(Dispatch::Pic)),
            ("software", |options| options.dispatch = Some(Dispatch::Software)),
        ],
    },
    Axis {
        name: "arith",
        help: "How integers are added and subtracted",
        default: Some("follows --dispatch"),
        choices: &[
            ("tagged", |options| options.arithmetic = Some(Arithmetic::Tagged)),
            ("software", |options| options.arithmetic = Some(Arithmetic::Software)),
        ],
    },
    Axis {
        name: "jit",
        help: "When methods are optimised: as samples say, never, or as early as possible",
        default: None,
        choices: &[
            ("adaptive", |options| options.jit = Jit::Adaptive),
            ("off", |options| options.jit = Jit::Off),
            ("eager", |options| options.jit = Jit::Eager),
        ],
    },
    Axis {
        name: "replace",
        help: "Where a running method may move to optimised code: also in loops, also when returned into, or nowhere",
        default: None,
        choices: &[
            ("preemptive", |options| options.replace = Replace::Preemptive),
            ("at-return", |options| options.replace = Replace::AtReturn),
            ("at-call", |options| options.replace = Replace::AtCall),
        ],
    },
    Axis {
        name: "level",
        help: "The level at which methods are optimised: as the controller chooses (2 with --jit eager), or only one",
        default: None,
        choices: &[
            ("any", |options| options.level = None),
            ("1", |options| options.level = Some(Level::One)),
            ("2", |options| options.level = Some(Level::Two)),
        ],
    },
    Axis {
        name: "layout",
        help: "How code is laid out: whole methods, blocks as they are reached, those merged, or hot ones gathered",
        default: None,
        choices: &[
            ("method", |options| options.layout = Layout::Method),
            ("block", |options| options.layout = Layout::Block),
            ("merge", |options| options.layout = Layout::Merge),
            ("profile", |options| options.layout = Layout::Profile),
        ],
    },
    Axis {
        name: "activation",
        help: "When a method builds its frame: only if it must, at once, or at once from a template",
        default: None,
        choices: &[
            ("lazy", |options| options.activation = Framing::Lazy),
            ("eager", |options| options.activation = Framing::Eager),
            ("cloned", |options| options.activation = Framing::Cloned),
        ],
    },
    group!(guards, "How optimised code checks types", "follows --dispatch"),
    group!(compare, "How integers are checked and compared", "follows --arith, with Xcheck"),
    group!(index, "How an index is checked", "follows --dispatch, with Xcheck"),
    group!(barrier, "How a store into an object is checked", "follows --dispatch, with Xcheck"),
    group!(frames, "How frames are built and left", "follows --dispatch, with Xcheck"),
];

impl Axis {
    pub fn named(name: &str) -> Option<&'static Axis> {
        AXES.iter().find(|axis| axis.name == name)
    }

    pub fn values(&self) -> impl Iterator<Item = &'static str> {
        self.choices.iter().map(|(value, _)| *value)
    }

    /// Sets the option, and returns the value's name. The error lists the values that there are.
    pub fn set(&self, options: &mut Options, value: &str) -> Result<&'static str, String> {
        let (value, apply) = self.choices.iter().find(|(known, _)| *known == value).ok_or_else(|| {
            format!("{} is {value}, but must be {}", self.name, self.values().collect::<Vec<_>>().join(" or "))
        })?;
        apply(options);
        Ok(value)
    }

    /// The value that holds on a core: the one that it changes nothing to set.
    pub fn value(&self, options: &Options, config: &Config) -> &'static str {
        let seen = |it: &Options| {
            (it.modes(config), it.groups_on(config), it.jit, it.replace, it.level, it.layout, it.activation)
        };
        let holds = |(_, apply): &&Choice| {
            let mut set = options.clone();
            apply(&mut set);
            seen(&set) == seen(options)
        };
        self.choices.iter().find(holds).expect("every value has a name").0
    }
}
