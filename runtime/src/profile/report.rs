//! What a profile holds.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use picmode_isa::pic::Type;
use picmode_sim::Address;

use super::conflicts::Conflict;
use super::frames::{Activations, FrameEvent};
use super::stacks::Call;
use super::stalls::Cycles;
use crate::error::Activation;
use crate::outcome::SendSite;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Profile {
    /// Whether the Verilog counted the cycles. If not, they are steps of the model.
    pub timed: bool,
    /// All that the host installed, in that order, and whether or not it ran.
    pub code: Vec<Code>,
    /// The tree of calls. The first is its root, and each comes after its caller.
    pub calls: Vec<Call>,
    pub activations: Activations,
    /// The most frequent first.
    pub conflicts: Vec<Conflict>,
}

/// A method, block, optimised unit, stub or routine at one place in the code cache.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Code {
    pub name: String,
    pub start: Address,
    pub words: Vec<Word>,
    /// It is a method or a function. Other code is shown inside the one that runs it.
    pub(crate) is_called: bool,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Word {
    /// As it last ran, since a word can be patched.
    pub bits: u32,
    pub runs: u64,
    /// With those of its lines.
    pub cycles: Cycles,
    /// The bytecodes whose code starts here. All but the last have none.
    pub bytecodes: Vec<Bytecode>,
    pub site: Option<Box<Site>>,
    /// The runs that did not go on to the next word.
    pub(crate) taken: u64,
    pub(crate) frame: Option<FrameEvent>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bytecode {
    pub place: Activation,
    pub index: usize,
    pub text: String,
}

/// A send at one address.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Site {
    /// `None` in a routine.
    pub place: Option<Activation>,
    pub selector: String,
    /// For a tagged instruction, its failures.
    pub sends: u64,
    /// The sends whose line was predicted, or that the inline cache's own test served.
    pub hits: u64,
    /// The sends whose line was not in the PIC cache.
    pub refills: u64,
    /// Of the send and its lines, or of the inline cache's own words. Callees and stubs are apart.
    pub cycles: u64,
    /// By the type's number. An inline cache has none.
    pub lines: BTreeMap<u32, Line>,
    /// The classes of the receivers that the send's bytecode has met, in the whole run.
    pub receivers: Vec<String>,
    pub(crate) index: usize,
    /// Whether its lines are chosen by a receiver's type.
    pub(crate) by_type: bool,
    /// For an inline cache: the number of its words.
    pub(crate) cache: Option<usize>,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Line {
    pub receiver: String,
    pub sends: u64,
    /// Each slot's instruction and cycles.
    pub slots: Vec<(u32, u64)>,
}

/// All the code of one name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Method<'a> {
    pub name: &'a str,
    pub cycles: Cycles,
    /// With all that it called.
    pub inclusive: u64,
}

impl Profile {
    pub fn cycles(&self) -> Cycles {
        self.code.iter().flat_map(|code| &code.words).map(|word| &word.cycles).sum()
    }

    /// Those that ran, the costliest first.
    pub fn methods(&self) -> Vec<Method<'_>> {
        let mut by_name = BTreeMap::<&str, Method>::new();
        for Code { name, words, .. } in &self.code {
            let method = by_name.entry(name).or_insert(Method { name, ..Method::default() });
            method.cycles = words.iter().map(|word| &word.cycles).chain([&method.cycles]).sum();
        }
        for call in &self.calls {
            let mut callers = std::iter::successors(call.caller, |&caller| self.calls[caller].caller);
            if let Some(method) = by_name.get_mut(&*call.name)
                && callers.all(|caller| self.calls[caller].name != call.name)
            {
                method.inclusive += call.inclusive;
            }
        }
        let mut methods: Vec<Method> = by_name.into_values().filter(|method| method.cycles.total() > 0).collect();
        methods.sort_by_key(|method| std::cmp::Reverse(method.cycles.total()));
        methods
    }

    /// Those that sent, the costliest first, each with its code and its address.
    pub fn sites(&self) -> Vec<(&Code, Address, &Site)> {
        let mut sites = Vec::new();
        for code in &self.code {
            let placed = code.placed().filter_map(|(pc, word)| Some((code, pc, word.site.as_deref()?)));
            sites.extend(placed.filter(|(.., site)| site.sends > 0));
        }
        sites.sort_by_key(|(.., site)| std::cmp::Reverse(site.cycles));
        sites
    }

    /// Gives each site the names of its receivers.
    pub(crate) fn name_receivers(&mut self, known: &[SendSite], mut name: impl FnMut(Type) -> String) {
        let known: HashMap<_, _> =
            known.iter().rev().map(|it| ((it.index, &it.selector, Some(&it.place)), it)).collect();
        let words = self.code.iter_mut().flat_map(|code| &mut code.words);
        for site in words.filter(|word| word.runs > 0).filter_map(|word| word.site.as_deref_mut()) {
            for (&key, line) in &mut site.lines {
                line.receiver = if site.by_type { name(Type(key)) } else { format!("{key:#x}") };
            }
            let send = known.get(&(site.index, &site.selector, site.place.as_ref()));
            site.receivers = send.map(|send| send.receivers.clone()).unwrap_or_default();
        }
    }
}

impl Code {
    /// A function whose words are learnt as they run.
    pub(crate) fn function(name: String, code: Range<Address>) -> Code {
        let words = vec![Word::default(); (code.end - code.start).div_ceil(4) as usize];
        Code { name, start: code.start, words, is_called: true }
    }

    /// Each word with its address.
    pub fn placed(&self) -> impl Iterator<Item = (Address, &Word)> {
        self.words.iter().enumerate().map(|(index, word)| (self.start + 4 * index as u32, word))
    }
}
