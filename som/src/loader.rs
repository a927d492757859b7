//! Loads classes from their sources. A class never changes once it is loaded, but the workspace gains methods.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use picmode_runtime::Options;
use picmode_runtime::abi::{Type, Value, object, types};
use picmode_runtime::error::{Error, Fallible};
use picmode_runtime::memory::Memory;
use picmode_runtime::program::{ClassId, Implementation, Method, MethodId, PrimitiveId, Program};

use crate::compiler::resolve::{Nowhere, resolve};
use crate::symbols::Symbols;
use crate::syntax::source::{Source, SourceError};
use crate::syntax::{ast, lexer, parser};
use crate::{fingerprint, library};

/// Loading a class loads its superclass first, by recursion.
const MAX_SUPERCLASSES: usize = 200;

/// The primitive of a method that is declared one, but has no row in the table. Calling it is an error.
pub const UNKNOWN: Implementation = Implementation::Primitive(PrimitiveId(0));

const BUILT_IN: [(Type, &str); 10] = [
    (types::SMALL_INTEGER, "Integer"),
    (types::ARRAY, "Array"),
    (types::STRING, "String"),
    (types::SYMBOL, "Symbol"),
    (types::DOUBLE, "Double"),
    (types::LARGE_INTEGER, "Integer"),
    (types::NIL, "Nil"),
    (types::FALSE, "False"),
    (types::TRUE, "True"),
    (types::METACLASS, "Metaclass"),
];

#[derive(Default)]
pub struct Loader {
    /// The program's file, if it was named by one, and the folders to search.
    file: Option<PathBuf>,
    folders: Vec<PathBuf>,
    /// By titles such as `Array>>at:`.
    primitives: HashMap<String, Implementation>,
    by_name: HashMap<Rc<str>, ClassId>,
    pub by_object: HashMap<Value, ClassId>,
    metaclasses: HashMap<ClassId, ClassId>,
    /// Each class's methods as they were written, and the syntax of those that are not translated yet.
    pub methods: HashMap<ClassId, Vec<MethodId>>,
    pub syntax: HashMap<MethodId, (ast::Method, Rc<Source>)>,
    /// The methods that have come since someone last took this.
    pub recent: Vec<MethodId>,
    pub loading: Vec<String>,
    /// Which of `nil`, `true` and `false` a class that is loaded before the start rebinds. The others are constants.
    pub rebound: BTreeSet<String>,
    pub has_started: bool,
    /// The program can send `halt`, so methods keep their variables for it to show.
    pub may_halt: bool,
}

/// All that it takes to make objects that never move.
pub struct Statics<'i, 'm> {
    pub program: &'i mut Program,
    pub memory: &'i mut Memory<'m>,
    pub symbols: &'i mut Symbols,
}

impl Statics<'_, '_> {
    pub fn symbol(&mut self, name: &str) -> Fallible<Value> {
        self.symbols.constant(self.program, self.memory, name)
    }

    pub fn instance(&mut self, class: ClassId) -> Fallible<Value> {
        self.program.expect_instances(self.program[class].instances);
        self.program.new_constant(self.memory, &self.program.instance_words(class))
    }

    pub fn global_value(&mut self, name: &str) -> Fallible<Option<Value>> {
        let global = self.program.global_named(name).map(|id| &self.program[id]).filter(|global| global.is_bound);
        global.map(|global| self.memory.word(global.address).map(Value)).transpose()
    }

    pub fn bind(&mut self, name: &str, value: Value) -> Fallible<()> {
        self.program.global(self.memory, name).map(|global| self.program.bind(self.memory, global, value))
    }
}

/// A definition of the method does not count.
fn sends_halt(source: &Source) -> bool {
    if !source.text().contains("halt") {
        return false;
    }
    let words =
        Vec::from_iter(lexer::words(source, ast::Span { start: 0, end: source.text().len() as u32 }).chain([""]));
    words.windows(2).any(|pair| pair[0] == "halt" && pair[1] != "=")
}

/// The folder and the class that a program's path or bare name stands for.
fn locate(program: &Path) -> Result<(PathBuf, String), Error> {
    let is_file = program.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("som"));
    if is_file && let Err(source) = std::fs::File::open(program) {
        return Err(Error::Unreadable { path: program.to_owned(), source });
    }
    let class = if is_file { program.file_stem() } else { program.file_name() };
    Ok((program.parent().unwrap_or(program).to_owned(), class.unwrap_or_default().to_string_lossy().into_owned()))
}

impl Loader {
    pub fn new(primitives: HashMap<String, Implementation>) -> Loader {
        Loader { primitives, ..Loader::default() }
    }

    /// Loads the classes that the runtime makes instances of, and returns the name of the program's.
    pub fn load_core_classes(&mut self, statics: &mut Statics, options: &Options) -> Fallible<String> {
        let (folder, name) = locate(&options.program)?;
        self.file = Some(options.program.clone()).filter(|file| file.extension().is_some());
        self.folders = std::iter::once(folder).chain(options.classpath.iter().cloned()).collect();
        let Program { nil, booleans, .. } = *statics.program;
        [("nil", nil), ("false", booleans[0]), ("true", booleans[1])]
            .into_iter()
            .try_for_each(|(name, value)| statics.bind(name, value))?;
        let class_class = self.fieldless(statics, "Class")?;
        for &metaclass in self.metaclasses.values() {
            statics.program.set_superclass(metaclass, statics.program.superclass(metaclass).or(Some(class_class)));
        }
        for (ty, name) in BUILT_IN {
            statics.program[ty].class = Some(self.fieldless(statics, name)?);
        }
        for name in ["Block1", "Block2", "Block3", "Block"] {
            let class = self.fieldless(statics, name)?;
            statics.program.block_classes.push(class);
        }
        for name in ["Method", "Primitive"] {
            let class = self.fieldless(statics, name)?;
            statics.program.expect_instances(statics.program[class].instances);
        }
        Ok(name)
    }

    /// A class whose instances have a layout of the runtime's own.
    fn fieldless(&mut self, statics: &mut Statics, name: &str) -> Fallible<ClassId> {
        let class = self.require(statics, name)?;
        match statics.program[class].fields.first() {
            None => Ok(class),
            Some(field) => Err(Error::Unsupported(format!("{name} cannot have fields, but has `{field}`")).into()),
        }
    }

    /// One of the core classes.
    pub fn loaded(&self, name: &str) -> ClassId {
        self.by_name[name]
    }

    pub fn require(&mut self, statics: &mut Statics, name: &str) -> Fallible<ClassId> {
        self.load(statics, name)?.ok_or_else(|| {
            let shown = |folder: &PathBuf| {
                if folder.as_os_str().is_empty() { ".".into() } else { folder.display().to_string() }
            };
            let folders = Vec::from_iter(self.folders.iter().map(shown)).join(", ");
            Error::Missing(format!("cannot find the class {name}: there is no {name}.som in {folders}")).into()
        })
    }

    /// What a program means by a class's name: the global, if that is bound to a class.
    pub fn class_named(&mut self, statics: &mut Statics, name: &str) -> Fallible<Option<Value>> {
        match statics.global_value(name)?.filter(|value| self.by_object.contains_key(value)) {
            Some(value) => Ok(Some(value)),
            None => Ok(self.load(statics, name)?.map(|class| statics.program[class].object)),
        }
    }

    /// The class that was loaded as `name`, or is now. `None` if it has no source.
    fn load(&mut self, statics: &mut Statics, name: &str) -> Fallible<Option<ClassId>> {
        if let Some(&class) = self.by_name.get(name) {
            return Ok(Some(class));
        }
        let Some(source) = self.find_source(name)? else { return Ok(None) };
        let syntax = parser::parse(&source)?;
        if syntax.name.text != name {
            let message = format!("this file must define {name}, not {}", syntax.name.text);
            return Err(SourceError::new(&source, syntax.name.span, message).into());
        }
        self.may_halt |= self.has_started && sends_halt(&source);
        if !self.has_started {
            self.rebound.extend(syntax.rebinds.iter().cloned());
        }
        self.loading.push(name.to_owned());
        let superclass = self.load_superclass(statics, &syntax, &source)?;
        self.loading.pop();

        let source = Rc::new(source);
        let above = superclass.map_or(self.by_name.get("Class"), |class| self.metaclasses.get(&class)).copied();
        let metaclass = self.define(statics, &format!("{name} class"), above, syntax.class_side, &source)?;
        let class = self.define(statics, name, superclass, syntax.instance_side, &source)?;
        let objects = [
            statics.program.new_constant(statics.memory, &object::fixed(types::METACLASS, []))?,
            statics.instance(metaclass)?,
        ];
        for (id, object) in [metaclass, class].into_iter().zip(objects) {
            statics.program[id].object = object;
            self.by_object.insert(object, id);
        }
        let ty = statics.program[metaclass].instances;
        (statics.program[ty].describes, statics.program[class].symbol) = (Some(class), statics.symbol(name)?);
        self.metaclasses.insert(class, metaclass);
        self.by_name.insert(name.into(), class);
        statics.bind(name, objects[1])?;
        Ok(Some(class))
    }

    /// Whether `halt` is sent by `text` or by a class that it names, however indirectly. Classes are loaded late, and
    /// their callers compiled early.
    pub fn leads_to_halt(&self, text: Source) -> bool {
        let (mut sources, mut seen) = (vec![text], HashSet::new());
        while let Some(source) = sources.pop() {
            if sends_halt(&source) {
                return true;
            }
            let words = source.text().split(|letter: char| !letter.is_alphanumeric() && letter != '_');
            let names = words.filter(|word| word.starts_with(char::is_uppercase) || source.path() == "");
            for name in names.filter(|&name| seen.insert(name.to_owned())) {
                sources.extend(self.find_file(name).and_then(|path| Source::read(&path).ok()));
            }
        }
        false
    }

    pub fn find_file(&self, name: &str) -> Option<PathBuf> {
        let given = self.file.clone().filter(|file| file.file_stem() == Some(name.as_ref()));
        let files = |folder: &PathBuf| ["som", "SOM"].map(|extension| folder.join(format!("{name}.{extension}")));
        given.into_iter().chain(self.folders.iter().flat_map(files)).find(|it| it.is_file())
    }

    fn find_source(&self, name: &str) -> Result<Option<Source>, Error> {
        let Some(path) = self.find_file(name) else {
            return Ok(library::source(name).map(|text| Source::new(format!("<library>/{name}.som"), text)));
        };
        Source::read(&path).map(Some).map_err(|source| Error::Unreadable { path, source })
    }

    fn load_superclass(
        &mut self,
        statics: &mut Statics,
        syntax: &ast::Class,
        source: &Source,
    ) -> Fallible<Option<ClassId>> {
        let (name, span) =
            syntax.superclass.as_ref().map_or(("Object", syntax.name.span), |name| (&name.text, name.span));
        let problem = if name == "nil" {
            return Ok(None);
        } else if self.loading.iter().any(|loading| loading == name) {
            format!("{name} inherits from itself")
        } else if self.loading.len() > MAX_SUPERCLASSES {
            format!("a class may have at most {MAX_SUPERCLASSES} superclasses")
        } else {
            let named = match statics.global_value(name)? {
                None => self.class_named(statics, name)?,
                bound => bound,
            };
            match named.map(|value| self.by_object.get(&value)) {
                Some(Some(&class)) if self.metaclasses.contains_key(&class) => return Ok(Some(class)),
                Some(_) => format!("{name} is bound to something that cannot be a superclass"),
                None => format!("cannot find the superclass {name}"),
            }
        };
        Err(SourceError::new(source, span, problem).into())
    }

    fn define(
        &mut self,
        statics: &mut Statics,
        name: &str,
        superclass: Option<ClassId>,
        side: ast::Side,
        source: &Rc<Source>,
    ) -> Fallible<ClassId> {
        let fields = side.fields.iter().map(|field| field.text.as_str().into());
        let (holder, mut selectors) =
            (statics.program.new_class(statics.memory, name, superclass, fields)?, HashSet::new());
        self.methods.insert(holder, Vec::new());
        for syntax in side.methods {
            // Of two methods with one selector, the first counts.
            let counts = selectors.insert(syntax.selector.text.clone());
            self.add_method(statics.program, holder, (syntax, source.clone()), counts)?;
        }
        Ok(holder)
    }

    pub fn add_method(
        &mut self,
        program: &mut Program,
        holder: ClassId,
        (syntax, source): (ast::Method, Rc<Source>),
        counts: bool,
    ) -> Fallible<()> {
        let name = &*program[holder].name.clone();
        // Only for its errors. The tree that runs is made later, when more globals are bound.
        resolve(&syntax, &source, (name, &program[holder].fields), &mut Nowhere)?;
        let (selector, arguments) = (Rc::<str>::from(&*syntax.selector.text), syntax.parameters.len());
        let implementation = match syntax.body.is_none() || fingerprint::is_placeholder(name, &syntax, &source) {
            true => self.primitives.get(&format!("{name}>>{selector}")).copied().unwrap_or(UNKNOWN),
            false => Implementation::Function(program.new_function()),
        };
        let (file, source_line) = (source.path().into(), source.line(syntax.span.start));
        let method = program.new_method(Method {
            holder,
            selector: selector.clone(),
            arguments,
            implementation,
            file,
            source_line,
        });
        if counts {
            program.set_method(holder, &selector, Some(method));
        }
        self.methods.entry(holder).or_default().push(method);
        self.syntax.insert(method, (syntax, source));
        self.recent.push(method);
        Ok(())
    }
}
