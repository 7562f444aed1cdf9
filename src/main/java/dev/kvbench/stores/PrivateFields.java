package dev.kvbench.stores;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Reads the state of a library that has no public call for it. */
public final class PrivateFields {
  private PrivateFields() {}

  /** The value of a field that the object's own class declares. */
  public static @Nullable Object read(Object owner, String name) {
    try {
      Field field = owner.getClass().getDeclaredField(name);
      field.setAccessible(true);
      return field.get(owner);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(owner.getClass().getSimpleName() + "." + name, e);
    }
  }
}
