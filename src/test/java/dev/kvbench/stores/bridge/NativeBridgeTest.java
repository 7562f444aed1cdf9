package dev.kvbench.stores.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import dev.kvbench.contract.Stores;
import dev.kvbench.model.Durability;
import dev.kvbench.store.Cursor;
import dev.kvbench.store.Providers;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.store.Writer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs in the Maven profile "native" only. */
class NativeBridgeTest {
  @ParameterizedTest
  @ValueSource(strings = {"redb", "bbolt"})
  void aPanicArrivesAsAnExceptionWithItsMessageAndTheJvmLivesOn(String id) throws IOException {
    StoreConfig panicking =
        new StoreConfig(
            1, 4, 4, 4, true, false, false, Durability.COMMIT, 0, 0, 1, Map.of("panic", "true"));
    try (Store store = Providers.find(id).openIdle(panicking).orElseThrow()) {
      assertThatThrownBy(() -> Stores.get(store, "010203"))
          .isInstanceOf(IllegalStateException.class)
          .hasMessage("panic: asked to panic at a key of 3 bytes");
      try (Cursor cursor = store.cursor()) {
        assertThat(cursor.first()).isTrue();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mdbx", "redb", "sled", "mmdb", "bbolt", "badger"})
  void anEnginesErrorArrivesWithItsMessage(String id, @TempDir Path folder) throws IOException {
    StoreProvider provider = Providers.find(id);
    Path underAFile = Files.createFile(folder.resolve("file")).resolve("store");
    assertThatThrownBy(() -> provider.open(underAFile, Stores.fastestConfig(provider)))
        .isInstanceOf(IllegalStateException.class)
        .message()
        .containsIgnoringCase("not a directory");
  }

  @Test
  void writesAndStepsCrossInBlocksAndARepeatedRangeFetchesNoMoreThanItReads() {
    List<String> calls = new ArrayList<>();
    Bridge real = Language.RUST.bridge();
    Bridge counting =
        Reflection.newProxy(
            Bridge.class,
            (proxy, method, args) -> {
              calls.add(
                  method.getName() + (method.getName().equals("kv_scan") ? " " + args[2] : ""));
              return method.invoke(real, args);
            });
    try (Store store =
            new BridgedStore(
                counting, Map.of("engine", "nothing", "keySize", "4", "valueSize", "4"), false);
        Writer writer = store.writer();
        Cursor cursor = store.cursor()) {
      calls.clear();
      for (int entry = 0; entry < 1_000; entry++) {
        Stores.put(writer, "01", "02");
      }
      writer.commit();
      assertThat(calls).containsExactly("kv_write", "kv_write");
      for (int walk = 0; walk < 2; walk++) {
        calls.clear();
        cursor.refresh();
        cursor.first();
        IntStream.range(1, 100).forEach(step -> cursor.next());
      }
      assertThat(calls).containsExactly("kv_scan 100");
    }
  }
}
