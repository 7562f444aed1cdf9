package dev.kvbench.accuracy;

import com.google.common.collect.ImmutableList;
import dev.kvbench.store.Store;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.mapdb.BTreeMap;

final class MapDbWays implements Ways {
  private static final ImmutableList<Way> SETTINGS =
      ImmutableList.of(
          Way.option("inlineUpTo", "0"),
          Way.option("nodeSize", "16"),
          Way.option("nodeSize", "64"));

  @Override
  public List<Way> write() {
    return withSettings(Way.plain(MapLoops::putReused));
  }

  @Override
  public List<Way> readKey() {
    return withSettings(Way.plain(MapLoops::get));
  }

  @Override
  public List<Way> readSeq() {
    return withSettings(Way.plain(MapDbWays::entries), Way.of("values()", MapLoops::values));
  }

  private static List<Way> withSettings(Way... loops) {
    return Stream.concat(Stream.of(loops), SETTINGS.stream()).toList();
  }

  private static long entries(Store opened, Feed feed) throws Exception {
    Iterator<Map.Entry<byte[], byte[]>> entries =
        Way.<BTreeMap<byte[], byte[]>>inside(opened, "map").entryIterator();
    long sum = 0;
    while (entries.hasNext()) {
      sum += Feed.ends(entries.next().getValue());
    }
    return sum;
  }
}
