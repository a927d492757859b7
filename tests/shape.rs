//! The shape that `docs/architecture.md` draws, checked against the sources.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};

/// A module, as the names on the way to it from its crate's root.
type Module = Vec<String>;

#[derive(Default)]
struct Source {
    text: String,
    /// The paths that it mentions, as written.
    paths: Vec<Vec<String>>,
    /// The types that it gives methods.
    implemented: Vec<String>,
    defined: Vec<String>,
}

fn flatten(tree: &syn::UseTree, mut path: Vec<String>) -> Vec<Vec<String>> {
    match tree {
        syn::UseTree::Path(step) => return flatten(&step.tree, [path, vec![step.ident.to_string()]].concat()),
        syn::UseTree::Group(group) => return group.items.iter().flat_map(|tree| flatten(tree, path.clone())).collect(),
        syn::UseTree::Name(syn::UseName { ident }) | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
            path.push(ident.to_string())
        }
        syn::UseTree::Glob(_) => {}
    }
    vec![path]
}

impl Visit<'_> for Source {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.paths.extend(flatten(&item.tree, Vec::new()));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths
            .extend((path.segments.len() > 1).then(|| path.segments.iter().map(|it| it.ident.to_string()).collect()));
        visit::visit_path(self, path);
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        if let (None, syn::Type::Path(ty)) = (&item.trait_, &*item.self_ty) {
            self.implemented.extend(ty.path.segments.last().map(|name| name.ident.to_string()));
        }
        visit::visit_item_impl(self, item);
    }

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        self.defined.push(item.ident.to_string());
        visit::visit_item_struct(self, item);
    }

    /// The only modules inside a file are its tests.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn read(folder: &Path, above: &Module, sources: &mut BTreeMap<Module, Source>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let module =
            [&above[..], if ["mod", "lib", "main"].contains(&&*name) { &[] } else { std::slice::from_ref(&name) }]
                .concat();
        if path.is_dir() {
            read(&path, &module, sources);
        } else if path.extension().is_some_and(|it| it == "rs") {
            let mut source = Source { text: std::fs::read_to_string(&path).unwrap(), ..Source::default() };
            source.visit_file(&syn::parse_file(&source.text).unwrap());
            sources.insert(module, source);
        }
    }
}

fn sources(folder: &str) -> BTreeMap<Module, Source> {
    let mut sources = BTreeMap::new();
    read(&project(folder), &Module::new(), &mut sources);
    sources
}

/// For each file, the others of its crate that it names.
fn imports(sources: &BTreeMap<Module, Source>) -> BTreeMap<Module, BTreeSet<Module>> {
    let resolve = |from: &Module, path: &[String]| {
        let (mut module, is_relative) = (from.clone(), ["crate", "super", "self"].contains(&&*path[0]));
        for step in path {
            match &**step {
                "crate" => module.clear(),
                "super" => _ = module.pop(),
                "self" => {}
                _ if sources.contains_key(&[&module[..], std::slice::from_ref(step)].concat()) => {
                    module.push(step.clone())
                }
                _ => break,
            }
        }
        (module != *from && (is_relative || module.len() > from.len())).then_some(module)
    };
    let named = |from, source: &Source| source.paths.iter().filter_map(|path| resolve(from, path)).collect();
    sources.iter().map(|(module, source)| (module.clone(), named(module, source))).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for folder in ["runtime/src", "som/src", "squeak/src", "src"] {
        let mut left = imports(&sources(folder));
        assert!(left.values().map(BTreeSet::len).sum::<usize>() > 50, "the imports of {folder} were not found");
        while let Some(lowest) = left.iter().find(|(_, named)| named.iter().all(|it| !left.contains_key(it))) {
            left.remove(&lowest.0.clone());
        }
        assert!(left.is_empty(), "in {folder}, a circle lies among {:?}", left.keys());
    }
}

#[test]
fn each_module_of_the_runtime_imports_only_those_below_it_in_the_manual() {
    let manual = std::fs::read_to_string(project("docs/architecture.md")).unwrap();
    let table =
        manual.lines().skip_while(|line| !line.starts_with("| Layer |")).take_while(|line| line.starts_with('|'));
    let order = Vec::from_iter(table.flat_map(|row| row.split('|').nth(2).unwrap().split('`').skip(1).step_by(2)));
    let depth =
        |module: &Module| order.iter().position(|name| *name == module[0]).unwrap_or_else(|| panic!("{module:?}"));
    for (from, named) in
        imports(&sources("runtime/src")).iter().filter(|(from, _)| from.first().is_some_and(|it| it != "number_tests"))
    {
        named.iter().for_each(|to| assert!(depth(from) <= depth(to), "{from:?} imports {to:?}"));
    }
}

#[test]
fn the_runtime_names_no_language_and_only_dispatch_asks_which_dispatch_it_is() {
    for (module, Source { text, .. }) in sources("runtime/src") {
        let mut words = text.split(|letter: char| !letter.is_alphanumeric());
        assert!(!words.any(|word| ["som", "squeak"].contains(&&*word.to_lowercase())), "{module:?}");
        let may_ask = module.first().is_some_and(|top| ["dispatch", "options"].contains(&&**top));
        assert!(may_ask || !text.contains("Dispatch::") && !text.contains("Arithmetic::"), "{module:?}");
    }
}

#[test]
fn no_type_has_its_methods_in_more_than_three_files() {
    for sources in ["runtime/src", "som/src", "squeak/src", "src"].map(sources) {
        // A file that defines a type of that name has methods of its own type.
        for name in sources.values().flat_map(|source| &source.implemented) {
            let others = sources.iter().filter(|(_, it)| it.implemented.contains(name) && !it.defined.contains(name));
            let others = Vec::from_iter(others.map(|(module, _)| module));
            assert!(others.len() < 3, "{name} also has methods in {others:?}");
        }
    }
}
