//! libmdbx through its C API. The `libmdbx` crate on top of that hands every write transaction's
//! begin and commit to another thread, which would be timed as the engine's.

use crate::block::{self, Block, Entry};
use crate::engine::{Engine, Result, Session, Settings, Start};
use mdbx_sys::*;
use std::ffi::{CStr, CString, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};

const MAX_READERS: u64 = 2048;

/// With this reserve a page splits in its middle, even at its last key. That suits random keys only.
const HALF_A_PAGE: u64 = 32768;

struct Mdbx {
    env: *mut MDBX_env,
    dbi: MDBX_dbi,
    directory: PathBuf,
}

// An environment is meant to be shared by threads.
unsafe impl Sync for Mdbx {}

pub fn open(settings: &Settings) -> Result<Box<dyn Engine>> {
    let mut flags = MDBX_NOSTICKYTHREADS | MDBX_NOMEMINIT | MDBX_LIFORECLAIM;
    // As for LMDB: random updates that are synced go faster without the writable map.
    if !settings.is("durability", "commit") {
        flags |= MDBX_UTTERLY_NOSYNC | MDBX_WRITEMAP;
    }
    if settings.get("randomBeyondMemory")? {
        flags |= MDBX_NORDAHEAD;
    }
    let room: isize = settings.get("roomBytes")?;
    // It allocates each step of growth, so a fixed one would show in the size of small data.
    let step = (settings.get::<isize>("dataBytes")? / 64).clamp(64 << 10, 1 << 30);
    let mut store = Mdbx { env: null_mut(), dbi: 0, directory: settings.directory()? };
    let mut txn = null_mut();
    unsafe {
        check(mdbx_env_create(&mut store.env))?;
        check(mdbx_env_set_option(store.env, MDBX_opt_max_readers, MAX_READERS))?;
        // By default a page splits at the new key, so random keys leave pages about half full.
        check(mdbx_env_set_option(store.env, MDBX_opt_prefer_waf_insteadof_balance, 0))?;
        if !settings.get::<bool>("serving")? {
            check(mdbx_env_set_option(store.env, MDBX_opt_split_reserve, HALF_A_PAGE))?;
        }
        check(mdbx_env_set_geometry(store.env, -1, -1, room, step, 2 * step, -1))?;
        check(mdbx_env_open(store.env, c_path(&store.directory)?.as_ptr(), flags, 0o644))?;
        check(mdbx_txn_begin_ex(store.env, null_mut(), MDBX_TXN_RDONLY, &mut txn, null_mut()))?;
        check(mdbx_dbi_open(txn, null(), MDBX_DB_DEFAULTS, &mut store.dbi))?;
        check(mdbx_txn_commit_ex(txn, null_mut()))?;
    }
    Ok(Box::new(store))
}

impl Engine for Mdbx {
    fn session(&self) -> Result<Box<dyn Session>> {
        Ok(Box::new(MdbxSession {
            env: self.env,
            dbi: self.dbi,
            view: null_mut(),
            cursor: null_mut(),
            txn: null_mut(),
            next: None,
            target: Vec::new(),
        }))
    }

    fn close(self: Box<Self>, compact: bool) -> Result<()> {
        let copy = self.directory.join("compacted");
        if compact {
            check(unsafe { mdbx_env_copy(self.env, c_path(&copy)?.as_ptr(), MDBX_CP_COMPACT) })?;
        }
        check(unsafe { mdbx_env_close_ex(self.env, false) })?;
        if compact {
            std::fs::rename(copy, self.directory.join("mdbx.dat"))?;
        }
        Ok(())
    }
}

/// Each pointer is null until it is needed.
struct MdbxSession {
    env: *mut MDBX_env,
    dbi: MDBX_dbi,
    view: *mut MDBX_txn,
    cursor: *mut MDBX_cursor,
    txn: *mut MDBX_txn,
    /// The walk's next move; none at its end.
    next: Option<MDBX_cursor_op>,
    target: Vec<u8>,
}

impl MdbxSession {
    fn view(&mut self) -> Result<*mut MDBX_txn> {
        if self.view.is_null() {
            check(unsafe {
                mdbx_txn_begin_ex(self.env, null_mut(), MDBX_TXN_RDONLY, &mut self.view, null_mut())
            })?;
        }
        Ok(self.view)
    }

    fn txn(&mut self) -> Result<*mut MDBX_txn> {
        if self.txn.is_null() {
            check(unsafe {
                mdbx_txn_begin_ex(
                    self.env,
                    null_mut(),
                    MDBX_TXN_READWRITE,
                    &mut self.txn,
                    null_mut(),
                )
            })?;
        }
        Ok(self.txn)
    }

    fn cursor(&mut self) -> Result<*mut MDBX_cursor> {
        if self.cursor.is_null() {
            check(unsafe { mdbx_cursor_open(self.view()?, self.dbi, &mut self.cursor) })?;
        }
        Ok(self.cursor)
    }
}

impl Session for MdbxSession {
    fn refresh(&mut self) -> Result<()> {
        unsafe {
            if !self.view.is_null() {
                check(mdbx_txn_reset(self.view))?;
                check(mdbx_txn_renew(self.view))?;
            }
            if !self.cursor.is_null() {
                check(mdbx_cursor_renew(self.view, self.cursor))?;
            }
        }
        Ok(())
    }

    fn get(&mut self, key: &[u8]) -> Result<Option<&[u8]>> {
        let mut value = val(&[]);
        let found = is_found(unsafe { mdbx_get(self.view()?, self.dbi, &val(key), &mut value) })?;
        Ok(found.then(|| unsafe { bytes(&value) }))
    }

    /// Unlike `mdbx_get`, a cursor first looks in the page that it is on.
    fn get_nearby(&mut self, key: &[u8]) -> Result<Option<&[u8]>> {
        let mut value = val(&[]);
        let found = is_found(unsafe {
            mdbx_cursor_get(self.cursor()?, &mut val(key), &mut value, MDBX_SET)
        })?;
        Ok(found.then(|| unsafe { bytes(&value) }))
    }

    fn start(&mut self, start: Start) -> Result<()> {
        self.cursor()?;
        self.next = Some(match start {
            Start::First => MDBX_FIRST,
            Start::Last => MDBX_LAST,
            Start::At(key) => {
                key.clone_into(&mut self.target);
                MDBX_SET_RANGE
            }
        });
        Ok(())
    }

    fn fill(&mut self, block: &mut Block) -> Result<()> {
        let (mut key, mut value) = (val(&self.target), val(&[]));
        while let Some(step) = self.next.filter(|_| block.has_room()) {
            self.next = None;
            if is_found(unsafe { mdbx_cursor_get(self.cursor, &mut key, &mut value, step) })? {
                // They are in the map, which stays as it is for the life of the view.
                unsafe { block.lend(bytes(&key), bytes(&value)) };
                self.next = Some(if step == MDBX_LAST || step == MDBX_PREV {
                    MDBX_PREV
                } else {
                    MDBX_NEXT
                });
            }
        }
        Ok(())
    }

    fn write(&mut self, changes: &[Entry], appending: bool) -> Result<()> {
        let txn = self.txn()?;
        if appending {
            check(unsafe { mdbx_env_set_option(self.env, MDBX_opt_split_reserve, 0) })?;
        }
        let flags = if appending { MDBX_APPEND } else { MDBX_UPSERT };
        for change in changes {
            let key = val(change.key());
            is_found(match change.value() {
                Some(value) => unsafe { mdbx_put(txn, self.dbi, &key, &mut val(value), flags) },
                None => unsafe { mdbx_del(txn, self.dbi, &key, null()) },
            })?;
        }
        Ok(())
    }

    fn delete_range(&mut self, from: &[u8], to: &[u8]) -> Result<()> {
        let txn = self.txn()?;
        let Some(first) = WriteCursor::at_or_after(txn, self.dbi, from)? else { return Ok(()) };
        // With no key at or after the end, the range includes the last entry.
        let end = WriteCursor::at_or_after(txn, self.dbi, to)?;
        let until = end.as_ref().map_or(null_mut(), |end| end.0);
        check(unsafe { mdbx_cursor_delete_range(first.0, until, end.is_none(), null_mut()) })
    }

    fn commit(&mut self) -> Result<()> {
        check(unsafe { mdbx_txn_commit_ex(std::mem::take(&mut self.txn), null_mut()) })
    }
}

impl Drop for MdbxSession {
    fn drop(&mut self) {
        if !self.cursor.is_null() {
            unsafe { mdbx_cursor_close(self.cursor) };
        }
        for txn in [self.view, self.txn].into_iter().filter(|txn| !txn.is_null()) {
            unsafe { mdbx_txn_abort_ex(txn, null_mut()) };
        }
    }
}

/// A cursor in the write transaction, which is closed when it is dropped.
struct WriteCursor(*mut MDBX_cursor);

impl WriteCursor {
    fn at_or_after(txn: *mut MDBX_txn, dbi: MDBX_dbi, key: &[u8]) -> Result<Option<Self>> {
        let mut opened = null_mut();
        check(unsafe { mdbx_cursor_open(txn, dbi, &mut opened) })?;
        let cursor = Self(opened);
        let code =
            unsafe { mdbx_cursor_get(cursor.0, &mut val(key), &mut val(&[]), MDBX_SET_RANGE) };
        Ok(is_found(code)?.then_some(cursor))
    }
}

impl Drop for WriteCursor {
    fn drop(&mut self) {
        unsafe { mdbx_cursor_close(self.0) };
    }
}

fn val(bytes: &[u8]) -> MDBX_val {
    MDBX_val { iov_base: bytes.as_ptr().cast_mut().cast(), iov_len: bytes.len() }
}

unsafe fn bytes<'a>(val: &MDBX_val) -> &'a [u8] {
    unsafe { block::slice(val.iov_base.cast(), val.iov_len) }
}

fn c_path(path: &Path) -> Result<CString> {
    Ok(CString::new(path.as_os_str().as_bytes())?)
}

fn is_found(code: c_int) -> Result<bool> {
    if code == MDBX_NOTFOUND { Ok(false) } else { check(code).map(|()| true) }
}

fn check(code: c_int) -> Result<()> {
    match code {
        MDBX_SUCCESS => Ok(()),
        _ => Err(unsafe { CStr::from_ptr(mdbx_strerror(code)) }.to_string_lossy().into()),
    }
}
