package dev.kvbench.accuracy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import dev.kvbench.data.Generator;
import dev.kvbench.engine.ConfiguredStore;
import dev.kvbench.engine.bulk.Load;
import dev.kvbench.engine.bulk.ReadPass;
import dev.kvbench.probe.Scratch;
import dev.kvbench.spec.Cell;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Operation;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.Settings;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Store;
import dev.kvbench.text.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stores that some ways work on, and one checked pass by any of them. */
final class Bench implements AutoCloseable {
  static final ImmutableList<String> WORKS =
      ImmutableList.of("write", "append", "readKey", "readNearby", "readSeq");

  private final String store;
  private final Operation operation;
  private final Generator data;
  private final long expected;
  private final Scratch scratch;
  private final Map<List<Object>, Store> loaded = new HashMap<>();
  private final @Nullable ReadPass ours;

  /** A pass that is ready to be timed. Closing it checks what it wrote. */
  interface Pass extends AutoCloseable {
    void run() throws Exception;

    @Override
    default void close() throws IOException {}
  }

  Bench(String store, String work, long entries) throws IOException {
    this.store = store;
    operation =
        switch (work) {
          case "append" -> Operation.WRITE;
          case "readNearby" -> Operation.READ_KEY;
          default -> Names.find("work", work, Operation.class);
        };
    Order order = work.equals(operation.toString()) ? Order.RANDOM : Order.SEQUENTIAL;
    data =
        Generator.of(
            new DataShape(entries, KeyType.parse("bytes" + Feed.KEY), Feed.VALUE, order), 0, 1);
    expected = new Feed(data, 0).expected();
    scratch = Scratch.in(Path.of(System.getProperty("java.io.tmpdir")), "kvbench-pairs");
    ours = operation == Operation.WRITE ? null : ReadPass.of(operation, data);
  }

  Pass prepare(Way way) throws Exception {
    ConfiguredStore configured =
        ConfiguredStore.of(
            way.opener() == null ? Providers.find(store) : way.opener(),
            Cell.bulk(
                    "",
                    store,
                    operation,
                    data.shape(),
                    Maps.filterKeys(way.options(), Settings::isSetting))
                .withOptions(Maps.filterKeys(way.options(), name -> !Settings.isSetting(name))));
    return ours == null ? write(way, configured) : read(way, configured);
  }

  @Override
  public void close() {
    loaded.values().forEach(Store::close);
    scratch.close();
  }

  /** Settling is timed too, since a way may only put its work off. */
  private Pass write(Way way, ConfiguredStore configured) throws Exception {
    Scratch folder = Scratch.in(scratch.path(), "load");
    Load load = new Load(configured, data, folder.path());
    Store opened = Way.inside(load, "store");
    return new Pass() {
      @Override
      public void run() throws Exception {
        if (way.loop() == null) {
          load.write();
        } else {
          way.loop().run(opened, new Feed(data, configured.batchSize()));
        }
        opened.settle();
      }

      @Override
      public void close() throws IOException {
        try (folder) {
          opened.close();
          load.audit();
        }
      }
    };
  }

  private Pass read(Way way, ConfiguredStore configured) throws IOException {
    List<Object> settings = Arrays.asList(way.options(), way.opener());
    if (!loaded.containsKey(settings)) {
      Path folder = Scratch.in(scratch.path(), "data").path();
      Load load = new Load(configured, data, folder);
      load.write();
      load.finish();
      loaded.put(settings, configured.open(folder));
    }
    Store opened = loaded.get(settings);
    return () -> {
      if (way.loop() == null) {
        ours.run(opened);
      } else if (way.loop().run(opened, new Feed(data, 0)) != expected) {
        throw new AssertionError(way.name() + " read other bytes than were written");
      }
    };
  }
}
