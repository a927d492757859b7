//! All that the front end knows besides the program.

use std::collections::HashMap;

use picmode_runtime::abi::Value;
use picmode_runtime::program::{ClassId, MethodId};

use crate::loader::Loader;
use crate::streams::Stream;
use crate::symbols::Symbols;
use crate::translate::Translator;

pub struct World<'a> {
    pub loader: Loader,
    pub translator: Translator,
    pub symbols: Symbols,
    pub output: Stream<'a>,
    pub errors: Stream<'a>,
    /// With a fixed seed, so that runs repeat.
    pub random: fastrand::Rng,
    /// Each class's one array of fields, and of methods. Changing the array does not change the class.
    pub fields: HashMap<ClassId, Value>,
    pub methods: HashMap<ClassId, Value>,
    pub method_objects: HashMap<Value, MethodId>,
}
