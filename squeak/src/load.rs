//! Puts a snapshot's objects into the part of the core's memory that never moves, and its classes into the program.

use std::collections::{BTreeMap, BTreeSet};

use picmode_runtime::Error;
use picmode_runtime::abi::{Address, ELEMENTS, HASH, TYPE, Type, Value, object, parked, types};
use picmode_runtime::program::{ClassId, MAX_ARGUMENTS, Message, Relation, Special};

use crate::abort::{Attempt, OrFail, require};
use crate::flush::CONTEXT_BYTES;
use crate::format::snapshot::{ClassFormat, Contents, Object, Snapshot, field, index_of, reference, special};
use crate::layout::{self, ENUMERATIONS, Global, Kind, Known, context, hash, method, stack};
use crate::mirror::Mirror;
use crate::objects::{Objects, natural, small};

/// What lies below a stack's limit: room for the frames between two polls, and for all those in one optimised frame.
const RED_ZONE: u32 = 16 << 10;
const LEAST_FRAME: u32 = 16;
const SPECIAL_SELECTORS: usize = 32;

/// Where each object of a snapshot will be.
pub struct Plan<'s> {
    snapshot: &'s Snapshot,
    kinds: Vec<Kind>,
}

impl<'s> Plan<'s> {
    pub fn new(snapshot: &'s Snapshot) -> Plan<'s> {
        let mut instances = vec![0; snapshot.objects.len()];
        snapshot.objects.iter().for_each(|object| instances[object.class] += 1);
        let kind = |(index, object): (usize, &Object)| {
            let is = |position| snapshot.special(position) == Some(reference(object.class));
            let fields = snapshot.format(reference(object.class)).map_or(0, ClassFormat::fields);
            match object.contents {
                Contents::Words if is(special::FLOAT) && object.bytes.len() == 8 => Kind::Float,
                Contents::Words => Kind::Words,
                Contents::Bytes => Kind::Bytes,
                Contents::Method => Kind::Method,
                _ if is(special::METHOD_CONTEXT) => Kind::Context,
                _ if is(special::BLOCK_CONTEXT) => Kind::Block,
                Contents::Fields if instances[object.class] == 1 && snapshot.format(reference(index)).is_some() => {
                    Kind::Class(fields.max(object.pointers.len()))
                }
                Contents::Fields => Kind::Fixed(fields.max(object.pointers.len())),
                Contents::Elements if fields == 0 => Kind::Values,
                contents => Kind::Mixed { fields, is_weak: contents == Contents::WeakElements },
            }
        };
        Plan { snapshot, kinds: snapshot.objects.iter().enumerate().map(kind).collect() }
    }

    /// The words that an object takes among those that hold values, and among the raw ones.
    fn sizes(&self, index: usize) -> [usize; 2] {
        let Object { pointers, bytes, .. } = &self.snapshot.objects[index];
        let raw = 4 + bytes.len().div_ceil(4);
        match self.kinds[index] {
            Kind::Float => [0, 5],
            Kind::Bytes | Kind::Words => [0, raw],
            Kind::Method => [5 + method::FIELDS + pointers.len(), raw],
            Kind::Context | Kind::Block => [5 + context::FIELDS + pointers.len().max(field::CONTEXT), 0],
            Kind::Values => [3 + pointers.len(), 0],
            Kind::Mixed { fields, .. } => [6 + pointers.len().max(fields), 0],
            kind => [2 + kind.fields(), 0],
        }
    }

    fn totals(&self) -> [usize; 2] {
        (0..self.kinds.len()).map(|index| self.sizes(index)).fold([0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]])
    }

    pub fn bytes(&self) -> u32 {
        u32::try_from(4 * self.totals().iter().sum::<usize>()).unwrap_or(u32::MAX)
    }

    pub fn load(&self, o: &mut Objects, mirror: &mut Mirror) -> Attempt<()> {
        let totals = self.totals();
        let starts = [o.memory.take_static_values(4 * totals[0])?, o.memory.map.statics.take_last(4 * totals[1])?];
        o.store.old = [0, 1].map(|part| starts[part]..starts[part] + 4 * totals[part] as u32);
        (o.store.copies, o.store.only_in_copies) =
            ([0, 1].map(|part| (starts[part], vec![0; totals[part]])).into(), true);
        let (mut next, mut places) = (starts, Vec::new());
        for sizes in (0..self.kinds.len()).map(|index| self.sizes(index)) {
            places.push(next);
            next = [0, 1].map(|part| next[part] + 4 * sizes[part] as u32);
        }
        let head =
            |(index, place): (usize, &[Address; 2])| Value::pointer(place[usize::from(self.sizes(index)[0] == 0)]);
        let mut values = Vec::from_iter(places.iter().enumerate().map(head));
        for (position, sole) in [o.nil(), o.boolean(false), o.boolean(true)].into_iter().enumerate() {
            values[self.special(position)?] = sole;
        }
        for (object, value) in self.snapshot.objects.iter().zip(&values) {
            o.set(value.at(HASH), Value(object.hash << 1 | hash::IS_SET));
        }
        let mut loading = Loading { plan: self, o, mirror, classes: vec![None; values.len()], values };
        self.classes_in_order()
            .into_iter()
            .try_for_each(|index| loading.mirror.enter(loading.o, loading.values[index]).map(drop))?;
        loading.well_known()?;
        places.iter().enumerate().try_for_each(|(index, place)| loading.object(index, *place))?;
        loading.read_classes()?;
        loading.special_messages()?;
        stacks(o)
    }

    /// The classes with instances or methods, each followed by all below it, so that their types can form a range.
    fn classes_in_order(&self) -> Vec<usize> {
        let objects = &self.snapshot.objects;
        let has_methods = |&index: &usize| {
            let methods = || objects[index].pointers.get(field::METHODS).copied().and_then(index_of);
            matches!(self.kinds[index], Kind::Class(_))
                && methods().is_some_and(|methods| matches!(self.kinds.get(methods), Some(Kind::Mixed { .. })))
        };
        let classes =
            BTreeSet::from_iter(objects.iter().map(|it| it.class).chain((0..objects.len()).filter(has_methods)));
        let mut below = BTreeMap::<Option<usize>, Vec<usize>>::new();
        for &class in &classes {
            let above = objects[class].pointers.get(field::SUPERCLASS).copied().and_then(index_of);
            below.entry(above.filter(|above| classes.contains(above))).or_default().push(class);
        }
        let (mut waiting, mut order) = (below.remove(&None).unwrap_or_default(), Vec::new());
        while let Some(class) = waiting.pop() {
            order.push(class);
            waiting.extend(below.remove(&Some(class)).into_iter().flatten());
        }
        order
    }

    fn special(&self, position: usize) -> Attempt<usize> {
        self.snapshot.special(position).and_then(index_of).or_fail()
    }
}

/// Ends the loading, after which the core has all the objects.
pub fn upload(o: &mut Objects) -> Attempt<()> {
    o.store.only_in_copies = false;
    std::mem::take(&mut o.store.copies).iter().try_for_each(|(start, words)| o.write(*start, words))
}

struct Loading<'l, 'a, 'm> {
    plan: &'l Plan<'l>,
    o: &'l mut Objects<'a, 'm>,
    mirror: &'l mut Mirror,
    /// For each object.
    values: Vec<Value>,
    classes: Vec<Option<ClassId>>,
}

impl Loading<'_, '_, '_> {
    fn value(&self, pointer: Value) -> Value {
        index_of(pointer).map_or(pointer, |index| self.values[index])
    }

    /// Enters a class and those above it.
    fn class(&mut self, index: usize) -> Attempt<ClassId> {
        if let Some(class) = self.classes[index] {
            return Ok(class);
        }
        self.plan.snapshot.format(reference(index)).or_fail()?;
        let (class, _) = self.mirror.enter(self.o, self.values[index])?;
        self.classes[index] = Some(class);
        let above = self.plan.snapshot.objects[index].pointers[field::SUPERCLASS];
        if self.value(above) != self.o.nil() {
            let above = self.class(index_of(above).or_fail()?)?;
            require(self.o.program.ancestry(Some(above)).all(|other| other != class))?;
            self.o.program.set_superclass(class, Some(above));
        }
        Ok(class)
    }

    /// Of the class at a position among the special objects, whose instances have at least so many fields.
    fn special_type(&mut self, position: usize, kind: Kind) -> Attempt<Type> {
        let index = self.plan.special(position)?;
        let (class, fields) = (self.class(index)?, self.plan.snapshot.format(reference(index)).or_fail()?.fields());
        require(fields >= kind.fields())?;
        self.mirror.type_for(self.o, class, if kind.fields() > 0 { Kind::Fixed(fields) } else { kind })
    }

    fn well_known(&mut self) -> Attempt<()> {
        let snapshot = self.plan.snapshot;
        let soles = [types::NIL, types::FALSE, types::TRUE].into_iter().enumerate();
        let soles =
            soles.map(|(position, ty)| Ok((snapshot.objects[self.plan.special(position)?].class, ty, Kind::Fixed(0))));
        let others = [
            (special::SMALL_INTEGER, types::SMALL_INTEGER, Kind::Integer),
            (special::ARRAY, types::ARRAY, Kind::Values),
            (special::FLOAT, types::DOUBLE, Kind::Float),
        ];
        let others = others.map(|(position, ty, kind)| Ok((self.plan.special(position)?, ty, kind)));
        for (index, ty, kind) in soles.chain(others).collect::<Attempt<Vec<_>>>()? {
            let class = self.class(index)?;
            (self.o.program[ty].class, self.o.program[class].instances) = (Some(class), ty);
            self.o.model.set_kind(ty, kind);
            // A further instance of the class of `nil` or of a Boolean must not pass for the first.
            if kind != Kind::Fixed(0) {
                self.mirror.adopt_type(self.o, class, kind, ty);
            }
        }
        let object_class = self.o.program[types::NIL].class.and_then(|class| self.o.program.superclass(class));
        for unused in [types::STRING, types::SYMBOL, types::LARGE_INTEGER, types::METACLASS] {
            self.o.program[unused].class = object_class;
        }
        let process = snapshot.active_process().and_then(|process| snapshot.object(process)).or_fail()?;
        let process = self.class(process.class)?;
        // The active process may be of a subclass.
        let has_fields = |class: &ClassId| {
            self.classes
                .iter()
                .position(|it| *it == Some(*class))
                .and_then(|index| snapshot.format(reference(index)))
                .is_some_and(|it| it.fields() > field::MY_LIST)
        };
        self.mirror.process = self.o.program.ancestry(Some(process)).take_while(has_fields).last();
        let has_negative = snapshot.special(special::LARGE_NEGATIVE).and_then(|class| snapshot.format(class)).is_some();
        let globals = vec![self.o.nil(); Global::Enumerations as usize + ENUMERATIONS];
        let known = Known {
            globals: self.o.program.new_constant(self.o.memory, &object::array(&globals))?.at(ELEMENTS),
            cycles_per_millisecond: 1000 * self.o.memory.machine.config().clock_mhz,
            string: self.special_type(special::STRING, Kind::Bytes)?,
            byte_array: self.special_type(special::BYTE_ARRAY, Kind::Bytes)?,
            point: self.special_type(special::POINT, Kind::Fixed(2))?,
            character: self.special_type(special::CHARACTER, Kind::Fixed(1))?,
            large_positive: self.special_type(special::LARGE_POSITIVE, Kind::Bytes)?,
            large_negative: has_negative
                .then(|| self.special_type(special::LARGE_NEGATIVE, Kind::Bytes))
                .transpose()?,
            message: self.special_type(special::MESSAGE, Kind::Fixed(2))?,
            semaphore: self.special_type(special::SEMAPHORE, Kind::Fixed(3))?,
            method: self.special_type(special::COMPILED_METHOD, Kind::Method)?,
            context: self.special_type(special::METHOD_CONTEXT, Kind::Context)?,
            block: self.special_type(special::BLOCK_CONTEXT, Kind::Block)?,
            parts: self.o.new_type(None, Kind::Values)?,
            weak_parts: self.o.new_type(None, Kind::WeakParts)?,
            byte_parts: self.o.new_type(None, Kind::Bytes)?,
        };
        require(self.o.model.kind(known.point) == Kind::Fixed(2))?;
        self.o.model.known.set(known);
        self.o.program.block_classes.extend(self.o.program[known.block].class);
        let characters = snapshot.special(special::CHARACTERS).and_then(index_of).or_fail()?;
        require(self.plan.kinds[characters] == Kind::Values && snapshot.objects[characters].pointers.len() >= 256)?;
        self.o.set_global(Global::Specials, self.values[snapshot.specials]);
        self.o.set_global(Global::Characters, self.values[characters]);
        Ok(())
    }

    /// Writes an object at its two places.
    fn object(&mut self, index: usize, places: [Address; 2]) -> Attempt<()> {
        let (object, kind, nil, known) =
            (&self.plan.snapshot.objects[index], self.plan.kinds[index], self.o.nil(), self.o.known());
        if !self.o.store.old.iter().any(|part| part.contains(&self.values[index].at(TYPE))) {
            return Ok(());
        }
        let ty = self.class(object.class).and_then(|class| self.mirror.type_for(self.o, class, kind))?;
        let mut pointers = Vec::from_iter(object.pointers.iter().map(|&pointer| self.value(pointer)));
        let least = if matches!(kind, Kind::Context | Kind::Block) { field::CONTEXT } else { kind.fields() };
        pointers.resize(pointers.len().max(least), nil);
        let after = |fields: usize| Value::pointer(places[0] + object::fixed_bytes(fields));
        let with_parts = |head: &[Value], parts, values| {
            [object::fixed(ty, head.iter().copied()), layout::values(parts, values)].concat()
        };
        let raw = |ty, unit| layout::raw(ty, object.bytes.len() / unit, &object.bytes);
        let mut words = match kind {
            Kind::Float => [vec![], object::raw(ty, &[&object.bytes[4..], &object.bytes[..4]].concat())],
            Kind::Bytes => [vec![], raw(ty, 1)],
            Kind::Words => [vec![], raw(ty, 4)],
            Kind::Values => [layout::values(ty, &pointers), vec![]],
            Kind::Method => {
                let head = [after(method::FIELDS), Value::pointer(places[1]), Value(0)];
                [with_parts(&head, known.parts, &pointers), raw(known.byte_parts, 1)]
            }
            Kind::Context | Kind::Block => {
                let head = [nil, Value(0), nil, self.o.boolean(kind == Kind::Block), after(context::FIELDS)];
                [with_parts(&head, known.parts, &pointers), vec![]]
            }
            Kind::Mixed { fields, is_weak } => {
                let head = [&pointers[..fields], &[after(fields + 1)]].concat();
                [with_parts(&head, if is_weak { known.weak_parts } else { known.parts }, &pointers[fields..]), vec![]]
            }
            _ => [object::fixed(ty, pointers), vec![]],
        };
        let head = usize::from(words[0].is_empty());
        words[head][1] = self.o.hash_word(self.values[index])?;
        self.o.store.old_raw_types.extend(words[1].first().map(|&ty| (Value::pointer(places[1]), Type(ty))));
        for (((start, copy), place), words) in self.o.store.copies.iter_mut().zip(places).zip(words) {
            copy[(place - *start) as usize / 4..][..words.len()].copy_from_slice(&words);
        }
        Ok(())
    }

    /// Reads all classes, and plans the instances of each, so that none needs another type when it first makes one.
    fn read_classes(&mut self) -> Attempt<()> {
        let mut makers = Vec::new();
        for (&object, _) in self.values.iter().zip(&self.plan.kinds).filter(|(_, kind)| matches!(kind, Kind::Class(_)))
        {
            if matches!(self.o.field(object, field::METHODS).and_then(|it| self.o.kind(it))?, Kind::Mixed { .. }) {
                makers.push((object, self.mirror.enter(self.o, object)?.0));
            }
        }
        self.mirror.read_all(self.o)?;
        for (object, class) in makers {
            let format = ClassFormat(small(self.o.field(object, field::FORMAT)?)?);
            if let Ok(kind) = self.mirror.instance_kind(self.o, class, format) {
                self.o
                    .model
                    .makes
                    .borrow_mut()
                    .insert(self.o.ty(object)?, self.mirror.planned_type(self.o, class, kind)?);
            }
        }
        Ok(())
    }

    fn special_messages(&mut self) -> Attempt<()> {
        let compare = |relation, swapped| Special::Compare { relation, swapped };
        #[rustfmt::skip]
        let built_in = [
            Special::Sum { subtract: false }, Special::Sum { subtract: true }, compare(Relation::Lt, false),
            compare(Relation::Lt, true), compare(Relation::Ge, true), compare(Relation::Ge, false),
            compare(Relation::Eq, false), compare(Relation::Ne, false),
        ];
        let listed = self.o.special(special::SELECTORS).and_then(|it| self.o.elements(it))?;
        for (index, &[selector, arguments]) in listed.as_chunks().0.iter().take(SPECIAL_SELECTORS).enumerate() {
            let (special, arguments) = (built_in.get(index).copied(), natural(arguments)?);
            require(
                arguments <= MAX_ARGUMENTS
                    && (special.is_none() && index != 22 || arguments == 1)
                    && (index != 23 || arguments == 0),
            )?;
            let selector = self.mirror.selector(self.o, selector)?;
            self.mirror.special_messages.push(Message { special, ..Message::new(selector, arguments) });
        }
        Ok(())
    }
}

fn stacks(o: &mut Objects) -> Attempt<()> {
    let map = &o.memory.map;
    let (first, start, size) = (map.parked.start, map.stack.start, map.bytes_per_stack());
    if size < 2 * RED_ZONE {
        return Err(Error::Unsupported("an image needs ram_bytes of at least 16 MiB".to_owned()).into());
    }
    // The heap keeps room for the contexts of one full stack.
    let depth = (size - RED_ZONE).min(o.headroom() / CONTEXT_BYTES * LEAST_FRAME).max(RED_ZONE / 4);
    for index in 0..stack::COUNT {
        let mut words = [o.nil().0; parked::BYTES as usize / 4];
        (words[parked::SP as usize / 4], words[stack::LIMIT as usize / 4]) = (0, start.0 + (index + 1) * size - depth);
        o.memory.write(first + index * parked::BYTES, &words);
    }
    o.set_global(Global::Stack, Value(first.0));
    [Global::ClockCycles, Global::ClockMilliseconds].into_iter().for_each(|global| o.set_global(global, Value(0)));
    Ok(())
}
