//! Has Yosys draw faults in the core's netlist, and build them into Verilog in which each has a switch.

use std::process::Command;

use picmode_sim::MachineError;
use tempfile::TempDir;

use crate::Error;

/// The switches of one build: the bits of [`picmode_sim::Options::strap`].
pub(super) const SWITCHES: usize = 32;

/// Flattens the core, and drops what synthesis would: a fault in logic that drives nothing tests nothing.
const PREPARE: &str = "read_verilog core.v; hierarchy -top picmode_core; setattr -mod -unset keep_hierarchy; proc; \
    flatten; opt -nodffe -nosdff -fine; wreduce; opt_clean; memory_collect";

/// The PIC cache and the table search; and the check of a guessed line.
const PIC_LOGIC: [&str; 2] = ["c:*lines.*", "c:*memory.*confirm_0.*"];

/// One fault, as the arguments of Yosys's `mutate`.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    arguments: String,
}

impl Fault {
    fn values<'a>(&'a self, option: &'a str) -> impl Iterator<Item = &'a str> {
        let words = self.arguments.split(' ');
        words.clone().zip(words.skip(1)).filter(move |(name, _)| *name == option).map(|(_, value)| value)
    }

    fn value<'a>(&'a self, option: &'a str) -> &'a str {
        self.values(option).next().unwrap_or("")
    }

    /// A simulator that steps whole cycles cannot show a fault on a clock. Yosys gives every memory resets and a read
    /// enable; where they are tied off, the hardware has no such pin.
    fn can_be_built(&self) -> bool {
        let port = self.value("-port");
        let is_tied_off = ["RD_ARST", "RD_SRST", "RD_EN"].contains(&port) && self.value("-wire").is_empty();
        !port.ends_with("CLK") && !is_tied_off
    }

    /// The Yosys command that makes the fault permanent.
    pub fn command(&self) -> &str {
        self.arguments.split(" -src ").next().unwrap_or_default()
    }

    /// Such as `lines.search_0.$eq A[24] stuck at 0, line 3875`.
    pub fn describe(&self) -> String {
        let cell = self.value("-cell").replace("$flatten", "").replace('\\', "");
        let cell: Vec<&str> = cell.split('$').take(2).collect();
        let (port, other) = (self.value("-port"), self.value("-ctrlbit"));
        let effect = match self.value("-mode") {
            "const0" => "stuck at 0".to_owned(),
            "const1" => "stuck at 1".to_owned(),
            "cnot0" => format!("inverted while {port}[{other}] is 0"),
            "cnot1" => format!("inverted while {port}[{other}] is 1"),
            _ => "inverted".to_owned(),
        };
        let mut text = format!("{} {port}[{}] {effect}", cell.join("$"), self.value("-portbit"));
        if let Some(wire) = self.values("-wire").next() {
            text += &format!(", wire {wire}[{}]", self.value("-wirebit"));
        }
        // The other places are the instances around the cell, which span more lines.
        let lines = self.values("-src").filter_map(|place| {
            let (from, to) = place.split_once(':')?.1.split_once('-')?;
            let [from, to] = [from, to].map(|place| place.split('.').next()?.parse::<u32>().ok());
            Some((to?.checked_sub(from?)?, from.filter(|&line| line != 0)?))
        });
        text.extend(lines.min().map(|(_, line)| format!(", line {line}")));
        text
    }
}

pub(super) struct Netlist {
    folder: TempDir,
}

impl Netlist {
    pub fn new(verilog: &str) -> Result<Netlist, Error> {
        let netlist = Netlist { folder: crate::scratch_folder()? };
        crate::write(&netlist.folder.path().join("core.v"), verilog)?;
        netlist.yosys("core.il", &format!("{PREPARE}; write_rtlil core.il"))?;
        Ok(netlist)
    }

    /// Runs a script, and gives the file that it wrote.
    fn yosys(&self, output: &str, script: &str) -> Result<String, Error> {
        let (folder, name) = (self.folder.path(), format!("{output}.ys"));
        crate::write(&folder.join(&name), script)?;
        let problem = match Command::new("yosys").args(["-q", "-s", &name]).current_dir(folder).output() {
            Ok(ran) if ran.status.success() => return crate::read(&folder.join(output)),
            Ok(ran) => format!("yosys failed ({}):\n{}", ran.status, String::from_utf8_lossy(&ran.stderr)),
            Err(error) => format!("yosys cannot be started ({error}): install it (apt install yosys)"),
        };
        Err(MachineError::Tool(problem).into())
    }

    /// Draws `count` faults from the PIC logic, or from all the rest.
    pub fn draw(&self, count: usize, seed: u64, in_pic_logic: bool) -> Result<Vec<Fault>, Error> {
        let (spare, seed) = (count + count / 4 + 8, seed % (1 << 31));
        let (parts, selection) = if in_pic_logic { (&PIC_LOGIC[..], "") } else { (&[][..], " %n c:* %i") };
        let exist = String::from_iter(parts.iter().map(|part| format!("select -assert-any {part}; ")));
        let cells = format!("{} %u{selection}", PIC_LOGIC.join(" "));
        let script = format!("read_rtlil core.il; {exist}mutate -list {spare} -seed {seed} -o list {cells}");
        let list = self.yosys("list", &script)?;
        let faults = list.lines().map(|line| Fault { arguments: line.to_owned() });
        let faults: Vec<Fault> = faults.filter(Fault::can_be_built).take(count).collect();
        if faults.len() < count {
            return Err(Error::Usage(format!("Yosys finds only {} places for {count} mutants", faults.len())));
        }
        Ok(faults)
    }

    /// The core with up to [`SWITCHES`] faults, of which the strap's bits turn on any. `name` is the caller's own.
    pub fn with(&self, name: &str, faults: &[&Fault]) -> Result<String, Error> {
        let (mut script, mut switches) = ("read_rtlil core.il\n".to_owned(), String::new());
        for (bit, fault) in faults.iter().enumerate() {
            script += &format!("{} -ctrl fault{bit} 1 1\n", fault.command());
            switches += &format!("  assign fault{bit} = strap[{bit}];\n");
        }
        script += &format!(
            "pmuxtree\nsplitnets -driver\nopt_clean -purge\ndelete -port w:fault*\nwrite_verilog -noattr {name}\n"
        );
        let strap = "  reg [31:0] strap = 0;\n  always @(posedge clock) if (reset) strap <= debug_address;\n";
        let verilog = self.yosys(name, &script)?;
        let lines =
            verilog.split_inclusive('\n').filter(|line| !copies_own_bits(line) && !line.starts_with("endmodule"));
        Ok(lines.chain([strap, &switches, "endmodule\n"]).collect())
    }
}

/// Whether a line fills unread bits of an inner wire from its other bits. Verilator takes that for a loop, and then
/// simulates several times slower.
fn copies_own_bits(line: &str) -> bool {
    fn wire(bits: &str) -> Option<&str> {
        Some(bits.trim_matches([' ', '{', '}', ';', '\n']).rsplit_once('[')?.0)
    }
    let assignment = line.strip_prefix("  assign ").and_then(|assignment| assignment.split_once(" = "));
    assignment.is_some_and(|(to, from)| {
        to.starts_with(['_', '\\']) && wire(to).is_some() && from.split(", ").all(|bits| wire(bits) == wire(to))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fault_that_is_drawn_on_a_memory_can_be_built() {
        let verilog = "module picmode_core (input clock, reset, input [31:0] debug_address, output reg [3:0] held, output [3:0] now);
            reg [3:0] words [0:3];
            always @(posedge clock) words[debug_address[1:0]] <= debug_address[5:2];
            always @(posedge clock) held <= now;
            assign now = words[debug_address[7:6]];
        endmodule";
        let netlist = Netlist::new(verilog).unwrap();
        let faults = netlist.draw(60, 1, false).unwrap();
        assert!(faults.iter().any(|fault| fault.value("-port").starts_with("RD_")));
        for some in faults.chunks(SWITCHES) {
            netlist.with("faulty.v", &Vec::from_iter(some)).unwrap();
        }
    }
}
