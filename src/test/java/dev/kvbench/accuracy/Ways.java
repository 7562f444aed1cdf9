package dev.kvbench.accuracy;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The ways to use one library. The first of each list is the plain loop. */
interface Ways {
  List<Way> write();

  List<Way> readKey();

  List<Way> readSeq();

  /** For a load in ascending order. */
  default List<Way> append() {
    return List.of();
  }

  /** For lookups in ascending order. */
  default List<Way> readNearby() {
    return List.of();
  }

  static Map<String, Ways> byStore() {
    return ImmutableMap.<String, Ways>builder()
        .put("lmdb-bb", LmdbJavaWays.byteBuffer())
        .put("lmdb-agrona", LmdbJavaWays.agrona())
        .put("lmdb-jni", new LmdbJniWays())
        .put("lmdb-lwjgl", new LwjglWays())
        .put("leveldb", new LevelDbWays())
        .put("rocksdb", new RocksDbWays())
        .put("mapdb", new MapDbWays())
        .put("mvstore", new MvStoreWays())
        .put("xodus", new XodusWays())
        .put("chronicle", new ChronicleWays())
        .put("sqlite", new SqliteWays())
        .buildOrThrow();
  }

  /** Ours, then the others. */
  default List<Way> of(String work) {
    List<Way> others =
        switch (work) {
          case "write" -> write();
          case "append" -> append();
          case "readKey" -> readKey();
          case "readNearby" -> readNearby();
          case "readSeq" -> readSeq();
          default -> throw new IllegalArgumentException(work);
        };
    return Stream.concat(Stream.of(Way.OURS), others.stream()).toList();
  }
}
