//! What an instruction of the FPU asks for. Each flag is a question put to the instruction table.

use picmode_isa::{Class, Extension, Format, Op};

use crate::matcher::{Matcher, Pattern};
use crate::prelude::*;

/// With none of the first flags set, it converts between the two precisions.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Operation {
    pub add: Bit,
    /// Also set with `fused`.
    pub multiply: Bit,
    pub fused: Bit,
    pub divide: Bit,
    pub root: Bit,
    /// `fmin` and `fmax`.
    pub choose: Bit,
    pub compare: Bit,
    pub classify: Bit,
    pub to_integer: Bit,
    pub from_integer: Bit,
    pub copy_sign: Bit,
    pub to_bits: Bit,
    pub from_bits: Bit,
    /// It has a second operand.
    pub binary: Bit,
    pub makes_float: Bit,
    /// The operands are singles; the result is.
    pub single_source: Bit,
    pub single: Bit,
    /// The sign of a product changes; that of what is added.
    pub negates_first: Bit,
    pub negates_second: Bit,
    /// The integer has no sign.
    pub natural: Bit,
    /// Tells the kinds of comparison, choice and sign apart.
    pub variant: Bits<2>,
    pub rounding: Bits<3>,
}

#[derive(LogicBlock, Default)]
pub(super) struct OperationDecoder {
    pub word: Signal<In, Word>,
    pub rounding: Signal<In, Bits<3>>,
    pub operation: Signal<Out, Operation>,
    add: Matcher,
    multiply: Matcher,
    fused: Matcher,
    divide: Matcher,
    root: Matcher,
    choose: Matcher,
    compare: Matcher,
    classify: Matcher,
    to_integer: Matcher,
    from_integer: Matcher,
    copy_sign: Matcher,
    to_bits: Matcher,
    from_bits: Matcher,
    binary: Matcher,
    makes_float: Matcher,
    single_source: Matcher,
    single: Matcher,
    negates_first: Matcher,
    negates_second: Matcher,
}

impl OperationDecoder {
    pub fn new() -> Self {
        use Op::*;
        let patterns = |chosen: &dyn Fn(Op) -> bool| {
            let ops = Op::ALL.iter().filter(|op| op.class() == Class::Float && chosen(**op));
            Vec::from_iter(ops.map(|op| Pattern { mask: op.mask(), bits: op.bits() }))
        };
        let when = |holds: &dyn Fn(Op) -> bool| Matcher::separating(&patterns(holds), &patterns(&|op| !holds(op)));
        let one_of = |chosen: &[Op]| when(&|op| chosen.contains(&op));
        let format = |format| when(&|op| op.format() == format);
        OperationDecoder {
            add: one_of(&[FaddS, FsubS, FaddD, FsubD]),
            multiply: when(&|op| op.format() == Format::Fused || op == FmulS || op == FmulD),
            fused: format(Format::Fused),
            divide: one_of(&[FdivS, FdivD]),
            root: one_of(&[FsqrtS, FsqrtD]),
            choose: one_of(&[FminS, FmaxS, FminD, FmaxD]),
            compare: format(Format::FloatTest),
            classify: one_of(&[FclassS, FclassD]),
            to_integer: format(Format::ToInteger),
            from_integer: format(Format::FromInteger),
            copy_sign: one_of(&[FsgnjS, FsgnjnS, FsgnjxS, FsgnjD, FsgnjnD, FsgnjxD]),
            to_bits: one_of(&[FmvXW]),
            from_bits: one_of(&[FmvWX]),
            binary: when(&|op| op.format().floats()[2]),
            makes_float: when(&|op| op.format().floats()[0]),
            single_source: when(&|op| (op.extension() == Extension::F) != matches!(op, FcvtSD | FcvtDS)),
            single: when(&|op| op.extension() == Extension::F),
            negates_first: one_of(&[FnmsubS, FnmaddS, FnmsubD, FnmaddD]),
            negates_second: one_of(&[FsubS, FmsubS, FnmaddS, FsubD, FmsubD, FnmaddD]),
            ..Default::default()
        }
    }
}

impl Logic for OperationDecoder {
    #[hdl_gen]
    fn update(&mut self) {
        self.add.word.next = self.word.val();
        self.multiply.word.next = self.word.val();
        self.fused.word.next = self.word.val();
        self.divide.word.next = self.word.val();
        self.root.word.next = self.word.val();
        self.choose.word.next = self.word.val();
        self.compare.word.next = self.word.val();
        self.classify.word.next = self.word.val();
        self.to_integer.word.next = self.word.val();
        self.from_integer.word.next = self.word.val();
        self.copy_sign.word.next = self.word.val();
        self.to_bits.word.next = self.word.val();
        self.from_bits.word.next = self.word.val();
        self.binary.word.next = self.word.val();
        self.makes_float.word.next = self.word.val();
        self.single_source.word.next = self.word.val();
        self.single.word.next = self.word.val();
        self.negates_first.word.next = self.word.val();
        self.negates_second.word.next = self.word.val();

        self.operation.next.add = self.add.yes.val();
        self.operation.next.multiply = self.multiply.yes.val();
        self.operation.next.fused = self.fused.yes.val();
        self.operation.next.divide = self.divide.yes.val();
        self.operation.next.root = self.root.yes.val();
        self.operation.next.choose = self.choose.yes.val();
        self.operation.next.compare = self.compare.yes.val();
        self.operation.next.classify = self.classify.yes.val();
        self.operation.next.to_integer = self.to_integer.yes.val();
        self.operation.next.from_integer = self.from_integer.yes.val();
        self.operation.next.copy_sign = self.copy_sign.yes.val();
        self.operation.next.to_bits = self.to_bits.yes.val();
        self.operation.next.from_bits = self.from_bits.yes.val();
        self.operation.next.binary = self.binary.yes.val();
        self.operation.next.makes_float = self.makes_float.yes.val();
        self.operation.next.single_source = self.single_source.yes.val();
        self.operation.next.single = self.single.yes.val();
        self.operation.next.negates_first = self.negates_first.yes.val();
        self.operation.next.negates_second = self.negates_second.yes.val();
        self.operation.next.natural = self.word.val().get_bit(20);
        self.operation.next.variant = self.word.val().get_bits::<2>(12);
        self.operation.next.rounding = self.rounding.val();
    }
}
