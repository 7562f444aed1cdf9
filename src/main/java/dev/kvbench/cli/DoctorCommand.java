package dev.kvbench.cli;

import dev.kvbench.run.Checkup;
import dev.kvbench.run.Doctor;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "doctor",
    description = "Says which stores work here, and what would spoil a measurement.")
final class DoctorCommand implements Callable<Integer> {
  @Mixin WorkerFlags workers = new WorkerFlags();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Checkup checkup =
        Doctor.examine(
            workers.stores.catalog(), WorkerFlags.program(), workers.scratchParent(null));
    System.out.println(CheckupText.render(checkup));
    return checkup.hasFaults() ? 1 : 0;
  }
}
