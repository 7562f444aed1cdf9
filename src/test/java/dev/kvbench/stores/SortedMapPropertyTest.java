package dev.kvbench.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.contract.Stores;
import dev.kvbench.model.Capability;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.probe.Scratch;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.store.Writer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Every adapter agrees with a sorted map. Hex keys sort as their unsigned bytes do. */
class SortedMapPropertyTest {
  /** A put, or a delete where there is no value. */
  record Change(String key, String value) {}

  @Provide
  Arbitrary<String> keys() {
    return Arbitraries.of("00", "01", "7f", "80", "fe", "ff")
        .list()
        .ofMinSize(1)
        .ofMaxSize(4)
        .map(bytes -> String.join("", bytes));
  }

  @Provide
  Arbitrary<List<List<Change>>> commits() {
    Arbitrary<String> values =
        Combinators.combine(
                Arbitraries.integers().between(0, 255), Arbitraries.integers().between(1, 300))
            .as((fill, length) -> "%02x".formatted(fill).repeat(length));
    return Combinators.combine(keys(), values.injectNull(0.3))
        .as(Change::new)
        .list()
        .ofMaxSize(150)
        .list()
        .ofMaxSize(4);
  }

  @Property(seed = "20261225", tries = 25)
  void behavesLikeASortedMap(
      @ForAll("commits") List<List<Change>> commits, @ForAll("keys") String target)
      throws IOException {
    for (StoreProvider provider : StoreContractTest.loadable()) {
      NavigableMap<String, String> model = new TreeMap<>();
      Set<String> touched = new TreeSet<>(Set.of(target));
      try (Scratch scratch =
          Scratch.in(Path.of(System.getProperty("java.io.tmpdir")), "contract")) {
        try (Store store = provider.open(scratch.path(), Stores.fastestConfig(provider))) {
          for (List<Change> changes : commits) {
            apply(changes, provider.facts(), store, model);
            changes.forEach(change -> touched.add(change.key()));
            assertAgrees(provider.facts(), store, model, touched, target);
          }
          store.settle();
        }
        try (Store reopened = provider.open(scratch.path(), Stores.fastestConfig(provider))) {
          assertAgrees(provider.facts(), reopened, model, touched, target);
        }
      }
    }
  }

  private static void apply(
      List<Change> changes, StoreFacts facts, Store store, Map<String, String> model) {
    try (Writer writer = store.writer()) {
      for (Change change : changes) {
        if (change.value() != null) {
          Stores.put(writer, change.key(), change.value());
          model.put(change.key(), change.value());
        } else if (facts.has(Capability.DELETE)) {
          Stores.delete(writer, change.key());
          model.remove(change.key());
        }
      }
      writer.commit();
    }
  }

  private static void assertAgrees(
      StoreFacts facts,
      Store store,
      NavigableMap<String, String> model,
      Set<String> keys,
      String target) {
    try (Reader reader = store.reader()) {
      keys.forEach(
          key ->
              assertThat(Stores.get(reader, key))
                  .as("%s: get %s", facts.id(), key)
                  .isEqualTo(model.get(key)));
    }
    if (facts.has(Capability.ORDERED)) {
      try (Cursor cursor = store.cursor()) {
        assertThat(Stores.forwards(cursor))
            .as("%s: forwards", facts.id())
            .containsExactlyElementsOf(model.entrySet());
        assertThat(Stores.walkFrom(cursor, target))
            .as("%s: seek", facts.id())
            .containsExactlyElementsOf(model.tailMap(target).entrySet());
        if (facts.has(Capability.REVERSE)) {
          assertThat(Stores.backwards(cursor))
              .as("%s: backwards", facts.id())
              .containsExactlyElementsOf(model.descendingMap().entrySet());
        }
      }
    }
  }
}
