package dev.kvbench.run;

import dev.kvbench.result.JmhJson;
import dev.kvbench.result.Merge;
import dev.kvbench.result.Profiles;
import dev.kvbench.result.Results;
import dev.kvbench.result.ResultsFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The folder of a run that is made from others. Their logs stay where they are. */
public final class MergedFolder {
  private MergedFolder() {}

  public static Results write(List<Path> runs, Path out, boolean allowMissing, Launch.Finish finish)
      throws IOException {
    Results merged =
        Merge.of(
            runs.stream()
                .map(run -> new Merge.Source(run.toString(), ResultsFile.read(run)))
                .toList(),
            allowMissing);
    RunFolder.mustBeVacant(out);
    try (RunFolder folder = RunFolder.claim(out, Optional.empty())) {
      ResultsFile.write(merged, folder.path());
      JmhJson.write(merged, folder.path());
      for (Path run : runs) {
        Profiles.copy(merged, ResultsFile.fileOf(run), folder.path());
      }
      finish.with(merged, folder.path());
    }
    return merged;
  }
}
