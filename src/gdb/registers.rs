//! The registers as GDB sees them: their description, and their bytes in that order.

use gdbstub::arch::{Arch, Registers};
use picmode_isa::Reg;
use picmode_sim::{Config, Hart};

pub enum Picmode {}

impl Arch for Picmode {
    type Usize = u32;
    type Registers = Bytes;
    type BreakpointKind = usize;
    type RegId = ();
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bytes(Vec<u8>);

const PC: usize = 32;

impl Registers for Bytes {
    type ProgramCounter = u32;

    fn pc(&self) -> u32 {
        self.0.as_chunks().0.get(PC).map_or(0, |&word| u32::from_le_bytes(word))
    }

    fn gdb_serialize(&self, write: impl FnMut(Option<u8>)) {
        self.0.iter().copied().map(Some).for_each(write);
    }

    fn gdb_deserialize(&mut self, bytes: &[u8]) -> Result<(), ()> {
        self.0 = bytes.to_vec();
        Ok(())
    }
}

/// Without `osabi` GDB takes the program for Linux's, and steps by breakpoints, which cannot follow a send.
pub fn description(config: &Config) -> String {
    let register = |name: String, bits: u32, kind: &str| format!("<reg name='{name}' bitsize='{bits}' type='{kind}'/>");
    let feature =
        |name: &str, registers: String| format!("<feature name='org.gnu.gdb.riscv.{name}'>{registers}</feature>");
    let integers = Reg::all().map(|it| register(format!("x{}", it.index()), 32, "int"));
    let mut features = feature("cpu", integers.chain([register("pc".into(), 32, "code_ptr")]).collect());
    if config.fpu {
        let floats = (0..32).map(|number| register(format!("f{number}"), 64, "ieee_double"));
        features += &feature("fpu", floats.chain([register("fcsr".into(), 32, "int")]).collect());
    }
    features += &feature("csr", Hart::csrs_of(config).map(|csr| register(csr.to_string(), 32, "uint32")).collect());
    format!("<target version='1.0'><architecture>riscv:rv32</architecture><osabi>none</osabi>{features}</target>")
}

impl Bytes {
    pub fn of(hart: &Hart, has_fpu: bool) -> Bytes {
        let floats = hart.floats.into_iter().flat_map(|float| [float as u32, (float >> 32) as u32]).chain([hart.fcsr]);
        let words = hart.registers.into_iter().chain([hart.pc.0]).chain(floats.filter(|_| has_fpu));
        Bytes(words.chain(hart.csrs.iter().map(|&(_, value)| value)).flat_map(u32::to_le_bytes).collect())
    }

    /// `None` if they are too few, or no core can have them.
    pub fn applied_to(&self, mut hart: Hart, has_fpu: bool) -> Option<Hart> {
        let mut words = self.0.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        for register in hart.registers.iter_mut().chain([&mut hart.pc.0]) {
            *register = words.next()?;
        }
        if has_fpu {
            for float in &mut hart.floats {
                *float = u64::from(words.next()?) | u64::from(words.next()?) << 32;
            }
            hart.fcsr = words.next()? & 0xff;
        }
        for (_, value) in &mut hart.csrs {
            *value = words.next()?;
        }
        (hart.registers[0] == 0 && hart.pc.0.is_multiple_of(4)).then_some(hart)
    }
}
