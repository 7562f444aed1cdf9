package dev.kvbench.powercut;

import com.google.common.collect.Iterables;
import dev.kvbench.powercut.Event.Kind;
import dev.kvbench.powercut.Image.Survivors;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses where the power is cut. Most moments are alike, so it aims at those that can do harm. */
public final class Cuts {
  /** A store that hardly writes has few different images. */
  private static final int MOST_CUTS_PER_IMAGE = 4;

  private record Cut(int event, long commits) {}

  private Cuts() {}

  /**
   * So many different images, or fewer if there are no more. Each is followed by its form under
   * POSIX's rules, if that differs, which is not counted.
   */
  public static List<Image> imagesOf(Recording recording, long count, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<List<Cut>> kinds = kindsOfCuts(recording.events());
    List<Image> images = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    long counted = 0;
    for (int tried = 0; counted < count && tried < MOST_CUTS_PER_IMAGE * count; tried++) {
      List<Cut> kind = kinds.get(tried % kinds.size());
      Cut cut = kind.get(random.nextInt(kind.size()));
      for (Survivors survivors : Survivors.values()) {
        long choices = random.nextLong();
        Image image = recording.imageAt(cut.event(), cut.commits(), survivors, false, choices);
        if (counted < count
            && seen.add(List.of(image.commits(), image.kept(), image.fullLengths()))) {
          counted++;
          images.add(image);
          Image weaker = recording.imageAt(cut.event(), cut.commits(), survivors, true, choices);
          if (!weaker.kept().equals(image.kept())) {
            images.add(weaker);
          }
        }
      }
    }
    return images;
  }

  /**
   * As a commit returns, during a sync, after a rename, during the first sync of a file, and
   * anywhere.
   */
  private static List<List<Cut>> kindsOfCuts(List<Event> events) {
    int first = Iterables.indexOf(events, event -> event.kind() == Kind.START) + 1;
    List<Cut> commits = new ArrayList<>();
    for (int at = first; at < events.size(); at++) {
      while (commits.size() < events.get(at).commits()) {
        commits.add(new Cut(at, commits.size() + 1L));
      }
    }
    Set<Integer> synced = new HashSet<>();
    return Stream.of(
            commits,
            before(events, first, at -> events.get(at).kind().syncs()),
            before(events, first, at -> events.get(at - 1).kind() == Kind.RENAME),
            before(
                events,
                first,
                at -> events.get(at).kind() == Kind.SYNC && synced.add(events.get(at).file())),
            before(events, first, at -> true))
        .filter(cuts -> !cuts.isEmpty())
        .toList();
  }

  private static List<Cut> before(List<Event> events, int first, Predicate<Integer> chosen) {
    return IntStream.range(first, events.size())
        .boxed()
        .filter(chosen)
        .map(at -> new Cut(at, events.get(at).commits()))
        .toList();
  }
}
