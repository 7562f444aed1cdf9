package dev.kvbench.plugins;

import dev.kvbench.store.Cursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.Writer;
import dev.kvbench.stores.mvstore.MvStoreProvider;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** MVStore with one fault each, to show that the harness catches it. */
public final class FaultyStores {
  private static final int VICTIM = 8;

  private FaultyStores() {}

  private abstract static class Faulty extends Wrapper {
    Faulty(String id) {
      super(id, new MvStoreProvider());
    }
  }

  public static final class DropsAnEntry extends Faulty {
    public DropsAnEntry() {
      super("drops-an-entry");
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return changing(
          Store.class,
          store,
          "writer|appender",
          writer -> changing(Writer.class, writer.call(), "put", atCall(VICTIM, put -> null)));
    }
  }

  /** The byte is in the middle of a value, where no timed pass but a hash looks. */
  public static final class WrongByte extends Faulty {
    public WrongByte() {
      super("wrong-byte");
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return changing(
          Store.class,
          store,
          "cursor",
          cursor ->
              changing(
                  Cursor.class, cursor.call(), "value", atCall(VICTIM, FaultyStores::corrupt)));
    }
  }

  public static final class WrongByteByKey extends Faulty {
    public WrongByteByKey() {
      super("wrong-byte-by-key");
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return changing(
          Store.class,
          store,
          "reader",
          reader ->
              changing(Reader.class, reader.call(), "get", atCall(VICTIM, FaultyStores::corrupt)));
    }
  }

  /** Every entry is there, but a forward walk goes backwards. */
  public static final class OutOfOrder extends Faulty {
    public OutOfOrder() {
      super("out-of-order");
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return startingAt(store, "first", Cursor::last);
    }
  }

  public static final class OutOfOrderBackwards extends Faulty {
    public OutOfOrderBackwards() {
      super("out-of-order-backwards");
    }

    @Override
    Store wrap(Store store, Path directory, StoreConfig config) {
      return startingAt(store, "last", Cursor::first);
    }
  }

  private static Store startingAt(Store store, String method, Predicate<Cursor> otherEnd) {
    return Wrapper.changing(
        Store.class,
        store,
        "cursor",
        open -> {
          Cursor cursor = (Cursor) open.call();
          return Wrapper.changing(Cursor.class, cursor, method, real -> otherEnd.test(cursor));
        });
  }

  private static DirectBuffer corrupt(Callable<Object> read) throws Exception {
    DirectBuffer value = (DirectBuffer) read.call();
    byte[] copy = new byte[value.capacity()];
    value.getBytes(0, copy);
    copy[copy.length / 2] ^= 1;
    return new UnsafeBuffer(copy);
  }
}
