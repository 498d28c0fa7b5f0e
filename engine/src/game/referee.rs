//! Loads rules, and applies them to bare positions with no history. Bots work at this level.

use super::{Log, Start, Stop, Watch};
use crate::pack::{self, Bundle, Rules};
use crate::play::{Play, Refusal, Run, Use};
use crate::script::{Reader, Runtime};
use crate::state::{Item, PhaseId, Stage, State, Viewer};
use crate::text::{Location, Problem, Report, Sources};
use std::sync::Arc;

/// An action that the rules do not allow, and why.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Refused {
    /// The choice at fault; empty if the fault is the action's.
    pub subject: String,
    pub because: String,
    pub advice: String,
    /// The ids of the rules that forbid it.
    pub rules: Vec<String>,
    /// Where the condition is written.
    pub location: Option<Location>,
}

impl Refused {
    pub(super) fn new(refusal: Refusal, rules: &Rules) -> Self {
        let Refusal { subject, because, advice, rules: ids, span, .. } = refusal;
        Self {
            subject,
            because,
            advice,
            rules: ids,
            location: span.and_then(|span| rules.sources.locate(span)),
        }
    }
}

impl std::fmt::Display for Refused {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if !self.subject.is_empty() {
            write!(f, "{}: ", self.subject)?;
        }
        write!(f, "{}", self.because.trim_end_matches('.'))?;
        if !self.advice.is_empty() {
            write!(f, "; {}", self.advice)?;
        }
        let sources: Vec<String> =
            self.rules.iter().cloned().chain(self.location.iter().map(ToString::to_string)).collect();
        if sources.is_empty() { Ok(()) } else { write!(f, " ({})", sources.join(", ")) }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Refused(Box<Refused>),
    /// A mistake in a command or a file, or a script that failed.
    #[error(transparent)]
    Mistake(#[from] Report),
}

impl Error {
    /// A mistake that is in no file.
    pub fn message(text: impl Into<String>) -> Self {
        Problem::new(text).into()
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Sources::default().report(vec![problem], None).into()
    }
}

/// Reads and checks a game with its packs. The report holds every mistake that was found.
pub fn load(bundle: Bundle) -> Result<Arc<Rules>, Report> {
    if bundle.packs.is_empty() {
        return Err(Sources::default().report(vec![Problem::new("there is no game to load")], None));
    }
    let pack::Loaded { mut rules, mut problems, whole } = pack::load(bundle, &Reader::default());
    if whole {
        let (runtime, broken) = Runtime::new(&rules, None);
        problems.extend(broken.into_iter().chain(runtime.check(&rules)));
    }
    let failed = problems.iter().any(|problem| !problem.is_warning());
    rules.warnings = rules.sources.report(problems, None);
    if failed { Err(rules.warnings) } else { Ok(Arc::new(rules)) }
}

/// One thread's means of playing a set of rules.
///
/// Scripts recurse on the thread's stack; 64 MB is enough for anything that the sandbox allows.
pub struct Referee {
    rules: Arc<Rules>,
    pub(super) runtime: Runtime,
    run: Run,
    /// Set while many runs make up one command, and so share its limits.
    pub(super) goes_on: bool,
    watch: Option<Arc<dyn Watch>>,
}

impl Referee {
    pub fn new(rules: Arc<Rules>, watch: Option<Arc<dyn Watch>>) -> Self {
        Self {
            runtime: Runtime::new(&rules, watch.clone()).0,
            rules,
            run: Run::default(),
            goes_on: false,
            watch,
        }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub(crate) fn watch(&self) -> Option<Arc<dyn Watch>> {
        self.watch.clone()
    }

    pub(super) fn use_rules(&mut self, rules: &Arc<Rules>) {
        if !Arc::ptr_eq(&self.rules, rules) {
            let viewer = self.run.viewer;
            *self = Self::new(Arc::clone(rules), self.watch());
            self.tell_to(viewer);
        }
    }

    /// What has been used since the list was last emptied, if there is one.
    pub(crate) fn uses(&mut self) -> &mut Option<Vec<Use>> {
        &mut self.run.uses
    }

    /// Words the logs from now on as this viewer may know them.
    pub(super) fn tell_to(&mut self, viewer: Viewer) {
        self.run.viewer = viewer;
    }

    /// Why the last command was stopped, if it was.
    pub fn stopped(&self) -> Option<Stop> {
        self.runtime.stopped()
    }

    /// Runs one command's worth of work. If it fails, `state` may be half changed.
    /// `typed` is the text that a mistake might be in, if it is in no file.
    #[inline]
    pub(crate) fn run<T>(
        &mut self,
        state: &mut State,
        logging: bool,
        typed: Option<&str>,
        work: impl FnOnce(&mut Play<'_>) -> crate::text::Result<T>,
    ) -> Result<T, Error> {
        self.run_with(state, logging, typed, |play, _| work(play))
    }

    #[inline]
    pub(super) fn run_with<T>(
        &mut self,
        state: &mut State,
        logging: bool,
        typed: Option<&str>,
        work: impl FnOnce(&mut Play<'_>, &Runtime) -> crate::text::Result<T>,
    ) -> Result<T, Error> {
        if !std::mem::take(&mut self.goes_on) {
            self.runtime.begin();
        }
        self.run.reset(logging);
        let mut play = Play { rules: &self.rules, scripts: &self.runtime, state, run: &mut self.run };
        work(&mut play, &self.runtime)
            .map_err(|problem| self.rules.sources.report(vec![problem], typed).into())
    }

    /// What the last run did, if it was logging.
    pub fn take_log(&mut self) -> Log {
        self.run.log.take().unwrap_or_default()
    }

    /// The opening position, with its set-up played as far as the first choice.
    pub fn start(&mut self, start: Start, logging: bool) -> Result<(State, Log), Error> {
        let mut state = State::new(&self.rules, start.seed);
        if start.blank {
            (state.turn.phase, state.turn.number) = (Some(PhaseId::new(0)), 1);
            // A first phase with no actions runs through, as it always does.
            state.agenda.extend(
                (self.rules.phases[0].actions.is_empty()
                    && self.rules.phases.iter().any(|it| !it.actions.is_empty()))
                .then_some(Item::Flow(Stage::CheckPhase)),
            );
            self.run(&mut state, logging, None, |play| play.proceed())?;
            return Ok((state, self.take_log()));
        }
        self.run(&mut state, logging, None, |play| play.set_up())?;
        Ok((state, self.take_log()))
    }
}
