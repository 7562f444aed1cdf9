package dev.kvbench.spec;

import java.nio.file.Path;
import java.util.List;

/**
 * A build of a store's library that is measured in place of the one in kvbench's jar.
 *
 * @param name what the user typed after the {@code @}
 * @param version as its jar states it; a file also has its digest
 * @param jars the library and its dependencies; none where only a native library is replaced
 * @param replacedPlugIns the {@code --plugin} jars that hold another build of it
 */
public record LibraryBuild(
    String name,
    String version,
    List<Path> jars,
    List<Path> replacedPlugIns,
    List<String> jvmFlags) {

  /** The build that kvbench or the plug-in brings. */
  public static final LibraryBuild SHIPPED =
      new LibraryBuild("", "", List.of(), List.of(), List.of());

  public boolean shipped() {
    return equals(SHIPPED);
  }
}
