//! The messages by which translated code asks for what no bytecode sends. Every object understands them.

use picmode_runtime::program::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hidden {
    Start,
    Class,
    ThisContext,
    /// With the index of a field that may be a context's or a process's.
    Get,
    Put,
    Poll,
    MustBeBoolean,
    /// Runs a block with this many arguments.
    Value(usize),
    /// The same for a block that may be running already.
    Reenter(usize),
    /// A return from a home that is not on the running stack.
    Escape,
    /// Runs a process that has no stack.
    Activate,
    Signal,
    Invalid,
}

impl Hidden {
    pub fn message(self) -> Message {
        let (name, arguments) = match self {
            Hidden::Start => ("start", 0),
            Hidden::Class => ("class", 0),
            Hidden::ThisContext => ("thisContext", 0),
            Hidden::Get => ("field", 1),
            Hidden::Put => ("put field", 2),
            Hidden::Poll => ("poll", 0),
            Hidden::MustBeBoolean => ("no Boolean", 0),
            Hidden::Value(arguments) => return Message::new(format!("(value {arguments})"), arguments),
            Hidden::Reenter(arguments) => return Message::new(format!("(reenter {arguments})"), arguments),
            Hidden::Escape => ("return", 3),
            Hidden::Activate => ("activate", 0),
            Hidden::Signal => ("signal", 0),
            Hidden::Invalid => ("invalid bytecode", 0),
        };
        Message::new(format!("({name})"), arguments)
    }
}

/// No name of an image's selector is one of these.
pub fn is_hidden(selector: &str) -> bool {
    selector.starts_with('(')
}
