package dev.kvbench.accuracy;

import dev.kvbench.store.Store;
import java.util.Map;
import org.agrona.concurrent.UnsafeBuffer;

/** Plain loops for the libraries that are a {@link Map} of arrays. */
final class MapLoops {
  private MapLoops() {}

  /** For a map that copies what it is given. */
  static long putReused(Store opened, Feed feed) throws Exception {
    Map<byte[], byte[]> map = Way.inside(opened, "map");
    UnsafeBuffer key = Feed.heap(Feed.KEY);
    UnsafeBuffer value = Feed.heap(Feed.VALUE);
    for (long step = 0; step < feed.entries(); step++) {
      feed.entry(step, key, value);
      map.put(key.byteArray(), value.byteArray());
    }
    return 0;
  }

  static long get(Store opened, Feed feed) throws Exception {
    Map<byte[], byte[]> map = Way.inside(opened, "map");
    UnsafeBuffer key = Feed.heap(Feed.KEY);
    long sum = 0;
    for (long step = 0; step < feed.entries(); step++) {
      feed.lookup(step, key);
      sum += Feed.ends(map.get(key.byteArray()));
    }
    return sum;
  }

  static long values(Store opened, Feed feed) throws Exception {
    long sum = 0;
    for (byte[] value : Way.<Map<byte[], byte[]>>inside(opened, "map").values()) {
      sum += Feed.ends(value);
    }
    return sum;
  }
}
