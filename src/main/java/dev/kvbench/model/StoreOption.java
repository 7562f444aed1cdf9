package dev.kvbench.model;

import java.util.Locale;

/** A setting of one store that a user may change. */
public record StoreOption(String name, Type type, String defaultValue, String description) {
  /** A store with compression declares a flag of this name. Any store may be asked for false. */
  public static final String COMPRESSION = "compression";

  /** A store with several codecs declares a text of this name, which is empty for none. */
  public static final String CODEC = "codec";

  public enum Type {
    FLAG("true|false", "true or false"),
    NUMBER("\\d{1,18}", "a whole number, 0 or more"),
    TEXT("(?s).*", "text");

    private final String pattern;
    private final String expected;

    Type(String pattern, String expected) {
      this.pattern = pattern;
      this.expected = expected;
    }

    /** Returns the value in its one spelling, or refuses one of another type. */
    public String check(String name, String typed) {
      String value = this == TEXT ? typed.strip() : typed.toLowerCase(Locale.ROOT);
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

  public static StoreOption text(String name, String defaultValue, String description) {
    return new StoreOption(name, Type.TEXT, defaultValue, description);
  }

  public String check(String typed) {
    return type.check(name, typed);
  }
}
