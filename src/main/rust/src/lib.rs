//! The Rust side of `src/main/c/bridge.h`, which states what every call requires of its pointers.

mod block;
mod engine;
mod engines;

use block::{Block, Entry};
use engine::{Engine, Result, Session, Settings, Start};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

const FAILED: i64 = -1;
const REFRESH: i64 = 1;
const FIRST: i64 = 2;
const LAST: i64 = 4;
const SEEK: i64 = 8;
const APPEND: i64 = 16;
const COMMIT: i64 = 32;
const COMPACT: i64 = 64;
const NEARBY: i64 = 128;
const RANGES: i64 = 256;

type Store = Box<dyn Engine>;

struct Handle {
    session: Box<dyn Session>,
    block: Block,
}

thread_local! {
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

#[unsafe(no_mangle)]
unsafe extern "C" fn kv_open(reply: &mut Entry) -> i64 {
    guarded(reply, |reply| {
        let settings = Settings::new(unsafe { reply.entries() })?;
        Ok(Box::into_raw(Box::new(engines::open(&settings)?)) as i64)
    })
}

#[unsafe(no_mangle)]
extern "C" fn kv_begin(store: &Store, reply: &mut Entry) -> i64 {
    guarded(reply, |_| {
        let handle = Handle { session: store.session()?, block: Block::default() };
        Ok(Box::into_raw(Box::new(handle)) as i64)
    })
}

#[unsafe(no_mangle)]
extern "C" fn kv_get(handle: &mut Handle, flags: i64, reply: &mut Entry) -> i64 {
    guarded(reply, |reply| {
        if flags & REFRESH != 0 {
            handle.session.refresh()?;
        }
        let found = match flags & NEARBY {
            0 => handle.session.get(reply.key())?,
            _ => handle.session.get_nearby(reply.key())?,
        };
        *reply = Entry::new(&[], found.unwrap_or_default());
        Ok(found.is_some().into())
    })
}

#[unsafe(no_mangle)]
extern "C" fn kv_scan(handle: &mut Handle, flags: i64, limit: usize, reply: &mut Entry) -> i64 {
    guarded(reply, |reply| {
        if flags & REFRESH != 0 {
            handle.session.refresh()?;
        }
        match flags & !REFRESH {
            FIRST => handle.session.start(Start::First)?,
            LAST => handle.session.start(Start::Last)?,
            SEEK => handle.session.start(Start::At(reply.key()))?,
            _ => (),
        }
        handle.block.reset(limit);
        handle.session.fill(&mut handle.block)?;
        Ok(handle.block.show(reply))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn kv_write(handle: &mut Handle, flags: i64, reply: &mut Entry) -> i64 {
    guarded(reply, |reply| {
        let changes = unsafe { reply.entries() };
        if flags & RANGES == 0 {
            handle.session.write(changes, flags & APPEND != 0)?;
        } else {
            for range in changes {
                handle.session.delete_range(range.key(), range.value().unwrap_or_default())?;
            }
        }
        if flags & COMMIT != 0 {
            handle.session.commit()?;
        }
        Ok(0)
    })
}

#[unsafe(no_mangle)]
extern "C" fn kv_end(handle: Box<Handle>, reply: &mut Entry) -> i64 {
    guarded(reply, |_| {
        drop(handle);
        Ok(0)
    })
}

#[unsafe(no_mangle)]
extern "C" fn kv_settle(store: &Store, reply: &mut Entry) -> i64 {
    guarded(reply, |_| store.settle().map(|()| 0))
}

#[unsafe(no_mangle)]
extern "C" fn kv_close(store: Box<Store>, flags: i64, reply: &mut Entry) -> i64 {
    guarded(reply, |_| (*store).close(flags & COMPACT != 0).map(|()| 0))
}

/// Turns an error or a panic into a message. A panic that reached the JVM would abort it.
fn guarded(reply: &mut Entry, call: impl FnOnce(&mut Entry) -> Result<i64>) -> i64 {
    let text = match catch_unwind(AssertUnwindSafe(|| call(reply))) {
        Ok(Ok(answer)) => return answer,
        Ok(Err(error)) => error.to_string(),
        Err(panic) => {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let literal = panic.downcast_ref::<&str>().copied();
            format!("panic: {}", formatted.or(literal).unwrap_or("no message"))
        }
    };
    MESSAGE.with_borrow_mut(|message| {
        *message = text;
        *reply = Entry::new(&[], message.as_bytes());
    });
    FAILED
}
