//! studioproc
