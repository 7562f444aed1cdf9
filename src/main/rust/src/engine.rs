//! What an engine implements.

use crate::block::{Block, Entry};
use std::collections::HashMap;
use std::path::PathBuf;
use std::str::FromStr;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub trait Engine: Sync {
    fn session(&self) -> Result<Box<dyn Session>>;

    fn settle(&self) -> Result<()> {
        Ok(())
    }

    fn close(self: Box<Self>, compact: bool) -> Result<()>;
}

/// One thread's reader, cursor or writer.
pub trait Session {
    /// Lets go of the view, so that the next read takes a fresh one.
    fn refresh(&mut self) -> Result<()> {
        Ok(())
    }

    fn get(&mut self, key: &[u8]) -> Result<Option<&[u8]>>;

    /// For a key that is likely near the last one.
    fn get_nearby(&mut self, key: &[u8]) -> Result<Option<&[u8]>> {
        self.get(key)
    }

    fn start(&mut self, start: Start) -> Result<()>;

    /// Adds the walk's next entries while there is room.
    fn fill(&mut self, block: &mut Block) -> Result<()>;

    fn write(&mut self, changes: &[Entry], appending: bool) -> Result<()>;

    /// Only for an engine whose provider declares `DELETE_RANGE`. It keeps the key `to`.
    fn delete_range(&mut self, _from: &[u8], _to: &[u8]) -> Result<()> {
        Err("this engine has no call that deletes a range".into())
    }

    fn commit(&mut self) -> Result<()>;
}

pub enum Start<'a> {
    First,
    /// From here the walk goes backwards.
    Last,
    At(&'a [u8]),
}

/// Java's `StoreConfig` and the store's options, by name.
pub struct Settings(HashMap<String, String>);

impl Settings {
    pub fn new(pairs: &[Entry]) -> Result<Self> {
        let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec());
        let mut all = HashMap::new();
        for pair in pairs {
            all.insert(text(pair.key())?, text(pair.value().unwrap_or_default())?);
        }
        Ok(Self(all))
    }

    pub fn get<T: FromStr>(&self, name: &str) -> Result<T> {
        let value = self.0.get(name).and_then(|text| text.parse().ok());
        value.ok_or_else(|| format!("the setting {name} is missing or malformed").into())
    }

    pub fn is(&self, name: &str, value: &str) -> bool {
        self.0.get(name).is_some_and(|given| given == value)
    }

    pub fn directory(&self) -> Result<PathBuf> {
        self.get("directory")
    }
}
