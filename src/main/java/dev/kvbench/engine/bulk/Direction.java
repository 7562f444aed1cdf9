package dev.kvbench.engine.bulk;

import dev.kvbench.store.Cursor;

/** Which way a scan walks. */
enum Direction {
  FORWARD,
  BACKWARD;

  boolean start(Cursor cursor) {
    return this == FORWARD ? cursor.first() : cursor.last();
  }

  boolean step(Cursor cursor) {
    return this == FORWARD ? cursor.next() : cursor.previous();
  }

  long rankAt(long step, long entries) {
    return this == FORWARD ? step : entries - 1 - step;
  }
}
