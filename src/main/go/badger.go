package main

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
)

type badgerStore struct {
	db      *badger.DB
	serving bool
}

func openBadger(given settings) (engine, error) {
	chosen := badger.DefaultOptions(given["directory"]).
		WithSyncWrites(given["durability"] == "commit").
		WithLoggingLevel(badger.WARNING).
		WithMetricsEnabled(false).
		// No two threads write the same key.
		WithDetectConflicts(false).
		// Uncompressed tables are read from their memory maps, and its manual advises no cache.
		WithCompression(options.None).
		WithBlockCacheSize(0)
	if given.flag("compression") {
		chosen = chosen.WithCompression(options.Snappy).WithBlockCacheSize(int64(given.number("cacheBytes")))
	}
	if from := given.number("valueThreshold"); from > 0 {
		chosen = chosen.WithValueThreshold(int64(from))
	} else if !given.flag("compression") {
		// The value log is not compressed.
		chosen = chosen.WithValueThreshold(1 << 10)
	}
	db, err := badger.Open(chosen)
	return badgerStore{db, given.flag("serving")}, err
}

func (s badgerStore) session() session { return &badgerSession{badgerStore: s} }

// settle waits until no level is due for compaction, and then collects the value log, which Badger
// leaves to its user. Only closing flushes the memtable.
func (s badgerStore) settle() error {
	due := func(level badger.LevelInfo) bool {
		return level.Adjusted >= 1 || (level.Level == 0 && level.Score >= 1)
	}
	for slices.ContainsFunc(s.db.Levels(), due) {
		time.Sleep(time.Millisecond)
	}
	return s.collectValueLog()
}

func (s badgerStore) collectValueLog() (err error) {
	for err == nil {
		err = s.db.RunValueLogGC(0.5)
	}
	if errors.Is(err, badger.ErrNoRewrite) {
		return nil
	}
	return err
}

func (s badgerStore) close(compact bool) (err error) {
	if compact {
		if err = s.db.Flatten(1); err == nil {
			err = s.collectValueLog()
		}
	}
	return errors.Join(err, s.db.Close())
}

type badgerSession struct {
	badgerStore
	txn   *badger.Txn
	walk  *badger.Iterator
	shown bool
	// A load goes through a WriteBatch, which Badger offers for that; traffic through transactions.
	batch *badger.WriteBatch
}

func (s *badgerSession) begin(writable bool) *badger.Txn {
	if s.txn == nil {
		s.txn = s.db.NewTransaction(writable)
	}
	return s.txn
}

func (s *badgerSession) endWalk() {
	if s.walk != nil {
		s.walk.Close()
		s.walk = nil
	}
}

func (s *badgerSession) refresh() {
	s.endWalk()
	if s.txn != nil {
		s.txn.Discard()
		s.txn = nil
	}
}

// copyItem copies because a value is valid only inside its callback.
func copyItem(key []byte, item *badger.Item, into *block) error {
	return item.Value(func(value []byte) error {
		into.copy(key, value)
		return nil
	})
}

func (s *badgerSession) get(key []byte, found *block) error {
	item, err := s.begin(false).Get(key)
	if errors.Is(err, badger.ErrKeyNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	return copyItem(nil, item, found)
}

func (s *badgerSession) start(target []byte, backwards bool) error {
	s.endWalk()
	// Values are read from memory maps, so prefetching would only add a goroutine to each.
	s.walk, s.shown = s.begin(false).NewIterator(badger.IteratorOptions{Reverse: backwards}), false
	s.walk.Seek(target)
	return nil
}

func (s *badgerSession) fill(into *block) (err error) {
	for err == nil && s.walk.Valid() && into.hasRoom() {
		if s.shown {
			s.walk.Next()
		}
		if s.shown = true; s.walk.Valid() {
			err = copyItem(s.walk.Item().Key(), s.walk.Item(), into)
		}
	}
	return err
}

func (s *badgerSession) write(changes []change, _ bool) (err error) {
	for i := 0; err == nil && i < len(changes); i++ {
		// A transaction holds about 10 MB, so a larger batch is committed in parts.
		if err = s.apply(&changes[i]); errors.Is(err, badger.ErrTxnTooBig) {
			err = errors.Join(s.commit(), s.apply(&changes[i]))
		}
	}
	return err
}

func (s *badgerSession) apply(next *change) error {
	var target interface {
		Set(key, value []byte) error
		Delete(key []byte) error
	}
	if s.serving {
		target = s.begin(true)
	} else {
		if s.batch == nil {
			s.batch = s.db.NewWriteBatch()
		}
		target = s.batch
	}
	// It keeps both until the commit.
	if next.deletes() {
		return target.Delete(bytes.Clone(next.key()))
	}
	both := slices.Concat(next.key(), next.value())
	size := len(next.key())
	return target.Set(both[:size:size], both[size:])
}

func (s *badgerSession) commit() error {
	txn, batch := s.txn, s.batch
	s.txn, s.batch = nil, nil
	switch {
	case txn != nil:
		return txn.Commit()
	case batch != nil:
		return batch.Flush()
	}
	return nil
}

func (s *badgerSession) abandon() {
	if s.batch != nil {
		s.batch.Cancel()
	}
}
