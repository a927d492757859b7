//! The parts of a program.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use super::analysis::Analysis;
use super::bytecode::{Bytecode, Index, Variant};
use super::ids::{ClassId, FunctionId, MethodId, PrimitiveId};
use crate::abi::{Address, Type, Value};

/// A class or a metaclass.
pub struct Class {
    pub name: Rc<str>,
    pub(super) superclass: Option<ClassId>,
    pub(super) methods: HashMap<Rc<str>, MethodId>,
    /// Inherited ones first.
    pub fields: Rc<[Rc<str>]>,
    /// The type of its plain instances.
    pub instances: Type,
    /// What stands for it and for its name on the core, once the front end has made those.
    pub object: Value,
    pub symbol: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Implementation {
    Function(FunctionId),
    Primitive(PrimitiveId),
    /// The primitive that runs its receiver, if that is a block with as many arguments.
    Block(PrimitiveId),
}

/// A method never changes. A class changes by getting another.
pub struct Method {
    pub holder: ClassId,
    pub selector: Rc<str>,
    pub arguments: usize,
    pub implementation: Implementation,
    pub file: Rc<Path>,
    pub source_line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capture {
    Receiver,
    Cell,
    Value,
}

/// A method's or a block's code. It has no bytecode until the front end translates it, at the latest for its first call.
pub struct Function {
    /// The method that it is, or is written in.
    pub method: MethodId,
    /// The words of a block's closures. `None` for a method.
    pub captures: Option<Vec<Capture>>,
    pub(super) variants: [Option<Box<Translated>>; 2],
}

type Translated = (Bytecode, OnceCell<Analysis>);

impl Function {
    pub fn code(&self, variant: Variant) -> Option<&Bytecode> {
        self.variants[variant as usize].as_ref().map(|translated| &translated.0)
    }

    /// Of a variant that has been translated.
    pub fn analysed(&self, variant: Variant) -> (&Bytecode, &Analysis) {
        let (code, analysis) = self.variants[variant as usize].as_deref().expect("what has run is translated");
        (code, analysis.get_or_init(|| Analysis::of(code)))
    }
}

#[derive(Clone, Copy, Default)]
pub struct TypeInfo {
    /// `None` for cells, which programs never see.
    pub class: Option<ClassId>,
    pub block: Option<FunctionId>,
    /// The class whose object has this type.
    pub describes: Option<ClassId>,
    pub has_instances: bool,
}

/// Two words: the value, which is 0 while the global is unbound, and a flag that tells that from a bound 0.
pub struct Global {
    pub name: Rc<str>,
    pub address: Address,
    pub is_bound: bool,
    /// The value, if it never moves and the global has had no other.
    pub steady: Option<Value>,
}

/// What never changes of an object that never moves.
#[derive(Clone, Copy)]
pub struct Constant {
    pub ty: Type,
    /// The words after the header: a length, and a double's halves or a string's first characters.
    pub words: [u32; 3],
}

/// Where the search for a method starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lookup {
    Receiver,
    From(Option<ClassId>),
    Above(ClassId),
    Exactly(MethodId),
}

/// What a send to one type runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Function(FunctionId),
    Primitive(MethodId, PrimitiveId),
}

/// The source that some code stands for.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub method: MethodId,
    /// `None` in a primitive.
    pub bytecode: Option<(FunctionId, Variant, Index)>,
}

/// An op of a function's fast variant.
pub type Position = (FunctionId, Index);
