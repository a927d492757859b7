//! The area of a netlist, in all and by block.
//!
//! Synthesis flattens the design, and its logic then belongs to no module. So a register or a memory is charged to the
//! block that declares it, and a LUT to the block of the nearest one that it feeds. The totals are exact.

use std::collections::{BTreeMap, HashMap, VecDeque};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::family::{Resource, resource};

/// The attribute that the script puts on each wire that a flip-flop drives in the source.
pub(super) const REGISTER_MARK: &str = "picmode_register";
/// The block of what lies in no other.
const TOP_BLOCK: &str = "top";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Area {
    /// LUT4s. On the ECP5 that includes those of carry chains and distributed RAM.
    pub luts: u32,
    pub ffs: u32,
    pub brams: u32,
    /// The iCE40's single-port RAMs of 32 KB.
    pub sprams: u32,
    pub multipliers: u32,
}

impl Area {
    fn add(&mut self, resource: Resource) {
        match resource {
            Resource::Logic(luts) | Resource::LutRam(luts) => self.luts += luts,
            Resource::FlipFlop => self.ffs += 1,
            Resource::BlockRam => self.brams += 1,
            Resource::Spram => self.sprams += 1,
            Resource::Multiplier => self.multipliers += 1,
            Resource::Other => {}
        }
    }
}

/// The parts of Yosys's JSON that matter here. A bit is a net's number, or a constant as a string.
#[derive(Deserialize)]
pub(super) struct Netlist {
    pub creator: String,
    modules: HashMap<String, Module>,
}

#[derive(Deserialize)]
struct Module {
    cells: BTreeMap<String, Cell>,
    netnames: BTreeMap<String, Net>,
}

#[derive(Deserialize)]
struct Cell {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    port_directions: BTreeMap<String, String>,
    connections: BTreeMap<String, Vec<Value>>,
}

#[derive(Deserialize)]
struct Net {
    bits: Vec<Value>,
    attributes: Marks,
}

#[derive(Deserialize)]
struct Marks {
    picmode_register: Option<Value>,
}

impl Cell {
    fn nets<'a>(&'a self, direction: &'a str) -> impl Iterator<Item = u64> + 'a {
        let ports = self.port_directions.iter().filter(move |(_, way)| *way == direction);
        ports.filter_map(|(port, _)| self.connections.get(port)).flatten().filter_map(Value::as_u64)
    }
}

impl Module {
    /// The register of `source` that each of our nets is. Synthesis may have kept any one of a net's names.
    fn registers<'a>(&self, source: &'a Module) -> HashMap<u64, &'a str> {
        let marked = source.netnames.iter().filter(|(_, net)| net.attributes.picmode_register.is_some());
        let declared: HashMap<u64, &str> = marked
            .flat_map(|(name, net)| net.bits.iter().filter_map(Value::as_u64).map(|bit| (bit, name.as_str())))
            .collect();
        let twins =
            self.netnames.iter().filter_map(|(name, net)| Some(net.bits.iter().zip(&source.netnames.get(name)?.bits)));
        twins.flatten().filter_map(|(ours, theirs)| Some((ours.as_u64()?, *declared.get(&theirs.as_u64()?)?))).collect()
    }
}

/// The block of a flattened name: a part of the system, or of its core.
fn block_of(name: &str) -> &str {
    let name = name.strip_prefix("system.").unwrap_or(name);
    let mut dots = name.match_indices('.').map(|(at, _)| at);
    match (dots.next(), dots.next()) {
        _ if name.starts_with('$') => TOP_BLOCK,
        (Some(_), Some(second)) if name.starts_with("core.") => &name[..second],
        (Some(first), _) => &name[..first],
        (None, _) => TOP_BLOCK,
    }
}

impl Netlist {
    /// The total of the flat module `top`, and its blocks. `source` has the wires of that module before synthesis.
    pub fn area(&self, source: &Netlist, top: &str) -> Option<(Area, BTreeMap<String, Area>)> {
        let module = self.modules.get(top)?;
        let cells: Vec<(&String, &Cell, Resource)> =
            module.cells.iter().map(|(name, cell)| (name, cell, resource(&cell.kind))).collect();
        let declared = module.registers(source.modules.get(top)?);
        let drivers: HashMap<u64, usize> = cells
            .iter()
            .enumerate()
            .flat_map(|(index, (_, cell, _))| cell.nets("output").map(move |net| (net, index)))
            .collect();

        let owner = |&(name, cell, resource): &(&'_ String, &Cell, Resource)| -> Option<String> {
            let name = match resource {
                Resource::Logic(_) | Resource::Multiplier | Resource::Other => return None,
                Resource::FlipFlop => cell.nets("output").find_map(|net| declared.get(&net).copied())?,
                _ => name,
            };
            Some(block_of(name).to_owned())
        };
        let mut owners: Vec<Option<String>> = cells.iter().map(owner).collect();
        let mut reached: VecDeque<usize> = (0..cells.len()).filter(|&index| owners[index].is_some()).collect();
        while let Some(index) = reached.pop_front() {
            for &driver in cells[index].1.nets("input").filter_map(|net| drivers.get(&net)) {
                if owners[driver].is_none() {
                    owners[driver] = owners[index].clone();
                    reached.push_back(driver);
                }
            }
        }

        let (mut total, mut blocks) = (Area::default(), BTreeMap::<String, Area>::new());
        for (owner, &(_, _, resource)) in owners.into_iter().zip(&cells) {
            total.add(resource);
            blocks.entry(owner.unwrap_or_else(|| TOP_BLOCK.into())).or_default().add(resource);
        }
        blocks.retain(|_, area| *area != Area::default());
        Some((total, blocks))
    }
}
