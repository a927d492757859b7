//! A primitive's forms. A front end declares each primitive once, as a row of its table, with its fallback on the host.
//!
//! Each form is made for one type of receiver, does a common case, and leaves the operands untouched otherwise. So a
//! primitive needs none of them, and the host also reports every misuse.

use std::rc::Rc;

use crate::abi::{Reg, Type};
use crate::code::{Asm, Body, Label, Safepoint, Services};
use crate::dispatch::Sequences;
use crate::error::Fallible;
use crate::ir::{self, Answers, CallSite, GraphBuilder, Path, Types};
use crate::program::Program;
use crate::routines::numbers::kernels::Kernels;

/// What a line is made of. A form that has none for the type returns `None`.
pub struct Inline<'a> {
    pub program: &'a Program,
    pub services: &'a Services,
    pub ty: Type,
    pub operands: &'a [Reg],
    pub result: Reg,
}

/// What a routine is made of. It is called like a method, comes after the line's body, and runs on into `host`.
pub struct Routine<'a, 'm> {
    pub program: &'a Program,
    pub sequences: &'a Sequences,
    pub kernels: Kernels<'a, 'm>,
    pub ty: Type,
    pub safepoint: &'a Safepoint,
    pub host: Label,
    /// To be set by a routine that makes instances of a class.
    pub makes: Option<Type>,
}

type LineForm = dyn Fn(&mut Body, &Inline) -> Option<()>;
type RoutineForm = dyn Fn(&mut Asm, &mut Routine) -> Fallible<()>;
/// Returns the answers, and the path that is left for the routine.
type OptimisedForm = dyn Fn(&mut GraphBuilder, &CallSite, Type, Path) -> (Answers, Option<Path>);

/// What the optimiser may take a primitive to mean, whatever its receiver.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Identity,
    /// False for an argument that is no number.
    NumericEquality,
}

#[derive(Clone, Default)]
pub struct Primitive {
    pub line: Option<Rc<LineForm>>,
    pub routine: Option<Rc<RoutineForm>>,
    pub optimised: Option<Rc<OptimisedForm>>,
    /// What it answers, if it changes no variable, runs no method and makes no code invalid.
    pub quiet: Option<Types>,
    pub meaning: Option<Meaning>,
    /// One routine serves all the types that have no line.
    pub ignores_type: bool,
}

impl Primitive {
    pub fn line(&mut self, form: impl Fn(&mut Body, &Inline) -> Option<()> + 'static) -> &mut Primitive {
        self.line = Some(Rc::new(form));
        self
    }

    pub fn routine(&mut self, form: impl Fn(&mut Asm, &mut Routine) + 'static) -> &mut Primitive {
        self.routine = Some(Rc::new(move |asm, routine| {
            form(asm, routine);
            Ok(())
        }));
        self
    }

    /// For a line that suits the types which pass `suits`.
    pub fn line_for(&mut self, suits: fn(Type) -> bool, form: impl Fn(&mut Body, &Inline) + 'static) -> &mut Primitive {
        self.line(move |body, it| suits(it.ty).then(|| form(body, it)))
    }

    /// For a form that has one path. If it answers `None` it has added nothing, and the routine is called.
    pub fn optimised(
        &mut self,
        form: impl Fn(&mut GraphBuilder, &CallSite, Type, &mut Path) -> Option<ir::Value> + 'static,
    ) -> &mut Primitive {
        self.optimised = Some(Rc::new(move |builder, site, ty, mut path| match form(builder, site, ty, &mut path) {
            Some(answer) => (vec![(path, answer)], None),
            None => (Answers::new(), Some(path)),
        }));
        self
    }

    pub fn quiet(&mut self, answers: Types) -> &mut Primitive {
        self.quiet = Some(answers);
        self
    }

    pub fn body(&self, inline: &Inline) -> Option<Body> {
        let mut body = Body::default();
        self.line.as_ref()?(&mut body, inline).map(|()| body)
    }
}

/// All that a compiler reads, apart from feedback.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub program: &'a Program,
    pub primitives: &'a [Primitive],
    pub sequences: &'a Sequences,
}
