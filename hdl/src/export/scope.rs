//! The names that one block's code can use, with every struct split into a net for each field.

use std::collections::{BTreeSet, HashMap};

use rust_hdl_core::prelude::*;

use super::Problem;
use super::hierarchy::{Declaration, Instance};

/// The keywords of Verilog and SystemVerilog that someone might take for a signal's name.
const KEYWORDS: &str = "alias and assert assign assume automatic before begin bind bins bit buf byte case cell checker class \
    config constraint context cover cross default design disable dist edge end event expect export extends final force fork \
    function global import initial inout input inside instance int integer interface join large library local logic \
    matches medium module nand new nor not null or output packed parameter priority program property rand real reg release \
    repeat restrict sequence signed small soft solve string strong table tagged task this time tri type union unique \
    unsigned until var void wait weak wire with within xnor xor";

pub(super) const ASSERTION_PREFIX: &str = "assert_";

/// A wire, register or constant of the module.
#[derive(Clone)]
pub(super) struct Net {
    pub name: String,
    pub width: usize,
    pub role: Role,
}

#[derive(Clone, PartialEq)]
pub(super) enum Role {
    Input,
    Output,
    Local,
    Assertion,
    Constant(u64),
    /// A `DFF`'s `q`, which is the Verilog register.
    Register,
    /// A `DFF`'s `d`. It has its register's name, and no declaration.
    RegisterInput,
    /// A `DFF`'s `clock`.
    RegisterClock,
    /// A port of the child with this index, and the port's name there.
    ChildInput(usize, String),
    ChildOutput(usize, String),
}

/// What a rust-hdl name stands for.
#[derive(Clone)]
pub(super) enum Place {
    Net(Net),
    /// A struct's fields, lowest bits first, as rust-hdl names and widths.
    Struct(Vec<(String, usize)>),
}

#[derive(Default)]
pub(super) struct Scope {
    places: HashMap<String, Place>,
    /// In order of declaration.
    pub nets: Vec<Net>,
}

/// The Verilog spelling of a rust-hdl name.
pub(super) fn verilog_name(name: &str) -> String {
    name.replace('$', "_")
}

/// The bits of a literal, lowest first.
pub(super) fn literal_bits(literal: &VerilogLiteral) -> Vec<bool> {
    let text = format!("{literal:x}");
    let digits = text.chars().rev().take_while(|&c| c != 'h').filter_map(|c| c.to_digit(16));
    digits.flat_map(|digit| (0..4).map(move |bit| digit >> bit & 1 == 1)).collect()
}

/// The number that `bits` spell.
pub(super) fn number(bits: impl DoubleEndedIterator<Item = bool>) -> Result<u64, Problem> {
    let push = |value: u64, bit| value.checked_mul(2).map(|value| value | u64::from(bit));
    bits.rev().try_fold(0, push).ok_or_else(|| "a constant is wider than 64 bits".into())
}

impl Scope {
    pub fn of(instance: &Instance) -> Result<Scope, Problem> {
        let mut scope = Scope::default();
        for signal in &instance.signals {
            scope.declare_own(signal)?;
        }
        for (index, child) in instance.children.iter().enumerate() {
            match child.stores() {
                Some(shape) => scope.declare_register(&child.name, shape)?,
                None => child.signals.iter().try_for_each(|port| scope.declare_port(index, &child.name, port))?,
            }
        }
        let mut taken: BTreeSet<String> = KEYWORDS.split_whitespace().map(String::from).collect();
        let declared = scope.nets.iter().filter(|net| !matches!(net.role, Role::RegisterInput | Role::RegisterClock));
        let instances = instance.children.iter().filter(|child| child.stores().is_none());
        let mut names = declared.map(|net| net.name.clone()).chain(instances.map(|child| verilog_name(&child.name)));
        match names.find(|name| !taken.insert(name.clone())) {
            Some(name) => Err(format!("{name} is a keyword in Verilog, or the name of two things")),
            None => Ok(scope),
        }
    }

    pub fn find(&self, name: &str) -> Result<&Place, Problem> {
        self.places.get(name).ok_or_else(|| format!("{name} is no signal, Constant or variant of a signal's enum"))
    }

    fn declare_own(&mut self, signal: &Declaration) -> Result<(), Problem> {
        let mut bits = signal.value.iter().flat_map(literal_bits).chain(std::iter::repeat(false));
        self.declare(&signal.name, &signal.shape, &mut |name, width| {
            let role = match signal.kind {
                AtomKind::InputParameter => Role::Input,
                AtomKind::OutputParameter => Role::Output,
                AtomKind::LocalSignal if name.starts_with(ASSERTION_PREFIX) => Role::Assertion,
                AtomKind::LocalSignal => Role::Local,
                AtomKind::Constant => {
                    let value = number(bits.by_ref().take(width).collect::<Vec<_>>().into_iter())?;
                    return Ok((verilog_name(name).to_uppercase(), Role::Constant(value)));
                }
                _ => return Err(format!("{name} is bidirectional")),
            };
            Ok((verilog_name(name), role))
        })
    }

    fn declare_register(&mut self, register: &str, shape: &TypeDescriptor) -> Result<(), Problem> {
        for (pin, role) in [("$q", Role::Register), ("$d", Role::RegisterInput)] {
            let root = format!("{register}{pin}");
            self.declare(&root, shape, &mut |name, _| {
                Ok((verilog_name(&name.replacen(&root, register, 1)), role.clone()))
            })?;
        }
        let clock = format!("{register}$clock");
        self.declare(&clock, &Bit::descriptor(), &mut |name, _| Ok((name.into(), Role::RegisterClock)))
    }

    fn declare_port(&mut self, index: usize, child: &str, port: &Declaration) -> Result<(), Problem> {
        let role = match port.kind {
            AtomKind::InputParameter => Role::ChildInput,
            AtomKind::OutputParameter => Role::ChildOutput,
            _ => return Ok(()),
        };
        self.declare(&format!("{child}${}", port.name), &port.shape, &mut |name, _| {
            Ok((verilog_name(name), role(index, verilog_name(&name[child.len() + 1..]))))
        })
    }

    /// Declares `name` and all its fields. `describe` gives each net's Verilog name and role, lowest bits first.
    fn declare(&mut self, name: &str, shape: &TypeDescriptor, describe: &mut Describe) -> Result<(), Problem> {
        match &shape.kind {
            TypeKind::Signed(_) => return Err(format!("{name} is Signed; use Bits and test the top bit")),
            TypeKind::Composite(fields) => {
                let mut parts = vec![];
                for field in fields {
                    let part = format!("{name}${}", field.fieldname);
                    self.declare(&part, &field.kind, describe)?;
                    parts.push((part, width(&field.kind)));
                }
                self.places.insert(name.into(), Place::Struct(parts));
                return Ok(());
            }
            TypeKind::Enum(variants) => {
                for (value, variant) in (0..).zip(variants) {
                    let key = variant.replace("::", "$");
                    if !self.places.contains_key(&key) {
                        self.add(
                            &key,
                            Net { name: verilog_name(&key), width: width(shape), role: Role::Constant(value) },
                        );
                    }
                }
            }
            TypeKind::Bits(_) => {}
        }
        let (verilog, role) = describe(name, width(shape))?;
        self.add(name, Net { name: verilog, width: width(shape), role });
        Ok(())
    }

    fn add(&mut self, key: &str, net: Net) {
        self.places.insert(key.into(), Place::Net(net.clone()));
        self.nets.push(net);
    }
}

type Describe<'a> = dyn FnMut(&str, usize) -> Result<(String, Role), Problem> + 'a;

fn width(shape: &TypeDescriptor) -> usize {
    match &shape.kind {
        TypeKind::Bits(width) | TypeKind::Signed(width) => *width,
        TypeKind::Enum(variants) => clog2(variants.len()),
        TypeKind::Composite(fields) => fields.iter().map(|field| width(&field.kind)).sum(),
    }
}
