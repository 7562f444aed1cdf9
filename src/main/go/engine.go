package main

import (
	"fmt"
	"strconv"
)

type engine interface {
	session() session
	settle() error
	close(compact bool) error
}

// A session is one thread's reader, cursor or writer.
type session interface {
	// refresh lets go of the view, so that the next read takes a fresh one.
	refresh()
	// get adds the key's value to the block, if it has one.
	get(key []byte, found *block) error
	// start begins a walk at the target or, with none, at either end.
	start(target []byte, backwards bool) error
	// fill adds the walk's next entries while there is room.
	fill(into *block) error
	write(changes []change, appending bool) error
	commit() error
	// abandon drops what has not been committed.
	abandon()
}

// settings are Java's StoreConfig and the store's options, by name.
type settings map[string]string

func (s settings) number(name string) int {
	value, err := strconv.Atoi(s[name])
	if err != nil {
		panic(fmt.Errorf("the setting %s: %w", name, err))
	}
	return value
}

func (s settings) flag(name string) bool { return s[name] == "true" }

func open(given settings) (engine, error) {
	switch given["engine"] {
	case "badger":
		return openBadger(given)
	case "bbolt":
		return openBolt(given)
	case "nothing":
		return openNothing(given), nil
	}
	return nil, fmt.Errorf("there is no engine %s", given["engine"])
}
