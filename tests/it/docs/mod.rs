//! The README and the manual.

mod architecture;
mod readme;
mod switching;
