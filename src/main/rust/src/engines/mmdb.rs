//! mmdb, with its defaults and the common cache budget.

use crate::block::{Block, Entry};
use crate::engine::{Engine, Result, Session, Settings, Start};
use mmdb::{CompressionType, DB, DBIterator, DbOptions, WriteBatch, WriteOptions};
use std::sync::Arc;
use std::time::Duration;

struct Mmdb {
    db: Arc<DB>,
    write_options: WriteOptions,
}

pub fn open(settings: &Settings) -> Result<Box<dyn Engine>> {
    let options = DbOptions {
        block_cache_capacity: settings.get("cacheBytes")?,
        bloom_bits_per_key: settings.get("bloomBits")?,
        compression: if settings.get("compression")? {
            CompressionType::Lz4
        } else {
            CompressionType::None
        },
        ..DbOptions::default()
    };
    let write_options = WriteOptions {
        disable_wal: settings.is("durability", "none"),
        sync: settings.is("durability", "commit"),
        ..WriteOptions::default()
    };
    Ok(Box::new(Mmdb { db: Arc::new(DB::open(options, settings.directory()?)?), write_options }))
}

impl Engine for Mmdb {
    fn session(&self) -> Result<Box<dyn Session>> {
        Ok(Box::new(MmdbSession {
            found: None,
            walk: None,
            backwards: false,
            shown: false,
            batch: WriteBatch::new(),
            write_options: self.write_options.clone(),
            db: self.db.clone(),
        }))
    }

    fn settle(&self) -> Result<()> {
        self.db.flush()?;
        while self.db.get_property("compaction-pending").is_some_and(|pending| pending == "1") {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }

    fn close(self: Box<Self>, compact: bool) -> Result<()> {
        if compact {
            self.db.compact_range(None, None)?;
        }
        Ok(self.db.close()?)
    }
}

struct MmdbSession {
    found: Option<Vec<u8>>,
    walk: Option<DBIterator>,
    backwards: bool,
    /// Whether the entry that the walk is at has been in a block.
    shown: bool,
    batch: WriteBatch,
    write_options: WriteOptions,
    db: Arc<DB>,
}

impl Session for MmdbSession {
    fn refresh(&mut self) -> Result<()> {
        self.walk = None;
        Ok(())
    }

    fn get(&mut self, key: &[u8]) -> Result<Option<&[u8]>> {
        self.found = self.db.get(key)?;
        Ok(self.found.as_deref())
    }

    fn start(&mut self, start: Start) -> Result<()> {
        let walk = self.walk.insert(self.db.iter()?);
        (self.backwards, self.shown) = (matches!(start, Start::Last), false);
        match start {
            Start::First => walk.seek_to_first(),
            Start::Last => walk.seek_to_last(),
            Start::At(key) => walk.seek(key),
        }
        Ok(())
    }

    fn fill(&mut self, block: &mut Block) -> Result<()> {
        while let Some(walk) = self.walk.as_mut().filter(|_| block.has_room()) {
            match (self.shown, self.backwards) {
                (true, true) => walk.prev(),
                (true, false) => walk.advance(),
                (false, _) => self.shown = true,
            }
            let key = walk.key().map(|key| block.keep(key));
            match key.zip(walk.value().map(|value| block.keep(value))) {
                // The block keeps both until it is reset.
                Some((key, value)) => unsafe { block.lend(&*key, &*value) },
                None => {
                    let error = walk.error();
                    self.walk = None;
                    error.map_or(Ok(()), Err)?;
                }
            }
        }
        Ok(())
    }

    fn write(&mut self, changes: &[Entry], _appending: bool) -> Result<()> {
        for change in changes {
            match change.value() {
                Some(value) => self.batch.put(change.key(), value),
                None => self.batch.delete(change.key()),
            }
        }
        Ok(())
    }

    fn delete_range(&mut self, from: &[u8], to: &[u8]) -> Result<()> {
        self.batch.delete_range(from, to);
        Ok(())
    }

    fn commit(&mut self) -> Result<()> {
        let batch = std::mem::replace(&mut self.batch, WriteBatch::new());
        Ok(self.db.write_with_options(&self.write_options, batch)?)
    }
}
