//! Random programs give the same under the copier and under two modes drawn at random.
//!
//! `PICMODE_PROGRAMS=FIRST..END` chooses the seeds.

use picmode_runtime::{Arithmetic, Dispatch, Framing, Jit, Layout, Level, Options, Replace};

use crate::{Program, free_compiles, generate};

fn seeds() -> std::ops::Range<u64> {
    let range = std::env::var("PICMODE_PROGRAMS").unwrap_or("0..200".to_owned());
    let (first, end) = range.split_once("..").expect("PICMODE_PROGRAMS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

fn draw(rng: &mut fastrand::Rng, options: &mut Options) {
    options.jit = rng.choice([Jit::Adaptive, Jit::Eager]).unwrap();
    options.replace = rng.choice([Replace::AtCall, Replace::AtReturn, Replace::Preemptive]).unwrap();
    options.level = rng.choice([None, None, Some(Level::One), Some(Level::Two)]).unwrap();
    options.dispatch = rng.choice([Dispatch::Pic, Dispatch::Software]);
    options.arithmetic = rng.choice([None, None, None, Some(Arithmetic::Tagged), Some(Arithmetic::Software)]).unwrap();
    if rng.u32(..8) == 0 {
        options.jit = Jit::Off;
        options.layout = rng.choice([Layout::Method, Layout::Block, Layout::Merge, Layout::Profile]).unwrap();
        options.activation = rng.choice([Framing::Eager, Framing::Lazy, Framing::Cloned]).unwrap();
    }
    options.heap_bytes = rng.choice([6 << 10, 8 << 10, 1 << 20]);
    options.collect_always = rng.u32(..12) == 0;
    options.dna = free_compiles();
}

#[test]
fn random_programs_print_the_same_in_every_mode() {
    let (mut ended, mut totals) = (0, [0; 5]);
    for seed in seeds() {
        let (source, mut rng) = (generate::program(seed), fastrand::Rng::with_seed(!seed));
        let mut program = Program::new(&[&[&*source][..], &generate::HELPERS].concat());
        let plain = program.run(|_| ());
        assert!(
            !plain.output.is_empty() || plain.outcome.statistics.methods_compiled > 2,
            "{seed}: {:?}",
            plain.seen()
        );
        ended += usize::from(matches!(plain.outcome.result, Ok(0)));
        for _ in 0..2 {
            // In the least RAM the code cache fills, and in other places no register is a floor for pointers.
            (program.config.ram_bytes, program.config.ram_base) = rng
                .choice([(32 << 20, 1 << 31), (32 << 20, 1 << 31), (128 << 10, 1 << 31), (32 << 20, 1 << 30)])
                .unwrap();
            let (mut drawn, is_small) = (String::new(), program.config.ram_bytes < 1 << 20);
            let run = program.run(|options| {
                draw(&mut rng, options);
                options.heap_bytes = options.heap_bytes.filter(|_| !is_small);
                drawn = format!("{options:?}");
            });
            let context = format!("seed {seed}, RAM {:#x}, {drawn}\n{source}", program.config.ram_bytes);
            assert_eq!(run.seen(), plain.seen(), "{context}");
            assert_eq!(run.errors, plain.errors, "{context}");
            let host = run.outcome.statistics;
            let counts =
                [host.optimized_methods, host.deoptimizations, host.replacements, host.collections, host.code_reclaims];
            totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        }
    }
    let programs = seeds().count();
    println!(
        "{programs} programs, {ended} without an error; optimised, deoptimised, replaced, collected, reclaimed: {totals:?}"
    );
    if programs >= 100 {
        assert!(
            ended > programs * 3 / 4 && totals[..4].iter().all(|&total| total > programs as u64),
            "{ended} {totals:?}"
        );
    }
}
