//! The host's access to objects. An object that is not of the kind that is asked for fails the attempt.

use std::collections::HashMap;
use std::ops::Range;

use num_bigint::{BigInt, Sign};
use num_traits::ToPrimitive;
use picmode_runtime::abi::{
    Address, ELEMENTS, HASH, HEAP, HEAP_LIMIT, LENGTH, SMALL_INTEGERS, TYPE, Type, Value, object, types,
};
use picmode_runtime::error::Stop;
use picmode_runtime::memory::{HEADROOM_SHIFT, Memory, free_bytes, heap};
use picmode_runtime::program::{ClassId, GlobalId, Program};

use crate::abort::{Abort, Attempt, OrFail, require};
use crate::layout::{self, COUNT, DATA, Global, Kind, Known, Model, offset};

/// A word that points to an object wherever that moves, until a full collection finds it dead and stores 0.
#[derive(Clone, Copy)]
pub struct Root(usize);

#[derive(Default)]
pub struct Store {
    /// The two parts of the loaded image, which never move: objects that hold values, and raw ones.
    pub old: [Range<Address>; 2],
    /// The types of those raw ones, so that a pass over all objects need not read them.
    pub old_raw_types: HashMap<Value, Type>,
    /// Parts of RAM, while many objects are read. Writes change them too.
    pub copies: Vec<(Address, Vec<u32>)>,
    /// While loading: the core does not have them yet.
    pub only_in_copies: bool,
    /// With its value, if that does not move.
    roots: Vec<(GlobalId, Option<Value>)>,
    homes: HashMap<usize, Type>,
    /// Whether the program has made a weak object.
    pub has_new_weak: bool,
}

pub struct Objects<'a, 'm> {
    pub program: &'a mut Program,
    pub memory: &'a mut Memory<'m>,
    pub model: &'a Model,
    pub store: &'a mut Store,
}

/// Words, and fields that are known to be there.
impl Objects<'_, '_> {
    fn copied(&mut self, address: Address, count: usize) -> Option<&mut [u32]> {
        self.store
            .copies
            .iter_mut()
            .find_map(|(start, words)| words.get_mut((address - *start) as usize / 4..)?.get_mut(..count))
    }

    pub fn read(&mut self, address: Address, count: usize) -> Attempt<Vec<u32>> {
        require(count <= self.memory.machine.config().ram_bytes as usize / 4)?;
        match self.copied(address, count) {
            Some(words) => Ok(words.to_vec()),
            None => Ok(self.memory.read(address, count)?),
        }
    }

    pub fn get(&mut self, address: Address) -> Attempt<Value> {
        Ok(Value(match self.copied(address, 1) {
            Some(words) => words[0],
            None => self.memory.word(address)?,
        }))
    }

    pub fn set(&mut self, address: Address, value: Value) {
        let is_copied = self.copied(address, 1).map(|words| words[0] = value.0).is_some();
        if !(is_copied && self.store.only_in_copies) {
            self.memory.store(address, &[value.0]);
        }
    }

    pub fn write(&mut self, address: Address, words: &[u32]) -> Attempt<()> {
        self.copied(address, words.len()).into_iter().for_each(|copy| copy.copy_from_slice(words));
        Ok(self.memory.write_bytes(address, &Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes())))?)
    }

    pub fn part(&mut self, object: Value, index: usize) -> Attempt<Value> {
        self.get(object.at(offset(index)))
    }

    pub fn set_part(&mut self, object: Value, index: usize, value: Value) {
        self.set(object.at(offset(index)), value);
    }

    pub fn global(&mut self, global: Global) -> Attempt<Value> {
        self.get(self.model.address(global))
    }

    pub fn set_global(&mut self, global: Global, value: Value) {
        self.set(self.model.address(global), value);
    }

    /// Whether it never moves.
    pub fn is_fixed(&self, value: Value) -> bool {
        value.as_small().is_some() || value.0 >= self.memory.map.statics.start.0
    }

    pub fn new_root(&mut self, value: Value) -> Attempt<Root> {
        let root = Root(self.store.roots.len());
        let global = self.program.global(self.memory, &format!("root {}", root.0))?;
        self.program[global].is_bound = true;
        self.store.roots.push((global, None));
        self.set_root(root, value);
        Ok(root)
    }

    pub fn roots(&self) -> impl Iterator<Item = Root> + use<> {
        (0..self.store.roots.len()).map(Root)
    }

    pub fn global_of(&self, root: Root) -> GlobalId {
        self.store.roots[root.0].0
    }

    pub fn root(&mut self, root: Root) -> Attempt<Value> {
        let (global, fixed) = self.store.roots[root.0];
        fixed.map_or_else(|| self.get(self.program[global].address), Ok)
    }

    pub fn set_root(&mut self, root: Root, value: Value) {
        self.store.roots[root.0].1 = self.is_fixed(value).then_some(value);
        self.set(self.program[self.global_of(root)].address, value);
    }
}

/// Objects, as the image has them.
impl Objects<'_, '_> {
    pub fn known(&self) -> Known {
        self.model.known.get()
    }

    pub fn nil(&self) -> Value {
        self.program.nil
    }

    pub fn boolean(&self, truth: bool) -> Value {
        self.program.booleans[usize::from(truth)]
    }

    pub fn ty(&mut self, value: Value) -> Attempt<Type> {
        if value.as_small().is_some() {
            return Ok(types::SMALL_INTEGER);
        }
        if let Some(&ty) =
            self.store.old[1].contains(&value.at(TYPE)).then(|| self.store.old_raw_types.get(&value)).flatten()
        {
            return Ok(ty);
        }
        let ty = Type(self.get(value.at(TYPE))?.0);
        let damage = || Stop::Fail("the image is damaged: a method has written beyond an object".to_owned());
        if self.model.kind(ty) == Kind::Integer { Err(damage().into()) } else { Ok(ty) }
    }

    pub fn kind(&mut self, value: Value) -> Attempt<Kind> {
        Ok(self.model.kind(self.ty(value)?))
    }

    pub fn class_of(&mut self, value: Value) -> Attempt<ClassId> {
        let ty = self.ty(value)?;
        self.program[ty].class.or_fail()
    }

    pub fn class_object(&mut self, class: ClassId) -> Attempt<Value> {
        let word = self.model.class_words.borrow()[class.0];
        self.get(word)
    }

    pub fn hash_word(&mut self, object: Value) -> Attempt<u32> {
        require(object.as_small().is_none())?;
        Ok(self.get(object.at(HASH))?.0)
    }

    pub fn fields(&mut self, object: Value) -> Attempt<Vec<Value>> {
        let count = self.kind(object)?.fields();
        require(count > 0)?;
        Ok(self.read(object.at(offset(0)), count)?.into_iter().map(Value).collect())
    }

    pub fn field(&mut self, object: Value, index: usize) -> Attempt<Value> {
        require(index < self.kind(object)?.fields())?;
        self.part(object, index)
    }

    pub fn set_field(&mut self, object: Value, index: usize, value: Value) -> Attempt<()> {
        require(index < self.kind(object)?.fields())?;
        self.set_part(object, index, value);
        Ok(())
    }

    /// The address of the first element that is a value, and their number.
    pub fn element_range(&mut self, object: Value) -> Attempt<(Address, usize)> {
        let holder = match self.kind(object)? {
            Kind::Values | Kind::WeakParts => object,
            Kind::Mixed { fields, .. } => self.part(object, fields)?,
            _ => return Err(Abort::Failed),
        };
        Ok((holder.at(ELEMENTS), self.get(holder.at(LENGTH))?.0 as usize / 2))
    }

    pub fn elements(&mut self, object: Value) -> Attempt<Vec<Value>> {
        let (start, count) = self.element_range(object)?;
        Ok(self.read(start, count)?.into_iter().map(Value).collect())
    }

    /// From 0.
    pub fn element_address(&mut self, object: Value, index: usize) -> Attempt<Address> {
        let (start, count) = self.element_range(object)?;
        (index < count).then(|| start + 4 * index as u32).or_fail()
    }

    pub fn element(&mut self, object: Value, index: usize) -> Attempt<Value> {
        self.element_address(object, index).and_then(|address| self.get(address))
    }

    pub fn set_element(&mut self, object: Value, index: usize, value: Value) -> Attempt<()> {
        self.element_address(object, index).map(|address| self.set(address, value))
    }

    pub fn special(&mut self, position: usize) -> Attempt<Value> {
        self.global(Global::Specials).and_then(|all| self.element(all, position))
    }

    pub fn set_special(&mut self, position: usize, value: Value) -> Attempt<()> {
        self.global(Global::Specials).and_then(|all| self.set_element(all, position, value))
    }

    /// The address and the number of the bytes of an object of bytes or words.
    pub fn data(&mut self, object: Value) -> Attempt<(Address, usize)> {
        let unit = match self.kind(object)? {
            Kind::Bytes => 1,
            Kind::Words => 4,
            _ => return Err(Abort::Failed),
        };
        Ok((object.at(DATA), self.get(object.at(COUNT))?.0 as usize / 2 * unit))
    }

    pub fn bytes(&mut self, object: Value) -> Attempt<Vec<u8>> {
        require(self.kind(object)? == Kind::Bytes)?;
        let (start, count) = self.data(object)?;
        Ok(self.read(start, count.div_ceil(4))?.into_iter().flat_map(u32::to_le_bytes).take(count).collect())
    }

    pub fn words(&mut self, object: Value) -> Attempt<Vec<u32>> {
        require(self.kind(object)? == Kind::Words)?;
        let (start, count) = self.data(object)?;
        self.read(start, count / 4)
    }

    /// Each byte is taken for a character of Latin-1.
    pub fn text(&mut self, object: Value) -> Attempt<String> {
        Ok(self.bytes(object)?.into_iter().map(char::from).collect())
    }

    pub fn float(&mut self, object: Value) -> Attempt<f64> {
        require(self.kind(object)? == Kind::Float)?;
        let halves = self.read(object.at(ELEMENTS), 2)?;
        Ok(f64::from_bits(u64::from(halves[1]) << 32 | u64::from(halves[0])))
    }

    pub fn integer(&mut self, value: Value) -> Attempt<BigInt> {
        let sign = match (value.as_small(), self.ty(value)?) {
            (Some(small), _) => return Ok(small.into()),
            (_, ty) if ty == self.known().large_positive => Sign::Plus,
            (_, ty) if Some(ty) == self.known().large_negative => Sign::Minus,
            _ => return Err(Abort::Failed),
        };
        Ok(BigInt::from_bytes_le(sign, &self.bytes(value)?))
    }

    /// An integer that fits 32 bits without a sign.
    pub fn unsigned(&mut self, value: Value) -> Attempt<u32> {
        self.integer(value)?.to_u32().or_fail()
    }
}

/// New objects. A request may start again after a collection, so it makes them before it changes anything.
impl Objects<'_, '_> {
    /// The bytes that no object takes, less those that the collector keeps free.
    pub fn bytes_left(&mut self) -> Attempt<u32> {
        Ok(free_bytes(self.memory)?.saturating_sub(self.memory.map.usable_heap() >> HEADROOM_SHIFT))
    }

    /// What is kept for the contexts of a full stack. The collector always leaves this much free.
    pub fn headroom(&self) -> u32 {
        self.memory.map.usable_heap() >> (HEADROOM_SHIFT + 1)
    }

    /// Has the core collect everything, if it has allocated since it last did.
    pub fn collect(&mut self) -> Attempt<()> {
        if heap::is_collected(self.memory)? { Ok(()) } else { Err(heap::FULL_COLLECTION.into()) }
    }

    /// Makes sure of room for a few small objects.
    pub fn reserve(&mut self, bytes: u32) -> Attempt<()> {
        let free = self.memory.register(HEAP_LIMIT).wrapping_sub(self.memory.register(HEAP));
        if free < bytes { Err(Stop::NeedHeap(bytes).into()) } else { Ok(()) }
    }

    /// The same for a size that the program has chosen. It fails if even a collection leaves too little.
    pub fn afford(&mut self, bytes: usize) -> Attempt<()> {
        if bytes > 1024 && bytes > self.bytes_left()? as usize {
            self.collect()?;
            return Err(Abort::Failed);
        }
        Ok(())
    }

    pub fn allocate(&mut self, words: &[u32]) -> Attempt<Value> {
        let (object, bytes) = (Value(self.memory.register(HEAP)), 4 * words.len() as u32);
        self.reserve(bytes)?;
        self.write(object.at(TYPE), words)?;
        self.memory.set_register(HEAP, object.0 + bytes);
        Ok(object)
    }

    pub fn new_fixed(&mut self, ty: Type, fields: &[Value]) -> Attempt<Value> {
        self.allocate(&object::fixed(ty, fields.iter().copied()))
    }

    pub fn new_values(&mut self, ty: Type, elements: &[Value]) -> Attempt<Value> {
        self.allocate(&layout::values(ty, elements))
    }

    pub fn new_bytes(&mut self, ty: Type, bytes: &[u8]) -> Attempt<Value> {
        self.allocate(&layout::raw(ty, bytes.len(), bytes))
    }

    pub fn new_string(&mut self, bytes: &[u8]) -> Attempt<Value> {
        self.new_bytes(self.known().string, bytes)
    }

    pub fn new_float(&mut self, float: f64) -> Attempt<Value> {
        self.allocate(&object::raw(types::DOUBLE, &float.to_le_bytes()))
    }

    pub fn new_point(&mut self, x: i32, y: i32) -> Attempt<Value> {
        self.new_fixed(self.known().point, &[x, y].map(Value::small))
    }

    pub fn new_integer(&mut self, integer: impl Into<BigInt>) -> Attempt<Value> {
        let integer = integer.into();
        if let Some(small) = integer.to_i32().filter(|small| SMALL_INTEGERS.contains(small)) {
            return Ok(Value::small(small));
        }
        let (sign, bytes) = integer.to_bytes_le();
        let ty = if sign == Sign::Minus { self.known().large_negative.or_fail()? } else { self.known().large_positive };
        self.afford(bytes.len())?;
        self.new_bytes(ty, &bytes)
    }

    /// `literals` starts with the header.
    pub fn new_method(&mut self, ty: Type, literals: &[Value], bytes: &[u8]) -> Attempt<Value> {
        let Known { parts, byte_parts, .. } = self.known();
        let head = [self.new_values(parts, literals)?, self.new_bytes(byte_parts, bytes)?, Value(0)];
        self.new_fixed(ty, &head)
    }

    pub fn new_type(&mut self, class: Option<ClassId>, kind: Kind) -> Attempt<Type> {
        let ty = self.program.add_type(self.memory, class, kind.shape())?;
        self.model.set_kind(ty, kind);
        class.into_iter().for_each(|_| self.program.expect_instances(ty));
        Ok(ty)
    }

    pub fn home_type(&mut self, temporaries: usize) -> Attempt<Type> {
        if let Some(&ty) = self.store.homes.get(&temporaries) {
            return Ok(ty);
        }
        let ty = self.new_type(None, Kind::Home(temporaries))?;
        Ok(*self.store.homes.entry(temporaries).or_insert(ty))
    }
}

pub fn small(value: Value) -> Attempt<i32> {
    value.as_small().or_fail()
}

pub fn natural(value: Value) -> Attempt<usize> {
    usize::try_from(small(value)?).or_fail()
}

/// An index from 1, as one from 0.
pub fn position(value: Value) -> Attempt<usize> {
    natural(value)?.checked_sub(1).or_fail()
}

pub fn count(count: usize) -> Value {
    Value::small(count as i32)
}
