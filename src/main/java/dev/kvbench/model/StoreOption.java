package dev.kvbench.model;

import java.util.Locale;

/** A setting of one store that a user may change. */
public record StoreOption(String name, Type type, String defaultValue, String description) {
  /** The options that every store takes, beside its own. */
  public static final String BATCH_SIZE = "batchSize";

  public static final String DURABILITY = "durability";

  /** The percentage of each value that is zeros. */
  public static final String COMPRESSIBLE = "compressible";

  /** A store with compression declares a flag of this name. Any store may be asked for false. */
  public static final String COMPRESSION = "compression";

  public enum Type {
    FLAG("true|false", "true or false"),
    NUMBER("\\d{1,18}", "a whole number, 0 or more");

    private final String pattern;
    private final String expected;

    Type(String pattern, String expected) {
      this.pattern = pattern;
      this.expected = expected;
    }

    /** Returns the value in its one spelling, or refuses one of another type. */
    public String check(String name, String typed) {
      String value = typed.toLowerCase(Locale.ROOT);
      if (!value.matches(pattern)) {
        throw new BadInputException("%s cannot be '%s'; give %s".formatted(name, typed, expected));
      }
      return value;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static StoreOption flag(String name, boolean defaultValue, String description) {
    return new StoreOption(name, Type.FLAG, String.valueOf(defaultValue), description);
  }

  public static StoreOption compression(String how) {
    return flag(COMPRESSION, false, how);
  }

  public static StoreOption number(String name, long defaultValue, String description) {
    return new StoreOption(name, Type.NUMBER, String.valueOf(defaultValue), description);
  }

  public String check(String typed) {
    return type.check(name, typed);
  }
}
