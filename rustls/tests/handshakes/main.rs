//! Real handshakes on loopback, against OpenSSL, stock rustls and peers that misbehave.
//!
//! Needs the `openssl` program, version 3 or later.

mod certificates;
mod loopback;
mod openssl;
mod parts;
mod pki;
mod refusals;
mod restricted;
mod setup;
mod stock;
