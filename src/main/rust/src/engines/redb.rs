//! redb: one table in one file.

use crate::block::{Block, Entry};
use crate::engine::{Engine, Result, Session, Settings, Start};
use redb::{
    CompactionMode, Database, Durability, OwnedAccessGuard, OwnedRange, ReadOnlyTable,
    ReadableDatabase, TableDefinition, WriteTransaction,
};
use std::ops::Bound;
use std::sync::Arc;

type Bytes = &'static [u8];
type Guard = OwnedAccessGuard<Bytes>;

const TABLE: TableDefinition<Bytes, Bytes> = TableDefinition::new("entries");

struct Redb {
    db: Arc<Database>,
    durability: Durability,
}

pub fn open(settings: &Settings) -> Result<Box<dyn Engine>> {
    let file = settings.directory()?.join("data.redb");
    let new = !file.exists();
    let db = Database::builder().set_cache_size(settings.get("cacheBytes")?).create(file)?;
    if new {
        let txn = db.begin_write()?;
        txn.open_table(TABLE)?;
        txn.commit()?;
    }
    let durability =
        if settings.is("durability", "commit") { Durability::Immediate } else { Durability::None };
    Ok(Box::new(Redb { db: Arc::new(db), durability }))
}

impl Engine for Redb {
    fn session(&self) -> Result<Box<dyn Session>> {
        Ok(Box::new(RedbSession {
            found: None,
            lent: Vec::new(),
            walk: None,
            backwards: false,
            view: None,
            txn: None,
            durability: self.durability,
            db: self.db.clone(),
        }))
    }

    /// A durable commit also writes out all earlier ones.
    fn settle(&self) -> Result<()> {
        Ok(self.db.begin_write()?.commit()?)
    }

    fn close(self: Box<Self>, compact: bool) -> Result<()> {
        let mut db = Arc::into_inner(self.db).ok_or("a session is still open")?;
        if compact {
            db.compact(CompactionMode::Balanced)?;
        }
        Ok(db.close()?)
    }
}

struct RedbSession {
    found: Option<Guard>,
    lent: Vec<(Guard, Guard)>,
    walk: Option<OwnedRange<Bytes, Bytes>>,
    backwards: bool,
    view: Option<ReadOnlyTable<Bytes, Bytes>>,
    txn: Option<WriteTransaction>,
    durability: Durability,
    db: Arc<Database>,
}

impl RedbSession {
    fn view(&mut self) -> Result<&ReadOnlyTable<Bytes, Bytes>> {
        if self.view.is_none() {
            self.view = Some(self.db.begin_read()?.open_table(TABLE)?);
        }
        Ok(self.view.as_ref().expect("just opened"))
    }

    fn txn(&mut self) -> Result<&WriteTransaction> {
        if self.txn.is_none() {
            self.txn.insert(self.db.begin_write()?).set_durability(self.durability)?;
        }
        Ok(self.txn.as_ref().expect("just begun"))
    }
}

impl Session for RedbSession {
    fn refresh(&mut self) -> Result<()> {
        self.lent.clear();
        (self.found, self.walk, self.view) = (None, None, None);
        Ok(())
    }

    fn get(&mut self, key: &[u8]) -> Result<Option<&[u8]>> {
        self.found = self.view()?.get_owned(key)?;
        Ok(self.found.as_ref().map(Guard::value))
    }

    fn start(&mut self, start: Start) -> Result<()> {
        self.backwards = matches!(start, Start::Last);
        self.walk = Some(match start {
            Start::At(key) => self.view()?.range_owned(key..)?,
            Start::First | Start::Last => self.view()?.range_owned(..)?,
        });
        Ok(())
    }

    fn fill(&mut self, block: &mut Block) -> Result<()> {
        let walk = self.walk.as_mut().ok_or("no walk has been started")?;
        self.lent.clear();
        // So that no guard moves while its bytes are lent.
        self.lent.reserve(block.limit());
        while block.has_room() {
            let Some(entry) = (if self.backwards { walk.next_back() } else { walk.next() }) else {
                break;
            };
            self.lent.push(entry?);
            let (key, value) = self.lent.last().expect("just pushed");
            block.lend(key.value(), value.value());
        }
        Ok(())
    }

    fn write(&mut self, changes: &[Entry], appending: bool) -> Result<()> {
        let mut table = self.txn()?.open_table(TABLE)?;
        if appending {
            let mut end = table.upper_bound_mut(Bound::<&[u8]>::Unbounded)?;
            for change in changes {
                end.insert_before(
                    change.key(),
                    change.value().ok_or("an appender cannot delete")?,
                )?;
            }
            return Ok(end.close()?);
        }
        for change in changes {
            match change.value() {
                Some(value) => table.insert(change.key(), value)?,
                None => table.remove(change.key())?,
            };
        }
        Ok(())
    }

    fn delete_range(&mut self, from: &[u8], to: &[u8]) -> Result<()> {
        Ok(self.txn()?.open_table(TABLE)?.retain_in(from..to, |_, _| false)?)
    }

    fn commit(&mut self) -> Result<()> {
        Ok(self.txn.take().map_or(Ok(()), WriteTransaction::commit)?)
    }
}
