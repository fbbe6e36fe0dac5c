//! Asks for a password on the terminal, and keeps every byte that is typed.

use crate::terminal::escaped;
use std::io::{self, IsTerminal};
use tautochrone::keys::Zeroizing;

pub type Password = Zeroizing<Vec<u8>>;

/// Fails at once if standard error is not a terminal, as no one would see the question.
pub fn ask(question: &str) -> io::Result<Password> {
    if !io::stderr().is_terminal() {
        return Err(io::Error::other("there is no terminal to ask on"));
    }
    read_hidden(&escaped(question))
}

/// The terminal edits the line, as it does for OpenSSL.
#[cfg(unix)]
fn read_hidden(question: &str) -> io::Result<Password> {
    use nix::sys::signal::{Signal, raise};
    use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};
    use std::io::{Read, Write};

    /// The longest line that Linux passes on.
    const MAX_LINE: usize = 4096;

    let mut terminal = std::fs::File::options()
        .read(true)
        .write(true)
        .open("/dev/tty")?;
    let usual = tcgetattr(&terminal)?;
    let interrupt = usual.special_codes[SpecialCodeIndex::VINTR];
    let mut hidden = usual.clone();
    hidden.local_modes.insert(LocalModes::ICANON);
    // Ctrl-C only ends the line here. Its signal is raised below, once the echo is on again.
    hidden
        .local_modes
        .remove(LocalModes::ECHO | LocalModes::ECHONL | LocalModes::ISIG);
    hidden.special_codes[SpecialCodeIndex::VEOL] = interrupt;

    let mut line = Password::new(vec![0; MAX_LINE]);
    tcsetattr(&terminal, OptionalActions::Now, &hidden)?;
    let length = (terminal.write_all(question.as_bytes())).and_then(|()| terminal.read(&mut line));
    tcsetattr(&terminal, OptionalActions::Now, &usual)?;
    terminal.write_all(b"\n")?;

    line.truncate(length?);
    match line.pop() {
        Some(b'\n') => return Ok(line),
        Some(last) if last == interrupt => raise(Signal::SIGINT)?,
        _ => {}
    }
    Err(io::Error::other("the line was not finished"))
}

/// The console gives characters, which are kept as UTF-8.
#[cfg(windows)]
fn read_hidden(question: &str) -> io::Result<Password> {
    use console::{Key, Term};

    let terminal = Term::stderr();
    terminal.write_str(question)?;
    let mut line = Zeroizing::new(String::with_capacity(4096));
    loop {
        match terminal.read_key()? {
            Key::Enter => break,
            Key::Backspace => _ = line.pop(),
            Key::Tab => line.push('\t'),
            Key::Char(typed) if !typed.is_control() => line.push(typed),
            Key::Char(_) | Key::CtrlC => return Err(io::Error::other("the line was not finished")),
            _ => {}
        }
    }
    terminal.write_line("")?;
    Ok(line.as_bytes().to_vec().into())
}

#[cfg(not(any(unix, windows)))]
fn read_hidden(_: &str) -> io::Result<Password> {
    Err(io::Error::other("this system cannot hide what is typed"))
}

/// What `rpassword` makes of these keystrokes, if that is something else.
///
/// It drops tabs and garbles bytes that are not UTF-8. Some stored keys got their password that way.
pub fn garbled(typed: &[u8]) -> Option<Password> {
    let mut keystrokes = typed;
    let config = rpassword::ConfigBuilder::new().input_reader(&mut keystrokes);
    let read = rpassword::read_password_with_config(config.output_discard().build());
    Some(Password::new(read.ok()?.into_bytes())).filter(|it| **it != typed)
}
