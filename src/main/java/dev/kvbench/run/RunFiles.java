package dev.kvbench.run;

import dev.kvbench.plan.RunState;
import dev.kvbench.probe.RunScratch;
import dev.kvbench.probe.Scratch;
import dev.kvbench.result.Journal;
import dev.kvbench.result.ResultsFile;
import dev.kvbench.run.data.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Keeps the state of a run on disk while it goes on, and watches its two folders. */
public final class RunFiles {
  private final RunState state;
  private final Path folder;
  private final RunScratch scratch;

  /** Whether the state has something that is not on disk. Only a whole save can mend that. */
  private boolean behind;

  public RunFiles(RunState state, Path folder, RunScratch scratch) {
    this.state = state;
    this.folder = folder;
    this.scratch = scratch;
  }

  Path folder() {
    return folder;
  }

  /** The last data set is gone by now, so this is also when a save that is due has room. */
  Scratch newDataFolder() throws IOException {
    mustStillExist();
    if (behind) {
      save();
    }
    return Scratch.in(scratch.path(), "data");
  }

  void append(List<Journal.Entry> entries) {
    try {
      if (!behind) {
        Journal.append(folder, entries);
      }
    } catch (IOException e) {
      // The data set may have filled the disk, so the save is tried once that is deleted.
      behind = true;
    }
  }

  /** Notes a change that the journal has no entry for. */
  void saveLater() {
    behind = true;
  }

  void save() throws IOException {
    ResultsFile.write(state.results(), folder);
    behind = false;
  }

  /** Ends the run before it records a round for which a worker may have read an edited file. */
  void inputsMustBeUnchanged() throws IOException {
    if (state.inputs().isEmpty()) {
      return;
    }
    Map<String, String> now = InputFiles.digestsOf(state.experiment());
    for (Map.Entry<String, String> input : state.inputs().entrySet()) {
      if (!input.getValue().equals(now.get(input.getKey()))) {
        throw new IOException("the content of " + input.getKey() + " changed during the run");
      }
    }
  }

  /** Ends the run if something has removed one of its folders. No store is to blame for that. */
  void mustStillExist() throws IOException {
    if (!Files.isDirectory(folder.resolve(RunFolder.LOGS))) {
      Files.createDirectories(folder.resolve(RunFolder.LOGS));
      save();
      throw new IOException(
          "its output folder " + folder + " was removed, and has been made again without its logs");
    }
    if (!scratch.isIntact()) {
      throw new IOException(
          "its scratch folder "
              + scratch.path()
              + " was removed or emptied, as a cleaner of temporary files may do");
    }
  }
}
