//! A plugin for qemu-user, with two modes.
//!
//! By default it traces branches, addresses and divisions for `tools/constant-time`: see [`trace`].
//! With the argument `count=on` it counts instructions for `tools/count`, and answers each
//! [`events::COUNT_REQUEST`].

mod qemu;
mod trace;
