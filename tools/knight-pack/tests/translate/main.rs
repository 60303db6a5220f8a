//! The translator, against the interpreter wasmi. The tests that need C++ are ignored by default.

mod addresses;
mod compare;
mod instructions;
mod operands;
mod programs;
mod recursion;
mod refusals;
mod structure;
