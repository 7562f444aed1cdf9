package dev.kvbench.engine.bulk;

import dev.kvbench.spec.DataShape;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.DirectSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A store that keeps nothing, and finds some value for every key and at every step. */
final class IdleStore implements Store {
  /** Values come from changing addresses, so that the JIT cannot hoist the read out of the loop. */
  private static final int PLACES = 64;

  private final long entries;
  private final int valueSize;

  IdleStore(DataShape shape) {
    entries = shape.entries();
    valueSize = shape.valueSize();
  }

  @Override
  public Reader reader() {
    return new Idler();
  }

  @Override
  public Cursor cursor() {
    return new Idler();
  }

  @Override
  public Writer writer() {
    return new Idler();
  }

  @Override
  public void close() {}

  private final class Idler implements Reader, Cursor, Writer {
    private final DirectSlot key = new DirectSlot();
    private final DirectSlot value = new DirectSlot();
    private final DirectSlot pool = new DirectSlot();
    private final long poolAddress = pool.reuse(valueSize + PLACES * Long.BYTES).addressOffset();
    private final UnsafeBuffer found = new UnsafeBuffer();
    private long step;

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public DirectBuffer key() {
      return key.buffer();
    }

    @Override
    public MutableDirectBuffer target(int length) {
      return key.reuse(length);
    }

    @Override
    public MutableDirectBuffer value(int length) {
      return value.reuse(length);
    }

    @Override
    public DirectBuffer value() {
      found.wrap(poolAddress + (step & (PLACES - 1)) * Long.BYTES, valueSize);
      return found;
    }

    @Override
    public DirectBuffer get() {
      step++;
      return value();
    }

    @Override
    public boolean first() {
      step = 0;
      return true;
    }

    @Override
    public boolean next() {
      return ++step < entries;
    }

    @Override
    public boolean last() {
      return first();
    }

    @Override
    public boolean previous() {
      return next();
    }

    @Override
    public boolean seek() {
      return first();
    }

    @Override
    public void put() {}

    @Override
    public void delete() {}

    @Override
    public void commit() {}

    @Override
    public void refresh() {}

    @Override
    public void close() {}
  }
}
