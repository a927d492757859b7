//! Makes a failing case small, by deleting lines of its text for as long as it still fails.
//!
//! Proptest shrinks within its strategy, where every program keeps its set-up, handler and loops. Deleting lines gets
//! rid of those too. The result need not end on a correct core: it only has to diverge on this one.

use crate::Case;

/// `fails` runs a case for at most some cycles, and gives the cycle in which it diverged. `case` diverges in `cycle`,
/// and the result comes with its own.
pub(crate) fn shrink(case: Case, cycle: u64, fails: impl FnMut(&Case, u64) -> Option<u64>) -> (Case, u64) {
    let mut shrinker = Shrinker { lines: case.source.lines().map(str::to_owned).collect(), case, cycle, fails };
    loop {
        let before = (shrinker.case.source.clone(), shrinker.case.disturbances.clone());
        shrinker.calm();
        shrinker.delete_runs();
        shrinker.delete_lines_of_sends();
        if shrinker.lines.len() < SHORT {
            shrinker.delete_pairs();
            shrinker.shorten_constants();
            shrinker.straighten_branches();
        }
        if before == (shrinker.case.source.clone(), shrinker.case.disturbances.clone()) {
            return (shrinker.case, shrinker.cycle);
        }
    }
}

/// Below this many lines, trying every pair of them is affordable.
const SHORT: usize = 48;

struct Shrinker<F> {
    case: Case,
    lines: Vec<String>,
    cycle: u64,
    fails: F,
}

impl<F: FnMut(&Case, u64) -> Option<u64>> Shrinker<F> {
    /// Takes `case` if it fails, not much later than the last one did.
    fn attempt(&mut self, case: Case) -> bool {
        let Some(cycle) = (self.fails)(&case, self.cycle + self.cycle / 4 + 2000) else { return false };
        self.lines = case.source.lines().map(str::to_owned).collect();
        (self.case, self.cycle) = (case, cycle);
        true
    }

    /// Tries the text that `edit` makes of each numbered line.
    fn rewrite(&mut self, edit: impl Fn(usize, &str) -> Option<String>) -> bool {
        let lines = self.lines.iter().enumerate().filter_map(|(number, line)| edit(number, line));
        let source: String = lines.map(|line| line + "\n").collect();
        source != self.case.source && self.attempt(Case { source, ..self.case.clone() })
    }

    fn delete(&mut self, doomed: impl Fn(usize, &str) -> bool) -> bool {
        self.rewrite(|number, line| (!doomed(number, line)).then(|| line.to_owned()))
    }

    fn replace(&mut self, chosen: usize, new: String) -> bool {
        self.rewrite(|number, line| Some(if number == chosen { new.clone() } else { line.to_owned() }))
    }

    fn calm(&mut self) {
        let removals: [fn(&mut Case); 3] = [
            |case| case.disturbances.interrupts.clear(),
            |case| case.disturbances.stalls = None,
            |case| case.disturbances.bus_errors.clear(),
        ];
        for remove in removals {
            let mut case = self.case.clone();
            remove(&mut case);
            if case.disturbances != self.case.disturbances {
                self.attempt(case);
            }
        }
    }

    /// Deletes ever shorter runs of instructions and data, from the end. Labels and brackets go once nothing needs them.
    fn delete_runs(&mut self) {
        let mut length = self.lines.len().next_power_of_two() / 2;
        while length > 0 {
            let mut end = self.lines.len();
            while end > 0 {
                let run = end.saturating_sub(length)..end;
                self.delete(|number, line| run.contains(&number) && (length == 1 || !is_structure(line)));
                end = run.start;
            }
            self.delete_unused_names();
            length /= 2;
        }
    }

    fn delete_unused_names(&mut self) {
        let source = self.case.source.clone();
        let words: Vec<&str> = source.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        self.delete(|_, line| {
            let constant = || line.trim().strip_prefix(".equ ")?.split(',').next();
            let name = line.strip_suffix(':').or_else(constant);
            name.is_some_and(|name| words.iter().filter(|&&word| word == name).count() == 1)
        });
    }

    fn delete_lines_of_sends(&mut self) {
        for start in (0..self.lines.len()).rev() {
            if self.lines.get(start).is_some_and(|line| line.trim().starts_with(".line"))
                && let Some(length) = self.lines[start..].iter().position(|line| line.trim() == ".endline")
            {
                self.delete(|number, _| (start..=start + length).contains(&number));
            }
        }
    }

    fn delete_pairs(&mut self) {
        for second in (0..self.lines.len()).rev() {
            for first in (0..second).rev() {
                if second < self.lines.len() && ![first, second].iter().any(|&n| is_structure(&self.lines[n])) {
                    self.delete(|number, _| number == first || number == second);
                }
            }
        }
    }

    /// A loop that never ends needs no count.
    fn straighten_branches(&mut self) {
        for chosen in 0..self.lines.len() {
            let line = self.lines[chosen].clone();
            if let Some((_, target)) = line.rsplit_once(' ').filter(|_| line.starts_with("    b")) {
                self.replace(chosen, format!("    j {target}"));
            }
        }
    }

    /// A long `li` is two instructions, and so is `la`.
    fn shorten_constants(&mut self) {
        for chosen in 0..self.lines.len() {
            let line = self.lines[chosen].clone();
            let Some((start, value)) = line.split_once(", ") else { continue };
            if (start.trim().starts_with("li ") || start.trim().starts_with("la ")) && value.len() > 2 {
                let start = start.replacen("la ", "li ", 1);
                ["1", "3", "15", "-1"].iter().any(|small| self.replace(chosen, format!("{start}, {small}")));
            }
        }
    }
}

/// Whether a line is a label, a constant or a bracket, which other lines may need in order to assemble.
fn is_structure(line: &str) -> bool {
    line.ends_with(':')
        || [".equ", ".line", ".endline", ".data", ".pictable"].iter().any(|word| line.trim().starts_with(word))
}

/// The instructions in a case's text, with each pseudo-instruction counted as what it becomes.
pub(crate) fn instructions(case: &Case) -> usize {
    let mut in_data = false;
    let lines = case.source.lines().filter(|line| {
        in_data |= line.trim() == ".data";
        !(in_data && [".word", ".zero"].iter().any(|data| line.trim().starts_with(data)))
    });
    // Lines of sends are placed after the code, so an end mark in a section of its own cannot measure them.
    let marked: String = lines
        .enumerate()
        .map(|(n, line)| if is_structure(line) { format!("{line}\n") } else { format!("_from{n}:\n{line}\n_to{n}:\n") })
        .collect();
    // A mark right before the table would move up to its alignment.
    let marked = marked.replace(".pictable", ".word 0\n.pictable");
    let Ok(program) = (Case { source: marked, ..case.clone() }).assemble() else { return 0 };
    let sum = |prefix| {
        program.symbols.iter().filter(|(name, _)| name.starts_with(prefix)).map(|(_, &at)| u64::from(at)).sum::<u64>()
    };
    (sum("_to") - sum("_from")) as usize / 4
}
