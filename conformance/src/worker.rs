//! Plays scenarios in a child process, so that a crash or a hang costs one scenario.
//!
//! The parent holds a [`Worker`] and the child calls [`serve`]. The parent writes a scenario's name
//! to the child's standard input, and the child answers with a line of JSON on standard output.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;

use crate::{Ending, Record, Scenario, Subject};

/// Starts an answer. Engines print to standard output too.
const MARKER: &str = "anyphys-record ";

/// How many of a child's last lines are kept.
const LINES_KEPT: usize = 12;

/// How long a child may take to exit once it has been told to or has closed its output.
const EXIT_TIME: Duration = Duration::from_secs(2);

/// The child's side: plays each scenario named on standard input, until that is closed.
pub fn serve(scenarios: &[Scenario], subject: &Subject) -> io::Result<()> {
    answer(|name| Some(scenarios.iter().find(|scenario| scenario.name == name)?.play(subject)))
}

/// [`serve`] for whatever `play` knows by name.
pub(crate) fn answer(play: impl Fn(&str) -> Option<Record>) -> io::Result<()> {
    for name in io::stdin().lines() {
        let name = name?;
        let unknown = || Record::ended(Ending::Error(format!("there is no scenario {name}")));
        let record = play(&name).unwrap_or_else(unknown);
        let mut output = io::stdout().lock();
        writeln!(output, "\n{MARKER}{}", serde_json::to_string(&record)?)?;
        output.flush()?;
    }
    Ok(())
}

/// The parent's side: keeps one child alive, and starts another after a crash or a hang.
#[derive(Debug)]
pub struct Worker {
    command: Command,
    child: Option<Running>,
    printed: VecDeque<String>,
}

#[derive(Debug)]
struct Running {
    process: Child,
    /// The lines of both output streams.
    lines: Receiver<String>,
}

impl Worker {
    /// A worker whose children are started by `command`, which must lead to [`serve`].
    pub fn new(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self { command, child: None, printed: VecDeque::new() }
    }

    /// Has the child play `scenario`, and kills it if that takes longer than `time_limit`.
    ///
    /// # Errors
    /// Only when no child can be started. What goes wrong in a child is an [`Ending::Crash`].
    pub fn play(&mut self, scenario: &Scenario, time_limit: Duration) -> io::Result<Record> {
        self.ask(scenario.name, time_limit)
    }

    /// [`play`](Self::play) for whatever the child knows as `name`.
    pub(crate) fn ask(&mut self, name: &str, time_limit: Duration) -> io::Result<Record> {
        self.printed.clear();
        let mut child = match self.child.take() {
            Some(child) => child,
            None => Running::start(&mut self.command)?,
        };
        if let Some(input) = &mut child.process.stdin {
            // If the child is dead, waiting for its answer reports that with its exit status.
            writeln!(input, "{name}").ok();
        }
        let mut record = self.await_record(&mut child, time_limit);
        if let Ending::Crash(message) = &mut record.ending {
            // Even a caught panic may have left the engine broken, so this child is not kept.
            child.stop(Duration::ZERO);
            while let Ok(line) = child.lines.recv_timeout(EXIT_TIME) {
                self.keep(line);
            }
            for line in self.printed.drain(..) {
                message.push('\n');
                message.push_str(&line);
            }
        } else {
            self.child = Some(child);
        }
        Ok(record)
    }

    /// The last lines that the engine printed during the last scenario. Those of a crash are in
    /// its record instead.
    pub fn printed(&self) -> impl Iterator<Item = &str> {
        self.printed.iter().map(String::as_str)
    }

    fn await_record(&mut self, child: &mut Running, time_limit: Duration) -> Record {
        let start = Instant::now();
        let failure = loop {
            // Tested first, or a child that prints without end would never time out.
            let line = match time_limit.checked_sub(start.elapsed()) {
                Some(left) => child.lines.recv_timeout(left),
                None => Err(RecvTimeoutError::Timeout),
            };
            match line {
                Ok(line) => match line.strip_prefix(MARKER).map(serde_json::from_str) {
                    Some(Ok(record)) => return record,
                    Some(Err(error)) => break format!("its answer is unreadable: {error}"),
                    None => self.keep(line),
                },
                Err(RecvTimeoutError::Timeout) => {
                    break format!("no answer within the limit of {} s", time_limit.as_secs_f64());
                }
                Err(RecvTimeoutError::Disconnected) => {
                    break format!("the process died ({})", child.stop(EXIT_TIME));
                }
            }
        };
        Record::ended(Ending::Crash(failure))
    }

    fn keep(&mut self, line: String) {
        if line.trim().is_empty() || line.starts_with(MARKER) {
            return;
        }
        if self.printed.len() == LINES_KEPT {
            self.printed.pop_front();
        }
        self.printed.push_back(line);
    }
}

impl Running {
    fn start(command: &mut Command) -> io::Result<Self> {
        let mut process = command.spawn()?;
        let (sender, lines) = mpsc::channel();
        forward_lines(process.stdout.take(), sender.clone());
        forward_lines(process.stderr.take(), sender);
        Ok(Self { process, lines })
    }

    /// Gives the child `patience` to exit by itself, then kills it. Returns how it ended.
    fn stop(&mut self, patience: Duration) -> String {
        drop(self.process.stdin.take());
        if !matches!(self.process.wait_timeout(patience), Ok(Some(_))) {
            self.process.kill().ok();
        }
        self.process.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.stop(EXIT_TIME);
    }
}

fn forward_lines(stream: Option<impl Read + Send + 'static>, sender: Sender<String>) {
    let Some(stream) = stream else { return };
    thread::spawn(move || {
        for line in BufReader::new(stream).split(b'\n').map_while(Result::ok) {
            if sender.send(String::from_utf8_lossy(&line).into_owned()).is_err() {
                break;
            }
        }
    });
}
