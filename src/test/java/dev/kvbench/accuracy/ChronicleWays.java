package dev.kvbench.accuracy;

import dev.kvbench.store.Store;
import dev.kvbench.stores.chronicle.StockChronicle;
import java.util.List;
import net.openhft.chronicle.hash.Data;
import net.openhft.chronicle.map.ChronicleMap;
import net.openhft.chronicle.map.ExternalMapQueryContext;
import org.agrona.concurrent.UnsafeBuffer;

final class ChronicleWays implements Ways {
  private static final Way STOCK = Way.opened("its stock access to arrays", new StockChronicle());

  @Override
  public List<Way> write() {
    return List.of(Way.plain(MapLoops::putReused), STOCK);
  }

  @Override
  public List<Way> readKey() {
    return List.of(
        Way.plain(ChronicleWays::getUsing),
        Way.of("get", MapLoops::get),
        Way.of("in place, in a queryContext", ChronicleWays::inPlace),
        STOCK);
  }

  @Override
  public List<Way> readSeq() {
    return List.of();
  }

  private static long getUsing(Store opened, Feed feed) throws Exception {
    ChronicleMap<byte[], byte[]> map = Way.inside(opened, "map");
    UnsafeBuffer key = Feed.heap(Feed.KEY);
    byte[] value = new byte[Feed.VALUE];
    long sum = 0;
    for (long step = 0; step < feed.entries(); step++) {
      feed.lookup(step, key);
      sum += Feed.ends(map.getUsing(key.byteArray(), value));
    }
    return sum;
  }

  private static long inPlace(Store opened, Feed feed) throws Exception {
    ChronicleMap<byte[], byte[]> map = Way.inside(opened, "map");
    UnsafeBuffer key = Feed.heap(Feed.KEY);
    long sum = 0;
    for (long step = 0; step < feed.entries(); step++) {
      feed.lookup(step, key);
      try (ExternalMapQueryContext<byte[], byte[], ?> query = map.queryContext(key.byteArray())) {
        Data<byte[]> value = query.entry().value();
        sum += Feed.ends(value.bytes().addressForRead(value.offset()));
      }
    }
    return sum;
  }
}
