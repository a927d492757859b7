//! The order of the passes at each level.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use super::build::parser;
use super::machine::{allocate, check, emit};
use super::passes::{
    addresses, barriers, dead, delay, escape, fold, hoist, loads, lower, narrow, number, schedule, select, tidy, unbox,
};
use super::plan::Plan;
use super::unit::{Status, Unit};
use crate::abi::types;
use crate::choices::Level;
use crate::code::Asm;
use crate::error::{Fallible, fail};
use crate::feedback::Feedback;
use crate::ir::{self, Graph, Op};
use crate::optimiser::passes::hoist::Guards;
use crate::outcome::Compilation;
use crate::primitive::Context;
use crate::program::Variant;

/// An object inside this many others stays.
const MAX_ROUNDS: usize = 6;

/// Code that is ready to install.
pub struct Compiled {
    pub unit: Rc<Unit>,
    pub asm: Asm,
    pub report: Compilation,
    /// In instructions of HIR.
    pub size: usize,
}

struct Pipeline<'a> {
    name: String,
    is_top: bool,
    dump: Option<&'a mut String>,
}

/// With `dump`, each graph after each pass is added to that, and the verifiers run in a release build too.
pub fn compile(context: Context, feedback: &Feedback, mut plan: Plan, dump: Option<&mut String>) -> Fallible<Compiled> {
    let (began, program, &Plan { function, level, .. }) = (Instant::now(), context.program, &plan);
    let (start, mut name) = (plan.start.as_ref().map(|start| start.at), program.describe(function));
    start
        .into_iter()
        .for_each(|at| name += &format!(" from line {}", program.activation(program.origin((function, at))).line));
    let mut pipeline = Pipeline { name, is_top: level == Level::Two, dump };
    let (graph, assumptions, inlined) = loop {
        let built = parser::run(context, feedback, &plan);
        let graph = pipeline.pass("build", built.graph, |graph| graph)?;
        let graph = pipeline.high(graph, plan.guards)?;
        let before = plan.real_homes.len();
        plan.real_homes.extend(graph.insts().filter_map(|inst| match inst.op {
            Op::OpenHome { function, outermost: false } => Some(function),
            _ => None,
        }));
        if plan.real_homes.len() == before {
            break (graph, built.assumptions, built.inlined);
        }
    };
    let size = graph.insts().filter(|inst| !matches!(inst.op, Op::Jump | Op::Assume | Op::Checkpoint)).count();
    let graph = pipeline.low(graph, context.sequences.named_by_guard(&[types::ARRAY]).is_some())?;
    let unit = Rc::new(Unit { function, start, level, assumptions, status: Cell::new(Status::Current) });
    let (asm, bytecodes) = (emit::run(context, &graph, &unit), program[function].analysed(Variant::Fast).0.ops.len());
    let (method, code_bytes, host_time) = (pipeline.name, asm.size(), began.elapsed());
    Ok(Compiled { unit, asm, size, report: Compilation { method, level, bytecodes, inlined, code_bytes, host_time } })
}

impl Pipeline<'_> {
    fn checked(&mut self, pass: &str, graph: Graph, check: fn(&Graph) -> Result<(), String>) -> Fallible<Graph> {
        if let Some(dump) = &mut self.dump {
            **dump += &format!("== {}: {:?}, after {pass}\n{graph}\n", self.name, graph.stage);
        }
        let verifies = cfg!(debug_assertions) || self.dump.is_some();
        match verifies.then(|| check(&graph)) {
            Some(Err(problem)) => fail(format!("internal error: in {}, after {pass}: {problem}", self.name)),
            _ => Ok(graph),
        }
    }

    fn pass(&mut self, name: &str, graph: Graph, pass: impl FnOnce(Graph) -> Graph) -> Fallible<Graph> {
        self.checked(name, tidy::run(pass(graph)), ir::verify)
    }

    fn passes(&mut self, graph: Graph, passes: &[(&str, &dyn Fn(Graph) -> Graph)]) -> Fallible<Graph> {
        passes.iter().try_fold(graph, |graph, (name, pass)| self.pass(name, graph, pass))
    }

    fn without_objects(&mut self, graph: Graph) -> Fallible<Graph> {
        let mut graph = self.passes(graph, &[("fold", &fold::run), ("dead", &dead::run)])?;
        for _ in 0..MAX_ROUNDS {
            if escape::unseen(&graph).is_empty() {
                break;
            }
            graph = self.passes(graph, &[("escape", &escape::run), ("dead", &dead::run)])?;
        }
        Ok(graph)
    }

    fn high(&mut self, graph: Graph, guards: Guards) -> Fallible<Graph> {
        let graph = self.without_objects(graph)?;
        if !self.is_top {
            return self.pass("narrow", graph, narrow::run);
        }
        let graph =
            self.passes(graph, &[("loads", &loads::run), ("number", &number::run), ("narrow", &narrow::run)])?;
        let allocates = graph.insts().any(|inst| matches!(inst.op, Op::New(_)));
        let graph = match allocates {
            true => {
                let passes: [(&str, &dyn Fn(Graph) -> Graph); 4] =
                    [("unbox", &unbox::run), ("fold", &fold::run), ("dead", &dead::run), ("sink", &unbox::sink)];
                let graph = self.passes(graph, &passes)?;
                self.without_objects(graph)?
            }
            false => graph,
        };
        let hoist = |graph| hoist::run(graph, guards);
        self.passes(
            graph,
            &[
                ("hoist", &hoist),
                ("loads", &loads::run),
                ("number", &number::run),
                ("narrow", &narrow::run),
                ("dead", &dead::run),
            ],
        )
    }

    fn low(&mut self, graph: Graph, guards_name_types: bool) -> Fallible<Graph> {
        let lower = |graph| lower::run(graph, guards_name_types);
        let mut graph = self.passes(graph, &[("lower", &lower), ("fold", &fold::run)])?;
        if self.is_top {
            graph =
                self.passes(graph, &[("number", &number::run), ("hoist", &|graph| hoist::run(graph, Guards::None))])?;
        }
        graph = self.pass("dead", graph, dead::run)?;
        if self.is_top {
            graph = self.pass("delay", graph, delay::run)?;
        }
        graph = self.pass("select", graph, select::run)?;
        if self.is_top {
            graph = self.pass("number", graph, number::run)?;
        }
        graph = self.passes(graph, &[("barriers", &barriers::run), ("addresses", &addresses::run)])?;
        if graph.services.groups.index {
            graph = self.pass("dead", graph, dead::run)?;
        }
        if self.is_top {
            graph = self.pass("schedule", graph, schedule::run)?;
        }
        self.checked("allocate", allocate::run(graph), check::run)
    }
}
