//! The order of the passes at each level, and how bold a compile may be after what its function has been through.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use picmode_isa::pic::Type;

use super::build;
use super::ir::{self, Graph, Op};
use super::machine::{allocate, check, emit};
use super::passes::hoist::Guards;
use super::passes::{dead, escape, fold, hoist, loads, lower, narrow, number, schedule, select, tidy, unbox};
use super::units::{Status, Unit};
use crate::som::bytecode::Index;
use crate::vm::asm::Asm;
use crate::vm::functions::FunctionId;
use crate::vm::{Fallible, Stop, Vm, fail};
use crate::{Compilation, Level};

/// After this many failures, code has the paths that have never run too, and after more it guesses no type.
const STOPS_PRUNING: u32 = 12;
const STOPS_GUESSING: u32 = 18;
/// An object inside this many others stays.
const MAX_ROUNDS: usize = 6;

/// The middle of a function, at which code takes over an activation.
pub struct Start {
    pub at: Index,
    /// For each slot and stack position, the type to expect there.
    pub types: Vec<Option<Type>>,
}

pub struct Plan {
    pub function: FunctionId,
    pub start: Option<Start>,
    pub level: Level,
    pub prunes: bool,
    pub speculates: bool,
    /// Whether the short test of a tag will do, which fails for the lowest integers too.
    pub trusts_floor: bool,
    guards: Guards,
    /// The functions whose blocks escape with a `^`, so that each needs a frame of its own.
    pub real_homes: Vec<FunctionId>,
}

/// Code that is ready to install.
pub struct Compiled {
    pub unit: Rc<Unit>,
    pub asm: Asm,
    pub report: Compilation,
}

struct Pipeline<'v, 'm> {
    vm: &'v mut Vm<'m>,
    name: String,
    is_top: bool,
}

impl Vm<'_> {
    /// `None` if the function turns out not to compile, which then stays so.
    pub(super) fn compile(
        &mut self,
        function: FunctionId,
        mut start: Option<Start>,
        level: Level,
    ) -> Fallible<Option<Compiled>> {
        let history = self.jit.history(function);
        start.iter_mut().filter(|_| history.early_failures > 0).for_each(|start| start.types.fill(None));
        let plan = Plan {
            function,
            start,
            level,
            prunes: history.failures < STOPS_PRUNING,
            speculates: history.failures < STOPS_GUESSING,
            trusts_floor: history.control_failures == 0,
            guards: [Guards::Likely, Guards::Certain, Guards::None][history.early_failures.min(2) as usize],
            real_homes: Vec::new(),
        };
        let name = self.title_of(function, plan.start.as_ref().map(|start| start.at));
        match (Pipeline { vm: self, name, is_top: level == Level::Two }).run(plan) {
            Ok(compiled) => Ok(Some(compiled)),
            Err(Stop::NoRoom(_)) => Ok(None),
            // Such as a callee that is too long, which the program may never call.
            Err(Stop::Error(error)) if matches!(*error, crate::Error::Limit(_)) => {
                self.jit.exclude(function);
                self.log(function, format_args!("is left to the copier: {error}")).map(|()| None)
            }
            Err(stop) => Err(stop),
        }
    }
}

impl Pipeline<'_, '_> {
    fn run(mut self, mut plan: Plan) -> Fallible<Compiled> {
        let began = Instant::now();
        let (graph, assumptions, inlined) = loop {
            let built = build::run(self.vm, &plan)?;
            let graph = self.pass("build", built.graph, |graph| graph)?;
            let graph = self.high(graph, plan.guards)?;
            let before = plan.real_homes.len();
            plan.real_homes.extend(graph.insts().filter_map(|inst| match inst.op {
                Op::OpenHome { function, outermost: false } => Some(function),
                _ => None,
            }));
            if plan.real_homes.len() == before {
                break (graph, built.assumptions, built.inlined);
            }
        };
        if self.is_top && plan.start.is_none() {
            let size = graph.insts().filter(|inst| !matches!(inst.op, Op::Jump | Op::Assume | Op::Checkpoint)).count();
            self.vm.jit.histories.entry(plan.function).or_default().size = Some(size);
        }
        let graph = self.low(graph)?;
        let (Plan { function, level, .. }, start) = (&plan, plan.start.as_ref().map(|start| start.at));
        let unit = Rc::new(Unit {
            function: *function,
            start,
            level: *level,
            assumptions,
            status: Cell::new(Status::Current),
        });
        let asm = emit::run(self.vm, &graph, &unit)?;
        let report = Compilation {
            method: self.name,
            level: *level,
            bytecodes: self.vm.outline(*function).code.ops.len(),
            inlined: inlined.len(),
            code_bytes: asm.size(),
            host_time: began.elapsed(),
        };
        Ok(Compiled { unit, asm, report })
    }

    fn checked(&mut self, pass: &str, graph: Graph, check: fn(&Graph) -> Result<(), String>) -> Fallible<Graph> {
        self.vm.jit.journal.dump(&self.name, pass, &graph)?;
        let verifies = cfg!(debug_assertions) || self.vm.options.jit_dump.is_some();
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

    fn low(&mut self, graph: Graph) -> Fallible<Graph> {
        let dispatch = self.vm.dispatch.sends;
        let mut graph = self.passes(graph, &[("lower", &lower::run), ("fold", &fold::run)])?;
        if self.is_top {
            graph =
                self.passes(graph, &[("number", &number::run), ("hoist", &|graph| hoist::run(graph, Guards::None))])?;
        }
        graph = self.passes(graph, &[("dead", &dead::run), ("select", &|graph| select::run(graph, dispatch))])?;
        if self.is_top {
            graph = self.passes(graph, &[("number", &number::run), ("schedule", &schedule::run)])?;
        }
        self.checked("allocate", allocate::run(graph), check::run)
    }
}
