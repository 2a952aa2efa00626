//! Where lines come from and text goes: a terminal with a clock, or a pipe.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{env, thread};

use rustyline::{DefaultEditor, ExternalPrinter, error::ReadlineError};
use studioproc::lang::limits::{LINE_BYTES, PULSES_PER_SECOND};
use studioproc::stub::{with_ansi, without_colour};

pub enum Input {
    Line(Vec<u8>),
    /// A pulse has passed with nothing typed.
    Idle,
    End,
}

pub struct Console {
    terminal: Option<Terminal>,
    colour: bool,
    /// Nobody is reading any more.
    closed: bool,
}

/// The line editor runs on a thread of its own, so that the game goes on while it waits.
struct Terminal {
    prompts: Sender<String>,
    lines: Receiver<String>,
    /// Prints above a line that is being typed.
    printer: Option<Box<dyn ExternalPrinter>>,
    editing: bool,
    next_pulse: Instant,
}

impl Console {
    pub fn pipe() -> Self {
        let colour = io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Self { terminal: None, colour, closed: false }
    }

    pub fn terminal() -> Result<Self, String> {
        let mut editor = DefaultEditor::new().map_err(|e| format!("cannot use this terminal: {e}"))?;
        let printer =
            editor.create_external_printer().ok().map(|printer| Box::new(printer) as Box<dyn ExternalPrinter>);
        let ((prompts, prompt_queue), (line_queue, lines)) = (mpsc::channel::<String>(), mpsc::channel());
        thread::spawn(move || {
            for prompt in prompt_queue {
                let line = match editor.readline(&prompt) {
                    Ok(line) => line,
                    Err(ReadlineError::Interrupted) => String::new(),
                    Err(_) => return,
                };
                if editor.add_history_entry(&line).is_err() || line_queue.send(line).is_err() {
                    return;
                }
            }
        });
        let terminal = Terminal { prompts, lines, printer, editing: false, next_pulse: Instant::now() };
        Ok(Self { terminal: Some(terminal), ..Self::pipe() })
    }

    pub fn is_terminal(&self) -> bool {
        self.terminal.is_some()
    }

    pub fn read(&mut self, prompt: &str) -> Input {
        match &mut self.terminal {
            _ if self.closed => Input::End,
            Some(terminal) => terminal.read(prompt),
            None => read_piped(),
        }
    }

    /// Prints the game's text, colour codes and all.
    pub fn show(&mut self, text: &[u8]) {
        let text = if self.colour { with_ansi(text) } else { without_colour(text) };
        self.write(&text);
    }

    /// Prints a line of the tool's own, in the colour of the host's `code`.
    pub fn note(&mut self, code: char, text: &str) {
        for line in text.lines() {
            self.show(format!("&+{code}{}&n\n", line.replace('&', "&&")).as_bytes());
        }
    }

    pub fn write(&mut self, text: &[u8]) {
        let printer = self.terminal.as_mut().filter(|terminal| terminal.editing).and_then(|t| t.printer.as_mut());
        self.closed |= match printer {
            _ if text.is_empty() => false,
            Some(printer) => printer.print(String::from_utf8_lossy(text).into_owned()).is_err(),
            None => io::stdout().write_all(text).is_err(),
        };
    }
}

impl Terminal {
    fn read(&mut self, prompt: &str) -> Input {
        if !self.editing && self.prompts.send(prompt.into()).is_err() {
            return Input::End;
        }
        self.editing = true;
        match self.lines.recv_timeout(self.next_pulse.saturating_duration_since(Instant::now())) {
            Ok(line) => {
                self.editing = false;
                Input::Line(line.into())
            }
            Err(RecvTimeoutError::Timeout) => {
                self.next_pulse = Instant::now() + Duration::from_secs(1) / PULSES_PER_SECOND;
                Input::Idle
            }
            Err(RecvTimeoutError::Disconnected) => Input::End,
        }
    }
}

/// An overlong line is cut just past the limit, for the caller to refuse.
fn read_piped() -> Input {
    let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
    match (&mut stdin).take(LINE_BYTES as u64 + 8).read_until(b'\n', &mut line) {
        Ok(0) | Err(_) => Input::End,
        Ok(_) => Input::Line(line),
    }
}
