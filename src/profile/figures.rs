//! How a profile's numbers are written.

use picmode_runtime::profile::Profile;

pub fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

/// What a profile counts.
pub fn unit(profile: &Profile) -> &'static str {
    if profile.timed { "cycles" } else { "steps" }
}
