package dev.kvbench.stores.sqlite;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.Writer;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * An open SQLite database. A thread's reader, cursor and writer share one connection: a connection
 * drops its cache and its memory map whenever another one has written.
 */
final class SqliteStore implements Store {

  private final Path file;
  private final StoreConfig config;
  private final Map<Thread, SqliteConnection> connections = new ConcurrentHashMap<>();

  /** It is never in a transaction, so it can checkpoint at any time. */
  private final SqliteConnection own;

  SqliteStore(Path file, StoreConfig config, long pageSize) {
    this.file = file;
    this.config = config;
    this.own = new SqliteConnection(file, config);
    own.execute("PRAGMA page_size = " + pageSize);
    own.execute("PRAGMA journal_mode = WAL");
    own.execute("CREATE TABLE IF NOT EXISTS entries (k BLOB PRIMARY KEY, v BLOB) WITHOUT ROWID");
  }

  @Override
  public Reader reader() {
    return new SqliteReader();
  }

  @Override
  public Cursor cursor() {
    return new SqliteCursor();
  }

  @Override
  public Writer writer() {
    return new SqliteWriter();
  }

  @Override
  public void settle() {
    // Unlike the other modes, this one does not wait for a reader that is idle on an old view.
    own.execute("PRAGMA wal_checkpoint(PASSIVE)");
  }

  @Override
  public Map<String, String> effectiveSettings() {
    return Maps.toMap(
        List.of("journal_mode", "synchronous", "fullfsync", "page_size", "mmap_size"), own::pragma);
  }

  @Override
  public void close() {
    connections.values().forEach(SqliteConnection::close);
    own.close();
  }

  void vacuum() {
    own.execute("VACUUM");
  }

  /** A reader, cursor or writer, with its statements on the connection of its thread. */
  private class Session implements AutoCloseable {
    final SqliteConnection connection =
        connections.computeIfAbsent(
            Thread.currentThread(), thread -> new SqliteConnection(file, config));
    private final List<PreparedStatement> statements = new ArrayList<>();

    final PreparedStatement prepare(String sql) {
      PreparedStatement statement = connection.prepare(sql);
      statements.add(statement);
      return statement;
    }

    @Override
    public void close() {
      try {
        for (PreparedStatement statement : statements) {
          statement.close();
        }
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private final class SqliteReader extends Session implements Reader {
    private final PreparedStatement select = prepare("SELECT v FROM entries WHERE k = ?");
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();

    SqliteReader() {
      // A bulk pass holds one transaction, which spares the log's locks at every read.
      if (!config.serving()) {
        connection.beginRead();
      }
    }

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public @Nullable DirectBuffer get() {
      try {
        select.setBytes(1, key.array());
        try (ResultSet row = select.executeQuery()) {
          return row.next() ? value.show(row.getBytes(1)) : null;
        }
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void refresh() {
      connection.endRead();
    }

    @Override
    public void close() {
      connection.endRead();
      super.close();
    }
  }

  private final class SqliteCursor extends Session implements Cursor {
    private final PreparedStatement forwards = prepare("SELECT k, v FROM entries ORDER BY k");
    private final PreparedStatement backwards = prepare("SELECT k, v FROM entries ORDER BY k DESC");
    private final PreparedStatement from =
        prepare("SELECT k, v FROM entries WHERE k >= ? ORDER BY k");
    private final HeapSlot target = new HeapSlot();
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();
    private @Nullable ResultSet rows;

    @Override
    public boolean first() {
      return start(forwards);
    }

    @Override
    public boolean last() {
      return start(backwards);
    }

    @Override
    public MutableDirectBuffer target(int length) {
      return target.reuse(length);
    }

    @Override
    public boolean seek() {
      return start(from);
    }

    @Override
    public boolean next() {
      try {
        return requireNonNull(rows).next();
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public boolean previous() {
      return next();
    }

    @Override
    public void refresh() {
      endWalk();
      connection.endRead();
    }

    /** A view lasts as long as its rows, and keeps the log from being reused. */
    @Override
    public void endWalk() {
      try {
        if (rows != null) {
          rows.close();
        }
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public DirectBuffer key() {
      return column(1, key);
    }

    @Override
    public DirectBuffer value() {
      return column(2, value);
    }

    private boolean start(PreparedStatement query) {
      endWalk();
      try {
        from.setBytes(1, target.array());
        rows = query.executeQuery();
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
      return next();
    }

    private DirectBuffer column(int column, HeapSlot slot) {
      try {
        return slot.show(requireNonNull(rows).getBytes(column));
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private final class SqliteWriter extends Session implements Writer {

    private final PreparedStatement upsert =
        prepare("INSERT OR REPLACE INTO entries VALUES (?, ?)");
    private final PreparedStatement remove = prepare("DELETE FROM entries WHERE k = ?");
    private final PreparedStatement removeRange =
        prepare("DELETE FROM entries WHERE k >= ? AND k < ?");
    private final HeapSlot end = new HeapSlot();

    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();

    @Override
    public MutableDirectBuffer key(int length) {
      return key.reuse(length);
    }

    @Override
    public MutableDirectBuffer value(int length) {
      return value.reuse(length);
    }

    @Override
    public void put() {
      change(upsert);
    }

    @Override
    public void delete() {
      change(remove);
    }

    @Override
    public boolean deleteRange(DirectBuffer from, DirectBuffer to) {
      from.getBytes(0, key.reuse(from.capacity()), 0, from.capacity());
      to.getBytes(0, end.reuse(to.capacity()), 0, to.capacity());
      try {
        removeRange.setBytes(2, end.array());
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
      change(removeRange);
      return true;
    }

    @Override
    public void commit() {
      try {
        connection.commitWrite();
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void close() {
      connection.abortWrite();
      super.close();
    }

    private void change(PreparedStatement statement) {
      try {
        connection.beginWrite();
        statement.setBytes(1, key.array());
        upsert.setBytes(2, value.array());
        statement.executeUpdate();
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
