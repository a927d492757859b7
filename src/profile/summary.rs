//! A profile's cycles by use, by method and by site, as text and as JSON.

use std::cmp::Reverse;

use picmode_runtime::profile::{Activations, Code, Conflict, Cycles, Line, Profile, Site, Use};
use serde_json::{Value, json};

use super::figures::{percent, unit};
use crate::columns::columns;

/// The version of the JSON. It rises when a key goes or changes its meaning.
const VERSION: u32 = 1;
const RECEIVERS_SHOWN: usize = 4;
pub const CONFLICTS_SHOWN: usize = 8;

/// The most frequent first.
pub fn lines(site: &Site) -> Vec<&Line> {
    let mut lines: Vec<&Line> = site.lines.values().collect();
    lines.sort_by_key(|line| Reverse(line.sends));
    lines
}

fn receivers(site: &Site) -> String {
    let share = |line: &Line| format!("{} {} [{}]", line.receiver, percent(line.sends, site.sends), line.slots.len());
    let mut names =
        if site.lines.is_empty() { site.receivers.clone() } else { lines(site).into_iter().map(share).collect() };
    if names.len() > RECEIVERS_SHOWN {
        let more = names.drain(RECEIVERS_SHOWN..).count();
        names.push(format!("{more} more"));
    }
    names.join(", ")
}

fn place(code: &Code, site: &Site) -> String {
    site.place.as_ref().map_or(code.name.clone(), |place| {
        format!("{}:{}", place.file.file_name().unwrap_or_default().to_string_lossy(), place.line)
    })
}

fn row<'a>(cells: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    cells.into_iter().map(String::from).collect()
}

fn methods(profile: &Profile, most: usize) -> String {
    let all = profile.cycles();
    let uses: Vec<_> = Use::ALL.into_iter().filter(|&(spent, _)| all[spent] > 0).collect();
    let mut rows = vec![row([unit(profile), "self", "total"].into_iter().chain(uses.iter().map(|&(_, name)| name)))];
    let methods = profile.methods();
    let figures = methods.iter().take(most).map(|method| (method.name, method.cycles, method.inclusive));
    for (name, cycles, inclusive) in [("all", all, all.total())].into_iter().chain(figures) {
        let share = |part| if part == 0 { String::new() } else { percent(part, all.total()) };
        let mut row = vec![cycles.total().to_string(), share(cycles.total()), share(inclusive)];
        row.extend(uses.iter().map(|&(spent, _)| share(cycles[spent])).chain([name.to_owned()]));
        rows.push(row);
    }
    columns(&rows, |column| column == 3 + uses.len())
}

fn sites(profile: &Profile, most: usize) -> String {
    let mut rows = vec![row([unit(profile), "sends", "hits", "refills", "selector", "at", "receivers [slots]"])];
    rows.extend(profile.sites().into_iter().take(most).map(|(code, _, site)| {
        let rate = |count, known: bool| if known { percent(count, site.sends) } else { "-".to_owned() };
        vec![
            site.cycles.to_string(),
            site.sends.to_string(),
            rate(site.hits, profile.timed || site.lines.is_empty()),
            rate(site.refills, profile.timed && !site.lines.is_empty()),
            site.selector.clone(),
            place(code, site),
            receivers(site),
        ]
    }));
    columns(&rows, |column| column >= 4)
}

fn cache(conflict: &Conflict) -> &'static str {
    if conflict.in_data_cache { "dcache" } else { "icache" }
}

pub fn conflicts(conflicts: &[Conflict], most: usize) -> String {
    let mut rows = vec![row(["conflict misses", "in", "between", "and", "such as at"])];
    rows.extend(conflicts.iter().take(most).map(
        |conflict @ Conflict { names, example: [one, other], misses, .. }| {
            row([&*misses.to_string(), cache(conflict), &names[0], &names[1], &format!("{one} and {other}")])
        },
    ));
    columns(&rows, |column| column > 0)
}

pub fn conflicts_json(conflicts: &[Conflict]) -> Value {
    let describe = |it: &Conflict| json!({ "cache": cache(it), "names": it.names, "example": it.example.map(|it| it.0), "misses": it.misses });
    conflicts.iter().map(describe).collect()
}

/// With at most so many methods, and as many sites.
pub fn text(profile: &Profile, most: usize) -> String {
    let Activations { framed, frameless, .. } = profile.activations;
    let (all, share) = (framed + frameless, percent(frameless, framed + frameless));
    let parts = [
        Some(methods(profile, most)),
        (!profile.sites().is_empty()).then(|| sites(profile, most)),
        (!profile.conflicts.is_empty()).then(|| conflicts(&profile.conflicts, most.min(CONFLICTS_SHOWN))),
        (all > 0).then(|| format!("{frameless} of {all} activations of the copier's code built no frame ({share})\n")),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join("\n")
}

pub fn json(profile: &Profile) -> Value {
    let by_use = |cycles: Cycles| Value::from_iter(Use::ALL.map(|(spent, name)| (name, cycles[spent])));
    let methods = profile.methods().into_iter().map(|method| {
        let cycles = method.cycles;
        json!({ "name": method.name, "self": cycles.total(), "total": method.inclusive, "uses": by_use(cycles) })
    });
    let sites = profile.sites().into_iter().map(|(code, pc, site)| {
        let line = |line: &Line| json!({ "receiver": line.receiver, "sends": line.sends, "slots": line.slots.len() });
        json!({
            "code": code.name,
            "pc": pc.0,
            "file": site.place.as_ref().map(|place| place.file.to_string_lossy()),
            "line": site.place.as_ref().map(|place| place.line),
            "selector": site.selector,
            "self": site.cycles,
            "sends": site.sends,
            "hits": (profile.timed || site.lines.is_empty()).then_some(site.hits),
            "refills": (profile.timed && !site.lines.is_empty()).then_some(site.refills),
            "receivers": site.receivers,
            "lines": Value::from_iter(lines(site).into_iter().map(line)),
        })
    });
    json!({
        "version": VERSION,
        "unit": unit(profile),
        "total": profile.cycles().total(),
        "uses": by_use(profile.cycles()),
        "activations": {
            "framed": profile.activations.framed,
            "frameless": profile.activations.frameless,
            "frames_built": profile.activations.frames_built,
        },
        "methods": Value::from_iter(methods),
        "sites": Value::from_iter(sites),
        "conflicts": conflicts_json(&profile.conflicts),
    })
}
