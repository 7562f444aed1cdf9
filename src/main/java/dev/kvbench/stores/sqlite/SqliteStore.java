package dev.kvbench.stores.sqlite;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.Durability;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.HeapSlot;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.Writer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** An open SQLite database. Its own connection keeps the log in place between the others. */
final class SqliteStore implements Store {
  private static final int BUSY_MILLIS = 60_000;

  private final Path file;
  private final StoreConfig config;
  private final Link own;

  SqliteStore(Path file, StoreConfig config, long pageSize) {
    this.file = file;
    this.config = config;
    this.own = new Link();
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
  public void close() {
    own.close();
  }

  void vacuum() {
    own.execute("VACUUM");
  }

  /** A connection, on which a statement is a transaction of its own unless one has been begun. */
  private class Link implements AutoCloseable {
    private final Connection connection;

    Link() {
      SQLiteConfig settings = new SQLiteConfig();
      settings.setGetGeneratedKeys(false);
      settings.setOpenMode(SQLiteOpenMode.NOMUTEX);
      settings.setBusyTimeout(BUSY_MILLIS);
      try {
        connection = settings.createConnection("jdbc:sqlite:" + file.toUri());
        // With auto-commit on, the driver runs a BEGIN and a COMMIT of its own after each
        // statement.
        connection.setAutoCommit(false);
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
      execute("COMMIT");
      execute(
          "PRAGMA synchronous = " + (config.durability() == Durability.COMMIT ? "FULL" : "OFF"));
      execute("PRAGMA cache_size = -" + (config.cacheBytes() >> 10));
      execute("PRAGMA mmap_size = " + Long.MAX_VALUE);
    }

    final void execute(String sql) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql);
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }

    final PreparedStatement prepare(String sql) {
      try {
        return connection.prepareStatement(sql);
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void close() {
      try {
        connection.close();
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private final class SqliteReader extends Link implements Reader {
    private final PreparedStatement select = prepare("SELECT v FROM entries WHERE k = ?");
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();

    /** A bulk pass holds one transaction, which spares the log's locks at every read. */
    private boolean holding = !config.serving();

    SqliteReader() {
      if (holding) {
        execute("BEGIN");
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
      if (holding) {
        execute("COMMIT");
        holding = false;
      }
    }
  }

  private final class SqliteCursor extends Link implements Cursor {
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

  private final class SqliteWriter extends Link implements Writer {
    private final PreparedStatement begin = prepare("BEGIN IMMEDIATE");
    private final PreparedStatement upsert =
        prepare("INSERT OR REPLACE INTO entries VALUES (?, ?)");
    private final PreparedStatement remove = prepare("DELETE FROM entries WHERE k = ?");
    private final PreparedStatement commit = prepare("COMMIT");
    private final HeapSlot key = new HeapSlot();
    private final HeapSlot value = new HeapSlot();
    private boolean begun;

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
    public void commit() {
      try {
        if (begun) {
          commit.executeUpdate();
          begun = false;
        }
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }

    private void change(PreparedStatement statement) {
      try {
        if (!begun) {
          begin.executeUpdate();
          begun = true;
        }
        statement.setBytes(1, key.array());
        upsert.setBytes(2, value.array());
        statement.executeUpdate();
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
