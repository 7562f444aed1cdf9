package main

import "fmt"

// nothing stores nothing and always has an answer, so that timing it times the bridge.
type nothing struct {
	key, value []byte
	free       func()
	// panics lets a test see what becomes of a panic.
	panics bool
}

func openNothing(given settings) engine {
	keySize := given.number("keySize")
	zeros, free := outsideTheHeap(keySize + given.number("valueSize"))
	return &nothing{zeros[:keySize], zeros[keySize:], free, given.flag("panic")}
}

func (n *nothing) session() session           { return n }
func (n *nothing) settle() error              { return nil }
func (n *nothing) refresh()                   {}
func (n *nothing) start([]byte, bool) error   { return nil }
func (n *nothing) write([]change, bool) error { return nil }
func (n *nothing) commit() error              { return nil }
func (n *nothing) abandon()                   {}

func (n *nothing) close(bool) error {
	n.free()
	return nil
}

func (n *nothing) get(key []byte, found *block) error {
	if n.panics {
		panic(fmt.Sprintf("asked to panic at a key of %d bytes", len(key)))
	}
	found.lend(nil, n.value)
	return nil
}

func (n *nothing) fill(into *block) error {
	for into.hasRoom() {
		into.lend(n.key, n.value)
	}
	return nil
}
