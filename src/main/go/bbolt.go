package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"

	bolt "go.etcd.io/bbolt"
)

const compactionTxBytes = 64 << 20

var bucketName = []byte("entries")

// boltStore is one bucket in one file.
type boltStore struct{ db *bolt.DB }

func openBolt(given settings) (engine, error) {
	path := filepath.Join(given["directory"], "data.bolt")
	_, absent := os.Stat(path)
	lazy := given["durability"] != "commit"
	db, err := bolt.Open(path, 0o644, &bolt.Options{
		NoSync:       lazy,
		NoGrowSync:   lazy,
		FreelistType: bolt.FreelistMapType,
		NoStatistics: true,
		// As in etcd. After a crash the list is rebuilt from the tree, so nothing is lost.
		NoFreelistSync: true,
		// A commit that has to map more would wait for every reader, its own thread's too.
		InitialMmapSize: given.number("roomBytes"),
	})
	if err == nil && absent != nil {
		err = db.Update(func(tx *bolt.Tx) error {
			_, err := tx.CreateBucket(bucketName)
			return err
		})
	}
	return boltStore{db}, err
}

func (s boltStore) session() session { return &boltSession{db: s.db} }

// settle writes the free list once. Without it, the next opening would read every page to rebuild
// the list, and so warm the cache before the timing starts.
func (s boltStore) settle() error {
	s.db.NoFreelistSync = false
	defer func() { s.db.NoFreelistSync = true }()
	return s.db.Update(func(*bolt.Tx) error { return nil })
}

func (s boltStore) close(compact bool) error {
	if !compact {
		return s.db.Close()
	}
	path := s.db.Path()
	smaller, err := bolt.Open(path+".compacted", 0o644, &bolt.Options{NoSync: true})
	if err != nil {
		return err
	}
	if err := errors.Join(bolt.Compact(smaller, s.db, compactionTxBytes), smaller.Close(), s.db.Close()); err != nil {
		return err
	}
	return os.Rename(path+".compacted", path)
}

type boltSession struct {
	db        *bolt.DB
	tx        *bolt.Tx
	bucket    *bolt.Bucket
	cursor    *bolt.Cursor
	backwards bool
	// The entry that the walk is at; key is nil at its end. It may have been in a block.
	key, value []byte
	shown      bool
}

func (s *boltSession) begin(writable bool) (err error) {
	if s.tx == nil {
		if s.tx, err = s.db.Begin(writable); err == nil {
			s.bucket = s.tx.Bucket(bucketName)
			s.cursor = s.bucket.Cursor()
		}
	}
	return err
}

// add lends what lies in the memory map. A bucket so small that it is inline may be on the heap.
func (s *boltSession) add(key, value []byte, into *block) {
	if s.bucket.Root() == 0 {
		into.copy(key, value)
	} else {
		into.lend(key, value)
	}
}

func (s *boltSession) refresh() { s.abandon() }

// get seeks with the one cursor, where Bucket.Get would make a new one each time.
func (s *boltSession) get(key []byte, found *block) error {
	if err := s.begin(false); err != nil {
		return err
	}
	if at, value := s.cursor.Seek(key); at != nil && bytes.Equal(at, key) {
		s.add(nil, value, found)
	}
	return nil
}

func (s *boltSession) start(target []byte, backwards bool) error {
	if err := s.begin(false); err != nil {
		return err
	}
	s.backwards, s.shown = backwards, false
	switch {
	case backwards:
		s.key, s.value = s.cursor.Last()
	case target == nil:
		s.key, s.value = s.cursor.First()
	default:
		s.key, s.value = s.cursor.Seek(target)
	}
	return nil
}

func (s *boltSession) fill(into *block) error {
	for s.key != nil && into.hasRoom() {
		switch {
		case !s.shown:
			s.shown = true
		case s.backwards:
			s.key, s.value = s.cursor.Prev()
		default:
			s.key, s.value = s.cursor.Next()
		}
		if s.key != nil {
			s.add(s.key, s.value, into)
		}
	}
	return nil
}

func (s *boltSession) write(changes []change, appending bool) error {
	err := s.begin(true)
	if err == nil && appending {
		s.bucket.FillPercent = 1
	}
	for i := 0; err == nil && i < len(changes); i++ {
		if next := &changes[i]; next.deletes() {
			err = s.bucket.Delete(next.key())
		} else {
			// It copies the key, but keeps the value until the commit.
			err = s.bucket.Put(next.key(), bytes.Clone(next.value()))
		}
	}
	return err
}

func (s *boltSession) commit() error {
	tx := s.tx
	s.tx = nil
	return tx.Commit()
}

func (s *boltSession) abandon() {
	if s.tx != nil {
		_ = s.tx.Rollback() // It fails only if the transaction has ended.
		s.tx = nil
	}
}
