package dev.kvbench.accuracy;

import dev.kvbench.store.Store;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.h2.mvstore.Cursor;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.type.ByteArrayDataType;

final class MvStoreWays implements Ways {
  @Override
  public List<Way> write() {
    return List.of(Way.plain(MvStoreWays::put), Way.option("batchSize", "10000"));
  }

  @Override
  public List<Way> append() {
    return List.of(
        Way.plain(MvStoreWays::put), Way.of("singleWriter and append", MvStoreWays::appendAlone));
  }

  @Override
  public List<Way> readKey() {
    return List.of(Way.plain(MapLoops::get));
  }

  @Override
  public List<Way> readSeq() {
    return List.of(Way.plain(MvStoreWays::step), Way.of("values()", MapLoops::values));
  }

  private static long put(Store opened, Feed feed) throws Exception {
    return fill(Way.inside(opened, "map"), feed, false);
  }

  private static long appendAlone(Store opened, Feed feed) throws Exception {
    MVStore store = Way.inside(opened, "store");
    store.removeMap("entries");
    MVMap.Builder<byte[], byte[]> settings =
        new MVMap.Builder<byte[], byte[]>()
            .keyType(ByteArrayDataType.INSTANCE)
            .valueType(ByteArrayDataType.INSTANCE)
            .singleWriter();
    return fill(store.openMap("entries", settings), feed, true);
  }

  private static long fill(MVMap<byte[], byte[]> map, Feed feed, boolean append) {
    UnsafeBuffer key = new UnsafeBuffer();
    UnsafeBuffer value = new UnsafeBuffer();
    for (long step = 0; step < feed.entries(); step++) {
      key.wrap(new byte[Feed.KEY]);
      value.wrap(new byte[Feed.VALUE]);
      feed.entry(step, key, value);
      if (append) {
        map.append(key.byteArray(), value.byteArray());
      } else {
        map.put(key.byteArray(), value.byteArray());
      }
    }
    return map.getStore().commit();
  }

  private static long step(Store opened, Feed feed) throws Exception {
    Cursor<byte[], byte[]> entries = Way.<MVMap<byte[], byte[]>>inside(opened, "map").cursor(null);
    long sum = 0;
    while (entries.hasNext()) {
      entries.next();
      sum += Feed.ends(entries.getValue());
    }
    return sum;
  }
}
