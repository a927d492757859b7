//! Reads nextpnr's report of one run.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One run of place-and-route.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Routing {
    pub seed: u32,
    pub fmax_mhz: f64,
    pub critical_path: Path,
    /// The cells that each hold one LUT, and how many of them the device has.
    pub logic_cells: u32,
    pub logic_cells_available: u32,
}

/// The path between two registers that limits the clock.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Path {
    pub from: String,
    pub to: String,
    pub logic_ns: f64,
    pub routing_ns: f64,
    /// It runs from one edge of the clock to the other.
    pub half_cycle: bool,
}

#[derive(Deserialize)]
pub(super) struct RawReport {
    fmax: BTreeMap<String, Clock>,
    utilization: BTreeMap<String, Usage>,
    critical_paths: Vec<RawPath>,
}

#[derive(Deserialize)]
struct Clock {
    achieved: f64,
}

#[derive(Deserialize)]
struct Usage {
    used: u32,
    available: u32,
}

#[derive(Deserialize)]
struct RawPath {
    /// An edge and a clock, or `<async>`.
    from: String,
    to: String,
    path: Vec<Segment>,
}

#[derive(Deserialize)]
struct Segment {
    #[serde(rename = "type")]
    kind: String,
    delay: f64,
    to: End,
}

#[derive(Deserialize)]
struct End {
    cell: String,
}

/// Yosys names a cell by a signal near it, and then adds the cells and ports on the way there.
fn signal(cell: &str) -> String {
    let end =
        ["_TRELLIS_", "_LUT4", "_CCU2C", "_SB_", "_MULT18", "_DP16KD", "$"].iter().filter_map(|mark| cell.find(mark));
    let name = &cell[..end.filter(|&at| at > 0).min().unwrap_or(cell.len())];
    name.strip_prefix("system.").unwrap_or(name).to_owned()
}

impl RawPath {
    fn between_registers(&self) -> Option<Path> {
        let ((launch, _), (capture, _)) = (self.from.split_once("edge ")?, self.to.split_once("edge ")?);
        let total = |routing: bool| {
            self.path.iter().filter(|step| (step.kind == "routing") == routing).map(|step| step.delay).sum()
        };
        Some(Path {
            from: signal(&self.path.iter().find(|step| step.kind == "clk-to-q")?.to.cell),
            to: signal(&self.path.last()?.to.cell),
            logic_ns: total(false),
            routing_ns: total(true),
            half_cycle: launch != capture,
        })
    }
}

impl RawReport {
    /// `None` if the design has no path from a register to another.
    pub fn routing(&self, seed: u32) -> Option<Routing> {
        let period = |path: &Path| (path.logic_ns + path.routing_ns) * if path.half_cycle { 2.0 } else { 1.0 };
        let paths = self.critical_paths.iter().filter_map(RawPath::between_registers);
        let cells = ["TRELLIS_COMB", "ICESTORM_LC"].iter().find_map(|kind| self.utilization.get(*kind))?;
        Some(Routing {
            seed,
            fmax_mhz: self.fmax.values().map(|clock| clock.achieved).min_by(f64::total_cmp)?,
            critical_path: paths.max_by(|a, b| period(a).total_cmp(&period(b)))?,
            logic_cells: cells.used,
            logic_cells_available: cells.available,
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_path_to_the_other_edge_counts_double_and_one_from_a_pin_does_not_count() {
        let path = |from: &str, to: &str, end: &str, routing: f64| {
            json!({ "from": from, "to": to, "path": [
                { "type": "clk-to-q", "delay": 1.0, "to": { "cell": "system.core.pc_SB_DFF_Q_3" } },
                { "type": "routing", "delay": routing, "to": { "cell": end } },
            ] })
        };
        let report = json!({
            "fmax": { "clock": { "achieved": 62.5 } },
            "utilization": { "ICESTORM_LC": { "used": 7, "available": 9 } },
            "critical_paths": [
                path("posedge clock", "posedge clock", "whole", 11.0),
                path("posedge clock", "negedge clock", "half_SB_LUT4_O", 7.0),
                path("<async>", "posedge clock", "pin", 30.0),
            ],
        });
        let routing = serde_json::from_value::<RawReport>(report).unwrap().routing(1).unwrap();
        let Path { from, to, half_cycle, .. } = routing.critical_path;
        assert_eq!((from.as_str(), to.as_str(), half_cycle, routing.fmax_mhz), ("core.pc", "half", true, 62.5));
    }
}
