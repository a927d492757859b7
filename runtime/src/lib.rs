//! SOM Smalltalk on the picmode core: compiler, method copier and class library.
