//! Entries as they cross the bridge: many at a time, and by address.

/// A block ends at this many bytes, so that its values are still in the CPU's cache when read.
const FULL_BYTES: usize = 64 << 10;

/// `kv_entry`. One that Java hands over is valid for the length of that call.
#[repr(C)]
pub struct Entry {
    key: *const u8,
    key_size: usize,
    value: *const u8,
    value_size: isize,
}

impl Entry {
    pub fn new(key: &[u8], value: &[u8]) -> Self {
        Self {
            key: key.as_ptr(),
            key_size: key.len(),
            value: value.as_ptr(),
            value_size: value.len() as isize,
        }
    }

    pub fn key(&self) -> &[u8] {
        unsafe { slice(self.key, self.key_size) }
    }

    /// # Safety
    /// Its key must be an array of entries, with their count for a size.
    pub unsafe fn entries(&self) -> &[Entry] {
        unsafe { slice(self.key.cast(), self.key_size) }
    }

    /// `None` for a change that deletes its key.
    pub fn value(&self) -> Option<&[u8]> {
        let size = usize::try_from(self.value_size).ok()?;
        Some(unsafe { slice(self.value, size) })
    }
}

/// # Safety
/// Unless `count` is 0, `start` must point to that many items, which outlive the result.
pub unsafe fn slice<'a, T>(start: *const T, count: usize) -> &'a [T] {
    if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start, count) } }
}

/// The entries of one step of a scan.
#[derive(Default)]
pub struct Block {
    entries: Vec<Entry>,
    limit: usize,
    bytes: usize,
    copies: Vec<u8>,
    outgrown: Vec<Vec<u8>>,
}

impl Block {
    pub fn reset(&mut self, limit: usize) {
        self.limit = limit;
        self.bytes = 0;
        self.entries.clear();
        self.copies.clear();
        self.outgrown.clear();
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn has_room(&self) -> bool {
        self.entries.len() < self.limit && self.bytes < FULL_BYTES
    }

    /// Adds an entry whose bytes the session keeps in place until its next call.
    pub fn lend(&mut self, key: &[u8], value: &[u8]) {
        self.bytes += key.len() + value.len();
        self.entries.push(Entry::new(key, value));
    }

    /// Copies bytes that the engine's next step will overwrite, to where they can be lent.
    pub fn keep(&mut self, bytes: &[u8]) -> *const [u8] {
        if self.copies.capacity() - self.copies.len() < bytes.len() {
            // Growing in place would move what earlier entries point to.
            let larger = Vec::with_capacity(2 * (FULL_BYTES + bytes.len()));
            self.outgrown.push(std::mem::replace(&mut self.copies, larger));
        }
        let start = self.copies.len();
        self.copies.extend_from_slice(bytes);
        &self.copies[start..]
    }

    /// Points the reply at the entries, and returns their count.
    pub fn show(&self, reply: &mut Entry) -> i64 {
        reply.value = self.entries.as_ptr().cast();
        self.entries.len() as i64
    }
}
