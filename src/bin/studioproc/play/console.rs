//! Where lines come from and text goes: a terminal with a clock, or a pipe.

use std::borrow::Cow;
use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::{ColorMode, Config, Editor, Helper};
use rustyline::{
    completion::Completer, error::ReadlineError, hint::Hinter, history::DefaultHistory, validate::Validator,
};
use studioproc::lang::limits::{LINE_BYTES, PULSES_PER_SECOND};
use studioproc::stub::{with_ansi, without_colour};

use crate::console::wants_colour;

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
    /// The prompt, while it is on the screen.
    prompt: Option<String>,
    draft: Draft,
    next_pulse: Instant,
}

/// The line being typed and the cursor's place in it, to redraw after the game has printed.
/// rustyline's own printer would do that, but it stalls on input that arrives in a burst.
#[derive(Clone, Default)]
struct Draft(Arc<Mutex<(String, usize)>>);

impl Draft {
    fn get(&self) -> MutexGuard<'_, (String, usize)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Highlighter for Draft {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        *self.get() = (line.into(), cursor);
        line.into()
    }

    fn highlight_char(&self, _: &str, _: usize, _: CmdKind) -> bool {
        true
    }
}

impl Completer for Draft {
    type Candidate = String;
}

impl Hinter for Draft {
    type Hint = String;
}

impl Validator for Draft {}
impl Helper for Draft {}

impl Console {
    pub fn pipe() -> Self {
        Self { terminal: None, colour: wants_colour(&io::stdout()), closed: false }
    }

    pub fn terminal() -> Result<Self, String> {
        let config = Config::builder().color_mode(ColorMode::Forced).auto_add_history(true).build();
        let mut editor =
            Editor::<_, DefaultHistory>::with_config(config).map_err(|e| format!("cannot use this terminal: {e}"))?;
        let draft = Draft::default();
        editor.set_helper(Some(draft.clone()));
        let ((prompts, prompt_queue), (line_queue, lines)) = (mpsc::channel::<String>(), mpsc::channel());
        thread::spawn(move || {
            for prompt in prompt_queue {
                let line = match editor.readline(&prompt) {
                    Ok(line) => line,
                    Err(ReadlineError::Interrupted) => String::new(),
                    Err(_) => return,
                };
                if line_queue.send(line).is_err() {
                    return;
                }
            }
        });
        let terminal = Terminal { prompts, lines, draft, prompt: None, next_pulse: Instant::now() };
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
        let redrawn =
            self.terminal.as_ref().filter(|_| !text.is_empty()).and_then(|terminal| terminal.above_prompt(text));
        let mut out = io::stdout().lock();
        self.closed |= out.write_all(redrawn.as_deref().unwrap_or(text)).and_then(|()| out.flush()).is_err();
    }
}

impl Terminal {
    /// Wipes the prompt's row, prints the text, and puts the row and its cursor back.
    fn above_prompt(&self, text: &[u8]) -> Option<Vec<u8>> {
        let (prompt, (line, cursor)) = (self.prompt.as_ref()?, &*self.draft.get());
        let row = format!("{prompt}{line}\r{prompt}{}", line.get(..*cursor).unwrap_or(line));
        Some([b"\r\x1b[K", text, row.as_bytes()].concat())
    }

    fn read(&mut self, prompt: &str) -> Input {
        if self.prompt.is_none() {
            self.prompt = Some(prompt.into());
            *self.draft.get() = Default::default();
            if self.prompts.send(prompt.into()).is_err() {
                return Input::End;
            }
        }
        match self.lines.recv_timeout(self.next_pulse.saturating_duration_since(Instant::now())) {
            Ok(line) => {
                self.prompt = None;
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
