package dev.kvbench.contract;

import static dev.kvbench.contract.Stores.backwards;
import static dev.kvbench.contract.Stores.commit;
import static dev.kvbench.contract.Stores.delete;
import static dev.kvbench.contract.Stores.forwards;
import static dev.kvbench.contract.Stores.get;
import static dev.kvbench.contract.Stores.put;
import static dev.kvbench.contract.Stores.walkFrom;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kvbench.model.Capability;
import dev.kvbench.model.Durability;
import dev.kvbench.store.BatchReader;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.PrefixCursor;
import dev.kvbench.store.Reader;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.store.Writer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every adapter must do. Extend it to test one. A test is skipped only where a store does not
 * claim the ability.
 */
public abstract class StoreContract {
  @TempDir Path directory;
  private StoreProvider provider;
  private Store store;

  /** The store under test. */
  protected abstract StoreProvider provider();

  @BeforeEach
  void open() throws IOException {
    provider = provider();
    store = provider.open(directory, Stores.fastestConfig(provider));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void returnsWhatWasPut() {
    commit(store, "01", "aa", "0203", "bbcc");
    assertThat(get(store, "01")).isEqualTo("aa");
    assertThat(get(store, "0203")).isEqualTo("bbcc");
  }

  @Test
  void overwritesWithLongerAndShorterValues() {
    for (String value : List.of("aabb", "cc".repeat(5_000), "dd")) {
      commit(store, "01", value);
      assertThat(get(store, "01")).isEqualTo(value);
    }
  }

  @Test
  void deletesOnlyTheGivenKeyAndToleratesAnAbsentOne() {
    needs(Capability.DELETE);
    commit(store, "01", "aa", "02", "bb");
    try (Writer writer = store.writer()) {
      delete(writer, "01");
      delete(writer, "03");
      writer.commit();
    }
    assertThat(get(store, "01")).isNull();
    assertThat(get(store, "02")).isEqualTo("bb");
  }

  @Test
  void findsNoAbsentKeyEvenAfterAHit() {
    commit(store, "0200", "aa", "04", "bb");
    try (Reader reader = store.reader()) {
      for (String absent : List.of("01", "02", "020000", "03", "05")) {
        assertThat(get(reader, "0200")).isEqualTo("aa");
        assertThat(get(reader, absent)).as(absent).isNull();
      }
    }
  }

  @Test
  void aNearbyReaderFindsKeysInAnyOrderAndRefreshes() {
    commit(store, "02", "aa", "04", "bb");
    try (Reader reader = store.nearbyReader()) {
      assertThat(Stream.of("04", "02", "03", "04", "05").map(key -> get(reader, key)))
          .containsExactly("bb", "aa", null, "bb", null);
      commit(store, "03", "cc");
      reader.refresh();
      assertThat(get(reader, "03")).isEqualTo("cc");
    }
  }

  @Test
  void anEmptyStoreSettlesReopensAndHasNothing() throws IOException {
    commit(store);
    reopen();
    assertThat(get(store, "01")).isNull();
    if (provider.facts().has(Capability.ORDERED)) {
      try (Cursor cursor = store.cursor()) {
        assertThat(forwards(cursor)).isEmpty();
        assertThat(walkFrom(cursor, "01")).isEmpty();
        assertThat(provider.facts().has(Capability.REVERSE) && cursor.last()).isFalse();
      }
    }
  }

  @Test
  void keepsCommitsOverAReopenAtEachDeclaredDurability(@TempDir Path parent) throws IOException {
    for (Durability level : provider.facts().durabilities().keySet()) {
      Path own = Files.createDirectory(parent.resolve(level.toString()));
      try (Store first = provider.open(own, Stores.config(level))) {
        commit(first, "01", "aa");
        commit(first, "02", "bb");
      }
      try (Store second = provider.open(own, Stores.config(level))) {
        assertThat(List.of(get(second, "01"), get(second, "02")))
            .as(level.toString())
            .containsExactly("aa", "bb");
      }
    }
  }

  @Test
  void walksForwardsInUnsignedOrderAndCanStartAgain() {
    needs(Capability.ORDERED);
    commit(store, "ff", "05", "7f", "02", "8000", "04", "00", "01", "80", "03");
    try (Cursor cursor = store.cursor()) {
      for (int walk = 0; walk < 2; walk++) {
        assertThat(forwards(cursor))
            .containsExactly(
                entry("00", "01"),
                entry("7f", "02"),
                entry("80", "03"),
                entry("8000", "04"),
                entry("ff", "05"));
      }
    }
  }

  @Test
  void walksBackwardsFromTheVeryLastEntry() {
    needs(Capability.REVERSE);
    commit(store, "7f", "02", "ff", "03", "00", "01");
    try (Cursor cursor = store.cursor()) {
      assertThat(backwards(cursor))
          .containsExactly(entry("ff", "03"), entry("7f", "02"), entry("00", "01"));
    }
  }

  @Test
  void seeksToTheFirstKeyAtOrAfterTheTarget() {
    needs(Capability.ORDERED);
    commit(store, "10", "01", "90", "02");
    try (Cursor cursor = store.cursor()) {
      assertThat(walkFrom(cursor, "10")).containsExactly(entry("10", "01"), entry("90", "02"));
      assertThat(walkFrom(cursor, "9000")).isEmpty();
      assertThat(walkFrom(cursor, "11")).containsExactly(entry("90", "02"));
      assertThat(walkFrom(cursor, "00")).hasSize(2);
    }
  }

  @Test
  void keepsBytesAbove7f() {
    commit(store, "80ff", "fffe8081");
    assertThat(get(store, "80ff")).isEqualTo("fffe8081");
  }

  @Test
  void reusingBuffersChangesNoEarlierEntry() {
    try (Writer writer = store.writer()) {
      for (int i = 0; i < 1_000; i++) {
        put(writer, "%04x".formatted(i), "%08x".formatted(-i));
      }
      writer.key(2).setMemory(0, 2, (byte) 0xEE);
      writer.value(4).setMemory(0, 4, (byte) 0xEE);
      writer.commit();
    }
    try (Reader reader = store.reader()) {
      for (int i = 0; i < 2_000; i++) {
        assertThat(get(reader, "%04x".formatted(i % 1_000)))
            .isEqualTo("%08x".formatted(-(i % 1_000)));
      }
    }
  }

  @Test
  void aRefreshedReaderSeesALaterCommit() {
    commit(store, "01", "aa");
    try (Reader reader = store.reader()) {
      assertThat(get(reader, "01")).isEqualTo("aa");
      commit(store, "01", "bb", "02", "cc");
      reader.refresh();
      assertThat(get(reader, "01")).isEqualTo("bb");
      assertThat(get(reader, "02")).isEqualTo("cc");
    }
  }

  @Test
  void aRefreshedCursorSeesALaterCommit() {
    needs(Capability.ORDERED);
    commit(store, "01", "aa");
    try (Cursor cursor = store.cursor()) {
      assertThat(walkFrom(cursor, "00")).containsExactly(Map.entry("01", "aa"));
      commit(store, "01", "bb", "02", "cc");
      cursor.refresh();
      assertThat(walkFrom(cursor, "00"))
          .containsExactly(Map.entry("01", "bb"), Map.entry("02", "cc"));
    }
  }

  @Test
  void appendsAscendingKeysOverSeveralCommits() throws IOException {
    try (Writer appender = store.appender()) {
      for (int i = 0; i < 900; i++) {
        put(appender, "%04x".formatted(i), "%04x".formatted(i + 1));
        if (i % 300 == 299) {
          appender.commit();
        }
      }
    }
    reopen();
    assertThat(List.of(get(store, "0000"), get(store, "012c"), get(store, "0383")))
        .containsExactly("0001", "012d", "0384");
  }

  @Test
  void takesKeysOfTheDeclaredMaximumSize() {
    String key = "ab".repeat(Math.min(provider.facts().maxKeySize(), 2_000));
    commit(store, key, "01");
    assertThat(get(store, key)).isEqualTo("01");
  }

  @Test
  void servesSeveralReadersAtOnce() {
    needs(Capability.CONCURRENT_READERS);
    commit(store, "00", "a0", "01", "a1", "02", "a2", "03", "a3");
    List<CompletableFuture<Set<String>>> readers =
        IntStream.range(0, 4)
            .mapToObj(
                thread ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          try (Reader reader = store.reader()) {
                            return Stream.generate(() -> get(reader, "0" + thread))
                                .limit(2_000)
                                .collect(Collectors.toSet());
                          }
                        },
                        task -> new Thread(task).start()))
            .toList();
    assertThat(readers.stream().map(CompletableFuture::join))
        .containsExactly(Set.of("a0"), Set.of("a1"), Set.of("a2"), Set.of("a3"));
  }

  @Test
  void keepsTheCommitsOfSeveralWritersAtOnce() {
    needs(Capability.CONCURRENT_WRITERS);
    IntStream.range(0, 4)
        .mapToObj(
            thread ->
                CompletableFuture.runAsync(
                    () ->
                        IntStream.range(0, 50)
                            .forEach(i -> commit(store, "%02x%02x".formatted(i, thread), "aa")),
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(
            IntStream.range(0, 200).mapToObj(i -> get(store, "%02x%02x".formatted(i / 4, i % 4))))
        .containsOnly("aa");
  }

  @Test
  void takesCommitsFromOpenWritersInTurn() {
    needs(Capability.WRITER_PER_THREAD);
    try (Writer first = store.writer()) {
      put(first, "01", "aa");
      first.commit();
      CompletableFuture.runAsync(() -> commit(store, "02", "bb"), task -> new Thread(task).start())
          .join();
      put(first, "03", "cc");
      first.commit();
    }
    assertThat(List.of(get(store, "01"), get(store, "02"), get(store, "03")))
        .containsExactly("aa", "bb", "cc");
  }

  @Test
  void answersABatchInItsOrder() {
    commit(store, "01", "aa", "0203", "bb".repeat(3_000));
    try (BatchReader reader = store.batchReader()) {
      assertThat(Stores.getAll(reader, "0203", "09", "01", "01"))
          .containsExactly("bb".repeat(3_000), null, "aa", "aa");
      commit(store, "09", "cc");
      assertThat(Stores.getAll(reader, "09")).containsExactly("cc");
    }
  }

  @Test
  void scansOnePrefixAndNoFurther() {
    needs(Capability.ORDERED);
    commit(store, "01", "a0", "01ff01", "a1", "01ff02", "a2", "02", "a3", "ff01", "a4");
    try (PrefixCursor cursor = store.prefixCursor()) {
      assertThat(Stores.valuesFrom(cursor, "01ff", 2)).containsExactly("a1", "a2");
      assertThat(Stores.valuesFrom(cursor, "01ff02", 1)).containsExactly("a2");
      assertThat(Stores.valuesFrom(cursor, "0300", 2)).isEmpty();
      assertThat(Stores.valuesFrom(cursor, "ff", 1)).containsExactly("a4");
      commit(store, "0300", "a5");
      assertThat(Stores.valuesFrom(cursor, "0300", 2)).containsExactly("a5");
    }
  }

  @Test
  void deletesARangeWithoutItsEnd() {
    needs(Capability.DELETE_RANGE);
    commit(store, "01", "aa", "02", "bb", "0200", "cc", "03", "dd");
    try (Writer writer = store.writer()) {
      assertThat(
              writer.deleteRange(
                  new UnsafeBuffer(new byte[] {2}), new UnsafeBuffer(new byte[] {3})))
          .isTrue();
      writer.commit();
    }
    assertThat(Stream.of("01", "02", "0200", "03").map(key -> get(store, key)))
        .containsExactly("aa", null, null, "dd");
  }

  @Test
  void returnsEveryByteOfAValueThroughEachKindOfRead() {
    for (int size : List.of(100, 5_000)) {
      byte[] bytes = new byte[size];
      new Random(size).nextBytes(bytes);
      String value = HexFormat.of().formatHex(bytes);
      commit(store, "01", value);
      try (StoreReads reads = new StoreReads(store, provider.facts())) {
        assertThat(reads.of("01"))
            .allSatisfy(
                (kind, read) ->
                    assertThat(value.equals(read)).as("%s returns every byte", kind).isTrue());
      }
    }
  }

  @Test
  void eachKindOfReadSeesAnotherThreadsOverwrite() {
    needs(Capability.CONCURRENT_READERS);
    commit(store, "01", "aa");
    try (StoreReads reads = new StoreReads(store, provider.facts())) {
      assertThat(reads.of("01").values()).containsOnly("aa");
      CompletableFuture.runAsync(() -> commit(store, "01", "bb"), task -> new Thread(task).start())
          .join();
      assertThat(reads.of("01"))
          .allSatisfy((kind, read) -> assertThat(read).as(kind).isEqualTo("bb"));
    }
  }

  @Test
  void keepsItsDataInItsFolderAndNowhereElse(@TempDir Path parent) throws IOException {
    StoreConfig config = Stores.fastestConfig(provider);
    Path first = Files.createDirectory(parent.resolve("first"));
    try (Store written = provider.open(first, config)) {
      commit(written, "01", "aa");
      written.settle();
    }
    Path moved = Files.move(first, parent.resolve("moved"));

    try (Store empty = provider.open(Files.createDirectory(first), config)) {
      assertThat(get(empty, "01")).as("in a new, empty folder").isNull();
    }
    try (Store reopened = provider.open(moved, config)) {
      assertThat(get(reopened, "01")).as("in the folder after it was moved").isEqualTo("aa");
    }
  }

  private void reopen() throws IOException {
    store.settle();
    store.close();
    open();
  }

  private void needs(Capability capability) {
    assumeTrue(provider.facts().has(capability), "not claimed: " + capability);
  }
}
