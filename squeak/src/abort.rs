//! Why the host does not finish what it has been asked for.

use picmode_runtime::Error;
use picmode_runtime::error::Stop;

#[derive(Debug)]
pub enum Abort {
    /// The objects are not as they must be. A primitive then fails, and its method's bytecodes run.
    Failed,
    /// The running stack has been turned into contexts, so the request starts afresh.
    Again,
    Stop(Stop),
}

pub type Attempt<T> = Result<T, Abort>;

impl From<Stop> for Abort {
    fn from(stop: Stop) -> Abort {
        Abort::Stop(stop)
    }
}

impl From<Error> for Abort {
    fn from(error: Error) -> Abort {
        Abort::Stop(error.into())
    }
}

impl Abort {
    /// Where there are no bytecodes to fail into. `what` is the object that was amiss.
    pub fn fatal(self, what: &str) -> Stop {
        if let Abort::Stop(stop) = self {
            stop
        } else {
            Stop::Fail(format!("the image is damaged: {what} is not valid"))
        }
    }
}

pub fn require(condition: bool) -> Attempt<()> {
    condition.then_some(()).or_fail()
}

pub trait OrFail<T> {
    fn or_fail(self) -> Attempt<T>;
}

impl<T> OrFail<T> for Option<T> {
    fn or_fail(self) -> Attempt<T> {
        self.ok_or(Abort::Failed)
    }
}

impl<T, E> OrFail<T> for Result<T, E> {
    fn or_fail(self) -> Attempt<T> {
        self.ok().or_fail()
    }
}
