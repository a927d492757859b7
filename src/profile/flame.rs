//! The tree of calls as a flame graph, and as the folded stacks that other viewers read.

use maud::html;
use picmode_runtime::profile::{Call, Profile};

use super::{percent, unit};

const WIDTH: f64 = 1200.0;
const ROW: usize = 17;
/// Of the 11-pixel monospaced font.
const CHARACTER: f64 = 6.7;
/// A narrower box could not be seen.
const NARROWEST: f64 = 0.2;

pub fn folded(profile: &Profile) -> String {
    let line = |call: &Call| {
        let path = std::iter::successors(Some(call), |call| Some(&profile.calls[call.caller?]));
        let mut names: Vec<&str> = path.map(|call| &*call.name).collect();
        names.reverse();
        format!("{} {}\n", names.join(";"), call.cycles)
    };
    profile.calls.iter().filter(|call| call.cycles > 0).map(line).collect()
}

/// Smalltalk is warm, and the runtime's own code is cool. One name always has one colour.
fn colour(name: &str) -> String {
    let hash = name.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let is_smalltalk = name.contains(">>") && !name.starts_with("the ") && !name.starts_with("a stub");
    format!("hsl({},80%,72%)", hash % 45 + if is_smalltalk { 5 } else { 180 })
}

pub fn svg(profile: &Profile) -> String {
    let total = profile.calls.first().map_or(0, |root| root.inclusive);
    let scale = WIDTH / total.max(1) as f64;
    // For each call: its depth, and where its next callee starts.
    let (mut places, mut boxes) = (Vec::<(usize, f64)>::new(), Vec::new());
    for call in &profile.calls {
        let width = scale * call.inclusive as f64;
        let (depth, left) = call.caller.map_or((0, 0.0), |caller| {
            let (depth, next) = &mut places[caller];
            (*depth + 1, std::mem::replace(next, *next + width))
        });
        places.push((depth, left));
        boxes.extend((width >= NARROWEST).then_some((call, depth, left, width)));
    }
    let height = ROW * boxes.iter().map(|&(_, depth, ..)| depth + 1).max().unwrap_or(1);
    let markup = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (WIDTH) " " (height) } font-family="monospace" font-size="11" {
            rect width="100%" height="100%" fill="white" {}
            @for (call, depth, left, width) in boxes {
                g transform={ "translate(" (format!("{left:.2}")) "," (height - ROW * (depth + 1)) ")" } {
                    title { (call.name) ": " (call.inclusive) " " (unit(profile)) ", " (percent(call.inclusive, total)) }
                    rect width=(format!("{width:.2}")) height=(ROW) fill=(colour(&call.name)) stroke="white" stroke-width="0.5" {}
                    @let fits = ((width - 4.0) / CHARACTER) as usize;
                    @if fits >= 3 { text x="2" y="12" { (call.name.chars().take(fits).collect::<String>()) } }
                }
            }
        }
    };
    markup.into_string()
}
