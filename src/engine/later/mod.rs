//! Work that outlasts a call of the host, and the heartbeat that runs it.

pub mod activity;
pub mod broadcasts;
pub mod jobs;
pub mod put_off;
pub mod saves;
pub mod scheduler;
mod shares;
pub mod sights;
pub mod summons;
pub mod waiting;
