package main

// #include <stdlib.h>
// #include "bridge.h"
import "C"

import "unsafe"

// A block ends at this many bytes, so that its values are still in the CPU's cache when read.
const fullBytes = 64 << 10

// A change is one of Java's entries, valid for the length of the call.
type change struct{ entry C.kv_entry }

func (c *change) key() []byte   { return bytesAt(c.entry.key, c.entry.key_size) }
func (c *change) value() []byte { return bytesAt(c.entry.value, c.entry.value_size) }
func (c *change) deletes() bool { return c.entry.value_size == C.KV_DELETE }

func changesOf(given *C.kv_entry) []change {
	return unsafe.Slice((*change)(unsafe.Pointer(given.key)), given.key_size)
}

func bytesAt(start *C.uint8_t, size C.int64_t) []byte {
	return unsafe.Slice((*byte)(start), size)
}

// A block holds the entries of one answer. It lies in C's memory, since Java reads it after the
// call has returned, which cgo allows for no memory of Go's.
type block struct {
	entries             []C.kv_entry
	count, limit, bytes int
	copies              []byte
	outgrown            []unsafe.Pointer
}

func (b *block) reset(limit int) {
	if limit > len(b.entries) {
		C.free(unsafe.Pointer(unsafe.SliceData(b.entries)))
		b.entries = unsafe.Slice((*C.kv_entry)(C.calloc(C.size_t(limit), C.sizeof_kv_entry)), limit)
	}
	for _, old := range b.outgrown {
		C.free(old)
	}
	b.count, b.limit, b.bytes, b.copies, b.outgrown = 0, limit, 0, b.copies[:0], nil
}

func (b *block) hasRoom() bool { return b.count < b.limit && b.bytes < fullBytes }

// lend adds an entry whose bytes are outside Go's heap, and stay until the session's next call.
func (b *block) lend(key, value []byte) {
	entry := &b.entries[b.count]
	entry.key, entry.key_size = (*C.uint8_t)(unsafe.SliceData(key)), C.int64_t(len(key))
	entry.value, entry.value_size = (*C.uint8_t)(unsafe.SliceData(value)), C.int64_t(len(value))
	b.count++
	b.bytes += len(key) + len(value)
}

// copy adds any other entry.
func (b *block) copy(key, value []byte) {
	if size := len(key) + len(value); cap(b.copies)-len(b.copies) <= size {
		// Growing in place would move what earlier entries point to.
		b.outgrown = append(b.outgrown, unsafe.Pointer(unsafe.SliceData(b.copies)))
		room := 2 * (fullBytes + size)
		b.copies = unsafe.Slice((*byte)(C.malloc(C.size_t(room))), room)[:0]
	}
	start := len(b.copies)
	b.copies = append(append(b.copies, key...), value...)
	b.lend(b.copies[start:start+len(key)], b.copies[start+len(key):])
}

func (b *block) free() {
	b.reset(0)
	C.free(unsafe.Pointer(unsafe.SliceData(b.entries)))
	C.free(unsafe.Pointer(unsafe.SliceData(b.copies)))
}

// outsideTheHeap returns zeros that may be lent, and the function that frees them.
func outsideTheHeap(size int) ([]byte, func()) {
	start := C.calloc(C.size_t(size), 1)
	return unsafe.Slice((*byte)(start), size), func() { C.free(start) }
}
