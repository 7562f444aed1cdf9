//! sled: its default tree.

use crate::block::{Block, Entry};
use crate::engine::{Engine, Result, Session, Settings, Start};
use sled::{Batch, Config, Db, IVec, Iter, Mode};
use std::fs::File;
use std::time::Duration;

struct Sled {
    db: Db,
    flushes: bool,
    file: File,
}

pub fn open(settings: &Settings) -> Result<Box<dyn Engine>> {
    let directory = settings.directory()?;
    let db = Config::new()
        .path(&directory)
        .cache_capacity(settings.get("cacheBytes")?)
        .mode(Mode::HighThroughput)
        .open()?;
    let file = File::open(directory.join("db"))?;
    Ok(Box::new(Sled { db, flushes: !settings.is("durability", "none"), file }))
}

impl Engine for Sled {
    fn session(&self) -> Result<Box<dyn Session>> {
        Ok(Box::new(SledSession {
            db: self.db.clone(),
            flushes: self.flushes,
            found: None,
            walk: None,
            backwards: false,
            lent: Vec::new(),
            changes: Vec::new(),
        }))
    }

    fn settle(&self) -> Result<()> {
        self.db.flush()?;
        Ok(())
    }

    /// sled has no close: its threads let go of the file, and its lock, some time after the drop.
    fn close(self: Box<Self>, _compact: bool) -> Result<()> {
        self.settle()?;
        drop(self.db);
        for _ in 0..30_000 {
            if self.file.try_lock().is_ok() {
                return Ok(self.file.unlock()?);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Err("sled kept its file locked after it was dropped".into())
    }
}

struct SledSession {
    db: Db,
    flushes: bool,
    found: Option<IVec>,
    walk: Option<Iter>,
    backwards: bool,
    lent: Vec<(IVec, IVec)>,
    changes: Vec<(IVec, Option<IVec>)>,
}

impl Session for SledSession {
    fn get(&mut self, key: &[u8]) -> Result<Option<&[u8]>> {
        self.found = self.db.get(key)?;
        Ok(self.found.as_deref())
    }

    fn start(&mut self, start: Start) -> Result<()> {
        self.backwards = matches!(start, Start::Last);
        self.walk = Some(match start {
            Start::At(key) => self.db.range(key..),
            Start::First | Start::Last => self.db.iter(),
        });
        Ok(())
    }

    fn fill(&mut self, block: &mut Block) -> Result<()> {
        self.lent.clear();
        // Short values lie inside their IVec, which so must not move while they are lent.
        self.lent.reserve(block.limit());
        while let Some(walk) = self.walk.as_mut().filter(|_| block.has_room()) {
            match if self.backwards { walk.next_back() } else { walk.next() } {
                Some(entry) => {
                    self.lent.push(entry?);
                    let (key, value) = self.lent.last().expect("just pushed");
                    block.lend(key, value);
                }
                None => self.walk = None,
            }
        }
        Ok(())
    }

    fn write(&mut self, changes: &[Entry], _appending: bool) -> Result<()> {
        self.changes.extend(
            changes.iter().map(|change| (change.key().into(), change.value().map(IVec::from))),
        );
        Ok(())
    }

    /// One change is atomic by itself, and spared the lock that a batch takes on the whole tree.
    fn commit(&mut self) -> Result<()> {
        if self.changes.len() == 1 {
            match self.changes.remove(0) {
                (key, Some(value)) => self.db.insert(key, value)?,
                (key, None) => self.db.remove(key)?,
            };
        } else {
            let mut batch = Batch::default();
            for (key, value) in self.changes.drain(..) {
                match value {
                    Some(value) => batch.insert(key, value),
                    None => batch.remove(key),
                }
            }
            self.db.apply_batch(batch)?;
        }
        if self.flushes {
            self.db.flush()?;
        }
        Ok(())
    }
}
