//! Every search against a plain oracle, and pictures of the paths that they prefer.

mod distances;
mod limits;
mod oracle;
mod paths;
mod pictures;
mod worked_examples;
