//! Random SOM programs that end, and that change their habits as they run: types, sizes of numbers, paths, classes and
//! globals. They compare, hash and collect values of every kind, and print their own stacks. A method calls only those
//! before it, or itself with a smaller depth.

use fastrand::Rng;

/// The classes that every program has beside `Test`. `Late` is first named in the middle of a run.
pub const HELPERS: [&str; 4] = [
    "Base = ( | a b | a = ( ^ a ) a: x = ( a := x ) b = ( ^ b ) b: x = ( b := x ) kind = ( ^ 1 )
        weight = ( ^ self kind * 3 + a ) each: block = ( block value: a. ^ block value: self kind )
        ---- a: x = ( ^ (self new a: x) b: 0.5 ) )",
    "Derived = Base ( kind = ( ^ 2 ) weight = ( ^ super weight - 1 ) )",
    "Other = Base ( | c | kind = ( c := a. ^ c % 5 ) each: block = ( ^ block value: 7 ) )",
    "Late = Derived ( kind = ( system printStackTrace. ^ 40 ) isNil = ( ^ true ) )",
];

const FIXED: &str = "| tick i1 i2 n1 o1 v1 array stored set table dictionary |
    forget = ( set := Set new. table := Hashtable new. dictionary := Dictionary new )
    count = ( ^ set size + table size + dictionary keys size )
    makeRoom = ( self count > 7 ifTrue: [ i2 := self count. self forget ] )
    twice: block = ( block value. ^ block value )
    times: count do: block = ( | k | k := 0. [ k < count ] whileTrue: [ k := k + 1. block value: k ] )
    keep: block = ( stored := block. ^ 3 )
    escapedBlock: block = ( system printStackTrace. ^ 11 )
    doesNotUnderstand: selector arguments: arguments = ( system printStackTrace. ^ arguments length )";

const EDGES: [&str; 10] = [
    "1073741823",
    "-1073741824",
    "1073741820",
    "536870912",
    "-1073741000",
    "65535",
    "2047",
    "1024",
    "4294967296",
    "-1",
];

struct Generator {
    rng: Rng,
    /// The methods that may be called.
    methods: usize,
    /// The integers in scope that cannot be assigned.
    parameters: Vec<String>,
    names: usize,
    /// What is left for loops and calls, which multiply the time.
    fuel: u32,
}

pub fn program(seed: u64) -> String {
    let mut generator = Generator { rng: Rng::with_seed(seed), methods: 0, parameters: Vec::new(), names: 0, fuel: 0 };
    let methods: Vec<String> = (0..generator.rng.usize(1..4)).map(|_| generator.method()).collect();
    let (last, turns) = (methods.len() - 1, generator.rng.u32(12..24));
    format!(
        "Test = ( {FIXED}\n{}\n run = (
            i1 := 1. i2 := 2. n1 := 3. o1 := Base a: 4. array := Array new: 6 withAll: 5. stored := [ 6 ].
            system global: #Setting put: 7. v1 := 2.5. self forget.
            1 to: {turns} do: [ :t |
                tick := t. (self m{last}: t depth: 2) println.
                (i1 + i2 + o1 a + array sum) println. n1 println. self count println. v1 hashcode println ] ) )",
        methods.join("\n")
    )
}

impl Generator {
    fn method(&mut self) -> String {
        (self.parameters, self.fuel) = (vec!["p".to_owned(), "tick".to_owned()], 3);
        let (index, body) = (self.methods, self.statements(3));
        let recursion = match self.rng.u32(..4) {
            0 => format!("depth > 0 ifTrue: [ x := x + (self m{index}: {} depth: depth - 1) ].", self.bounded(1)),
            _ => String::new(),
        };
        let (doubles, answer) = (self.doubles(2), self.integer(2));
        self.methods += 1;
        format!(
            "m{index}: p depth: depth = ( | x y n m o v f d e |
                d := {}. e := {}. {doubles}
                x := p. y := 1. n := {}. m := {}. v := v1. o := o1. f := [ y ].\n{body} {recursion} ^ {answer} )",
            self.pick(&["0.5", "0.5 * p"]),
            self.pick(&["d", "d", "1.5 * p"]),
            self.pick(&["0", "0.0", "n1", "p * 0.5", "0.5 * p"]),
            self.pick(&["n", "n", "0.0", "1.5 * p"])
        )
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    fn spend(&mut self) -> bool {
        self.fuel.checked_sub(1).map(|fuel| self.fuel = fuel).is_some()
    }

    /// What holds from some turn on, or in one turn.
    fn phase(&mut self) -> String {
        format!("(tick {} {})", self.pick(&[">", "=", "% 8 ="]), self.rng.u32(2..14))
    }

    fn statements(&mut self, depth: u32) -> String {
        (0..self.rng.u32(1..=depth + 1)).map(|_| self.statement(depth) + ". ").collect()
    }

    /// A block with one parameter, which is an integer.
    fn block(&mut self, body: impl FnOnce(&mut Generator) -> String) -> String {
        self.names += 1;
        let name = format!("k{}", self.names);
        self.parameters.push(name.clone());
        let body = body(self);
        self.parameters.pop();
        format!("[ :{name} | {body} ]")
    }

    fn statement(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        if self.rng.u32(..4) == 0 {
            return self.keeping();
        }
        match self.rng.u32(..if depth == 0 { 9 } else { 20 }) {
            0..=2 => format!("{} := {}", self.pick(&["x", "y", "i1", "i2"]), self.bounded(2)),
            3 => format!("{0} := {0} + {1}", self.pick(&["x", "y", "i1"]), self.rng.i32(-3..9)),
            4 => format!("{} := {}", self.pick(&["n", "n", "m", "n1"]), self.number(2)),
            5 => format!("{} := {}", self.pick(&["o", "o1"]), self.object(1)),
            6 => format!("array at: {} put: {}", self.index(), self.bounded(1)),
            7 => format!("{} a: {}", self.object(0), self.bounded(1)),
            8 => format!("f := [ {} ]", self.bounded(0)),
            9 => format!("{} ifTrue: [ {} ]", self.condition(1), self.statements(inner)),
            10 => {
                format!(
                    "{} ifTrue: [ {} ] ifFalse: [ {} ]",
                    self.condition(1),
                    self.statements(inner),
                    self.statements(inner)
                )
            }
            11 => format!("{} ifTrue: [ ^ {} ]", self.condition(1), self.integer(1)),
            12 => format!("{} ifTrue: [ system global: #Setting put: {} ]", self.phase(), self.rng.u32(..9)),
            13 => format!("{} ifNil: [ {} ]", self.maybe_nil(), self.statements(inner)),
            _ if self.spend() => self.repetition(inner),
            _ => format!("self keep: ({} ifTrue: [ [ ^ 9 ] ] ifFalse: [ [ x := x + 1 ] ])", self.phase()),
        }
    }

    /// A statement that shows the stack, or after which a value may be known by two names, or to a collection.
    fn keeping(&mut self) -> String {
        match self.rng.u32(..13) {
            0 | 1 => format!("{} := {}", self.pick(&["v", "v1"]), self.anything()),
            2 => self.pick(&["m := n", "n := m", "n1 := n", "n := n1"]).to_owned(),
            3..=5 => format!("{1} ifTrue: [ {0} := 0.5 + {0} ]", self.pick(&["n", "m"]), self.condition(0)),
            6 => format!("{} ifTrue: [ v1 := {} ]", self.condition(0), self.pick(&["n", "m"])),
            7 | 8 => format!("self makeRoom. set add: {}", self.anything()),
            9 => format!("self makeRoom. {} at: {} put: x", self.pick(&["table", "dictionary"]), self.anything()),
            12 => format!("{} ifTrue: [ system printStackTrace ]", self.phase()),
            _ => format!("i1 := i1 * 3 + {} % 9973", self.recognition()),
        }
    }

    /// Statements on `d` and `e`, which hold nothing but doubles, so that the optimiser keeps them in halves.
    fn doubles(&mut self, depth: u32) -> String {
        let mut statement = || {
            let (one, other) = if self.rng.bool() { ("d", "e") } else { ("e", "d") };
            let condition = format!("tick % {} = 0", self.rng.u32(2..5));
            match self.rng.u32(..if depth == 0 { 6 } else { 8 }) {
                0 => format!("{one} := {other}. "),
                1 => format!("{condition} ifTrue: [ {one} := {other} + 0.5 ]. "),
                2 => format!("{condition} ifTrue: [ v1 := {one} ]. "),
                3 => format!("i1 := i1 * 3 + {one} hashcode % 9973. "),
                4 => format!("{one} == {} ifTrue: [ i1 := i1 + 1 ]. ", self.pick(&[other, "v1"])),
                5 => format!("self makeRoom. set add: {one}. "),
                _ => format!("1 to: tick % 4 do: [ :j{depth} | {} ]. ", self.doubles(depth - 1)),
            }
        };
        (0..3).map(|_| statement()).collect()
    }

    /// An integer that depends on which object a value is.
    fn recognition(&mut self) -> String {
        let (value, other) = (self.anything(), self.anything());
        match self.rng.u32(..8) {
            0..=2 => format!("({value} {} {other} ifTrue: [ 1 ] ifFalse: [ 2 ])", self.pick(&["==", "==", "~=", "="])),
            3 | 4 => format!("({value} hashcode % 1000)"),
            5 => format!("((set contains: {value}) ifTrue: [ 1 ] ifFalse: [ 2 ])"),
            _ => format!("(({} {value}) ifNil: [ 3 ])", self.pick(&["table get:", "dictionary at:"])),
        }
    }

    /// A value of any kind, old or new.
    fn anything(&mut self) -> String {
        let text = match self.rng.u32(..16) {
            0..=5 => self.pick(&["n", "m", "n", "m", "n1", "v", "v1"]).to_owned(),
            6 => self.number(1),
            7 => self.pick(&["n abs", "n negated", "(0.0 + n) sqrt", "x asDouble", "n * 1", "n + 0", "o b"]).to_owned(),
            8 => self.integer(0),
            9 => self.pick(&["x + 4294967296", "4294967296", "4294967296 + 0", "tick << 70"]).to_owned(),
            10 => self.pick(&["'a'", "''", "'ab' charAt: 1", "x asString", "'a' + ''", "#a asString"]).to_owned(),
            11 => self.pick(&["#a", "'a' asSymbol", "#at:put:", "nil", "true", "x < y", "Base", "o class"]).to_owned(),
            12 => self.pick(&["array", "#(1 2)", "Array new: 2", "Array new: 0", "array copy"]).to_owned(),
            13 => self.pick(&["f", "stored", "[ 1 ]", "[ x ]", "[ :k | k ]", "[ ^ 1 ]"]).to_owned(),
            _ => self.object(1),
        };
        format!("({text})")
    }

    fn repetition(&mut self, depth: u32) -> String {
        let limit = match self.rng.u32(..8) {
            0 => format!("({} ifTrue: [ 2.5 ] ifFalse: [ 3 ])", self.phase()),
            1 | 2 => "(tick % 5)".to_owned(),
            _ => self.rng.u32(..6).to_string(),
        };
        let head = match self.rng.u32(..8) {
            0 | 1 => format!("1 to: {limit} do:"),
            2 => format!("{limit} asInteger downTo: 1 do:"),
            3 => format!("self times: {limit} do:"),
            4 => "array do:".to_owned(),
            5 => format!("{} each:", self.object(1)),
            6 => {
                let access = format!("x := x + (array at: j) % 9973. {}", self.statements(depth));
                return format!("1 to: array length do: [ :j | {access} ]");
            }
            _ => return format!("self twice: [ {} ]", self.statements(depth)),
        };
        format!("{head} {}", self.block(|generator| generator.statements(depth)))
    }

    fn index(&mut self) -> String {
        match self.rng.u32(..40) {
            0 => "tick / 3 + 1".to_owned(),
            1..=15 => self.rng.u32(1..=6).to_string(),
            _ => format!("{} % 6 + 1", self.integer(0)),
        }
    }

    /// An integer that cannot grow without end in a loop.
    fn bounded(&mut self, depth: u32) -> String {
        format!(
            "({} {})",
            self.integer(depth),
            self.pick(&["% 1000", "& 65535", "rem: 1073741823", "% 4294967311", "rem: 97"])
        )
    }

    fn integer(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        let text = match self.rng.u32(..if depth == 0 { 12 } else { 32 }) {
            30 | 31 => return self.recognition(),
            0..=4 => return self.pick(&["x", "y", "i1", "i2", "x", "Setting"]).to_owned(),
            5..=7 => return self.parameters[self.rng.usize(..self.parameters.len())].clone(),
            8..=10 => return self.rng.i32(-4..20).to_string(),
            11 => format!("{} ifTrue: [ {} ] ifFalse: [ 5 ]", self.phase(), self.pick(&EDGES)),
            12..=16 => format!(
                "{} {} {}",
                self.integer(inner),
                self.pick(&["+", "-", "+", "*", "&", "bitXor:", "max:"]),
                self.integer(inner)
            ),
            17 => format!("{} {} {}", self.integer(inner), self.pick(&["+", "-", "*"]), self.pick(&EDGES)),
            18 | 19 => {
                let divisor = self.pick(&["1", "2", "3", "7", "8", "10", "1000", "-3", "tick", "536870913"]);
                format!("{} {} {divisor}", self.integer(inner), self.pick(&["/", "%", "rem:"]))
            }
            20 => format!(
                "{} abs {} {}",
                self.bounded(inner),
                self.pick(&["<<", ">>>"]),
                self.pick(&["1", "5", "29", "tick"])
            ),
            21 => format!("array at: {}", self.index()),
            22 | 23 => format!("{} {}", self.object(inner), self.pick(&["a", "kind", "weight"])),
            24 => format!(
                "{} ifTrue: [ {} ] ifFalse: [ {} ]",
                self.condition(inner),
                self.integer(inner),
                self.integer(inner)
            ),
            25 => format!("{} value", self.pick(&["f", "stored", "f", "x"])),
            26 => format!("{} value: {}", self.block(|generator| generator.integer(inner)), self.integer(inner)),
            27 if self.methods > 0 && self.spend() => {
                format!("self m{}: {} depth: 0", self.rng.usize(..self.methods), self.bounded(inner))
            }
            27 => self
                .pick(&[
                    "self missing: x",
                    "o perform: #kind",
                    "x asString length",
                    "((y abs asString charAt: 1) = '1') ifTrue: [ 1 ] ifFalse: [ 2 ]",
                    "(Array new: 2) length",
                    "(Array new: tick) length",
                ])
                .to_owned(),
            _ if self.methods > 0 && self.spend() => format!("self m{}: y depth: 0", self.methods - 1),
            _ => format!("{} negated", self.integer(inner)),
        };
        format!("({text})")
    }

    /// A double, or in some turns an integer.
    fn number(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        let text = match self.rng.u32(..if depth == 0 { 5 } else { 12 }) {
            0..=2 => return self.pick(&["n", "n", "m", "n1", "1.5", "0.25", "o b"]).to_owned(),
            3 => return self.integer(0),
            4 => format!("{} ifTrue: [ 2 ] ifFalse: [ 0.75 ]", self.phase()),
            5..=7 => format!("{} * 0.5 {} {}", self.number(inner), self.pick(&["+", "-"]), self.number(0)),
            8 => format!("{} // {}", self.number(inner), self.pick(&["3", "1.25", "tick"])),
            9 => format!("({} * 1.0) abs sqrt", self.number(inner)),
            _ => format!(
                "{} ifTrue: [ {} ] ifFalse: [ {} ]",
                self.condition(inner),
                self.number(inner),
                self.number(inner)
            ),
        };
        format!("({text})")
    }

    fn object(&mut self, depth: u32) -> String {
        match self.rng.u32(..if depth == 0 { 3 } else { 8 }) {
            0..=2 => self.pick(&["o", "o1"]).to_owned(),
            3..=5 => format!("({} a: {})", self.pick(&["Base", "Derived", "Other"]), self.bounded(0)),
            _ => format!(
                "({} ifTrue: [ {} a: 3 ] ifFalse: [ {} ])",
                self.phase(),
                self.pick(&["Late", "Other"]),
                self.object(1)
            ),
        }
    }

    fn maybe_nil(&mut self) -> String {
        format!("({} ifTrue: [ nil ] ifFalse: [ {} ])", self.condition(0), self.object(0))
    }

    fn condition(&mut self, depth: u32) -> String {
        let (inner, compare) = (depth.saturating_sub(1), self.pick(&["<", ">", "<=", ">=", "=", "<>"]));
        let text = match self.rng.u32(..if depth == 0 { 6 } else { 12 }) {
            0 | 1 => return self.phase(),
            2..=4 => format!("{} {compare} {}", self.integer(inner), self.integer(0)),
            5 => format!("{} {compare} {}", self.number(0), self.number(0)),
            6 | 7 => format!(
                "{} {} [ {} ]",
                self.condition(inner),
                self.pick(&["and:", "or:", "&&", "||"]),
                self.condition(inner)
            ),
            8 => format!("{} not", self.condition(inner)),
            9 => format!("{} {}", self.maybe_nil(), self.pick(&["isNil", "notNil", "== nil", "== o"])),
            10 => format!("{} isNil", self.object(1)),
            _ => format!("{} == {}", self.integer(0), self.pick(&["nil", "3", "o"])),
        };
        format!("({text})")
    }
}
