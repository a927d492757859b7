//! Splits a send into tests of its receiver and what each type runs, where that beats leaving it a send.

use super::inlining::should_inline;
use super::stack::{Parsed, Stack};
use crate::abi::{Type, types};
use crate::dispatch::MAX_POLYMORPHIC;
use crate::ir::{Answers, CallSite, Cause, Cond, GraphBuilder, Path, Types, Value, arithmetic};
use crate::primitive::{Meaning, Primitive};
use crate::program::{Assumption, Callee, Lookup, Message, MethodId, Op as Bytecode, Relation, Special, Variant};

/// With more methods or types than these, a send in PIC mode is faster than a chain of tests.
const MAX_METHODS: usize = 4;
const MAX_TYPES: usize = 6;
/// A larger set of types would slow the passes that know of it.
const WIDEST_RANGE: u32 = 64;
/// Of a send with too many types, each that has this share of the receivers is tested for, if together they have half.
const COMMON: f32 = 0.2;
/// A case with less than this share is laid out of the way, and gives up its registers.
const RARE: f32 = 0.04;

struct Case {
    types: Vec<Type>,
    callee: Callee,
}

/// Paths that go on to one callee, or with none, to a real send.
pub struct Arm {
    pub paths: Vec<Path>,
    pub callee: Option<Callee>,
    /// A type that the callee's code is right for.
    pub ty: Type,
    /// How many arms the same tests lead to.
    pub among: usize,
}

struct Splitter<'s, 'a> {
    b: &'s mut GraphBuilder<'a>,
    stack: &'s Stack<'a>,
    primitives: &'s [Primitive],
    site: &'s CallSite,
    arms: Vec<Arm>,
    answers: Answers,
}

/// Also returns the paths that need no callee.
pub fn split<'a>(
    b: &mut GraphBuilder<'a>,
    stack: &Stack<'a>,
    primitives: &[Primitive],
    site: &CallSite,
    path: Path,
) -> (Vec<Arm>, Answers) {
    b.assumptions.insert(Assumption::Lookup(site.message.selector.clone()));
    let method = b.program.find(&site.message.selector, site.lookup, types::NIL).filter(|_| site.message.to_super);
    let known = method.and_then(|method| b.program.function_of(method)).map(Callee::Function);
    let mut splitter = Splitter { b, stack, primitives, site, arms: Vec::new(), answers: Answers::new() };
    if known.is_some() {
        splitter.arm(vec![path], known, types::NIL, 1)
    } else {
        splitter.dispatch(path)
    }
    (splitter.arms, splitter.answers)
}

impl Splitter<'_, '_> {
    fn arm(&mut self, paths: Vec<Path>, callee: Option<Callee>, ty: Type, among: usize) {
        self.arms.push(Arm { paths, callee, ty, among });
    }

    fn means(&self, callee: Callee, meaning: Meaning) -> bool {
        matches!(callee, Callee::Primitive(_, id) if self.primitives[id.0].meaning == Some(meaning))
    }

    fn dispatch(&mut self, path: Path) {
        let site = self.site;
        let (known, mut seen) = (self.b.types(&path, site.operands[0]), site.seen.receivers.clone());
        let may_be_small = |&operand: &Value| self.b.types(&path, operand).contains(types::SMALL_INTEGER);
        // The copier's code for two small integers leaves no feedback.
        let special = site.message.special.filter(|_| site.lookup == Lookup::Receiver);
        if special.is_some() && seen.is_empty() && site.operands.iter().all(may_be_small) {
            seen.push(types::SMALL_INTEGER);
        }
        // A method that has only run as a line has sent to itself without leaving feedback.
        let &Parsed { function, receiver, .. } = self.stack.current();
        let may_have_run = !self.stack.feedback.history(function).was_copied && receiver == Some(site.operands[0]);
        if known.is_empty() || seen.is_empty() && self.stack.plan.prunes && !may_have_run {
            return self.b.give_up(path, site.before.because(Cause::Unreached));
        }
        if seen.iter().any(|&ty| Types::booleans().contains(ty)) {
            seen.extend([types::TRUE, types::FALSE].into_iter().filter(|ty| !site.seen.receivers.contains(ty)));
        }
        seen.retain(|&ty| known.contains(ty));

        let all = known.finite().and_then(|types| self.cases(types));
        let cases = match all {
            Some(cases) if cases.len() == 1 || seen.is_empty() || !site.guesses => Some(cases),
            _ => {
                if let Some(method) = self.usual_method(&path, &known) {
                    return self.by_hierarchy(method, &seen, path);
                }
                self.cases(&seen).filter(|_| site.guesses)
            }
        };
        let is_certain =
            |cases: &[Case]| matches!(cases, [case] if known.without(&Types::of(case.types.clone())).is_empty());
        match cases {
            Some(cases) if is_certain(&cases) || self.pays(&cases) => self.chain(cases, path),
            _ if let Some(Special::Compare { relation, swapped }) = special => {
                self.compare_or_send((relation, swapped), path)
            }
            _ => self.common_or_send(&seen, path),
        }
    }

    fn inlines(&self, case: &Case) -> bool {
        match case.callee {
            Callee::Function(function) => should_inline(self.b, self.stack, self.site, function),
            _ => true,
        }
    }

    /// In PIC mode a send predicts its type and calls for the price of one test, so several tests pay only for inlining.
    fn pays(&self, cases: &[Case]) -> bool {
        let count: usize = cases.iter().map(|case| case.types.len()).sum();
        match self.stack.caches_inline {
            // An inline cache is such a chain itself.
            true => count <= MAX_POLYMORPHIC,
            false => {
                count == 1
                    || count <= MAX_TYPES && cases.len() <= MAX_METHODS && cases.iter().any(|it| self.inlines(it))
                    // With no call left, no value has to leave its register.
                    || count <= MAX_POLYMORPHIC && cases.iter().all(|it| self.inlines(it))
            }
        }
    }

    fn mark_if_rare(&mut self, path: &Path, share: Option<f32>) {
        self.b.graph.blocks[path.block].is_rare |= share.is_some_and(|share| share < RARE);
    }

    /// Inlines for the few types that most receivers have, and leaves the others a send.
    fn common_or_send(&mut self, seen: &[Type], path: Path) {
        let (site, receiver) = (self.site, self.site.operands[0]);
        let is_common = |&&ty: &&Type| site.seen.share(&[ty]).is_some_and(|share| share >= COMMON);
        let cases = seen.iter().filter(is_common).filter_map(|&ty| self.cases(&[ty])?.pop());
        let mut common = Vec::from_iter(cases.filter(|case| self.stack.plan.speculates && self.inlines(case)));
        let share = site.seen.share(&Vec::from_iter(common.iter().map(|case| case.types[0]))).unwrap_or(0.0);
        if share < 0.5 {
            return self.arm(vec![path], None, types::NIL, 1);
        }
        let ([integers, mut rest], among) =
            (self.b.fork(path, Cond::Is(Types::integer()), &[receiver]), common.len() + 1);
        let mut others = Vec::from_iter(integers);
        match common.iter().position(|case| case.types == [types::SMALL_INTEGER]).map(|at| common.remove(at)) {
            Some(case) => self.arm(std::mem::take(&mut others), Some(case.callee), types::SMALL_INTEGER, among),
            None if rest.is_some() => others.iter().for_each(|path| self.mark_if_rare(path, Some(0.0))),
            None => {}
        }
        for Case { types, callee } in common {
            let Some(path) = rest.take() else { break };
            let [matched, unmatched] = self.b.fork(path, Cond::Is(Types::one(types[0])), &[receiver]);
            self.arm(Vec::from_iter(matched), Some(callee), types[0], among);
            rest = unmatched;
        }
        others.extend(rest);
        self.arm(others, None, types::NIL, among);
    }

    /// The types grouped by what they run. `None` if there are none, or if one does not understand the message.
    fn cases(&self, types: &[Type]) -> Option<Vec<Case>> {
        let (program, mut cases) = (self.b.program, Vec::<Case>::new());
        for &ty in types {
            let method = program.find(&self.site.message.selector, self.site.lookup, ty)?;
            let callee = program.inherits(ty, program[method].holder).then(|| program.callee(method, ty))?;
            let shares = |case: &&mut Case| match (&case.callee, &callee) {
                (Callee::Function(a), Callee::Function(b)) => a == b && !case.types.contains(&types::SMALL_INTEGER),
                (a, b) => [a, b].into_iter().all(|&callee| self.means(callee, Meaning::Identity)),
            };
            // Small integers have built-in arithmetic, and so a case of their own.
            match cases.iter_mut().find(shares).filter(|_| ty != types::SMALL_INTEGER) {
                Some(case) => case.types.push(ty),
                None => cases.push(Case { types: vec![ty], callee }),
            }
        }
        (!cases.is_empty()).then_some(cases)
    }

    /// Tests for the types that need no load first, and then for the commonest. The last case has a guard in place of a test.
    fn chain(&mut self, cases: Vec<Case>, path: Path) {
        let (site, receiver) = (self.site, self.site.operands[0]);
        let mut tests: Vec<(Type, usize)> =
            cases.iter().enumerate().flat_map(|(index, case)| case.types.iter().map(move |&ty| (ty, index))).collect();
        let needs_load = |splitter: &Self, ty| ty != types::SMALL_INTEGER && splitter.b.graph.sole(ty).is_none();
        let rank = |ty| site.seen.receivers.iter().position(|&seen| seen == ty).unwrap_or(usize::MAX);
        tests.sort_by_key(|&(ty, _)| needs_load(self, ty).then(|| rank(ty)));
        let (last_type, last) = tests[tests.len() - 1];
        let is_guarded = |&(ty, case): &(Type, usize)| {
            ty == last_type || case == last && ty != types::SMALL_INTEGER && (cases.len() == 1 || needs_load(self, ty))
        };
        let (guarded, tests): (Vec<_>, Vec<_>) = tests.into_iter().partition(is_guarded);
        let (mut arrivals, first_block, mut rest) = (vec![Vec::new(); cases.len()], path.block, Some(path));
        for (ty, case) in tests {
            let Some(mut path) = rest.take() else { break };
            if needs_load(self, ty) {
                self.b.guard(&mut path, Cond::Is(Types::integer().complement()), &[receiver], &site.before);
            }
            let [matched, others] = self.b.fork(path, Cond::Is(Types::one(ty)), &[receiver]);
            matched.iter().filter(|_| others.is_some()).for_each(|it| self.mark_if_rare(it, site.seen.share(&[ty])));
            arrivals[case].extend(matched);
            rest = others;
        }
        if let Some(mut path) = rest {
            let guarded = Vec::from_iter(guarded.iter().map(|(ty, _)| *ty));
            self.mark_if_rare(&path, site.seen.share(&guarded).filter(|_| path.block != first_block));
            self.b.guard(&mut path, Cond::Is(self.with_kin(guarded, cases[last].callee)), &[receiver], &site.before);
            arrivals[last].push(path);
        }
        let count = cases.len();
        cases
            .into_iter()
            .zip(arrivals)
            .for_each(|(case, paths)| self.arm(paths, Some(case.callee), case.types[0], count));
    }

    /// With the types between these, if all run the same function: an inline cache may have hidden them, and a range
    /// takes one test.
    fn with_kin(&self, types: Vec<Type>, callee: Callee) -> Types {
        let (CallSite { message, lookup, .. }, numbers) = (self.site, || types.iter().map(|ty| ty.0));
        let range = numbers().min().unwrap_or(0)..=numbers().max().unwrap_or(0);
        let is_short = self.stack.caches_inline && range.end() - range.start() < WIDEST_RANGE;
        match callee {
            Callee::Function(function)
                if is_short && self.b.program.all_run(function, &message.selector, *lookup, range.clone()) =>
            {
                Types::of(range.map(Type))
            }
            _ => Types::of(types),
        }
    }

    /// The method that every receiver runs but `nil` and the Booleans, if there is one that does not look at types.
    fn usual_method(&mut self, path: &Path, known: &Types) -> Option<MethodId> {
        let (program, CallSite { message, lookup, operands, .. }) = (self.b.program, self.site);
        let method = program.lookup(program.superclass(program[types::NIL].class?), &message.selector)?;
        let callee = program.callee(method, types::NIL);
        let is_identity = self.means(callee, Meaning::Identity);
        let applies = self.stack.plan.speculates && *lookup == Lookup::Receiver && message.special.is_none();
        if !applies || matches!(callee, Callee::Primitive(..)) && !is_identity {
            return None;
        }
        let mut excused = vec![types::NIL, types::FALSE, types::TRUE];
        if is_identity && self.integers_ask_equality() && arithmetic::is_no_number(self.b, path, operands[1]) {
            excused.extend([types::SMALL_INTEGER, types::LARGE_INTEGER]);
        }
        let candidates = known.finite().map_or_else(|| program.types_present().collect(), <[Type]>::to_vec);
        let mut others = candidates.into_iter().filter(|ty| known.contains(*ty) && !excused.contains(ty));
        others.all(|ty| program.find(&message.selector, *lookup, ty) == Some(method)).then_some(method)
    }

    /// Whether the integers' method for this send only asks their primitive for equality.
    fn integers_ask_equality(&mut self) -> bool {
        let (program, ty) = (self.b.program, types::SMALL_INTEGER);
        let run = |message: &Message| Some(program.callee(program.find(&message.selector, Lookup::Receiver, ty)?, ty));
        let Some(Callee::Function(function)) = run(&self.site.message) else { return false };
        let ops = program[function].code(Variant::Fast).map_or(&[][..], |code| &code.ops[1..]);
        let [Bytecode::Load(0), Bytecode::Load(1), Bytecode::Send(asked), Bytecode::Return, ..] = ops else {
            return false;
        };
        self.b.assumptions.insert(Assumption::Lookup(asked.selector.clone()));
        !asked.to_super && run(asked).is_some_and(|callee| self.means(callee, Meaning::NumericEquality))
    }

    fn by_hierarchy(&mut self, method: MethodId, seen: &[Type], path: Path) {
        self.b.assumptions.insert(Assumption::NoOverride(method));
        let (program, site, receiver, mut rest) = (self.b.program, self.site, self.site.operands[0], Some(path));
        for ty in [types::NIL, types::TRUE, types::FALSE] {
            let overrides = program.find(&site.message.selector, site.lookup, ty) != Some(method);
            let Some(mut path) = rest.take_if(|_| overrides) else { continue };
            if site.guesses && !seen.is_empty() && !seen.contains(&ty) && site.operands.len() > 1 {
                self.b.guard(&mut path, Cond::Is(Types::one(ty).complement()), &[receiver], &site.before);
                rest = Some(path);
                continue;
            }
            let [matched, others] = self.b.fork(path, Cond::Is(Types::one(ty)), &[receiver]);
            let callee = self.cases(&[ty]).map(|cases| cases[0].callee);
            self.arm(Vec::from_iter(matched), callee, ty, 1);
            rest = others;
        }
        self.arm(Vec::from_iter(rest), Some(program.callee(method, types::NIL)), types::NIL, 1);
    }

    /// For a comparison that has met too much to guess: two small integers still need no send.
    fn compare_or_send(&mut self, comparison: (Relation, bool), path: Path) {
        let (mut integers, mut others) = (Some(path), Vec::new());
        for &operand in &self.site.operands {
            let Some(path) = integers.take() else { break };
            let [yes, no] = self.b.fork(path, Cond::Is(Types::integer()), &[operand]);
            others.extend(no);
            integers = yes;
        }
        self.answers.extend(integers.map(|path| arithmetic::compare(self.b, self.site, comparison, path)));
        self.arm(others, None, types::NIL, 1);
    }
}
