//! Stores nothing and always has an answer, so that timing it times the bridge.

use crate::block::{Block, Entry};
use crate::engine::{Engine, Result, Session, Settings, Start};
use std::hint::black_box;

#[derive(Clone)]
struct Nothing {
    key: Vec<u8>,
    value: Vec<u8>,
    /// Lets a test see what becomes of a panic.
    panics: bool,
}

pub fn open(settings: &Settings) -> Result<Box<dyn Engine>> {
    Ok(Box::new(Nothing {
        key: vec![0; settings.get("keySize")?],
        value: vec![0; settings.get("valueSize")?],
        panics: settings.is("panic", "true"),
    }))
}

impl Engine for Nothing {
    fn session(&self) -> Result<Box<dyn Session>> {
        Ok(Box::new(self.clone()))
    }

    fn close(self: Box<Self>, _compact: bool) -> Result<()> {
        Ok(())
    }
}

impl Session for Nothing {
    fn get(&mut self, key: &[u8]) -> Result<Option<&[u8]>> {
        assert!(!self.panics, "asked to panic at a key of {} bytes", key.len());
        Ok(Some(&self.value))
    }

    fn start(&mut self, _start: Start) -> Result<()> {
        Ok(())
    }

    fn fill(&mut self, block: &mut Block) -> Result<()> {
        while block.has_room() {
            block.lend(&self.key, &self.value);
        }
        Ok(())
    }

    fn write(&mut self, changes: &[Entry], _appending: bool) -> Result<()> {
        for change in changes {
            black_box((change.key(), change.value()));
        }
        Ok(())
    }

    fn commit(&mut self) -> Result<()> {
        Ok(())
    }
}
