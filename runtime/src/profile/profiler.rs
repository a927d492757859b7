//! The handle that a machine, the runtime and the caller share.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use picmode_isa::pic::Type;
use picmode_sim::{Address, Config, Engine};

use super::conflicts::Cache;
use super::recorder::Recorder;
use super::report::{Code, Profile};
use crate::outcome::SendSite;

/// Joins a machine's steps to the runtime's code. Attach it to the machine, and give a clone to the options.
#[derive(Clone, Debug, Default)]
pub struct Profiler(Arc<Mutex<Recorder>>);

impl Profiler {
    /// Has the machine that is made from these report to the profiler. On the model a step counts as one cycle.
    pub fn attach(&self, engine: Engine, config: &Config, options: &mut picmode_sim::Options) {
        let profiler = self.clone();
        self.recorder().caches = Cache::both(config);
        if engine == Engine::Model {
            options.observe(move |_, step| {
                profiler.recorder().step(step, None);
                Ok(())
            });
        } else {
            options.probe = Some(Box::new(move |step, activity| profiler.recorder().step(step, Some(activity))));
        }
    }

    /// For a program that has no runtime.
    pub fn name_function(&self, code: Range<Address>, name: &str) {
        self.install(Code::function(name.to_owned(), code));
    }

    pub fn name_data(&self, range: Range<Address>, name: &str) {
        self.recorder().name_data(range, name);
    }

    /// Stops or resumes the counting, to leave out a warm-up. Calls are followed either way.
    pub fn pause(&self, paused: bool) {
        self.recorder().paused = paused;
    }

    /// Says that the program has run on another machine, so that its callers are no longer known.
    pub fn forget_callers(&self) {
        self.recorder().stacks.forget_callers();
    }

    /// The profile of the run that has ended.
    pub fn finish(self) -> Profile {
        std::mem::take(&mut *self.recorder()).finish()
    }

    pub(crate) fn install(&self, code: Code) {
        self.recorder().install(code);
    }

    pub(crate) fn name_receivers(&self, known: &[SendSite], name: impl FnMut(Type) -> String) {
        self.recorder().profile.name_receivers(known, name);
    }

    fn recorder(&self) -> MutexGuard<'_, Recorder> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
