//! Each form that rust-hdl's own printer miscompiles is either shown here to keep its Rust meaning, or refused.

use std::process::Command;

use rust_hdl_core::prelude::{generate_verilog_unchecked, signed_cast, simulate, unsigned_cast};

use super::{Assertions, export};
use crate::prelude::*;

const FORMS: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Halves {
    low: Bits<8>,
    high: Bits<8>,
}

#[derive(LogicBlock, Default)]
struct Treacherous {
    a: Signal<In, Word>,
    c: Signal<In, Bits<8>>,
    d: Signal<In, Bits<8>>,
    out: [Signal<Out, Word>; FORMS],
    flag: Signal<Local, Bit>,
    later: Signal<Local, Word>,
    halves: Signal<Local, Halves>,
}

impl Logic for Treacherous {
    #[hdl_gen]
    fn update(&mut self) {
        self.flag.next = self.c.val().get_bit(0);
        self.halves.next.low = self.c.val();
        self.halves.next.high = self.d.val();
        self.out[0].next = bit_cast::<32, 1>((self.a.val() & 3 == 2).into());
        self.out[1].next = bit_cast::<32, 1>(((self.c.val() + 1) == 0).into());
        self.out[2].next = bit_cast::<32, 1>((!self.c.val() == 0).into());
        self.out[3].next = bit_cast::<32, 8>((self.c.val() + 200) >> 1);
        self.out[4].next = bit_cast::<32, 8>(self.c.val() + self.d.val());
        self.out[5].next = bit_cast::<32, 8>(!self.c.val());
        self.out[6].next = bit_cast::<32, 8>(self.c.val() << 4);
        self.out[7].next = self.a.val() + !self.flag.val();
        self.out[8].next = self.a.val().replace_bit(3, !self.flag.val());
        self.out[9].next = self.later.val();
        self.later.next = self.a.val() ^ 0x55;
        self.out[10].next = self.a.val().get_bits::<16>(0) * self.a.val().get_bits::<16>(16);
        self.out[11].next = bit_cast::<32, 8>(self.halves.val().high - self.halves.val().low);
    }
}

fn stimuli() -> Vec<(u32, u8, u8)> {
    let edges = [0, 1, 2, 55, 56, 127, 128, 254, 255];
    let pairs = edges.into_iter().flat_map(|c| edges.map(|d| (c, d)));
    (0u32..).zip(pairs).map(|(i, (c, d))| (i.wrapping_mul(0x9e37_79b9), c, d)).collect()
}

/// One row of outputs for each stimulus, from rust-hdl's simulator.
fn in_rust() -> Vec<Vec<u32>> {
    let row = |(a, c, d): (u32, u8, u8)| {
        let mut block = Treacherous::default();
        (block.a.next, block.c.next, block.d.next) = (a.to_bits(), c.to_bits(), d.to_bits());
        assert!(simulate(&mut block, 10));
        block.out.iter().map(|out| out.val().to_u32()).collect()
    };
    stimuli().into_iter().map(row).collect()
}

/// The same from Icarus, for a module called `top` whose outputs are `out{separator}N`.
fn in_icarus(verilog: &str, top: &str, separator: char) -> Vec<Vec<u32>> {
    let ports: String = (0..FORMS).map(|i| format!(", .out{separator}{i}(o[{i}])")).collect();
    let show = format!("#1 for (i = 0; i < {FORMS}; i = i + 1) $write(\"%0d \", o[i]); $display;");
    let steps: String = stimuli().iter().map(|(a, c, d)| format!("a = 32'd{a}; c = {c}; d = {d}; {show}\n")).collect();
    let bench = format!(
        "module bench; reg [31:0] a; reg [7:0] c, d; wire [31:0] o [0:{FORMS}]; integer i;\n\
         {top} block(.a(a), .c(c), .d(d){ports}); initial begin\n{steps}end endmodule\n{verilog}"
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bench.v"), bench).unwrap();
    let run = |program: &str, argument: &str| {
        let output =
            Command::new(program).arg(argument).current_dir(folder.path()).output().expect("Icarus is installed");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    run("iverilog", "bench.v");
    let row = |line: &str| line.split_whitespace().map(|value| value.parse().unwrap_or(u32::MAX)).collect();
    run("vvp", "a.out").lines().map(row).collect()
}

#[test]
fn expressions_mean_in_verilog_what_they_mean_in_rust() {
    let verilog = export(&Treacherous::default(), "test", "block", Assertions::Kept).unwrap();
    assert_eq!(in_icarus(&verilog, "test_block", '_'), in_rust());
}

#[test]
fn the_same_comparison_catches_rust_hdls_own_printer() {
    let (wrong, right) = (in_icarus(&generate_verilog_unchecked(&Treacherous::default()), "top", '$'), in_rust());
    let differs = |form: &usize| wrong.iter().zip(&right).any(|(wrong, right)| wrong[*form] != right[*form]);
    assert_eq!((0..FORMS).filter(differs).collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11]);
}

const LIMIT: u64 = 3;

macro_rules! refused {
    ($($test:ident $message:literal { $($update:tt)* })*) => {$(
        #[test]
        fn $test() {
            #[derive(LogicBlock, Default)]
            struct Faulty {
                a: Signal<In, Bits<8>>,
                out: Signal<Out, Halves>,
                held: DFF<Bits<8>>,
            }
            impl Logic for Faulty {
                $($update)*
            }
            let error = export(&Faulty::default(), "test", "block", Assertions::Kept).unwrap_err().to_string();
            assert!(error.contains($message), "{error}");
        }
    )*};
}

refused! {
    an_undriven_field_is_refused "out_high is not assigned" {
        #[hdl_gen] fn update(&mut self) { self.out.next.low = self.a.val(); }
    }
    a_latch_is_refused "out_low is not assigned" {
        #[hdl_gen] fn update(&mut self) { if self.a.val().any() { self.out.next.low = 1.into(); } }
    }
    a_value_made_only_of_itself_is_refused "out_low is not assigned" {
        #[hdl_gen] fn update(&mut self) { self.out.next.low = self.out.val().low + 1; }
    }
    reading_back_an_input_is_refused "read back" {
        #[hdl_gen] fn update(&mut self) { self.out.next.low = self.held.d.val(); }
    }
    a_slice_out_of_range_is_refused "lie outside" {
        #[hdl_gen] fn update(&mut self) { self.out.next.low = self.a.val().get_bits::<8>(1); }
    }
    a_rust_constant_is_refused "LIMIT is no signal" {
        #[hdl_gen] fn update(&mut self) { self.out.next.low = self.a.val() + LIMIT; }
    }
    a_literal_too_wide_is_refused "does not fit" {
        #[hdl_gen] fn update(&mut self) { self.out.next.low = self.a.val() + 256; }
    }
    signed_arithmetic_is_refused "signed casts" {
        #[hdl_gen] fn update(&mut self) { self.out.next.low = unsigned_cast(signed_cast(self.a.val())); }
    }
    a_variable_bit_position_is_refused "not constant" {
        #[hdl_gen] fn update(&mut self) { self.out.next.low = self.a.val().get_bits::<8>(self.a.val().index()); }
    }
}

#[test]
fn a_value_that_is_built_in_steps_keeps_them_all() {
    #[derive(LogicBlock, Default)]
    struct Steps {
        a: Signal<In, Bits<8>>,
        out: Signal<Out, Bits<8>>,
    }
    impl Logic for Steps {
        #[hdl_gen]
        fn update(&mut self) {
            self.out.next = 1.into();
            self.out.next = self.out.val() + self.a.val();
        }
    }
    let text = export(&Steps::default(), "test", "block", Assertions::Kept).unwrap();
    assert!(text.contains("out = 8'd1;\n        out = out + a;"), "{text}");
}

#[derive(LogicBlock, Default)]
struct Guarded {
    a: Signal<In, Bits<8>>,
    out: Signal<Out, Bit>,
    assert_odd_is_small: Assertion,
}

impl Logic for Guarded {
    #[hdl_gen]
    fn update(&mut self) {
        if self.a.val().get_bit(0) {
            self.assert_odd_is_small.next = !(self.a.val() + 1).get_bit(7);
        }
        self.out.next = (self.a.val() + 2).get_bit(1);
    }
}

#[test]
fn an_assertion_holds_where_it_is_not_made_and_leaves_no_trace_when_dropped() {
    let text = |assertions| export(&Guarded::default(), "test", "block", assertions).unwrap();
    let (kept, dropped) = (text(Assertions::Kept), text(Assertions::Dropped));
    assert!(kept.contains("assert_odd_is_small = 1'd1;\n        if (a[0])"), "{kept}");
    assert!(kept.contains("`PICMODE_ASSERT(odd_is_small, assert_odd_is_small)"), "{kept}");
    assert!(!dropped.contains("odd_is_small") && !dropped.contains("a + 8'd1"), "{dropped}");
}
