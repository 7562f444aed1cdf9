package dev.kvbench.model;

import java.util.List;

/**
 * What kvbench must know of a library in order to load another version of it.
 *
 * @param className a class that every version has; empty if that is not known
 * @param companions further artifacts of the same version, each as {@code group:artifact} or {@code
 *     group:artifact:classifier}
 * @param nativeProperty the system property that makes it load another native library; else empty
 */
public record Packaging(String className, List<String> companions, String nativeProperty) {

  /** A library that is one artifact and its dependencies. */
  public static Packaging of(String className) {
    return new Packaging(className, List.of(), "");
  }
}
