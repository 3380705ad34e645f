//! Every test that goes through the public interface or the real binary, in one program, by subject.

mod cli;
mod docs;
mod fragments;
mod git;
mod history;
mod input;
mod integrations;
mod layouts;
mod remedies;
mod report;
mod rst;
mod rules;
mod server;
mod support;
