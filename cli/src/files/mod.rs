//! What the key commands read and write.

mod input;
mod key_file;
mod message;
mod output;
mod password;
mod path;
#[cfg(not(target_family = "wasm"))]
mod progress;
mod prompt;
#[cfg(not(target_family = "wasm"))]
mod read_ahead;
mod save;

pub use input::Input;
pub use key_file::KeyOptions;
pub use message::Message;
pub use output::{Encoding, Output};
pub use password::NewPassword;
pub use prompt::Password;
pub use save::Access;
