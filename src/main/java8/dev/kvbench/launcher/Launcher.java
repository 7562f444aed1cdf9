package dev.kvbench.launcher;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.Map;

/** The jar's entry point. It is compiled for Java 8, so that an old Java gets a plain answer. */
public final class Launcher {
  private static final int OLDEST_JAVA = 17;

  private Launcher() {}

  public static void main(String[] args) throws Throwable {
    if (System.getProperty("os.name").startsWith("Windows")) {
      System.err.println(
          "kvbench: Windows is not supported; run it in WSL 2, with a Java installed there");
      System.exit(2);
    }
    String version = System.getProperty("java.specification.version");
    if (version.startsWith("1.") || Integer.parseInt(version) < OLDEST_JAVA) {
      System.err.println(
          "kvbench: Java " + version + " is too old; run it with JDK " + OLDEST_JAVA + " or later");
      System.exit(2);
    }
    allowUnsafeMemoryAccess();
    MethodHandles.lookup()
        .findStatic(
            Class.forName("dev.kvbench.cli.Main"),
            "main",
            MethodType.methodType(void.class, String[].class))
        .invoke(args);
  }

  /**
   * From Java 24, the first library that uses {@code Unsafe} prints four lines of warnings. A
   * manifest cannot set the option that allows it, so this adds it to the JVM's own copy of its
   * options.
   */
  @SuppressWarnings("unchecked")
  private static void allowUnsafeMemoryAccess() {
    try {
      Field saved = Class.forName("jdk.internal.misc.VM").getDeclaredField("savedProps");
      saved.setAccessible(true);
      ((Map<String, String>) saved.get(null)).putIfAbsent("sun.misc.unsafe.memory.access", "allow");
    } catch (ReflectiveOperationException | RuntimeException e) {
      // A later Java may keep its options elsewhere. It then only warns.
    }
  }
}
