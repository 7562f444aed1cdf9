package dev.kvbench.accuracy;

import dev.kvbench.store.Store;
import dev.kvbench.store.StoreProvider;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One way to make a pass over a library.
 *
 * @param loop null for kvbench's own loop, through the interface
 * @param options for the adapter that opens the store
 * @param opener another provider than the adapter's, or null
 */
record Way(
    String name, @Nullable Loop loop, Map<String, String> options, @Nullable StoreProvider opener) {
  static final Way OURS = new Way("ours", null, Map.of(), null);

  /** Calls the library that the adapter has opened. A read returns the sum of {@link Feed#ends}. */
  interface Loop {
    long run(Store opened, Feed feed) throws Exception;
  }

  /** The calls that the adapter makes, with nothing between. */
  static Way plain(Loop loop) {
    return of("plain loop", loop);
  }

  static Way of(String name, Loop loop) {
    return new Way(name, loop, Map.of(), null);
  }

  static Way option(String name, String value) {
    return new Way(name + "=" + value, null, Map.of(name, value), null);
  }

  static Way opened(String name, StoreProvider opener) {
    return new Way(name, null, Map.of(), opener);
  }

  /** The library's own object inside an adapter, so that both ways read the very same memory. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <T> T inside(Object adapter, String field) throws ReflectiveOperationException {
    Field handle =
        Stream.<Class<?>>iterate(adapter.getClass(), Objects::nonNull, Class::getSuperclass)
            .flatMap(type -> Stream.of(type.getDeclaredFields()))
            .filter(each -> each.getName().equals(field))
            .findFirst()
            .orElseThrow(() -> new NoSuchFieldException(field));
    handle.setAccessible(true);
    return (T) handle.get(adapter);
  }
}
