//! What the stages hand each other.

use picmode_isa::Cause;

use crate::prelude::*;

/// What fetch guessed would follow an instruction. Later stages check all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Guess {
    pub branch: BranchGuess,
    pub line: LineGuess,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct BranchGuess {
    /// Fetch went on at a target, and not at the next word.
    pub taken: Bit,
    /// The predictor has a row for this PC, with the next five fields.
    pub known: Bit,
    pub conditional: Bit,
    /// It is the row of a send; of a send or an indirect jump.
    pub sends: Bit,
    pub varies: Bit,
    pub strength: Bits<2>,
    /// From 2 up, history decides and not the row itself.
    pub trust: Bits<2>,
    /// The counter that the history of branches chose.
    pub pattern: Bits<2>,
    /// With `varies`: a digest of the target that was not trusted.
    pub rival: Bits<4>,
    /// Where the row, that counter and history's target are.
    pub row: Bits<13>,
    pub pattern_row: Bits<14>,
    pub target_row: Bits<13>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct LineGuess {
    /// This sends, and its line starts at `entry` of the PIC cache.
    pub valid: Bit,
    pub empty: Bit,
    pub entry: EntryNumber,
}

/// An instruction and where it came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Step {
    /// In a line, the send's PC.
    pub pc: Word,
    pub word: Word,
    pub in_line: Bit,
    /// This is its line's last slot.
    pub last: Bit,
    pub guess: Guess,
}

/// What an instruction does, as far as its word tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Control {
    pub reads_rs1: Bit,
    pub reads_rs2: Bit,
    /// Writes a register other than `x0`.
    pub writes: Bit,
    /// Its result is ready only at commit.
    pub late: Bit,
    /// An operand comes too late for execute, so the second ALU does its work in the memory stage.
    pub deferred: Bit,
    pub alu: AluControl,
    /// Loads, which `send` does too when its receiver is an object.
    pub load: Bit,
    pub store: Bit,
    pub byte: Bit,
    pub half: Bit,
    /// Uses the pipelined multiplier.
    pub multiply: Bit,
    pub branch: Bit,
    pub jump: Bit,
    pub indirect: Bit,
    /// Pushes the return stack.
    pub call: Bit,
    /// Pops the return stack.
    pub returns: Bit,
    pub skip: Bit,
    /// It can enter PIC mode. With `send` it supplies a type of its own, and otherwise type 0.
    pub may_send: Bit,
    pub send: Bit,
    /// It fails unless its operands are integers.
    pub tagged: Bit,
    pub check: Check,
    /// The FPU has computed its result.
    pub float: Bit,
    pub writes_float: Bit,
    pub float_store: Bit,
    /// `fld` and `fsd` go through the pipeline twice, for the low word and then the high one.
    pub first_half: Bit,
    pub second_half: Bit,
}

/// Which instruction of Xcheck it is, apart from the tagged branches.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Check {
    /// `sendi`.
    pub expects: Bit,
    pub index: Bit,
    pub barrier: Bit,
    pub enters: Bit,
    pub leaves: Bit,
    /// It accesses memory, but its result is a second sum.
    pub steps: Bit,
}

/// What the checks compare with: `mold` and `mstack`.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Limits {
    pub old: Word,
    pub stack: Word,
}

/// What fetch finds out about a word, because decode needs it early in the cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Kind {
    pub jal: Bit,
    /// Never set on a core without a return stack.
    pub returns: Bit,
    /// It reads that integer register; it cannot leave execute without it.
    pub reads_rs1: Bit,
    pub reads_rs2: Bit,
    pub needs_rs1: Bit,
    pub needs_rs2: Bit,
    /// These three are never set in a line.
    pub float: Bit,
    pub float_store: Bit,
    pub has_halves: Bit,
}

/// With no flag set, the ALU adds.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct AluControl {
    pub subtract: Bit,
    pub bitwise: Bit,
    pub shift: Bit,
    pub set_if_less: Bit,
    pub compares_unsigned: Bit,
}

/// The sequencer's state. The first group are those that an instruction can ask for.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub(crate) enum Task {
    /// The instruction commits in one cycle.
    None,
    /// Halt, or take an interrupt, before the instruction.
    Attend,
    /// The instruction is not in the instruction cache.
    Refill,
    /// Trap with the instruction's `cause`.
    Raise,
    Csr,
    Calculate,
    Fence,
    Return,

    Halted,
    Refilling,
    Trap,
    /// The data cache could not answer a load or store.
    Accessing,
    /// Fetch was wrong about a line or the lack of one, or the word that decides came too late to tell.
    Dispatching,
    ReadCsr,
    WriteCsr,
    Returning,
    Calculating,
    Sweep,
    Sweeping,
    Finish,
}

/// The low bits of `mcause`.
pub(crate) type CauseCode = Bits<5>;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Causes {
    pub fetch_misaligned: CauseCode,
    pub fetch_fault: CauseCode,
    pub illegal: CauseCode,
    pub breakpoint: CauseCode,
    pub load_misaligned: CauseCode,
    pub load_fault: CauseCode,
    pub store_misaligned: CauseCode,
    pub store_fault: CauseCode,
    pub environment_call: CauseCode,
    pub pic_miss: CauseCode,
    pub line_too_long: CauseCode,
    pub failed_in_line: CauseCode,
    pub timer: CauseCode,
    pub external: CauseCode,
}

pub(crate) fn causes() -> Fixed<Causes> {
    let code = |cause: Cause| (cause.code() & 31).to_bits();
    Fixed::new(Causes {
        fetch_misaligned: code(Cause::FetchMisaligned),
        fetch_fault: code(Cause::FetchFault),
        illegal: code(Cause::IllegalInstruction),
        breakpoint: code(Cause::Breakpoint),
        load_misaligned: code(Cause::LoadMisaligned),
        load_fault: code(Cause::LoadFault),
        store_misaligned: code(Cause::StoreMisaligned),
        store_fault: code(Cause::StoreFault),
        environment_call: code(Cause::EnvironmentCall),
        pic_miss: code(Cause::PicMiss),
        line_too_long: code(Cause::PicLineTooLong),
        failed_in_line: code(Cause::FailedInLine),
        timer: code(Cause::TimerInterrupt),
        external: code(Cause::ExternalInterrupt),
    })
}

/// The instruction in decode.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Fetched {
    pub valid: Bit,
    pub step: Step,
    /// The instruction cache missed, so the word is garbage.
    pub missed: Bit,
    pub kind: Kind,
}

/// The instruction in execute.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Decoded {
    pub valid: Bit,
    pub step: Step,
    pub control: Control,
    pub task: Task,
    pub cause: CauseCode,
    /// The ALU's operands.
    pub a: Word,
    pub b: Word,
    /// The register, or else `b`.
    pub rs2: Word,
    /// It is valid, and writes a register with a result that execute does not have.
    pub pending: Bit,
    /// The instruction ahead has yet to produce `a`, `rs2`.
    pub awaits_a: Bit,
    pub awaits_rs2: Bit,
    /// PC + 4, or in a line, where its end goes on.
    pub following: Word,
    /// The target of a branch or `jal`.
    pub target: Word,
    /// Where fetch went, if `step.guess.branch.taken`.
    pub guessed_pc: Word,
}

/// What execute found out, and the memory stage passes on to commit.
///
/// Execute takes a deferred branch for taken, and a deferred tagged instruction for successful.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Outcome {
    pub step: Step,
    /// All clear if the instruction is annulled.
    pub control: Control,
    pub annulled: Bit,
    /// A value or a link. Of a branch, PC + 4.
    pub result: Word,
    pub address: Word,
    /// The bytes of the word that a load or store touches.
    pub lanes: Bits<4>,
    /// The operands of the second ALU.
    pub rs1: Word,
    pub rs2: Word,
    /// Where normal mode goes on.
    pub next_pc: Word,
    pub taken: Bit,
    /// Fetch went somewhere else.
    pub mispredicted: Bit,
    /// A check of its registers has failed. What `sendi` and `index` load does not count here.
    pub failed: Bit,
    /// What fetch has relied on it to load or to supply: a type, or the target of `leave`.
    pub expected: Word,
}

/// The instruction in the memory stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Executed {
    pub valid: Bit,
    pub outcome: Outcome,
    pub task: Task,
    pub cause: CauseCode,
    /// It is a `send` to a tagged integer.
    pub to_integer: Bit,
    /// The guess of a line is wrong, whatever type it supplies.
    pub doubted: Bit,
    /// Whether fetch has gone wrong if the branch is taken, and if it is not.
    pub wrong_if_taken: Bit,
    pub wrong_unless_taken: Bit,
}

/// The instruction in commit. The flags last one cycle; the rest holds while the sequencer works.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Accessed {
    pub valid: Bit,
    /// Only with this does `task` count. This and the next two stay apart so that the late ones each end in a flip-flop.
    pub has_task: Bit,
    pub data_missed: Bit,
    pub line_unconfirmed: Bit,
    pub task: Task,
    pub cause: CauseCode,
    pub outcome: Outcome,
    /// The result, or a send's type.
    pub value: Word,
    /// What `index` or `leave` has loaded.
    pub word: Word,
    /// The data cache has the line of a load or store, in this way. It may still lack the bytes of a load.
    pub has_line: Bit,
    pub way: WayNumber,
}

/// A later stage's result, offered to decode.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Forward {
    pub writes: Bit,
    pub rd: Bits<5>,
    /// The result comes later than `value`.
    pub pending: Bit,
    pub value: Word,
}

/// Decode sends fetch on, to the target of a `jal` or to the top of the return stack.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Detour {
    pub jumps: Bit,
    pub returns: Bit,
    pub target: Word,
}

/// Sends fetch to `pc`, and discards what it has fetched.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Redirect {
    pub valid: Bit,
    pub pc: Word,
}

/// A slot of a line, and the entry of the PIC cache that holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct LinePosition {
    pub entry: EntryNumber,
    pub slot: Bits<5>,
}

/// What the tags of the PIC cache say about the entry that was guessed for a send.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct LineCheck {
    /// It holds a line of this send, as empty as was guessed.
    pub same_site: Bit,
    pub ty: Word,
}

/// One slot of the PIC cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct LineWord {
    pub word: Word,
    pub last: Bit,
    pub kind: Kind,
}

/// Clears one row of each cache and predictor that is chosen. A row's number wraps at each one's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct Clear {
    pub row: Bits<14>,
    pub instructions: Bit,
    /// The predictors and the PIC cache.
    pub guesses: Bit,
    /// Write back, then invalidate. It takes until the data cache says that it is done.
    pub evict_data: Bit,
    /// Invalidate only, as at reset.
    pub drop_data: Bit,
}
