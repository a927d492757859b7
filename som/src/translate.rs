//! Gives methods and blocks their bytecode.
//!
//! A block that names an unbound global must capture `self`, so a method waits for its first call, when the most are
//! bound. A short one without blocks is translated as its class is loaded, for the compilers to see.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use picmode_runtime::abi::{Type, Value};
use picmode_runtime::error::Fallible;
use picmode_runtime::program::{Capture, Class, FunctionId, GlobalId, Index, MethodId, Op, Variant};

use crate::compiler::emitter::Compiled;
use crate::compiler::generate::compile;
use crate::compiler::resolve::{Surroundings, resolve};
use crate::compiler::tree::{Captured, Holder, Scope, Unit, Var};
use crate::loader::{Loader, Statics};
use crate::syntax::ast::{Expr, ExprKind, Literal};

/// In nodes of syntax. No longer method fits a line.
const SHORT: usize = 24;
/// The free bytes among the statics above which literals are made that may never be needed.
const PLENTY: u32 = 256 << 10;

#[derive(Default)]
pub struct Translator {
    pub standard: Vec<&'static str>,
    units: HashMap<FunctionId, Unit>,
    /// By the address of the scope, which `units` keeps alive.
    blocks: HashMap<(*const Scope, Vec<Captured>), Type>,
    /// For each method whose activations `halt` can show, its own scope.
    shown: HashMap<MethodId, Rc<Scope>>,
    /// At each op of those that can call, the variables in scope.
    pub variables: HashMap<(FunctionId, Variant, Index), Variables>,
}

pub type Variables = Vec<(Rc<str>, Holder)>;

struct Around<'a, 'i, 'm> {
    statics: &'a mut Statics<'i, 'm>,
    rebound: &'a BTreeSet<String>,
    standard: &'a [&'static str],
    may_halt: bool,
}

impl Surroundings for Around<'_, '_, '_> {
    fn is_bound(&self, name: &str) -> bool {
        let program = &self.statics.program;
        program.global_named(name).is_some_and(|global| program[global].is_bound) && !self.rebound.contains(name)
    }

    fn is_standard(&self, selector: &str) -> bool {
        self.standard.contains(&selector)
    }

    fn may_halt(&self) -> bool {
        self.may_halt
    }

    fn global(&mut self, name: &str) -> Fallible<GlobalId> {
        self.statics.program.global(self.statics.memory, name)
    }

    fn literal(&mut self, literal: &Literal) -> Fallible<Value> {
        self.statics.symbols.literal(self.statics.program, self.statics.memory, literal)
    }
}

/// A block or a long literal counts as too many. So does any that takes room, unless that `is_plenty`.
fn nodes(expression: &Expr, is_plenty: bool) -> usize {
    let (bytes, count) = ((expression.span.end - expression.span.start) as usize, |inner| nodes(inner, is_plenty));
    match &expression.kind {
        ExprKind::Literal(literal) if is_plenty || matches!(literal, Literal::Integer(_)) => bytes.div_ceil(4),
        ExprKind::Literal(_) | ExprKind::Block(_) => SHORT,
        ExprKind::Variable(_) => 1,
        ExprKind::Assign { value, .. } => 1 + count(value),
        ExprKind::Send { receiver, arguments, .. } => 1 + count(receiver) + arguments.iter().map(count).sum::<usize>(),
    }
}

impl Translator {
    pub fn translate_short(&mut self, loader: &mut Loader, statics: &mut Statics) -> Fallible<()> {
        let mut recent = std::mem::take(&mut loader.recent);
        // A class that has failed to load may leave its superclass to be used before this is called.
        recent.retain(|method| loader.syntax.contains_key(method));
        for method in recent {
            let (body, region) = (&loader.syntax[&method].0.body, &statics.memory.map.statics);
            let is_plenty = region.free() > PLENTY.max(region.size() / 2);
            let statements = body.iter().flat_map(|body| body.statements.iter().chain(body.result.as_deref()));
            let is_short = statements.map(|statement| nodes(statement, is_plenty)).sum::<usize>() < SHORT;
            if let Some(function) = statics.program.function_of(method).filter(|_| is_short) {
                self.translate(loader, statics, function, Variant::Fast)?;
            }
        }
        Ok(())
    }

    pub fn translate(
        &mut self,
        loader: &mut Loader,
        statics: &mut Statics,
        function: FunctionId,
        variant: Variant,
    ) -> Fallible<()> {
        let method = statics.program[function].method;
        if !self.units.contains_key(&function) {
            let (syntax, source) = &loader.syntax[&method];
            let Class { name, fields, .. } = &statics.program[statics.program[method].holder];
            let holder = (&*name.clone(), &*fields.clone());
            let scope = resolve(
                syntax,
                source,
                holder,
                &mut Around { statics, rebound: &loader.rebound, standard: &self.standard, may_halt: loader.may_halt },
            )?;
            self.shown.extend(loader.may_halt.then(|| (method, scope.clone())));
            self.units.insert(function, Unit { scope, captures: None });
            loader.syntax.remove(&method);
        }
        let names = self.shown.get(&method).map(|scope| &scope.names);
        let Compiled { mut code, blocks, visible } =
            compile(statics.program, &self.units[&function], variant, names.is_some());
        for (at, variables) in visible {
            let named = variables.into_iter().filter_map(|(var, holder)| Some((names?.get(&var)?.clone(), holder)));
            self.variables.insert((function, variant, at), named.collect());
        }
        for (at, block) in blocks {
            code.ops[at] =
                Op::NewBlock { captures: block.scope.free.len(), ty: self.block(loader, statics, method, block)? };
        }
        // Only a guard can lead to the general variant.
        if code.guards.is_empty() && statics.program[function].captures.is_none() {
            self.units.remove(&function);
        }
        statics.program.define(function, variant, code);
        Ok(())
    }

    /// The type of a block literal's closures.
    fn block(&mut self, loader: &mut Loader, statics: &mut Statics, method: MethodId, block: Unit) -> Fallible<Type> {
        let key = (Rc::as_ptr(&block.scope), block.captures.clone().unwrap_or_default());
        if let Some(&ty) = self.blocks.get(&key) {
            return Ok(ty);
        }
        let kind = |captured: &Captured| match captured.var {
            _ if captured.in_cell => Capture::Cell,
            Var::SELF => Capture::Receiver,
            _ => Capture::Value,
        };
        let class = statics.program.block_classes[block.scope.parameters.len().min(3)];
        let (function, ty) =
            statics.program.new_block(statics.memory, method, class, key.1.iter().map(kind).collect())?;
        self.units.insert(function, block);
        self.translate(loader, statics, function, Variant::Fast)?;
        Ok(*self.blocks.entry(key).or_insert(ty))
    }
}
