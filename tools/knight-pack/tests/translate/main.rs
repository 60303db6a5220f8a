//! The translator, against the interpreter wasmi. `.ci/pack.sh` runs the tests that need C++.

mod compare;
mod instructions;
mod operands;
mod programs;
mod recursion;
mod refusals;
mod structure;
