package dev.kvbench.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import dev.kvbench.library.LibraryBuilds;
import dev.kvbench.model.BadInputException;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.store.StoreProvider;
import dev.kvbench.text.Names;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;

/**
 * The providers in a user's jars, found as a worker will find them: after kvbench's own classes.
 */
final class PlugIns {
  private PlugIns() {}

  /** Some jars may only be libraries, but at least one must have a provider. */
  static List<StoreProvider> in(List<Path> jars, List<StoreFacts> present) {
    if (jars.isEmpty()) {
      return List.of();
    }
    String names = jars.stream().map(Path::toString).collect(joining(", "));
    // It stays open, as the providers load classes for as long as they live.
    ClassLoader loader =
        new URLClassLoader(
            jars.stream().map(PlugIns::urlOf).toArray(URL[]::new), PlugIns.class.getClassLoader());
    List<StoreProvider> added;
    try {
      added =
          ServiceLoader.load(StoreProvider.class, loader).stream()
              .filter(provider -> provider.type().getClassLoader() == loader)
              .map(ServiceLoader.Provider::get)
              .toList();
      List<StoreFacts> taken = new ArrayList<>(present);
      for (StoreProvider provider : added) {
        taken.add(checked(provider.facts(), taken));
      }
    } catch (BadInputException refusal) {
      throw new BadInputException("--plugin " + names + ": " + refusal.getMessage());
    } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
      throw new BadInputException(
          "--plugin %s does not load (%s); build it for this Java and kvbench, and give each jar that it needs a --plugin"
              .formatted(names, Throwables.getRootCause(e)));
    }
    if (added.isEmpty()) {
      throw new BadInputException(
          "--plugin %s adds no store; name its provider class in %s"
              .formatted(names, LibraryBuilds.SERVICES));
    }
    return added;
  }

  private static URL urlOf(Path jar) {
    LibraryBuilds.mustFitClassPath("--plugin " + jar, jar);
    try {
      if (!Files.isDirectory(jar)) {
        new JarFile(jar.toFile()).close();
      }
      return jar.toUri().toURL();
    } catch (IOException e) {
      throw new BadInputException("cannot read --plugin " + jar, e, "give --plugin a jar file");
    }
  }

  private static StoreFacts checked(StoreFacts store, List<StoreFacts> taken) {
    Names.checkId(store.id());
    if (taken.stream()
        .anyMatch(other -> other.id().equals(store.id()) || other.label().equals(store.label()))) {
      throw new BadInputException(
          "another store has the id '%s' or the label '%s'; choose others"
              .formatted(store.id(), store.label()));
    }
    if (store.durabilities().isEmpty()) {
      throw new BadInputException(
          store.id() + " declares no durability; give its facts at least one level");
    }
    for (StoreOption option : store.options()) {
      if (!option.name().matches("[a-zA-Z][\\w.-]*")) {
        throw new BadInputException(
            "%s cannot have an option named '%s'; choose one word that starts with a letter"
                .formatted(store.id(), option.name()));
      }
    }
    return store;
  }
}
