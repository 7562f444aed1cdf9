package dev.kvbench.launcher;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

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
    MethodHandles.lookup()
        .findStatic(
            Class.forName("dev.kvbench.cli.Main"),
            "main",
            MethodType.methodType(void.class, String[].class))
        .invoke(args);
  }
}
