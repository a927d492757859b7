//! Who watches a step of the model. The step is generic over this, so free running builds no record at all.

use picmode_isa::Reg;

use crate::Retired;

/// The registers that a step read as `rs1` and `rs2`, with their values. `x0` stands for none.
pub(crate) type Operands = [(Reg, u32); 2];

pub(crate) trait Witness {
    /// Whether the halves of `fld` and `fsd` are steps of their own.
    const SEES_HALVES: bool = false;

    /// Adds to the record of the step, if one is kept.
    fn note(&mut self, _add: impl FnOnce(&mut Retired)) {}

    fn operands(&mut self, _operands: Operands) {}

    /// In lockstep, what the core reported for this step: the source of values that the model cannot know.
    fn leader(&self) -> Option<&Retired> {
        None
    }
}

pub(crate) struct Unobserved;

impl Witness for Unobserved {}

pub(crate) struct Recorder<'a> {
    pub step: Retired,
    pub operands: Operands,
    leader: Option<&'a Retired>,
}

impl Recorder<'_> {
    #[inline]
    pub fn new(leader: Option<&Retired>) -> Recorder<'_> {
        Recorder { step: Retired::default(), operands: Operands::default(), leader }
    }
}

impl Witness for Recorder<'_> {
    const SEES_HALVES: bool = true;

    #[inline]
    fn note(&mut self, add: impl FnOnce(&mut Retired)) {
        add(&mut self.step);
    }

    #[inline]
    fn operands(&mut self, operands: Operands) {
        self.operands = operands;
    }

    #[inline]
    fn leader(&self) -> Option<&Retired> {
        self.leader
    }
}
