package dev.kvbench.stores.sqlite;

import dev.kvbench.model.Durability;
import dev.kvbench.store.StoreConfig;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** A connection, on which a statement is a transaction of its own unless one has been begun. */
final class SqliteConnection implements AutoCloseable {
  private static final int BUSY_MILLIS = 60_000;

  private enum Transaction {
    NONE,
    READ,
    WRITE
  }

  private final Connection connection;
  private final PreparedStatement beginWrite;
  private final PreparedStatement commit;
  private Transaction transaction = Transaction.NONE;

  SqliteConnection(Path file, StoreConfig config) {
    SQLiteConfig settings = new SQLiteConfig();
    settings.setGetGeneratedKeys(false);
    settings.setOpenMode(SQLiteOpenMode.NOMUTEX);
    settings.setBusyTimeout(BUSY_MILLIS);
    try {
      connection =
          settings.createConnection(
              "jdbc:sqlite:"
                  + file.toUri()
                  + (config.flag(SqliteProvider.ONE_PROCESS) ? "?vfs=unix-excl" : ""));
      // With auto-commit on, the driver runs a BEGIN and a COMMIT after each statement.
      connection.setAutoCommit(false);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    execute("COMMIT");
    execute("PRAGMA synchronous = " + (config.durability() == Durability.COMMIT ? "FULL" : "OFF"));
    // Only macOS needs this, to flush the drive.
    execute("PRAGMA fullfsync = ON");
    execute("PRAGMA cache_size = -" + (config.cacheBytes() >> 10));
    execute("PRAGMA mmap_size = " + Long.MAX_VALUE);
    beginWrite = prepare("BEGIN IMMEDIATE");
    commit = prepare("COMMIT");
  }

  void execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  String pragma(String name) {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("PRAGMA " + name)) {
      return row.next() ? row.getString(1) : "";
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  PreparedStatement prepare(String sql) {
    try {
      return connection.prepareStatement(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  void beginRead() {
    if (transaction == Transaction.NONE) {
      execute("BEGIN");
      transaction = Transaction.READ;
    }
  }

  void endRead() {
    if (transaction == Transaction.READ) {
      execute("COMMIT");
      transaction = Transaction.NONE;
    }
  }

  void beginWrite() throws SQLException {
    if (transaction != Transaction.WRITE) {
      endRead();
      beginWrite.executeUpdate();
      transaction = Transaction.WRITE;
    }
  }

  void commitWrite() throws SQLException {
    if (transaction == Transaction.WRITE) {
      commit.executeUpdate();
      transaction = Transaction.NONE;
    }
  }

  void abortWrite() {
    if (transaction == Transaction.WRITE) {
      execute("ROLLBACK");
      transaction = Transaction.NONE;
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
