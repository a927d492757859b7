//! Lets a benchmark read the collector's figures at a host call, outside the program's time.

use picmode_sim::{Machine, MachineError};

use super::map::Map;
use crate::abi::{Address, HEAP, Total, Variable};
use crate::options::HeapGauge;

#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct HeapReading {
    pub collections: u64,
    pub allocated_bytes: u64,
    /// Since the last reading, of the collections that were not full.
    pub longest_pause_cycles: u64,
    pub nursery_bytes: u64,
}

impl HeapGauge {
    pub(crate) fn attach(&self, map: &Map) {
        self.0.get_or_init(|| (map.statics.start.0, map.nursery.min(map.heap.size() / 2)));
    }

    pub fn read(&self, machine: &mut dyn Machine) -> Result<HeapReading, MachineError> {
        let Some(&(variables, nursery)) = self.0.get() else { return Ok(HeapReading::default()) };
        let address = |variable: Variable| variable.address(Address(variables));
        let mut get = |variable| {
            let mut bytes = [0; 4];
            machine.read(address(variable), &mut bytes).map(|()| u64::from(u32::from_le_bytes(bytes)))
        };
        let before = get(Variable::High(Total::AllocatedBytes))? << 32 | get(Variable::Low(Total::AllocatedBytes))?;
        let reading = HeapReading {
            collections: get(Variable::Collections)?,
            allocated_bytes: before + get(Variable::Saved(HEAP))? - get(Variable::Young)?,
            longest_pause_cycles: get(Variable::LongestPause)?,
            nursery_bytes: nursery.into(),
        };
        machine.write(address(Variable::LongestPause), &[0; 4]).map(|()| reading)
    }
}
