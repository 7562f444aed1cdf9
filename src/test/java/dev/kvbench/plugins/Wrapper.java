package dev.kvbench.plugins;

import com.google.common.reflect.Reflection;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.store.Store;
import dev.kvbench.store.StoreConfig;
import dev.kvbench.store.StoreProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/** A plug-in that is a real store with some calls changed. */
public abstract class Wrapper implements StoreProvider {
  private final String id;
  private final StoreProvider real;

  Wrapper(String id, StoreProvider real) {
    this.id = id;
    this.real = real;
  }

  /** What a call returns in place of the real one's result. */
  interface Change {
    Object apply(Callable<Object> real) throws Exception;
  }

  abstract Store wrap(Store store, Path directory, StoreConfig config);

  @Override
  public StoreFacts facts() {
    StoreFacts facts = real.facts();
    return facts.asVariant(id, id, "", facts.options(), facts.settings());
  }

  @Override
  public long bestBatchSize(StoreConfig config) {
    return real.bestBatchSize(config);
  }

  @Override
  public Store open(Path directory, StoreConfig config) throws IOException {
    return wrap(real.open(directory, config), directory, config);
  }

  /** Whether it is a store that kvbench ships, and no plug-in of these tests. */
  public static boolean isShipped(StoreProvider provider) {
    return !provider.getClass().getPackageName().equals(Wrapper.class.getPackageName());
  }

  /** The change for one call, counted from 1, and none for the others. */
  static Change atCall(int victim, Change change) {
    AtomicInteger calls = new AtomicInteger();
    return real -> calls.incrementAndGet() == victim ? change.apply(real) : real.call();
  }

  /** The target, with the methods whose names match changed. */
  static <T> T changing(Class<T> type, Object target, String methods, Change change) {
    return Reflection.newProxy(
        type,
        (proxy, method, args) -> {
          Callable<Object> call = () -> method.invoke(target, args);
          return method.getName().matches(methods) ? change.apply(call) : call.call();
        });
  }
}
