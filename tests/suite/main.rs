//! The end-to-end tests. They share one program, so that a small machine links only once.

mod broken;
mod classics;
mod cli;
mod docs;
mod edges;
mod files;
mod mutation;
mod packs;
mod random_play;
mod sandbox;
mod scenarios;
mod support;
#[cfg(unix)]
mod terminal;
mod workbench;
