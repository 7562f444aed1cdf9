package dev.kvbench.store;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Ends a plain cursor's walk at the first key with another prefix. */
final class ComparingPrefixCursor implements PrefixCursor {

  private final Cursor cursor;
  private final DirectSlot target = new DirectSlot();
  private final UnsafeBuffer prefix = new UnsafeBuffer();
  private final UnsafeBuffer start = new UnsafeBuffer();

  ComparingPrefixCursor(Cursor cursor) {
    this.cursor = cursor;
  }

  @Override
  public MutableDirectBuffer target(int length) {
    cursor.refresh();
    return target.reuse(length);
  }

  @Override
  public boolean seek(int prefixLength) {
    prefix.wrap(target.buffer(), 0, prefixLength);
    cursor.target(target.length()).putBytes(0, target.buffer(), 0, target.length());
    return cursor.seek() && isWithinPrefix();
  }

  @Override
  public boolean next() {
    return cursor.next() && isWithinPrefix();
  }

  @Override
  public DirectBuffer key() {
    return cursor.key();
  }

  @Override
  public DirectBuffer value() {
    return cursor.value();
  }

  @Override
  public void endWalk() {
    cursor.endWalk();
  }

  @Override
  public void close() {
    cursor.close();
  }

  private boolean isWithinPrefix() {
    DirectBuffer key = cursor.key();
    start.wrap(key, 0, Math.min(key.capacity(), prefix.capacity()));
    if (start.compareTo(prefix) == 0) {
      return true;
    }
    cursor.endWalk();
    return false;
  }
}
