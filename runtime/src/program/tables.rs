//! The program: its tables, what the compilers ask of them, and how a front end changes them.
//!
//! A change that code may depend on is queued, and that code is gone before the core next runs.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::bytecode::{Bytecode, Variant};
use super::changes::{Assumption, Change};
use super::entities::{
    Callee, Capture, Class, Constant, Function, Global, Implementation, Lookup, Method, Origin, Position, TypeInfo,
};
use super::ids::{ClassId, FunctionId, GlobalId, MethodId};
use super::numbering::Numbering;
use crate::abi::{Shape, Type, Value, object, types};
use crate::error::Fallible;
use crate::memory::Memory;

/// Globals are made in arrays of this many, or fewer in a small RAM. The first array lies within reach of `gp`.
const GLOBALS_AT_ONCE: usize = 256;

#[derive(Default)]
pub struct Program {
    classes: Vec<Class>,
    methods: Vec<Method>,
    functions: Vec<Function>,
    types: Vec<TypeInfo>,
    globals: Vec<Global>,
    numbering: Numbering,
    globals_by_name: HashMap<Rc<str>, GlobalId>,
    implementors: HashMap<Rc<str>, Vec<MethodId>>,
    constants: HashMap<Value, Constant>,
    /// The types that have instances, apart from those of blocks.
    present: Vec<Type>,
    has_foreign_receivers: bool,
    /// The classes that closures can have. A front end names them all before the start.
    pub block_classes: Vec<ClassId>,
    pub nil: Value,
    /// `false`, then `true`.
    pub booleans: [Value; 2],
    changes: Vec<Change>,
    /// The classes from this one on are so new that no code depends on them.
    settled: usize,
}

macro_rules! indexed {
    ($($id:ty => $table:ident: $item:ty),*) => {$(
        impl std::ops::Index<$id> for Program {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$table[id.0 as usize]
            }
        }

        impl std::ops::IndexMut<$id> for Program {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$table[id.0 as usize]
            }
        }
    )*};
}

indexed!(ClassId => classes: Class, MethodId => methods: Method, FunctionId => functions: Function, Type => types: TypeInfo, GlobalId => globals: Global);

/// What the compilers read.
impl Program {
    pub fn superclass(&self, class: ClassId) -> Option<ClassId> {
        self[class].superclass
    }

    /// The class and its superclasses.
    pub fn ancestry(&self, class: Option<ClassId>) -> impl Iterator<Item = ClassId> {
        std::iter::successors(class, |&class| self[class].superclass)
    }

    pub fn lookup(&self, class: Option<ClassId>, selector: &str) -> Option<MethodId> {
        self.ancestry(class).find_map(|class| self[class].methods.get(selector).copied())
    }

    /// The method that a send finds. A type is needed only to start from the receiver's class.
    pub fn find(&self, selector: &str, lookup: Lookup, ty: Type) -> Option<MethodId> {
        match lookup {
            Lookup::Receiver => self.lookup(self[ty].class, selector),
            Lookup::From(class) => self.lookup(class, selector),
            Lookup::Above(class) => self.lookup(self[class].superclass, selector),
            Lookup::Exactly(method) => Some(method),
        }
    }

    pub fn inherits(&self, ty: Type, holder: ClassId) -> bool {
        self.ancestry(self[ty].class).any(|class| class == holder)
    }

    pub fn callee(&self, method: MethodId, ty: Type) -> Callee {
        let takes = |block: &FunctionId| self[*block].code(Variant::Fast).map(|code| code.arguments);
        let block = self[ty].block.filter(|block| takes(block) == Some(self[method].arguments));
        match (self[method].implementation, block) {
            (Implementation::Function(function), _) | (Implementation::Block(_), Some(function)) => {
                Callee::Function(function)
            }
            (Implementation::Primitive(id) | Implementation::Block(id), _) => Callee::Primitive(method, id),
        }
    }

    /// Whether a send runs `function` for every one of these numbers, none of which is a built-in type's.
    pub fn all_run(&self, function: FunctionId, selector: &str, lookup: Lookup, numbers: RangeInclusive<u32>) -> bool {
        let method = self[function].method;
        let runs = |ty| self.find(selector, lookup, ty) == Some(method) && self.inherits(ty, self[method].holder);
        *numbers.start() > types::METACLASS.0
            && self.function_of(method) == Some(function)
            && numbers.map(Type).all(runs)
    }

    /// One more than the highest type.
    pub fn type_count(&self) -> u32 {
        self.types.len() as u32
    }

    /// The function of a method that is no primitive.
    pub fn function_of(&self, method: MethodId) -> Option<FunctionId> {
        if let Implementation::Function(function) = self[method].implementation { Some(function) } else { None }
    }

    /// The methods that classes have for a selector, the oldest first.
    pub fn implementors(&self, selector: &str) -> &[MethodId] {
        self.implementors.get(selector).map_or(&[], Vec::as_slice)
    }

    pub fn object_of(&self, class: Option<ClassId>) -> Value {
        class.map_or(self.nil, |class| self[class].object)
    }

    pub fn constant(&self, object: Value) -> Option<&Constant> {
        self.constants.get(&object)
    }

    pub fn global_named(&self, name: &str) -> Option<GlobalId> {
        self.globals_by_name.get(name).copied()
    }

    pub fn origin(&self, (function, at): Position) -> Origin {
        Origin { method: self[function].method, bytecode: Some((function, Variant::Fast, at)) }
    }

    /// Every type that has instances. One for each class of blocks stands for all of that class.
    pub fn types_present(&self) -> impl Iterator<Item = Type> {
        self.present.iter().copied().chain(self.block_classes.iter().map(|&class| self[class].instances))
    }

    /// The types that a method of `holder` can have for a receiver, if they are known and at most `most`.
    pub fn instances_below(&self, holder: ClassId, most: usize) -> Option<Vec<Type>> {
        let below = Vec::from_iter(self.present.iter().copied().filter(|&ty| self.inherits(ty, holder)).take(most + 1));
        let has_blocks = self.block_classes.iter().any(|&class| self.inherits(self[class].instances, holder));
        (!self.has_foreign_receivers && !has_blocks && (1..=most).contains(&below.len())).then_some(below)
    }

    pub fn breaks(&self, change: &Change, assumption: &Assumption) -> bool {
        match (change, assumption) {
            (&Change::FirstInstance(ty), &Assumption::NoMoreInstancesBelow(holder)) => self.inherits(ty, holder),
            (&Change::FirstInstance(ty), &Assumption::NoOverride(method)) => {
                self.lookup(self[ty].class, &self[method].selector) != Some(method)
            }
            (Change::ForeignReceiver, Assumption::NoMoreInstancesBelow(_)) => true,
            (Change::Superclass(_), _) => !matches!(assumption, Assumption::Global(_) | Assumption::Keys),
            _ => change.only_victim().as_ref() == Some(assumption),
        }
    }
}

/// What a front end does.
impl Program {
    /// With the built-in types, which have no classes yet, and with `nil` and the Booleans.
    pub fn new(memory: &mut Memory, types_form_ranges: bool) -> Fallible<Program> {
        let numbering = if types_form_ranges { Numbering::ordered } else { Numbering::scattered };
        let mut program = Program { numbering: numbering(memory.map.types.size() / 4), ..Program::default() };
        for ty in (0..=types::METACLASS.0).map(Type) {
            let shape = match ty {
                types::CELL => Shape::Fixed(object::CELL_BYTES),
                types::ARRAY => Shape::Values,
                _ if types::is_raw(ty) || ty == types::SMALL_INTEGER => Shape::Raw,
                _ => Shape::Fixed(object::FIXED_HEADER),
            };
            program.define_type(memory, ty, shape, TypeInfo { has_instances: true, ..TypeInfo::default() })?;
            program.present.extend((ty != types::CELL).then_some(ty));
        }
        let mut sole = |ty| program.new_constant(memory, &object::fixed(ty, []));
        let (nil, booleans) = (sole(types::NIL)?, [sole(types::FALSE)?, sole(types::TRUE)?]);
        Ok(Program { nil, booleans, ..program })
    }

    fn new_type(&mut self, memory: &mut Memory, shape: Shape, info: TypeInfo) -> Fallible<Type> {
        let ty = self.numbering.take(None);
        self.define_type(memory, ty, shape, info)
    }

    fn define_type(&mut self, memory: &mut Memory, ty: Type, shape: Shape, info: TypeInfo) -> Fallible<Type> {
        let (types, count) = (&mut self.types, ty.0 as usize + 1);
        let table = memory.map.types.clone().take(4 * count)?;
        memory.write(table + 4 * ty.0, &[shape.word()]);
        types.resize(types.len().max(count), TypeInfo::default());
        self[ty] = info;
        Ok(ty)
    }

    /// Makes an object that never moves, and so may be named in code.
    pub fn new_constant(&mut self, memory: &mut Memory, words: &[u32]) -> Fallible<Value> {
        let address = match types::is_raw(Type(words[0])) {
            true => memory.map.statics.take_last(4 * words.len()).inspect(|&address| memory.write(address, words))?,
            false => memory.take_static_values(4 * words.len()).inspect(|&address| memory.store(address, words))?,
        };
        Ok(self.declare_constant(Value::pointer(address), words))
    }

    /// For an object with these words that the front end will neither move nor free.
    pub fn declare_constant(&mut self, object: Value, words: &[u32]) -> Value {
        let constant = Constant { ty: Type(words[0]), words: [2, 3, 4].map(|at| words.get(at).copied().unwrap_or(0)) };
        self.constants.insert(object, constant);
        object
    }

    /// A class with no methods. `fields` are its own.
    pub fn new_class(
        &mut self,
        memory: &mut Memory,
        name: &str,
        superclass: Option<ClassId>,
        fields: impl IntoIterator<Item = Rc<str>>,
    ) -> Fallible<ClassId> {
        let inherited = superclass.iter().flat_map(|&class| self[class].fields.iter().cloned());
        let (id, fields) = (ClassId(self.classes.len()), Rc::from_iter(inherited.chain(fields)));
        let info = TypeInfo { class: Some(id), ..TypeInfo::default() };
        // A family is all that lies below one subclass of the root.
        let ty = self.numbering.take(Vec::from_iter(self.ancestry(superclass)).into_iter().nth_back(1));
        let instances = self.define_type(memory, ty, Shape::Fixed(object::fixed_bytes(fields.len())), info)?;
        let (methods, object, symbol) = (HashMap::new(), self.nil, self.nil);
        self.classes.push(Class { name: name.into(), superclass, methods, fields, instances, object, symbol });
        Ok(id)
    }

    /// A further type for objects of a class, or with none, for objects that programs never see.
    pub fn add_type(&mut self, memory: &mut Memory, class: Option<ClassId>, shape: Shape) -> Fallible<Type> {
        self.new_type(memory, shape, TypeInfo { class, ..TypeInfo::default() })
    }

    /// For a type that has no instances yet.
    pub fn set_shape(&mut self, memory: &mut Memory, ty: Type, shape: Shape) -> Fallible<()> {
        self.define_type(memory, ty, shape, self[ty]).map(drop)
    }

    /// A new instance, with every field `nil`.
    pub fn instance_words(&self, class: ClassId) -> Vec<u32> {
        object::fixed(self[class].instances, std::iter::repeat_n(self.nil, self[class].fields.len()))
    }

    /// The new superclass must have the fields of the old.
    pub fn set_superclass(&mut self, class: ClassId, superclass: Option<ClassId>) {
        self[class].superclass = superclass;
        self.changes.extend((class.0 < self.settled).then_some(Change::Superclass(class)));
    }

    /// The function of the method that is made next.
    pub fn new_function(&mut self) -> FunctionId {
        self.functions.push(Function { method: MethodId(self.methods.len()), captures: None, variants: [None, None] });
        FunctionId(self.functions.len() - 1)
    }

    /// A method that no lookup finds until [`Program::set_method`].
    pub fn new_method(&mut self, method: Method) -> MethodId {
        self.methods.push(method);
        MethodId(self.methods.len() - 1)
    }

    /// Adds, replaces or removes a class's method. The activations of an old one run on.
    pub fn set_method(&mut self, class: ClassId, selector: &Rc<str>, method: Option<MethodId>) {
        let old = self[class].methods.remove(selector);
        self[class].methods.extend(method.map(|method| (selector.clone(), method)));
        let implementors = self.implementors.entry(selector.clone()).or_default();
        old.into_iter().for_each(|old| implementors.retain(|&other| other != old));
        implementors.extend(method);
        self.changes.extend((class.0 < self.settled).then(|| Change::Method(selector.clone())));
    }

    /// A block that is written in `method`, and the type of its closures. It needs bytecode before one is made.
    pub fn new_block(
        &mut self,
        memory: &mut Memory,
        method: MethodId,
        class: ClassId,
        captures: Vec<Capture>,
    ) -> Fallible<(FunctionId, Type)> {
        let (block, shape) = (FunctionId(self.functions.len()), Shape::Fixed(object::fixed_bytes(captures.len())));
        self.functions.push(Function { method, captures: Some(captures), variants: [None, None] });
        let info = TypeInfo { class: Some(class), block: Some(block), ..TypeInfo::default() };
        Ok((block, self.new_type(memory, shape, info)?))
    }

    pub fn define(&mut self, function: FunctionId, variant: Variant, mut code: Bytecode) {
        code.ops.shrink_to_fit();
        self[function].variants[variant as usize] = Some(Box::new((code, OnceCell::new())));
    }

    /// To be called before a class's type has its first instance.
    pub fn expect_instances(&mut self, ty: Type) {
        if !std::mem::replace(&mut self[ty].has_instances, true) {
            self.present.push(ty);
            self.changes.push(Change::FirstInstance(ty));
        }
    }

    /// To be called before a method runs on a type. Reflection can aim it at any, so this says whether it may: its
    /// fields must not overrun the object.
    pub fn admit(&mut self, method: MethodId, ty: Type) -> bool {
        let holder = self[method].holder;
        if self.inherits(ty, holder) {
            return true;
        }
        if !std::mem::replace(&mut self.has_foreign_receivers, true) {
            self.changes.push(Change::ForeignReceiver);
        }
        self[holder].fields.is_empty()
    }

    /// To be called when objects that do not move have been freed, since a site may have had one for a key.
    pub fn forget_keys(&mut self) {
        self.changes.push(Change::Keys);
    }

    pub(crate) fn take_changes(&mut self) -> Vec<Change> {
        self.settled = self.classes.len();
        std::mem::take(&mut self.changes)
    }

    /// The global, which exists from its first mention.
    pub fn global(&mut self, memory: &mut Memory, name: &str) -> Fallible<GlobalId> {
        if let Some(global) = self.global_named(name) {
            return Ok(global);
        }
        let at_once = GLOBALS_AT_ONCE.min(memory.map.statics.size() as usize / 256);
        let address = match self.globals.last().filter(|_| !self.globals.len().is_multiple_of(at_once)) {
            Some(last) => last.address + 8,
            None => self.new_constant(memory, &object::array(&vec![Value(0); 2 * at_once]))?.at(object::ELEMENTS),
        };
        self.globals.push(Global { name: name.into(), address, is_bound: false, steady: None });
        Ok(*self.globals_by_name.entry(name.into()).or_insert(GlobalId(self.globals.len() - 1)))
    }

    pub fn bind(&mut self, memory: &mut Memory, id: GlobalId, value: Value) {
        let (stays, global) = (value.as_small().is_some() || self.constants.contains_key(&value), &mut self[id]);
        memory.store(global.address, &[value.0, Value::small(1).0]);
        let was_bound = std::mem::replace(&mut global.is_bound, true);
        if !was_bound || global.steady.is_some_and(|old| old != value) {
            global.steady = (stays && !was_bound).then_some(value);
            self.changes.push(Change::Global(id));
        }
    }
}
