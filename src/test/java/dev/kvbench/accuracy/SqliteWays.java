package dev.kvbench.accuracy;

import dev.kvbench.store.Writer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;

final class SqliteWays implements Ways {
  private final UnsafeBuffer key = Feed.heap(Feed.KEY);

  private interface OnConnection {
    long run(Connection connection, Feed feed) throws SQLException;
  }

  @Override
  public List<Way> write() {
    return List.of(
        Way.plain(inTransaction((connection, feed) -> put(connection, feed, 1))),
        Way.of("addBatch", inTransaction((connection, feed) -> put(connection, feed, 1_000))),
        Way.option("batchSize", "10000"),
        Way.option("pageSize", "16384"));
  }

  @Override
  public List<Way> readKey() {
    return List.of(Way.plain(inTransaction(this::get)), Way.option("pageSize", "16384"));
  }

  @Override
  public List<Way> readSeq() {
    return List.of(Way.plain(inTransaction(SqliteWays::step)), Way.option("pageSize", "16384"));
  }

  /** The adapter's own connection, with its settings. */
  private static Way.Loop inTransaction(OnConnection loop) {
    return (opened, feed) -> {
      try (Writer link = opened.writer()) {
        Connection connection = Way.inside(Way.<Object>inside(link, "connection"), "connection");
        try (Statement control = connection.createStatement()) {
          control.execute("BEGIN");
          long result = loop.run(connection, feed);
          control.execute("COMMIT");
          return result;
        }
      }
    };
  }

  private long put(Connection connection, Feed feed, int together) throws SQLException {
    UnsafeBuffer value = Feed.heap(Feed.VALUE);
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT OR REPLACE INTO entries VALUES (?, ?)")) {
      for (long step = 1; step <= feed.entries(); step++) {
        feed.entry(step - 1, key, value);
        insert.setBytes(1, together == 1 ? key.byteArray() : key.byteArray().clone());
        insert.setBytes(2, together == 1 ? value.byteArray() : value.byteArray().clone());
        if (together == 1) {
          insert.executeUpdate();
        } else {
          insert.addBatch();
          if (step % together == 0 || step == feed.entries()) {
            insert.executeBatch();
          }
        }
      }
    }
    return 0;
  }

  private long get(Connection connection, Feed feed) throws SQLException {
    long sum = 0;
    try (PreparedStatement select =
        connection.prepareStatement("SELECT v FROM entries WHERE k = ?")) {
      for (long step = 0; step < feed.entries(); step++) {
        feed.lookup(step, key);
        select.setBytes(1, key.byteArray());
        try (ResultSet row = select.executeQuery()) {
          sum += row.next() ? Feed.ends(row.getBytes(1)) : 0;
        }
      }
    }
    return sum;
  }

  private static long step(Connection connection, Feed feed) throws SQLException {
    long sum = 0;
    try (PreparedStatement select =
            connection.prepareStatement("SELECT k, v FROM entries ORDER BY k");
        ResultSet rows = select.executeQuery()) {
      while (rows.next()) {
        sum += Feed.ends(rows.getBytes(2));
      }
    }
    return sum;
  }
}
