//! The end-to-end tests. They share one program, so that a small machine links only once.

mod architecture;
mod bots;
mod broken;
mod classics;
mod cli;
mod docs;
mod edges;
mod embedding;
mod fast_path;
mod files;
mod frozen;
mod lab;
mod manual;
mod memory_host;
mod mutation;
mod packs;
mod portable;
mod printing;
mod random_play;
mod sandbox;
mod scenarios;
mod script_generator;
mod secrets;
mod sharing;
mod sheets;
mod slips;
mod support;
mod table;
#[cfg(unix)]
mod terminal;
mod workbench;
