//! The coverage plan, which `docs/verification.md` explains. A group is a cross of axes, and a bin one value of each.
//!
//! Invariant: a combination is left out only if the specification makes it impossible, never because it is hard to hit.

use std::sync::LazyLock;

use picmode_isa::{Cause, Class, Format, Op};

/// Declares an axis: an enumeration whose variants' names are the words of the bins.
macro_rules! axes {
    ($($(#[$doc:meta])* $axis:ident: $($value:ident)*;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum $axis { $($value),* }

        impl Axis for $axis {
            const ALL: &[Self] = &[$($axis::$value),*];

            fn index(self) -> usize {
                self as usize
            }
        }
    )*};
}

pub(super) trait Axis: Copy + std::fmt::Debug + PartialEq + 'static {
    const ALL: &[Self];

    fn index(self) -> usize {
        Self::ALL.iter().position(|value| *value == self).expect("an axis lists all its values")
    }
}

impl Axis for Op {
    const ALL: &[Op] = Op::ALL;

    fn index(self) -> usize {
        self as usize
    }
}

impl Axis for Cause {
    const ALL: &[Cause] = {
        use Cause::*;
        &[
            FetchMisaligned,
            FetchFault,
            IllegalInstruction,
            Breakpoint,
            LoadMisaligned,
            LoadFault,
            StoreMisaligned,
            StoreFault,
            EnvironmentCall,
            PicMiss,
            PicLineTooLong,
            FailedInLine,
            TimerInterrupt,
            ExternalInterrupt,
        ]
    };
}

axes! {
    Fate: Retired InLine Annulled Illegal IllegalInLine;
    Direction: Load Store;
    Producer: Alu Load Multiply Divide Link Csr Tagged Float Index;
    Consumer: AluA AluB Address StoreData Multiply Divide Branch Target Csr Receiver Type Tagged Skip Float FloatAddress Checked;
    /// Steps from producer to consumer.
    Distance: Next Second Third;
    Crossing: Outside IntoLine WithinLine OutOfLine;
    Sender: Object Integer Register Unexpected FailedTagged FailedCheck;
    /// How the core came by a send's line.
    Dispatch: Predicted Cached Refilled;
    Length: Empty One Few Long Longest;
    FirstSlot: Alu Load Store Multiply Divide Jump Branch Skip;
    Ending: LastSlot AnnulledLast SkipLast Jump Call Return Taken NotTaken Trap;
    Types: One Two Four Eight Sixteen;
    Return: Evicted AfterFence Edited AddedAfterMiss;
    Incident: InstructionMiss DataMiss WriteBack Stall;
    Victim: Load Store Send Slot Branch Trap;
    Truth: Holds Fails;
    Guess: Right Wrong;
    /// Whether a check passed, and whether the sequencer had to see to it.
    Passage: Passes PassesSlowly Fails FailsSlowly;
    Skipped: None One Several;
    Bound: Zero First Last Beyond Pointer;
    Transfer: Taken NotTaken Jump Indirect Call Return;
    Tags: Succeeds Largest Smallest FirstTagged SecondTagged Overflows Underflows;
    Division: ByZero Overflow Negative Positive;
    Lane: Byte0 Byte1 Byte2 Byte3 Low High Word;
    Reader: Load Send;
    Region: Ram Device;
    Visit: Fetch Send Load Store;
    Position: First Later;
    /// Cycles from the rise of an interrupt line to the retirement of a send.
    Lead: Lead0 Lead1 Lead2 Lead3 Lead4 Lead5 Lead6 Lead7 InLine;
    /// Where a word came from: the data cache, a store just before, or memory.
    Source: Cache Store Memory;
    Claim: Claimed Completed Filled;
    Half: First Second;
    Rounding: Even Zero Down Up Away Dynamic;
    Exception: Inexact Underflow Overflow ByZero Invalid;
    FloatSource: Computed Loaded;
    FloatUse: First Second Third Stored;
    Before: Plain Line EmptyLine Jump Mret Csr Fence;
}

/// Declares the groups: a method of `Counts` for each, which counts a hit, and the list of all bins.
macro_rules! plan {
    ($($group:ident($($name:ident: $axis:ty),*) $(if $possible:expr)?;)*) => {
        #[allow(non_camel_case_types)]
        enum Group { $($group),* }

        const SIZES: &[usize] = &[$(1 $(* <$axis>::ALL.len())*),*];

        impl Counts {
            $(#[inline]
            pub fn $group(&mut self, $($name: $axis),*) {
                const START: usize = start(Group::$group as usize);
                let mut index = 0;
                $(index = index * <$axis>::ALL.len() + $name.index();)*
                self.0[START + index] += 1;
            })*
        }

        /// For each place in `Counts`, the name of its bin if it has one.
        fn names() -> Vec<Option<String>> {
            let mut names = Vec::new();
            $(plan!(@each [$($name: $axis),*] {
                let values = [$(format!("{:?}", $name)),*].join(" ");
                names.push((true $(&& $possible)?).then(|| format!("{}: {values}", stringify!($group))));
            });)*
            names
        }
    };
    (@each [] $body:block) => { $body };
    (@each [$name:ident: $axis:ty $(, $names:ident: $axes:ty)*] $body:block) => {
        for &$name in <$axis>::ALL {
            plan!(@each [$($names: $axes),*] $body);
        }
    };
}

plan! {
    instruction(op: Op, fate: Fate) if match fate {
        Fate::Retired => op.legal_outside_line() && !matches!(op, Op::Ecall | Op::Ebreak),
        Fate::InLine => op.legal_in_line(),
        Fate::Annulled => true,
        Fate::Illegal => !op.legal_outside_line() || op.extension().needs_fpu(),
        Fate::IllegalInLine => !op.legal_in_line(),
    };
    forwarding(from: Producer, to: Consumer, distance: Distance) if
        (to, distance) != (Consumer::Skip, Distance::Next) || !matches!(from, Producer::Link | Producer::Csr | Producer::Tagged | Producer::Float);
    line_hazard(from: Producer, crossing: Crossing, distance: Distance) if match crossing {
        Crossing::Outside => true,
        // The send is a step between the two.
        Crossing::IntoLine => distance != Distance::Next,
        Crossing::WithinLine => !matches!(from, Producer::Link | Producer::Csr | Producer::Tagged | Producer::Float),
        Crossing::OutOfLine => !matches!(from, Producer::Csr | Producer::Tagged | Producer::Float),
    };
    annulled_producer(from: Producer, distance: Distance);
    send(sender: Sender, dispatch: Dispatch, length: Length);
    check(op: Op, passage: Passage) if op.may_send() && op.class() != Class::Send && (op, passage) != (Op::Index, Passage::Fails);
    skipping(skipped: Skipped, dispatch: Dispatch, ending: Ending) if matches!(ending, Ending::LastSlot | Ending::Call | Ending::NotTaken);
    bound(bound: Bound);
    leave(guess: Guess, source: Source);
    first_slot(dispatch: Dispatch, slot: FirstSlot);
    wrong_line(slot: FirstSlot);
    line_end(dispatch: Dispatch, ending: Ending);
    adjacent_sends(first: Dispatch, second: Dispatch);
    site(types: Types);
    refill(reason: Return);
    incident(incident: Incident, victim: Victim) if
        matches!(incident, Incident::InstructionMiss | Incident::Stall) && victim != Victim::Slot
            || incident != Incident::InstructionMiss && victim != Victim::Branch;
    condition(op: Op, truth: Truth) if matches!(op.class(), Class::Branch | Class::TaggedBranch | Class::Skip);
    transfer(transfer: Transfer, guess: Guess);
    tagged(op: Op, tags: Tags) if op.class() == Class::Tagged;
    division(op: Op, operands: Division) if op.class() == Class::Divide;
    access(direction: Direction, lane: Lane, region: Region);
    region(visit: Visit);
    store_to_load(lane: Lane, reader: Reader, distance: Distance) if reader == Reader::Load || lane == Lane::Word;
    claim(kind: Claim, lane: Lane);
    rounding(op: Op, mode: Rounding) if op.format().rounds();
    exception(op: Op, exception: Exception) if can_raise(op, exception);
    float_forwarding(from: FloatSource, to: FloatUse, distance: Distance);
    half_misses(op: Op, half: Half) if matches!(op, Op::Fld | Op::Fsd);
    half_faults(op: Op, half: Half) if matches!(op, Op::Fld | Op::Fsd);
    trap(cause: Cause) if cause != Cause::FailedInLine;
    trap_in_line(cause: Cause, position: Position) if matches!(cause.code(), 0 | 2 | 4..=7 | 26);
    send_trap(sender: Sender, cause: Cause) if matches!(cause.code(), 5 | 24 | 25) || cause.code() == 4 && matches!(sender, Sender::Object | Sender::Unexpected | Sender::FailedCheck);
    interrupt_in_send(dispatch: Dispatch, lead: Lead);
    interrupt_after(cause: Cause, before: Before) if cause.is_interrupt();
}

fn can_raise(op: Op, exception: Exception) -> bool {
    let (format, name) = (op.format(), op.mnemonic().split('.').next().unwrap_or_default());
    let leaves_range = matches!(format, Format::Fused | Format::FloatBinary) || op == Op::FcvtSD;
    match exception {
        Exception::Inexact => format.rounds() && !matches!(op, Op::FcvtDS | Op::FcvtDW | Op::FcvtDWu),
        // A subnormal sum is exact.
        Exception::Underflow => leaves_range && !["fadd", "fsub"].contains(&name),
        Exception::Overflow => leaves_range,
        Exception::ByZero => name == "fdiv",
        Exception::Invalid => format.floats()[1] && format != Format::ToBits && !name.starts_with("fsgnj"),
    }
}

const fn start(group: usize) -> usize {
    if group == 0 { 0 } else { start(group - 1) + SIZES[group - 1] }
}

static NAMES: LazyLock<Vec<Option<String>>> = LazyLock::new(names);

/// The names of all bins.
pub(crate) fn bins() -> Vec<String> {
    NAMES.iter().flatten().cloned().collect()
}

/// A count for every combination of every group, in the plan's order.
pub(super) struct Counts(Vec<u64>);

impl Counts {
    pub fn new() -> Counts {
        Counts(vec![0; NAMES.len()])
    }

    /// The bins that were hit.
    pub fn hits(&self) -> impl Iterator<Item = (&'static str, u64)> {
        NAMES.iter().zip(&self.0).filter_map(|(name, &count)| Some((name.as_deref()?, count)).filter(|_| count > 0))
    }
}
