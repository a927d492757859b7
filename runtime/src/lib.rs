//! SOM Smalltalk on the picmode core: compiler, method copier and class library.

#[allow(dead_code)]
mod library;
#[allow(dead_code, unused_imports)]
mod som;
