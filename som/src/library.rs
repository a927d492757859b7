//! The class library, embedded from `som/lib`.
//!
//! It declares the primitives that SOM's standard library does, so either can stand in for the other. That one has
//! placeholders for two more, which `fingerprint` recognises. `Board`, `EvalWorkspace`, `File` and
//! `Terminal` are ours alone.

macro_rules! classes {
    ($($name:ident)*) => {
        &[$((stringify!($name), include_str!(concat!("../lib/", stringify!($name), ".som")))),*]
    };
}

/// Each class's name and source.
const CLASSES: &[(&str, &str)] = classes! {
    Array Block Block1 Block2 Block3 Board Boolean Class Dictionary Double EvalWorkspace False File HashEntry Hashtable
    Integer Metaclass Method Nil Object Pair PlainKeyIndex Primitive Set String Symbol System Terminal True Vector
};

pub fn source(class_name: &str) -> Option<&'static str> {
    CLASSES.iter().find(|(name, _)| *name == class_name).map(|(_, text)| *text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{ast::Class, parser::parse, source::Source};

    fn class(name: &str) -> Class {
        parse(&Source::new(name, source(name).unwrap())).unwrap_or_else(|error| panic!("{error}"))
    }

    #[test]
    fn every_file_of_the_library_is_embedded_and_defines_the_class_it_is_named_for() {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/lib")).unwrap();
        let paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        assert_eq!(paths.len(), CLASSES.len());
        for path in paths {
            let name = path.file_stem().unwrap().to_str().unwrap();
            assert_eq!(class(name).name.text, name);
        }
        assert_eq!(source("object"), None);
    }

    #[test]
    fn object_has_the_shape_that_soms_test_suite_reflects_on() {
        let methods = class("Object").instance_side.methods;
        assert_eq!(methods.len(), 33);
        assert_eq!((methods[0].selector.text.as_str(), &methods[0].body), ("class", &None));
        assert!(methods[6].body.is_some());
    }
}
