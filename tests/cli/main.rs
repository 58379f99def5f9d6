//! The binary, driven as its users drive it.

mod check;
mod ci_formats;
mod compile;
mod config;
mod crash;
mod desk;
mod export;
mod feedback;
mod findings;
mod fix;
mod flags;
mod folder;
mod gradebook;
mod hints;
mod html;
mod hunt;
mod intake;
mod judge;
mod manual;
mod patience;
mod regrade;
mod sandbox;
mod source;
mod suite;
mod support;
mod terminal;
