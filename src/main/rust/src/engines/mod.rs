mod mdbx;
mod mmdb;
mod nothing;
mod redb;
mod sled;

use crate::engine::{Engine, Result, Settings};

pub fn open(settings: &Settings) -> Result<Box<dyn Engine>> {
    match settings.get::<String>("engine")?.as_str() {
        "mdbx" => mdbx::open(settings),
        "mmdb" => mmdb::open(settings),
        "nothing" => nothing::open(settings),
        "redb" => redb::open(settings),
        "sled" => sled::open(settings),
        other => Err(format!("there is no engine {other}").into()),
    }
}
