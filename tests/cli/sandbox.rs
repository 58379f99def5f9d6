//! The sandbox, tried with the real programs in `tests/programs/`.

#![cfg(target_os = "linux")]

mod lifetime;
mod machines;
mod programs;
mod repeatable;
mod rig;
mod sanitizers;
mod toolchains;
mod ulimits;
