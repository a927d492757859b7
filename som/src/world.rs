//! All that the front end knows besides the program.

use std::collections::HashMap;

use picmode_runtime::Options;
use picmode_runtime::abi::Value;
use picmode_runtime::files::Writable;
use picmode_runtime::program::{ClassId, MethodId};

use crate::loader::Loader;
use crate::settings::Settings;
use crate::streams::Stream;
use crate::symbols::Symbols;
use crate::translate::Translator;

/// How far the program has got with its input and its files.
pub struct Outside {
    /// Text that has been read, while a collection makes room for it.
    pub unanswered: Option<String>,
    pub lines_read: u64,
    /// The workspace's methods so far.
    pub inputs: u64,
    pub writable: Writable,
    pub has_written_files: bool,
    /// The program has started a `Terminal` of its own, with the primitives of SOM++'s plug-in.
    pub is_for_som_plus_plus: bool,
}

pub struct World<'a> {
    pub options: &'a Options,
    pub settings: &'a Settings,
    pub outside: Outside,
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
