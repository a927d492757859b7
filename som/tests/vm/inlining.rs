//! Inlining a control message never changes what a program does.

use picmode_sim::Config;

use crate::{run, run_classes};

/// Not a Boolean, but it understands their messages: it keeps each block, to run it later.
const LAZY: &str = "| kept | keep: block = ( kept := block. ^ #kept ) ifTrue: block = ( ^ self keep: block )
    and: block = ( ^ self keep: block ) to: limit do: block = ( ^ self keep: block )";

#[test]
fn a_block_given_to_a_non_boolean_shares_variables_with_its_method() {
    let run = run(&format!(
        "{LAZY} count: n on: x = ( | total | total := n. x ifTrue: [ total := total + 1 ].
        kept value. total println. total := 100 ) run = ( self count: 1 on: self. kept value println )"
    ));
    assert_eq!(run.printed(), "2\n101\n");
}

#[test]
fn a_block_given_to_a_non_integer_can_return_from_its_method() {
    let run =
        run(&format!("{LAZY} find = ( self to: 3 do: [ :i | ^ i ]. kept value: 7. ^ 0 ) run = ( self find println )"));
    assert_eq!(run.printed(), "7\n");
}

#[test]
fn a_counting_loop_reaches_the_ends_of_the_small_integers_and_beyond() {
    let run = run("run = ( 1073741822 to: 1073741823 do: [ :i | i println ]. -1073741824 downTo: -1073741824 do: [ :i | i println ].
        1073741823 to: 1073741824 do: [ :i | i println ]. 1 to: 1.5 do: [ :i | i println ] )");
    assert_eq!(run.printed(), "1073741822\n1073741823\n-1073741824\n1073741823\n1073741824\n1\n");
}

/// Writes random methods. A block in braces is inlined or not, depending on what replaces them.
struct Generator {
    random: fastrand::Rng,
    variables: Vec<String>,
    names: usize,
}

const SUPPORT: &str = "| field kept |
    id: x = ( ^ x ) field = ( ^ field ) field: x = ( field := x ) next: x = ( ^ x + 1 )
    a: a b: b c: c = ( field := field + 1. ^ (b - a + (c * 2)) % 1000 )
    keep: block = ( kept := block. ^ 1 )
    ifTrue: block = ( kept := block. ^ nil )
    ifTrue: yes ifFalse: no = ( kept := no. ^ yes value )
    ifFalse: block = ( ^ block value )
    and: block = ( ^ block value ) or: block = ( ^ false )
    to: limit do: block = ( block value: limit )
    late = ( | block | block := kept. kept := [ 0 ]. ^ block value )
    escapedBlock: block = ( ^ 0 )";

impl Generator {
    fn variable(&mut self) -> String {
        self.variables[self.random.usize(..self.variables.len())].clone()
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn value(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        match self.random.u32(..if depth == 0 { 4 } else { 15 }) {
            0 => ["0", "1", "-7", "5000", "1073741823", "-1073741824"][self.random.usize(..6)].to_owned(),
            1..=3 => self.variable(),
            4..=6 => format!(
                "({} {} {})",
                self.value(inner),
                ["+", "-", "bitXor:"][self.random.usize(..3)],
                self.value(inner)
            ),
            7 => format!("({} := {})", self.variable(), self.value(inner)),
            8 => format!("(self a: {} b: {} c: {})", self.value(inner), self.value(inner), self.value(inner)),
            9 => format!("(self next: {})", self.value(inner)),
            10 => format!("(self field: {}) field", self.value(inner)),
            11 => format!("(self keep: [ {} ])", self.body(inner, false)),
            12 => "self late".to_owned(),
            _ => format!(
                "({} ifTrue: {{ {} }} ifFalse: {{ {} }})",
                self.condition(inner),
                self.body(inner, false),
                self.body(inner, false)
            ),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        match self.random.u32(..if depth == 0 { 9 } else { 14 }) {
            0 => "self".to_owned(),
            1..=8 => format!(
                "({} {} {})",
                self.value(inner),
                ["<", ">", "<=", ">=", "=", "<>"][self.random.usize(..6)],
                self.value(inner)
            ),
            _ => format!(
                "({} {} {{ {} }})",
                self.condition(inner),
                ["and:", "or:"][self.random.usize(..2)],
                self.condition(inner)
            ),
        }
    }

    fn statement(&mut self, depth: u32, may_return: bool) -> String {
        let inner = depth.saturating_sub(1);
        match self.random.u32(..if depth == 0 { 1 } else { 9 }) {
            0..=3 => format!("{} := {}", self.variable(), self.value(depth)),
            4 if may_return => format!("({} & 7) = 0 ifTrue: {{ ^ {} }}", self.value(inner), self.value(inner)),
            4 | 5 => format!("{} ifTrue: {{ {} }}", self.condition(inner), self.body(inner, false)),
            6 => {
                let (index, limit) = (self.name(), self.value(0));
                self.variables.push(index.clone());
                let (first, body) = (["1", "0", "2", "self"][self.random.usize(..4)], self.body(inner, may_return));
                self.variables.pop();
                format!("{first} to: {limit} & 3 do: {{ :{index} | {body} }}")
            }
            7 => format!("2 timesRepeat: {{ {} }}", self.body(inner, may_return)),
            _ => {
                let (turns, condition, body) = (self.name(), self.condition(inner), self.body(inner, may_return));
                format!(
                    "true ifTrue: {{ | {turns} | {turns} := 0. {{ ({turns} := {turns} + 1) < 3 and: {{ {condition} }} }} whileTrue: {{ {body} }} }}"
                )
            }
        }
    }

    fn body(&mut self, depth: u32, may_return: bool) -> String {
        let (local, first) = (self.name(), self.value(0));
        self.variables.push(local.clone());
        let statements: String = (0..self.random.u32(..3)).map(|_| self.statement(depth, may_return) + ". ").collect();
        let last = self.value(depth);
        self.variables.pop();
        format!("| {local} | {local} := {first}. {statements} {last}")
    }

    /// Some methods have more live variables than there are registers.
    fn method(&mut self, name: &str) -> String {
        let locals: Vec<String> = (0..[1, 4, 24][self.random.usize(..3)]).map(|_| self.name()).collect();
        self.variables = locals.iter().cloned().chain(["x", "y", "field"].map(String::from)).collect();
        let start: String =
            locals.iter().enumerate().map(|(index, local)| format!("{local} := x + {index}. ")).collect();
        let statements: String = (0..3).map(|_| self.statement(3, true) + ". ").collect();
        let sum: Vec<String> = self.variables.iter().filter(|_| self.random.u32(..4) > 0).cloned().collect();
        format!(
            "{name}: x with: y = ( | {} | {start} {statements} ^ self late {} )\n",
            locals.join(" "),
            sum.iter().map(|name| format!("+ {name} ")).collect::<String>()
        )
    }
}

#[test]
fn random_methods_answer_the_same_with_and_without_inlining() {
    for seed in 0..40 {
        let mut generator = Generator { random: fastrand::Rng::with_seed(seed), variables: Vec::new(), names: 0 };
        let methods: String = (0..4).map(|index| generator.method(&format!("m{index}"))).collect();
        let calls: String =
            (0..4).map(|index| format!("(self m{index}: i with: 3 - i) println. self late println. ")).collect();
        let members =
            format!("{SUPPORT} {methods} run = ( field := 0. kept := [ 0 ]. #(0 1 2 9) do: [ :i | {calls} ] )");
        let inlined = members.replace('{', "[").replace('}', "]");
        let sent = members.replace('{', "(self id: [").replace('}', "])");
        // The inlined form has the more intricate maps, so it also collects at each allocation.
        let collecting = run_classes(&Config::default(), &[&format!("Test = ( {inlined} )")], |options| {
            options.collect_always = true
        });
        assert_eq!(collecting.printed(), run(&sent).printed(), "seed {seed}: {inlined}");
    }
}
