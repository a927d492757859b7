//! Bytecodes beside their machine code, with each send's lines under it.

use std::cmp::Reverse;

use picmode_isa::disassemble;
use picmode_runtime::profile::{Code, Profile, Use, Word};

use super::figures::unit;
use super::summary::lines;
use crate::columns::columns;

fn cycles(code: &Code) -> u64 {
    code.words.iter().map(|word| word.cycles.total()).sum()
}

fn stalls(word: &Word) -> String {
    let stalls = Use::ALL.into_iter().filter(|&(spent, _)| spent != Use::Instruction && word.cycles[spent] > 0);
    stalls.map(|(spent, name)| format!("{name} {}", word.cycles[spent])).collect::<Vec<_>>().join(", ")
}

fn list(code: &Code, unit: &str) -> String {
    let count = |count: u64| if count == 0 { String::new() } else { count.to_string() };
    let mut rows =
        vec![["line", "bytecode", "address", "instruction", "runs", unit, "stalls"].map(String::from).to_vec()];
    let mut method = code.words.iter().find_map(|word| word.bytecodes.first()).map(|first| &first.place.method);
    for (pc, word) in code.placed() {
        for bytecode in &word.bytecodes {
            // Optimised code holds bytecodes of the methods that it has inlined.
            if method.replace(&bytecode.place.method) != method {
                rows.push(vec![String::new(), format!("in {}", bytecode.place.method)]);
            }
            rows.push(vec![bytecode.place.line.to_string(), format!("{:>3} {}", bytecode.index, bytecode.text)]);
        }
        // A function's words are known only if they have run.
        if word.bits == 0 && word.cycles.total() == 0 && word.bytecodes.is_empty() {
            continue;
        }
        let mut row = rows.pop_if(|_| !word.bytecodes.is_empty()).unwrap_or(vec![String::new(); 2]);
        row.extend([pc.to_string(), disassemble(word.bits, pc.0), count(word.runs), count(word.cycles.total())]);
        rows.push([row, vec![stalls(word)]].concat());
        let beneath = |cells: [String; 3]| vec![String::new(); 3].into_iter().chain(cells).collect();
        for line in word.site.iter().flat_map(|site| lines(site)) {
            rows.push(beneath([format!("| for {}:", line.receiver), count(line.sends), String::new()]));
            let slot = |&(bits, cycles)| [format!("|   {}", disassemble(bits, pc.0)), String::new(), count(cycles)];
            rows.extend(line.slots.iter().map(slot).map(beneath));
        }
    }
    format!("{}: {} {unit}\n{}", code.name, cycles(code), columns(&rows, |column| [1, 2, 3, 6].contains(&column)))
}

/// All code that ran and has `text` in its name, the costliest first.
pub fn listing(profile: &Profile, text: &str) -> String {
    let mut chosen: Vec<&Code> =
        profile.code.iter().filter(|code| code.name.contains(text) && cycles(code) > 0).collect();
    chosen.sort_by_cached_key(|code| Reverse(cycles(code)));
    chosen.into_iter().map(|code| list(code, unit(profile))).collect::<Vec<_>>().join("\n")
}
