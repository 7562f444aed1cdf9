package dev.kvbench.library;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.kvbench.model.BadInputException;
import dev.kvbench.text.Names;
import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.repository.RepositoryPolicy;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.ArtifactNotFoundException;
import org.eclipse.aether.transfer.TransferEvent;
import org.eclipse.aether.util.artifact.JavaScopes;
import org.eclipse.aether.util.filter.DependencyFilterUtils;
import org.eclipse.aether.util.repository.SimpleArtifactDescriptorPolicy;

/** Gets artifacts and their dependencies as the user's Maven would, by its {@code settings.xml}. */
final class MavenResolver {

  /** The harness uses these too, and must be the same for every version. */
  private static final ImmutableList<String> OF_THE_HARNESS =
      ImmutableList.of(
          "com.google.guava:*",
          "org.agrona:*",
          "org.slf4j:*",
          "org.apache.commons:*",
          "commons-io:*",
          "net.openhft:zero-allocation-hashing");

  /** It reports usage over the network. */
  private static final String ANALYTICS = "net.openhft:chronicle-analytics";

  private MavenResolver() {}

  /** The first artifact's jar comes first. It uses the network only for what is not there yet. */
  static List<Path> jarsOf(List<String> artifacts, String version) {
    // The resolver would log every attempt that fails.
    Stream.of("org.eclipse.aether", "org.apache.http", "eu.maveniverse")
        .forEach(name -> System.setProperty("org.slf4j.simpleLogger.log." + name, "off"));
    CollectRequest wanted =
        new CollectRequest()
            .setDependencies(Lists.transform(artifacts, artifact -> dependency(artifact, version)));
    try (Context maven = maven()) {
      wanted.setRepositories(maven.remoteRepositories());
      try {
        return resolve(maven, wanted, true);
      } catch (DependencyResolutionException notLocal) {
        return resolve(maven, wanted, maven.repositorySystemSession().isOffline());
      }
    } catch (DependencyResolutionException e) {
      throw refusal(artifacts.get(0) + ":" + version, Throwables.getRootCause(e));
    }
  }

  private static Context maven() {
    try {
      return Runtimes.INSTANCE
          .getRuntime()
          .create(ContextOverrides.create().withUserSettings(true).build());
    } catch (IllegalStateException e) {
      throw new BadInputException(
          "Maven's settings cannot be read (%s); correct settings.xml, or give the version as a jar file"
              .formatted(Throwables.getRootCause(e).getMessage()));
    }
  }

  private static List<Path> resolve(Context maven, CollectRequest wanted, boolean offline)
      throws DependencyResolutionException {
    DefaultRepositorySystemSession session =
        new DefaultRepositorySystemSession(maven.repositorySystemSession())
            .setOffline(offline)
            .setCache(null)
            // Otherwise an earlier failure would be remembered for a day.
            .setUpdatePolicy(RepositoryPolicy.UPDATE_POLICY_ALWAYS)
            // Otherwise a missing POM would count as one without dependencies.
            .setArtifactDescriptorPolicy(new SimpleArtifactDescriptorPolicy(false, false))
            // Only the repositories of the user's settings are asked, and none that a POM names.
            .setIgnoreArtifactDescriptorRepositories(true)
            .setTransferListener(new Downloads());
    return maven
        .repositorySystem()
        .resolveDependencies(
            session,
            new DependencyRequest(
                wanted, DependencyFilterUtils.classpathFilter(JavaScopes.RUNTIME)))
        .getArtifactResults()
        .stream()
        .map(result -> result.getArtifact().getFile().toPath())
        .filter(file -> file.toString().endsWith(".jar"))
        .toList();
  }

  private static Dependency dependency(String artifact, String version) {
    List<String> parts = Splitter.on(':').splitToList(artifact);
    return new Dependency(
        new DefaultArtifact(
            parts.get(0), parts.get(1), parts.size() > 2 ? parts.get(2) : "", "jar", version),
        JavaScopes.RUNTIME,
        false,
        Stream.concat(OF_THE_HARNESS.stream(), Stream.of(ANALYTICS))
            .map(Splitter.on(':')::splitToList)
            .map(left -> new Exclusion(left.get(0), left.get(1), "*", "*"))
            .toList());
  }

  private static BadInputException refusal(String artifact, Throwable cause) {
    return new BadInputException(
        cause instanceof ArtifactNotFoundException missing
            ? "Maven's repositories have no %s; check the version, or give a jar file in its place"
                .formatted(missing.getArtifact().toString().replaceFirst(":(pom|jar):", ":"))
            : "%s is not in Maven's local repository, and cannot be fetched (%s); check the network and settings.xml, or give a jar file in its place"
                .formatted(artifact, Names.brief(String.valueOf(cause.getMessage()))));
  }

  /** A large jar takes long enough for a user to wonder. */
  private static final class Downloads extends AbstractTransferListener {
    @Override
    public void transferStarted(TransferEvent event) {
      String name = event.getResource().getResourceName();
      if (name.endsWith(".jar")) {
        System.out.println("Downloading " + Path.of(name).getFileName() + ".");
      }
    }
  }
}
