//! The golden model against QEMU, on random programs.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use picmode_isa::{Class, Instruction, assemble};
use picmode_sim::{Address, Config, Engine, Options};

use crate::image::Image;
use crate::{generate, signature};

const STEPS: usize = 10_000;

fn build(text: &str) -> Image {
    let program = assemble("random.s", text, Config::default().ram_base).unwrap_or_else(|error| panic!("{error}"));
    Image { origin: Address(program.origin), bytes: program.bytes, symbols: program.symbols }
}

fn agree(seeds: Range<u64>) {
    signature::require_qemu();
    // The steps so far, and each operation with whether it left the straight path.
    let seen = Rc::new(RefCell::new((0u64, HashSet::new())));
    for seed in seeds.clone() {
        let text = generate::program(seed, STEPS);
        let (image, sink) = (build(&text), seen.clone());
        let mut options = Options::default();
        options.observer = Some(Box::new(move |_, step| {
            let (steps, operations) = &mut *sink.borrow_mut();
            *steps += 1;
            operations.extend(Instruction::decode(step.word).map(|found| (found.op, step.next_pc != step.pc + 4)));
            Ok(())
        }));
        let expected = signature::from_qemu(&image);
        if let Err(problem) = signature::check(&image, Engine::Model, &Config::default(), options, &expected) {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("qemu-{seed}.s"));
            std::fs::write(&path, text).unwrap();
            panic!("{problem}\nreplay: picmode run --engine model --trace /dev/stdout {}", path.display());
        }
    }
    let (steps, operations) = &*seen.borrow();
    for op in generate::operations() {
        let ways = [false, true].into_iter().filter(|&left| operations.contains(&(op, left))).count();
        assert!(ways > usize::from(op.class() == Class::Branch), "{op:?} was not exercised");
    }
    println!("{} programs and {steps} instructions agree with QEMU", seeds.count());
}

#[test]
fn the_model_agrees_with_qemu() {
    agree(0..4);
}

#[test]
#[ignore = "part of the long run"]
fn the_model_agrees_with_qemu_at_length() {
    agree(4..204);
}

#[test]
fn one_changed_operation_is_noticed() {
    signature::require_qemu();
    let text = generate::program(0, 1000);
    let expected = signature::from_qemu(&build(&text));
    for (right, wrong) in [("mulhsu ", "mulhu "), ("lb ", "lbu "), ("bge ", "bgeu "), ("sh ", "sb "), ("rem ", "remu ")]
    {
        let image = build(&text.replace(right, wrong));
        let verdict = signature::check(&image, Engine::Model, &Config::default(), Options::default(), &expected);
        assert!(verdict.is_err_and(|problem| problem.ends_with("on QEMU")), "{right}");
    }
}
