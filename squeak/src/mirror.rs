//! The program's classes and methods, kept in step with the image's objects.
//!
//! A class enters when it first has an instance or a subclass here. Its methods are read again when the image flushes a
//! cache, and when a message is not understood.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use picmode_runtime::Error;
use picmode_runtime::abi::{HASH, TYPE, Type, Value};
use picmode_runtime::program::{ClassId, FunctionId, Implementation, MAX_ARGUMENTS, Message, Method, MethodId};

use crate::abort::{Abort, Attempt, OrFail, require};
use crate::decode::Bytecodes;
use crate::format::snapshot::{ClassFormat, Contents, Header, field};
use crate::hidden::{Hidden, is_hidden};
use crate::layout::{Kind, hash, method};
use crate::objects::{Objects, Root, count, natural, small};

const NAMED_PRIMITIVE: u32 = 117;
const MAX_DEPTH: usize = 256;

/// What a method asks for to get a primitive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Number(u32),
    /// A plug-in's. No two plug-ins here share a name.
    Named(Rc<str>),
    Hidden(Hidden),
    /// Stands in for the methods that open a debugger.
    Error,
}

/// A primitive, with the number of arguments that it insists on.
#[derive(Clone, Copy)]
pub struct Offer {
    pub implementation: Implementation,
    pub arguments: Option<usize>,
}

struct Handle {
    root: Root,
    selector: Option<Rc<str>>,
    class: Option<ClassId>,
}

#[derive(Default)]
struct Class {
    handle: usize,
    format: Option<Value>,
    types: Vec<(Kind, Type)>,
    /// Each selector's code and method.
    methods: HashMap<Rc<str>, (usize, MethodId)>,
    /// The words of its method dictionary when that was last read.
    dictionary: Vec<u32>,
}

/// A compiled method that is installed or has run. One that changes after its translation gets another.
pub struct Code {
    pub root: Root,
    pub header: Header,
    /// For each class that it has been found in: the holder, and the methods for sends and for its bytecodes.
    records: Vec<(ClassId, MethodId, MethodId)>,
    /// The literal whose value is the class that it sends to `super` from.
    super_literal: Option<usize>,
    pub is_translated: bool,
}

pub struct Mirror {
    file: Rc<Path>,
    offers: HashMap<Key, Offer>,
    pub catches_errors: bool,
    /// Stands above the image's own roots, and has the hidden methods.
    pub top: ClassId,
    pub process: Option<ClassId>,
    /// From handle 1 on.
    handles: Vec<Handle>,
    by_name: HashMap<Rc<str>, usize>,
    classes: Vec<Class>,
    /// From code 1 on.
    codes: Vec<Code>,
    /// The code of each method that has bytecodes.
    pub code_of: HashMap<MethodId, usize>,
    /// What [`Mirror::with_primitive`] has made.
    trials: HashMap<(MethodId, u32, usize), MethodId>,
    /// The functions that have been made since someone last took this.
    pub new_functions: Vec<FunctionId>,
    pub special_messages: Vec<Message>,
    /// The objects that code has for constants.
    pub named: HashSet<Value>,
}

/// The method that has the bytecodes of one with a primitive.
pub fn fallback(method: MethodId) -> MethodId {
    MethodId(method.0 + 1)
}

/// Selectors and classes.
impl Mirror {
    pub fn new(file: Rc<Path>, offers: HashMap<Key, Offer>, catches_errors: bool) -> Mirror {
        let (handles, by_name, classes, codes, code_of, trials, new_functions, special_messages, named) =
            Default::default();
        #[rustfmt::skip]
        return Mirror {
            file, offers, catches_errors, top: ClassId(0), process: None, handles, by_name, classes, codes, code_of, trials,
            new_functions, special_messages, named,
        };
    }

    /// Makes the top class. `hidden` are in a fixed order, so that runs repeat.
    pub fn start(&mut self, o: &mut Objects, hidden: &[Hidden]) -> Attempt<()> {
        self.top = o.program.new_class(o.memory, "VirtualMachine", None, [])?;
        self.classes.push(Class::default());
        o.model.class_words.borrow_mut().push(o.memory.map.statics.start);
        for &hidden in hidden {
            let (Message { selector, arguments, .. }, offer) = (hidden.message(), self.offers[&Key::Hidden(hidden)]);
            let method = self.new_method(o, self.top, &selector, arguments, offer.implementation);
            o.program.set_method(self.top, &selector, Some(method));
        }
        Ok(())
    }

    /// 0 if it has none.
    pub fn handle_if_any(&self, o: &mut Objects, object: Value) -> Attempt<usize> {
        let handle = (o.hash_word(object)? >> hash::HANDLE_SHIFT) as usize;
        (handle <= self.handles.len()).then_some(handle).or_fail()
    }

    fn handle(&mut self, o: &mut Objects, object: Value) -> Attempt<usize> {
        if let handle @ 1.. = self.handle_if_any(o, object)? {
            return Ok(handle);
        }
        let (handle, word) = (self.handles.len() + 1, o.hash_word(object)?);
        if handle >> (32 - hash::HANDLE_SHIFT) != 0 {
            return Err(
                Error::Limit(format!("the image has used more than {} classes and selectors", handle - 1)).into()
            );
        }
        self.handles.push(Handle { root: o.new_root(object)?, selector: None, class: None });
        o.set(object.at(HASH), Value(word | (handle as u32) << hash::HANDLE_SHIFT));
        Ok(handle)
    }

    /// The name that the program knows an object by, as a selector. Two objects never share one.
    pub fn selector(&mut self, o: &mut Objects, object: Value) -> Attempt<Rc<str>> {
        let handle = self.handle(o, object)?;
        if let Some(name) = &self.handles[handle - 1].selector {
            return Ok(name.clone());
        }
        let text = if o.kind(object)? == Kind::Bytes { o.text(object)? } else { "?".to_owned() };
        let name: Rc<str> =
            if is_hidden(&text) || self.by_name.contains_key(&*text) { format!("#{handle} {text}") } else { text }
                .into();
        self.by_name.insert(name.clone(), handle);
        Ok(self.handles[handle - 1].selector.insert(name).clone())
    }

    pub fn selector_of(&self, handle: usize) -> Option<Rc<str>> {
        self.handles.get(handle.checked_sub(1)?)?.selector.clone()
    }

    pub fn selector_root(&self, name: &str) -> Option<Root> {
        self.by_name.get(name).map(|handle| self.handles[handle - 1].root)
    }

    pub fn selector_roots(&self) -> impl Iterator<Item = Root> {
        self.handles.iter().filter(|handle| handle.selector.is_some()).map(|handle| handle.root)
    }

    pub fn class_named(&self, o: &Objects, name: &str) -> Option<ClassId> {
        (0..self.classes.len()).map(ClassId).rfind(|&class| *o.program[class].name == *name)
    }

    /// Enters a class, with nothing above it and no methods yet. Also says whether it is new.
    pub fn enter(&mut self, o: &mut Objects, object: Value) -> Attempt<(ClassId, bool)> {
        let handle = self.handle(o, object)?;
        if let Some(class) = self.handles[handle - 1].class {
            return Ok((class, false));
        }
        let class = o.program.new_class(o.memory, "a class", Some(self.top), [])?;
        o.model.class_words.borrow_mut().push(o.program[o.global_of(self.handles[handle - 1].root)].address);
        self.classes.push(Class { handle, ..Class::default() });
        Ok((*self.handles[handle - 1].class.insert(class), true))
    }

    /// The class that an object is.
    pub fn class(&mut self, o: &mut Objects, object: Value) -> Attempt<ClassId> {
        small(o.field(object, field::FORMAT)?)?;
        let (class, is_new) = self.enter(o, object)?;
        if is_new { self.read_class(o, class).map(|()| class) } else { Ok(class) }
    }

    /// The type of a class's instances of one kind, which is about to have one.
    pub fn type_for(&mut self, o: &mut Objects, class: ClassId, kind: Kind) -> Attempt<Type> {
        self.planned_type(o, class, kind).inspect(|&ty| o.program.expect_instances(ty))
    }

    pub fn planned_type(&mut self, o: &mut Objects, class: ClassId, kind: Kind) -> Attempt<Type> {
        let kind = match kind {
            Kind::Fixed(fields @ 4..) if o.program.ancestry(Some(class)).any(|it| Some(it) == self.process) => {
                Kind::Process(fields)
            }
            kind => kind,
        };
        if let Some(&(_, ty)) = self.classes[class.0].types.iter().find(|(other, _)| *other == kind) {
            return Ok(ty);
        }
        let mut ty = o.program[class].instances;
        if o.program[ty].has_instances || o.model.kind(ty) != Kind::Integer {
            ty = o.new_type(Some(class), kind)?;
        } else {
            o.program.set_shape(o.memory, ty, kind.shape())?;
        }
        self.adopt_type(o, class, kind, ty);
        Ok(ty)
    }

    pub fn adopt_type(&mut self, o: &mut Objects, class: ClassId, kind: Kind, ty: Type) {
        o.model.set_kind(ty, kind);
        self.classes[class.0].types.push((kind, ty));
    }

    /// The kind of a class's new instances.
    pub fn instance_kind(&self, o: &Objects, class: ClassId, format: ClassFormat) -> Attempt<Kind> {
        let (known, fields) = (o.known(), format.fields());
        Ok(match Contents::of(format.code()).or_fail()? {
            _ if o.program[known.context].class == Some(class) => Kind::Context,
            _ if o.program[known.block].class == Some(class) => Kind::Block,
            Contents::Fields => Kind::Fixed(fields),
            Contents::Elements if fields == 0 => Kind::Values,
            Contents::Elements => Kind::Mixed { fields, is_weak: false },
            Contents::WeakElements => Kind::Mixed { fields, is_weak: true },
            Contents::Words => Kind::Words,
            Contents::Bytes => Kind::Bytes,
            Contents::Method => Kind::Method,
        })
    }

    /// Gives a class object a type that no code has seen.
    pub fn retype(&mut self, o: &mut Objects, object: Value) -> Attempt<Type> {
        let (class, fields) = (o.class_of(object)?, o.kind(object)?.fields());
        let ty = o.new_type(Some(class), Kind::Class(fields))?;
        o.set(object.at(TYPE), Value(ty.0));
        Ok(ty)
    }

    fn object_of(&self, o: &mut Objects, class: ClassId) -> Attempt<Option<Value>> {
        let Some(handle) = self.classes[class.0].handle.checked_sub(1) else { return Ok(None) };
        let object = o.root(self.handles[handle].root)?;
        Ok((o.kind(object)?.fields() > field::FORMAT).then_some(object))
    }
}

/// Methods.
impl Mirror {
    /// Reads a class's superclass, name and methods, and those of the classes that this brings in.
    pub fn read_class(&mut self, o: &mut Objects, class: ClassId) -> Attempt<()> {
        let mut next = Some(class);
        while let Some(class) = next.take() {
            let Some(object) = self.object_of(o, class)? else { break };
            let fields = o.fields(object)?;
            let mut above = self.top;
            if o.kind(fields[field::SUPERCLASS])?.fields() > field::FORMAT {
                let (entered, is_new) = self.enter(o, fields[field::SUPERCLASS])?;
                (above, next) = (entered, is_new.then_some(entered));
            }
            let chain = Vec::from_iter(o.program.ancestry(Some(above)).take(MAX_DEPTH));
            if o.program.superclass(class) != Some(above) && !chain.contains(&class) && chain.len() < MAX_DEPTH {
                o.program.set_superclass(class, Some(above));
            }
            if self.classes[class.0]
                .format
                .replace(fields[field::FORMAT])
                .is_some_and(|old| old != fields[field::FORMAT])
            {
                self.retype(o, object)?;
            }
            o.program[class].name = name_of(o, object, &fields)?.into();
            match self.read_methods(o, class, fields[field::METHODS]) {
                // A class that is being built has no dictionary yet.
                Err(Abort::Failed) => self.install(o, class, Vec::new()),
                read => read?,
            }
        }
        Ok(())
    }

    fn read_methods(&mut self, o: &mut Objects, class: ClassId, dictionary: Value) -> Attempt<()> {
        self.classes[class.0].dictionary = summary(o, dictionary)?;
        let (selectors, methods) = (o.elements(dictionary)?, o.field(dictionary, 1).and_then(|it| o.elements(it))?);
        let mut found = Vec::new();
        for (selector, method) in selectors.into_iter().zip(methods) {
            if selector != o.nil() && selector.as_small().is_none() && o.kind(method)? == Kind::Method {
                let (selector, code) = (self.selector(o, selector)?, self.code(o, method)?);
                let holder = self.super_holder(o, code)?.unwrap_or(class);
                found.push((selector.clone(), (code, self.record(o, code, holder, &selector)?.0)));
            }
        }
        self.install(o, class, found);
        Ok(())
    }

    fn install(&mut self, o: &mut Objects, class: ClassId, found: Vec<(Rc<str>, (usize, MethodId))>) {
        let mut old = std::mem::replace(&mut self.classes[class.0].methods, found.iter().cloned().collect());
        for (selector, new) in found {
            if old.remove(&selector) != Some(new) {
                o.program.set_method(class, &selector, Some(new.1));
            }
        }
        let mut gone = Vec::from_iter(old.into_keys());
        gone.sort();
        gone.iter().for_each(|selector| o.program.set_method(class, selector, None));
    }

    pub fn read_all(&mut self, o: &mut Objects) -> Attempt<()> {
        (0..self.classes.len()).try_for_each(|class| self.read_class(o, ClassId(class)))
    }

    /// Reads a class if its dictionary has been replaced, or has changed in size.
    pub fn read_if_changed(&mut self, o: &mut Objects, class: ClassId) -> Attempt<()> {
        let Some(object) = self.object_of(o, class)? else { return Ok(()) };
        let now = o.part(object, field::METHODS).and_then(|dictionary| summary(o, dictionary))?;
        if now == self.classes[class.0].dictionary { Ok(()) } else { self.read_class(o, class) }
    }

    /// Reads the classes that have a method for the selector, or may have gained one.
    pub fn read_implementors(&mut self, o: &mut Objects, selector: &str) -> Attempt<()> {
        (0..self.classes.len()).map(ClassId).try_for_each(|class| {
            match self.classes[class.0].methods.contains_key(selector) {
                true => self.read_class(o, class),
                false => self.read_if_changed(o, class),
            }
        })
    }

    /// Reads the classes that have this code.
    pub fn read_holders(&mut self, o: &mut Objects, code: usize) -> Attempt<()> {
        let selectors =
            Vec::from_iter(self[code].records.iter().map(|(_, method, _)| o.program[*method].selector.clone()));
        let has =
            |class: &Class| selectors.iter().any(|selector| class.methods.get(selector).is_some_and(|it| it.0 == code));
        let holders = Vec::from_iter((0..self.classes.len()).filter(|&class| has(&self.classes[class])));
        holders.into_iter().try_for_each(|class| self.read_class(o, ClassId(class)))
    }

    /// The number of a compiled method.
    pub fn code(&mut self, o: &mut Objects, object: Value) -> Attempt<usize> {
        require(o.kind(object)? == Kind::Method)?;
        if let code @ 1.. = natural(o.part(object, method::CODE)?)? {
            return (code <= self.codes.len()).then_some(code).or_fail();
        }
        let (literals, bytes) = contents(o, object)?;
        let (header, integers) =
            (Header(small(literals[0])?), Vec::from_iter(literals[1..].iter().map(|it| it.as_small())));
        // Most methods have no byte that could start such a send.
        let sends_to_super = bytes.iter().any(|byte| [132, 133].contains(byte))
            && Bytecodes { bytes: &bytes, integers: &integers }.survey(0, false).sends_to_super;
        let super_literal = sends_to_super.then_some(literals.len() - 1);
        self.codes.push(Code {
            root: o.new_root(object)?,
            header,
            records: Vec::new(),
            super_literal,
            is_translated: false,
        });
        o.set_part(object, method::CODE, count(self.codes.len()));
        Ok(self.codes.len())
    }

    /// To be called when a compiled method has been written to.
    pub fn changed(&mut self, o: &mut Objects, object: Value) -> Attempt<()> {
        let code = natural(o.part(object, method::CODE)?)?;
        o.set_part(object, method::CODE, Value(0));
        if (1..=self.codes.len()).contains(&code) { self.read_holders(o, code) } else { Ok(()) }
    }

    /// Has every method that has been translated made anew.
    pub fn forget_translations(&mut self, o: &mut Objects) -> Attempt<()> {
        for code in self.codes.iter().filter(|code| code.is_translated) {
            let object = o.root(code.root)?;
            if o.kind(object)? == Kind::Method {
                o.set_part(object, method::CODE, Value(0));
            }
        }
        self.named.clear();
        Ok(())
    }

    fn super_holder(&mut self, o: &mut Objects, code: usize) -> Attempt<Option<ClassId>> {
        let Some(literal) = self[code].super_literal else { return Ok(None) };
        let association = o
            .root(self[code].root)
            .and_then(|it| o.part(it, method::LITERALS))
            .and_then(|it| o.element(it, literal))?;
        match o.field(association, field::VALUE).and_then(|class| self.class(o, class)) {
            Err(Abort::Failed) => Ok(None),
            class => class.map(Some),
        }
    }

    /// The methods for sends and for the bytecodes of some code, on a receiver that it was not looked up for.
    pub fn record_for(&mut self, o: &mut Objects, code: usize, receiver: Value) -> Attempt<(MethodId, MethodId)> {
        let (ty, class) = (o.ty(receiver)?, o.class_of(receiver)?);
        let fitting = self[code].records.iter().map(|it| it.0).find(|&holder| o.program.inherits(ty, holder));
        let holder = self.super_holder(o, code)?.or(fitting).unwrap_or(class);
        let record = self.record(o, code, holder, &"unboundMethod".into())?;
        o.program.admit(record.1, ty);
        Ok(record)
    }

    fn record(
        &mut self,
        o: &mut Objects,
        code: usize,
        holder: ClassId,
        selector: &Rc<str>,
    ) -> Attempt<(MethodId, MethodId)> {
        if let Some(&(_, sent, plain)) = self[code].records.iter().find(|record| record.0 == holder) {
            return Ok((sent, plain));
        }
        let (header, name) = (self[code].header, &*o.program[holder].name);
        let opens_debugger = ["Debugger class", "SyntaxError class"].contains(&name)
            && ["open", "errorInClass:"].iter().any(|start| selector.starts_with(start));
        let key = match header.primitive() {
            _ if self.catches_errors && opens_debugger => Some(Key::Error),
            NAMED_PRIMITIVE => {
                o.root(self[code].root).and_then(|method| primitive_name(o, method)).ok().map(Key::Named)
            }
            number => Some(Key::Number(number)),
        };
        let offer = key
            .and_then(|key| self.offers.get(&key))
            .filter(|it| it.arguments.is_none_or(|it| it == header.arguments()));
        let primitive =
            offer.map(|offer| self.new_method(o, holder, selector, header.arguments(), offer.implementation));
        let function = o.program.new_function();
        let plain = self.new_method(o, holder, selector, header.arguments(), Implementation::Function(function));
        self.code_of.insert(plain, code);
        self.new_functions.push(function);
        self[code].records.push((holder, primitive.unwrap_or(plain), plain));
        Ok((primitive.unwrap_or(plain), plain))
    }

    fn new_method(
        &self,
        o: &mut Objects,
        holder: ClassId,
        selector: &Rc<str>,
        arguments: usize,
        implementation: Implementation,
    ) -> MethodId {
        let (selector, file) = (selector.clone(), self.file.clone());
        o.program.new_method(Method { holder, selector, arguments, implementation, file, source_line: 0 })
    }

    /// The root of a code whose number comes from the core.
    pub fn code_root(&self, number: Value) -> Attempt<Root> {
        self.codes.get(natural(number)?.wrapping_sub(1)).map(|code| code.root).or_fail()
    }

    /// A method for these operands that has a numbered primitive, and the bytecodes of `model`, which takes no notice of its
    /// arguments.
    pub fn with_primitive(
        &mut self,
        o: &mut Objects,
        number: u32,
        model: MethodId,
        operands: &[Value],
    ) -> Attempt<MethodId> {
        let arguments = Some(operands.len() - 1).filter(|arguments| *arguments <= MAX_ARGUMENTS).or_fail()?;
        let offer = *self
            .offers
            .get(&Key::Number(number))
            .filter(|it| it.arguments.is_none_or(|it| it == arguments))
            .or_fail()?;
        if let Some(&method) = self.trials.get(&(model, number, arguments)) {
            return Ok(method);
        }
        let (holder, selector) = (o.program[model].holder, o.program[model].selector.clone());
        let (code, method) =
            (self.code_of[&fallback(model)], self.new_method(o, holder, &selector, arguments, offer.implementation));
        let (Code { root, header, super_literal, .. }, function) = (&self[code], o.program.new_function());
        // With that many arguments, and no fewer temporaries than before.
        let header = Header(header.0 & !(15 << 24) | (arguments as i32) << 24);
        self.codes.push(Code {
            root: *root,
            header,
            records: Vec::new(),
            super_literal: *super_literal,
            is_translated: false,
        });
        let plain = self.new_method(o, holder, &selector, arguments, Implementation::Function(function));
        self.code_of.insert(plain, self.codes.len());
        Ok(*self.trials.entry((model, number, arguments)).or_insert(method))
    }
}

impl std::ops::Index<usize> for Mirror {
    type Output = Code;

    fn index(&self, code: usize) -> &Code {
        &self.codes[code - 1]
    }
}

impl std::ops::IndexMut<usize> for Mirror {
    fn index_mut(&mut self, code: usize) -> &mut Code {
        &mut self.codes[code - 1]
    }
}

/// A compiled method's header and literals, and its bytes.
pub fn contents(o: &mut Objects, object: Value) -> Attempt<(Vec<Value>, Vec<u8>)> {
    require(o.kind(object)? == Kind::Method)?;
    let (literals, bytes) = (o.part(object, method::LITERALS)?, o.part(object, method::BYTES)?);
    Ok((o.elements(literals).ok().filter(|literals| !literals.is_empty()).or_fail()?, o.bytes(bytes)?))
}

fn primitive_name(o: &mut Objects, method: Value) -> Attempt<Rc<str>> {
    let description = o.part(method, method::LITERALS).and_then(|literals| o.element(literals, 1))?;
    o.element(description, 1).and_then(|name| o.text(name)).map(Rc::from)
}

/// What changes when a method dictionary gains or loses a method.
fn summary(o: &mut Objects, dictionary: Value) -> Attempt<Vec<u32>> {
    if dictionary.as_small().is_some() { Ok(Vec::new()) } else { o.read(dictionary.at(TYPE), 4) }
}

/// A class keeps its name, and a metaclass its instance, in a field whose position differs between images.
fn name_of(o: &mut Objects, class: Value, fields: &[Value]) -> Attempt<String> {
    let own_name =
        |o: &mut Objects, fields: &[Value]| fields.iter().skip(5).take(3).find_map(|&field| o.text(field).ok());
    if let Some(name) = own_name(o, fields) {
        return Ok(name);
    }
    for &field in fields.iter().skip(field::FORMAT + 1) {
        if o.kind(field)?.fields() > field::FORMAT && o.class_of(field).and_then(|it| o.class_object(it))? == class {
            let fields = o.fields(field)?;
            return Ok(format!("{} class", own_name(o, &fields).as_deref().unwrap_or("a class's")));
        }
    }
    Ok("a class".to_owned())
}
