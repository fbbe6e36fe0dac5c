//! `tautochrone::keys`, on files that are built here. `cli/tests/interop` has OpenSSL make them.

mod accepted;
mod files;
mod foreign;
mod gateway;
mod loader;
mod operations;
mod passwords;
mod refused;
mod short_secrets;
mod wrapped;
