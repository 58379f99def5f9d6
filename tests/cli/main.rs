//! The binary, driven as its users drive it.

mod ci_formats;
mod compile;
mod crash;
mod export;
mod gradebook;
mod hints;
mod html;
mod hunt;
mod intake;
mod judge;
mod sandbox;
mod source;
mod suite;
mod support;
