// The Go side of src/main/c/bridge.h, built with -buildmode=c-shared.
package main

// #cgo CFLAGS: -I${SRCDIR}/../c
// #include "bridge.h"
import "C"

import (
	"fmt"
	"runtime/cgo"
	"runtime/debug"
	"unsafe"
)

type handle struct {
	session
	block block
}

func main() {}

//export kv_open
func kv_open(reply *C.kv_entry) (answer C.int64_t) {
	defer guard(reply, &answer)
	all := settings{}
	for _, pair := range changesOf(reply) {
		all[string(pair.key())] = string(pair.value())
	}
	store, err := open(all)
	if err != nil {
		return fail(reply, err)
	}
	return C.int64_t(cgo.NewHandle(store))
}

//export kv_begin
func kv_begin(store C.int64_t, reply *C.kv_entry) (answer C.int64_t) {
	defer guard(reply, &answer)
	return C.int64_t(cgo.NewHandle(&handle{session: engineOf(store).session()}))
}

//export kv_get
func kv_get(session, flags C.int64_t, reply *C.kv_entry) (answer C.int64_t) {
	defer guard(reply, &answer)
	own := handleOf(session, flags)
	own.block.reset(1)
	if err := own.get(bytesAt(reply.key, reply.key_size), &own.block); err != nil {
		return fail(reply, err)
	}
	if own.block.count > 0 {
		*reply = own.block.entries[0]
	}
	return C.int64_t(own.block.count)
}

//export kv_scan
func kv_scan(session, flags, limit C.int64_t, reply *C.kv_entry) (answer C.int64_t) {
	defer guard(reply, &answer)
	own := handleOf(session, flags)
	if flags&(C.KV_FIRST|C.KV_LAST|C.KV_SEEK) != 0 {
		var target []byte
		if flags&C.KV_SEEK != 0 {
			target = bytesAt(reply.key, reply.key_size)
		}
		if err := own.start(target, flags&C.KV_LAST != 0); err != nil {
			return fail(reply, err)
		}
	}
	own.block.reset(int(limit))
	if err := own.fill(&own.block); err != nil {
		return fail(reply, err)
	}
	reply.value = (*C.uint8_t)(unsafe.Pointer(&own.block.entries[0]))
	return C.int64_t(own.block.count)
}

//export kv_write
func kv_write(session, flags C.int64_t, reply *C.kv_entry) (answer C.int64_t) {
	defer guard(reply, &answer)
	own := handleOf(session, flags)
	err := own.write(changesOf(reply), flags&C.KV_APPEND != 0)
	if err == nil && flags&C.KV_COMMIT != 0 {
		err = own.commit()
	}
	return fail(reply, err)
}

//export kv_end
func kv_end(session C.int64_t, reply *C.kv_entry) (answer C.int64_t) {
	defer guard(reply, &answer)
	defer cgo.Handle(session).Delete()
	own := handleOf(session, C.KV_REFRESH)
	own.abandon()
	own.block.free()
	return 0
}

//export kv_settle
func kv_settle(store C.int64_t, reply *C.kv_entry) (answer C.int64_t) {
	defer guard(reply, &answer)
	return fail(reply, engineOf(store).settle())
}

//export kv_close
func kv_close(store, flags C.int64_t, reply *C.kv_entry) (answer C.int64_t) {
	defer guard(reply, &answer)
	defer cgo.Handle(store).Delete()
	return fail(reply, engineOf(store).close(flags&C.KV_COMPACT != 0))
}

func engineOf(store C.int64_t) engine {
	return cgo.Handle(store).Value().(engine)
}

// handleOf also takes the fresh view that the flags may ask for.
func handleOf(session, flags C.int64_t) *handle {
	own := cgo.Handle(session).Value().(*handle)
	if flags&C.KV_REFRESH != 0 {
		own.refresh()
	}
	return own
}

// guard turns a panic into a message. One that reached the JVM would end it.
func guard(reply *C.kv_entry, answer *C.int64_t) {
	if cause := recover(); cause != nil {
		debug.PrintStack()
		*answer = fail(reply, fmt.Errorf("panic: %v", cause))
	}
}

// fail returns 0 for no error. A message is never freed: an error ends the cell.
func fail(reply *C.kv_entry, err error) C.int64_t {
	if err == nil {
		return 0
	}
	message := []byte(err.Error())
	reply.value, reply.value_size = (*C.uint8_t)(C.CBytes(message)), C.int64_t(len(message))
	return C.KV_FAILED
}
