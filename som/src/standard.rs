//! Which messages the compilers may do in line: those whose methods are known to do just what the inlined code does.
//!
//! A method is known if it is word for word that of the built-in library, or of SOM's standard library. Comments and
//! layout do not count. Classes never change, so this is settled once, before any code is made.

use picmode_runtime::error::Fallible;
use picmode_runtime::program::{ClassId, Method};

use crate::fingerprint;
use crate::loader::{Loader, Statics, UNKNOWN};

/// What makes the methods of some selectors standard.
struct Rule {
    selectors: &'static [&'static str],
    /// The classes whose instances get the message. Each has a method of its own, or one from a class of `inherits`.
    receivers: &'static [&'static str],
    inherits: &'static [&'static str],
    /// What a known method may send. `None` if the method must be a primitive.
    sends: Option<&'static [&'static str]>,
}

const fn rule(
    selectors: &'static [&'static str],
    receivers: &'static [&'static str],
    inherits: &'static [&'static str],
    sends: Option<&'static [&'static str]>,
) -> Rule {
    Rule { selectors, receivers, inherits, sends }
}

const BOOLEANS: &[&str] = &["True", "False"];
const COUNTING: &[&str] = &["+", "-", "<", "<=", ">=", "whileTrue:", "value:"];

/// A rule names only the selectors of those before it.
const RULES: &[Rule] = &[
    rule(&["+", "-", "=", "<"], &["Integer"], &[], None),
    rule(&["value"], &["Block1"], &["Block"], None),
    rule(&["value:"], &["Block2"], &[], None),
    rule(&["escapedBlock:", "error:"], &["True", "False", "Integer", "Block1"], &["Object"], Some(&[])),
    rule(&["not", "ifTrue:", "ifFalse:", "and:", "or:"], BOOLEANS, &[], Some(&["value"])),
    rule(&["ifTrue:ifFalse:"], BOOLEANS, &["Boolean"], Some(&["ifTrue:", "ifFalse:"])),
    rule(&["&&", "||"], BOOLEANS, &["Boolean"], Some(&["and:", "or:"])),
    rule(&["whileTrue:"], &["Block1"], &["Block"], Some(&["ifFalse:"])),
    rule(&["whileFalse:"], &["Block1"], &["Block"], Some(&["not", "whileTrue:"])),
    rule(&["<>"], &["Integer"], &["Object"], Some(&["=", "not", "ifTrue:ifFalse:"])),
    rule(&["~=", ">=", "<="], &["Integer"], &[], Some(&["=", "<", "not", "or:", "ifTrue:ifFalse:"])),
    rule(&[">"], &["Integer"], &[], Some(&["<>", ">=", "and:"])),
    rule(&["to:by:do:", "downTo:by:do:"], &["Integer"], &[], Some(COUNTING)),
    rule(&["to:do:", "downTo:do:"], &["Integer"], &[], Some(&["to:by:do:", "downTo:by:do:"])),
    rule(&["timesRepeat:"], &["Integer"], &[], Some(&["to:do:"])),
];

/// The selectors whose methods are standard.
pub fn find(loader: &mut Loader, statics: &mut Statics) -> Fallible<Vec<&'static str>> {
    let mut standard = Vec::new();
    for rule in RULES {
        let receivers: Vec<_> =
            rule.receivers.iter().map(|name| loader.require(statics, name)).collect::<Fallible<_>>()?;
        let program = &*statics.program;
        for &selector in rule.selectors {
            let follows = |&class: &ClassId| {
                let Some(method) = program.lookup(Some(class), selector) else { return false };
                let (Method { holder, implementation, .. }, (syntax, source)) =
                    (&program[method], &loader.syntax[&method]);
                let is_known = match rule.sends {
                    None => program.function_of(method).is_none() && *implementation != UNKNOWN,
                    // The known methods name `nil`, `true` and `false`.
                    Some(sends) => {
                        loader.rebound.is_empty()
                            && sends.iter().all(|sent| standard.contains(sent))
                            && fingerprint::is_known(&program[*holder].name, syntax, source)
                    }
                };
                is_known && (*holder == class || rule.inherits.contains(&&*program[*holder].name))
            };
            if receivers.iter().all(follows) {
                standard.push(selector);
            }
        }
    }
    Ok(standard)
}
