package dev.kvbench.engine.spread;

import com.google.common.collect.Lists;
import dev.kvbench.store.Cursor;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** Walks all instances at once, in key order. */
final class MergingCursor implements Cursor {

  /** An instance's cursor, and a copy of the key that it stands on. */
  private record Head(Cursor cursor, KeySlot key) {}

  private final List<Head> heads;
  private final KeySlot target = new KeySlot();
  private final PriorityQueue<Head> walking = new PriorityQueue<>(this::compare);
  private boolean forwards;

  MergingCursor(List<Cursor> cursors) {
    this.heads = cursors.stream().map(cursor -> new Head(cursor, new KeySlot())).toList();
  }

  @Override
  public boolean first() {
    return start(true, Cursor::first);
  }

  @Override
  public boolean next() {
    return step(Cursor::next);
  }

  @Override
  public boolean last() {
    return start(false, Cursor::last);
  }

  @Override
  public boolean previous() {
    return step(Cursor::previous);
  }

  @Override
  public MutableDirectBuffer target(int length) {
    return target.reuse(length);
  }

  @Override
  public boolean seek() {
    return start(
        true,
        cursor -> {
          target.copyTo(cursor.target(target.length()));
          return cursor.seek();
        });
  }

  @Override
  public void refresh() {
    heads.forEach(head -> head.cursor.refresh());
  }

  @Override
  public void endWalk() {
    walking.forEach(head -> head.cursor.endWalk());
  }

  @Override
  public DirectBuffer key() {
    return walking.element().key.buffer();
  }

  @Override
  public DirectBuffer value() {
    return walking.element().cursor.value();
  }

  @Override
  public void close() {
    SpreadStore.closeAll(Lists.transform(heads, head -> head.cursor::close));
  }

  private boolean start(boolean ascending, Predicate<Cursor> move) {
    walking.clear();
    forwards = ascending;
    for (Head head : heads) {
      move(head, move);
    }
    return !walking.isEmpty();
  }

  private boolean step(Predicate<Cursor> move) {
    move(walking.remove(), move);
    return !walking.isEmpty();
  }

  private void move(Head head, Predicate<Cursor> move) {
    if (move.test(head.cursor)) {
      head.key.set(head.cursor.key());
      walking.add(head);
    }
  }

  private int compare(Head one, Head other) {
    return forwards ? one.key.compareTo(other.key) : other.key.compareTo(one.key);
  }
}
