package dev.kvbench.stores.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kvbench.store.Cursor;
import dev.kvbench.store.DirectSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.Writer;
import java.lang.ref.Reference;
import java.util.Map;
import java.util.function.IntFunction;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** An open engine on the other side of the bridge. */
final class BridgedStore implements Store {
  private final Bridge bridge;
  private final Answer answer = new Answer();
  private final long store;
  private final boolean deletesRanges;

  BridgedStore(Bridge bridge, Map<String, String> settings, boolean deletesRanges) {
    Entries pairs = new Entries();
    settings.forEach(
        (name, value) -> {
          fill(pairs::key, name);
          fill(pairs::value, value);
          pairs.add(false);
        });
    this.bridge = bridge;
    this.deletesRanges = deletesRanges;
    try {
      this.store = answer.checked(bridge.kv_open(answer.giving(pairs.address(), pairs.count())));
    } finally {
      Reference.reachabilityFence(pairs);
    }
  }

  @Override
  public Reader reader() {
    return new BridgedReader(0);
  }

  @Override
  public Reader nearbyReader() {
    return new BridgedReader(Bridge.NEARBY);
  }

  @Override
  public Cursor cursor() {
    return new BridgedCursor();
  }

  @Override
  public Writer writer() {
    return new BridgedWriter(0);
  }

  @Override
  public Writer appender() {
    return new BridgedWriter(Bridge.APPEND);
  }

  @Override
  public void settle() {
    answer.checked(bridge.kv_settle(store, answer.address()));
  }

  @Override
  public void close() {
    close(0);
  }

  void close(long flags) {
    answer.checked(bridge.kv_close(store, flags, answer.address()));
  }

  private static void fill(IntFunction<MutableDirectBuffer> buffer, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    buffer.apply(bytes.length).putBytes(0, bytes);
  }

  private abstract class Session implements AutoCloseable {
    final Answer reply = new Answer();
    final long session = reply.checked(bridge.kv_begin(store, reply.address()));
    private long stale;

    /** The next read takes the fresh view, which spares a crossing. */
    void refreshLater() {
      stale = Bridge.REFRESH;
    }

    long takeRefresh() {
      long flag = stale;
      stale = 0;
      return flag;
    }

    @Override
    public void close() {
      reply.checked(bridge.kv_end(session, reply.address()));
    }
  }

  private final class BridgedReader extends Session implements Reader {
    private final DirectSlot key = new DirectSlot();
    private final long hint;

    BridgedReader(long hint) {
      this.hint = hint;
    }

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public void refresh() {
      refreshLater();
    }

    @Override
    public @Nullable DirectBuffer get() {
      long found =
          bridge.kv_get(session, hint | takeRefresh(), reply.giving(key.address(), key.length()));
      return reply.checked(found) == 0 ? null : reply.value();
    }
  }

  private final class BridgedCursor extends Session implements Cursor {
    private static final int MIN_BLOCK = 4;
    private static final int MAX_BLOCK = 256;

    private final DirectSlot target = new DirectSlot();
    private final UnsafeBuffer key = new UnsafeBuffer();
    private final UnsafeBuffer value = new UnsafeBuffer();
    private long entry;
    private long left;
    private long walked;
    private long shortestWalk;
    private boolean ended;

    @Override
    public boolean first() {
      return start(Bridge.FIRST);
    }

    @Override
    public boolean last() {
      return start(Bridge.LAST);
    }

    @Override
    public MutableDirectBuffer target(int length) {
      return target.reuse(length);
    }

    @Override
    public boolean seek() {
      return start(Bridge.SEEK);
    }

    @Override
    public boolean next() {
      if (left == 0) {
        return fetch(0);
      }
      left--;
      walked++;
      entry += Entries.ENTRY_BYTES;
      return true;
    }

    @Override
    public boolean previous() {
      return next();
    }

    @Override
    public void refresh() {
      refreshLater();
    }

    @Override
    public DirectBuffer key() {
      return Entries.show(entry, Entries.KEY, key);
    }

    @Override
    public DirectBuffer value() {
      return Entries.show(entry, Entries.VALUE, value);
    }

    private boolean start(long where) {
      if (!ended && walked > 0) {
        shortestWalk = shortestWalk == 0 ? walked : Math.min(shortestWalk, walked);
      }
      walked = 0;
      return fetch(where | takeRefresh());
    }

    /**
     * Entries that are fetched and not wanted would be charged to the engine. So a block holds what
     * every earlier walk went on to want, or else a quarter of what this one has had.
     */
    private boolean fetch(long flags) {
      long wanted = shortestWalk > walked ? shortestWalk - walked : Math.max(MIN_BLOCK, walked / 4);
      long count =
          reply.checked(
              bridge.kv_scan(
                  session,
                  flags,
                  Math.min(MAX_BLOCK, wanted),
                  reply.giving(target.address(), target.length())));
      ended = count == 0;
      entry = reply.block();
      left = Math.max(0, count - 1);
      walked++;
      return !ended;
    }
  }

  private final class BridgedWriter extends Session implements Writer {
    private final Entries changes = new Entries();
    private final long flags;

    BridgedWriter(long flags) {
      this.flags = flags;
    }

    @Override
    public MutableDirectBuffer key(int length) {
      return changes.key(length);
    }

    @Override
    public MutableDirectBuffer value(int length) {
      return changes.value(length);
    }

    @Override
    public void put() {
      add(false);
    }

    @Override
    public void delete() {
      add(true);
    }

    @Override
    public boolean deleteRange(DirectBuffer from, DirectBuffer to) {
      if (!deletesRanges) {
        return false;
      }
      // Changes must arrive in their order.
      if (changes.count() > 0) {
        send(0);
      }
      key(from.capacity()).putBytes(0, from, 0, from.capacity());
      value(to.capacity()).putBytes(0, to, 0, to.capacity());
      changes.add(false);
      send(Bridge.RANGES);
      return true;
    }

    @Override
    public void commit() {
      send(Bridge.COMMIT);
    }

    private void add(boolean deletes) {
      changes.add(deletes);
      if (changes.full()) {
        send(0);
      }
    }

    private void send(long more) {
      reply.checked(
          bridge.kv_write(session, flags | more, reply.giving(changes.address(), changes.count())));
      changes.clear();
    }
  }
}
